"""Hamster Table at the table: its form, buttons, words and breakdowns."""

from collections.abc import Mapping, Sequence

from tablegames.core.bots import Work
from tablegames.core.names import HAMSTER_NAMES
from tablegames.core.state import Played
from tablegames.core.words import listed, spelt
from tablegames.drawing.shapes import Scene
from tablegames.drawing.trays import gallery
from tablegames.hamsters.moves import END, HOP, SPEND, Move
from tablegames.hamsters.rules import View
from tablegames.scenes.breakdown import Breakdown
from tablegames.scenes.cast import CAST
from tablegames.scenes.hamsters.play_area import table_scene
from tablegames.scenes.plates.art import plate_art, plate_name
from tablegames.scenes.plates.breakdown import catch_breakdown
from tablegames.scenes.plates.layouts import layout_picture, trays_of
from tablegames.scenes.presenter import Presenter, SceneContext
from tablegames.scenes.scoreboard import Standing, result_scene
from tablegames.scenes.wishes import Action, Make
from tablegames.scoring import arrange
from tablegames.scoring.explanation import plates_in_words
from tablegames.scoring.gains import gain_from
from tablegames.scoring.rules import BROKEN_COST, PLATES, SHORTEST_RUN, SMALLEST_SET


class HamsterPresenter(Presenter[View]):
    def scene(self, view: View, context: SceneContext) -> Scene:
        if not view.is_over or not context.coaches or context.is_closing:
            return table_scene(view, context)
        missed = {n: view.position.scores()[n] - own.score for n, own in context.layouts.items()}
        notes = {seat: f"missed {points}" for seat, points in missed.items()}
        standings = [
            Standing(best.score, notes.get(seat, ""), trays_of(best))
            for seat, best in enumerate(map(arrange, view.catches))
        ]
        columns = 1 if len(standings) <= 3 else 2
        return result_scene(context, "Hamster Table", standings, columns, 484)

    def gains(self, view: View) -> Work[Mapping[Move, int]]:
        yield
        catch = view.catches[view.to_move]
        gains = {move: gain_from(catch, view.falls(move)) for move in view.legal_moves()}
        return {move: gain for move, gain in gains.items() if gain}

    def actions(self, view: View, context: SceneContext) -> Sequence[Action]:
        moves = view.legal_moves()
        sometimes = {HOP: "Hop off", SPEND: "Spend ★"}
        offered = [Action(words, Make(move)) for move, words in sometimes.items() if move in moves]
        return [*offered, Action("End turn", Make(END), is_enabled=END in moves)]

    def prompt(self, view: View, context: SceneContext) -> str:
        moves = view.legal_moves()
        if HOP in moves:
            return "every push is barred, so hop off."
        if END in moves:
            return "spend a star to push, or end the turn." if SPEND in moves else "end the turn."
        return "tap a gold arrow to push."

    def narrate(self, turn: Sequence[Played], context: SceneContext) -> str:
        moves = [played.move for played in turn]
        won = [played.effects.won for played in turn if played.effects.won]
        did = ["hopped off"] if HOP in moves else []
        if stars := moves.count(SPEND):
            did.append("spent a star" if stars == 1 else f"spent {spelt(stars)} stars")
        if any(move.kind == "push" for move in moves):
            did.append(f"won {plates_in_words(won) or 'nothing'}")
        words = f"{context.names[turn[0].before.to_move]} {listed(did) or 'ended the turn'}."
        is_over = turn[-1].after.is_over
        return f"{words} The stack cannot fill the holes." if is_over else words

    def breakdown(self, view: View, context: SceneContext, watched: int | None) -> Breakdown:
        seat = context.focus if watched is None else watched
        return catch_breakdown(view.catches[seat], context, seat, view.is_over)

    def rules(self, view: View) -> Sequence[str | Scene]:
        straight = "straight on or straight back" if view.must_turn else "or straight back"
        return [
            "Shove plates off the table, and keep what falls. A turn is two pushes. From beside "
            "the table you may push any row or column; once on it, only your own. All that lies "
            "ahead of you slides one cell, the last plate falls, and you step forward.",
            f"You may not push towards another hamster, off the table, {straight}. If you "
            "are stuck you hop off, which uses a push. A star plate is an extra push, to spend "
            "when you have none left. Ending your turn fills the holes from the stack. The game "
            "ends when there are more holes than plates in the stack.",
            gallery([(plate_name(plate), plate_art(plate)) for plate in PLATES]),
            f"A set is {spelt(SMALLEST_SET)} or more plates of one number, and a run is "
            f"{spelt(SHORTEST_RUN)} or more numbers in a row. Both are called melds. Each scores "
            "its sum, and a plate is used once. A wild stands for any number. Plates left over "
            f"score nothing, and each broken plate costs {BROKEN_COST}. Your best layout counts, "
            "and the highest score wins.",
            layout_picture(arrange("2 3 ? 5 7 7 1 x")),
            gallery(list(zip(HAMSTER_NAMES, CAST, strict=True))),
        ]

"""Hamster Table at the table: its form, buttons, words and breakdowns."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from tablegames.core.chance import Seed
from tablegames.core.game import Settings
from tablegames.core.words import counted, spelt
from tablegames.drawing.shapes import Scene
from tablegames.hamsters.dealing import new_game
from tablegames.hamsters.moves import END, HOP, SPEND, Move, line_name
from tablegames.hamsters.rules import State, View
from tablegames.scenes.breakdown import Breakdown
from tablegames.scenes.hamsters.pictures import hamster_gallery, plate_gallery, result_scene
from tablegames.scenes.hamsters.play_area import push_label, table_scene
from tablegames.scenes.plates.breakdown import laying_steps
from tablegames.scenes.plates.layouts import layout_picture
from tablegames.scenes.presenter import Action, Option, Presenter, Stage
from tablegames.scoring import arrange
from tablegames.scoring.explanation import latest_change, plate_words
from tablegames.scoring.rules import BROKEN_COST, SHORTEST_RUN, SMALLEST_SET


class HamsterPresenter(Presenter[View]):
    options = (
        Option("must_turn", "Pushing straight on", {"is allowed": False, "is barred": True}),
        Option("stack_size", "Length", {"full game: 84 plates": 84, "short game: 36 plates": 36}),
    )

    def start(self, players: int, seed: Seed, options: Settings) -> State:
        stack = list(new_game(players, seed=seed).stack[: options["stack_size"]])
        return new_game(players, seed=seed, must_turn=options["must_turn"], stack=stack)

    def scene(self, view: View, stage: Stage) -> Scene:
        return result_scene(view, stage) if view.is_over else table_scene(view, stage)

    def actions(self, view: View, stage: Stage) -> Sequence[Action]:
        moves = view.legal_moves()
        sometimes = [Action("Hop off", HOP), Action("Spend ★", SPEND)]
        end = Action("End turn", END, is_enabled=END in moves)
        return [*(action for action in sometimes if action.move in moves), end]

    def prompt(self, view: View, stage: Stage) -> str:
        moves = view.legal_moves()
        if HOP in moves:
            return "every push is barred, so hop off."
        if END in moves:
            return "spend an extra push, or end the turn." if SPEND in moves else "end the turn."
        return "tap a lit arrow to win the plate it shows."

    def narrate(self, before: View, move: Move, after: View, names: Sequence[str]) -> str:
        name = names[before.to_move]
        if move.kind == "push":
            plate = before.falls(move)
            result = f"won {plate_words(plate)}" if plate else "nothing fell"
            return f"{name} pushed {line_name(move)} {move.direction} and {result}."
        if move == END:
            dealt = counted(len(before.stack) - len(after.stack), "new plate")
            return f"{name} ended the turn: {dealt}."
        return f"{name} {'hopped off' if move == HOP else 'spent an extra push'}."

    def move_label(self, view: View, move: Move) -> str:
        return push_label(move, view.falls(move)) if move.kind == "push" else str(move)

    def breakdowns(self, view: View, stage: Stage) -> Mapping[str, Callable[[], Breakdown]]:
        titles = {"The player to move": view.to_move}
        titles |= {f"{seat + 1}. {name}’s catch": seat for seat, name in enumerate(stage.names)}
        return {
            title: partial(_breakdown, "".join(view.catches[seat]), stage.names[seat])
            for title, seat in titles.items()
        }

    def rules(self) -> Sequence[str | Scene]:
        return [
            "Shove plates off the table, and keep what falls. A turn is two pushes. From beside "
            "the table you may push any row or column; once on it, only your own. All that lies "
            "ahead of you slides one cell, the last plate falls, and you step forward.",
            "You may not push towards another hamster, off the table, or straight back. If you "
            "are stuck you hop off, which uses a push. A star plate is an extra push, to spend "
            "when you have none left. Ending your turn fills the holes from the stack. The game "
            "ends when there are more holes than plates in the stack.",
            plate_gallery(),
            f"A set is {spelt(SMALLEST_SET)} or more plates of one number, and a run is "
            f"{spelt(SHORTEST_RUN)} or more numbers in a row. Each scores its sum, and a plate is "
            "used once. A wild stands for any number. Plates left over score nothing, and each "
            f"broken plate costs {BROKEN_COST}. Your best layout counts, and the highest "
            "score wins.",
            layout_picture(arrange("2 3 ? 5 7 7 1 x")),
            hamster_gallery(),
        ]


def _breakdown(catch: str, name: str) -> Breakdown:
    note = f"{name}’s catch. {latest_change(catch)}"
    steps = laying_steps(catch, catch[-1:])
    return Breakdown(steps, note, subject=name, plates=catch)

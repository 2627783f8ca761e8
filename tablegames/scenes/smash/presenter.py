"""Smash Dice at the table: its form, buttons, words and breakdown."""

from collections.abc import Hashable, Sequence

from tablegames.core.state import Played
from tablegames.core.words import capital
from tablegames.drawing.shapes import Scene
from tablegames.drawing.trays import gallery
from tablegames.scenes.breakdown import Breakdown
from tablegames.scenes.presenter import Presenter, SceneContext
from tablegames.scenes.smash.art import card_art
from tablegames.scenes.smash.breakdown import hand_breakdown
from tablegames.scenes.smash.play_area import PLACES, card_table_scene
from tablegames.scenes.smash.selection import selection_for, selection_in
from tablegames.scenes.wishes import Action, Make
from tablegames.smash.advice import demand
from tablegames.smash.cards import (
    CLEARING,
    JOKER,
    PASS,
    PLAY_STAR,
    STAR,
    TACTICAL,
    Move,
    cards_in_words,
    play_in_words,
)
from tablegames.smash.rules import View

_HOW_IT_CLEARED = {"star": "a star clears", "four": "four in a row", "no reply": "nobody follows"}


class SmashPresenter(Presenter[View]):
    has_secrets, has_gains = True, False

    def scene(self, view: View, context: SceneContext) -> Scene:
        return card_table_scene(view, context)

    def actions(self, view: View, context: SceneContext) -> Sequence[Action]:
        chosen = selection_in(context.draft)
        move, has_cards = chosen.move(view), bool(chosen.places)
        if view.is_giving:
            return [Action("Give", Make(move), is_enabled=has_cards)]
        can_pass = view.rank is not None
        return [
            Action("Pass", Make(PASS), is_enabled=can_pass),
            Action("Play", Make(move), is_enabled=has_cards),
        ]

    def prompt(self, view: View, context: SceneContext) -> str:
        chosen = selection_in(context.draft)
        has_room = len(chosen.places) < (view.count or CLEARING)
        if chosen.rank is None and chosen.ranks_to_name(view):
            return f"choose the joker’s rank{', or more cards' if has_room else ''}."
        if chosen.places:
            return f"you have chosen {play_in_words(chosen.move(view))}."
        if view.is_giving and view.exchange:
            return f"choose a card to give {context.names[view.exchange.loser]}."
        if view.legal_moves() == (PASS,):
            return "nothing can follow, so pass."
        if view.legal_moves() == (PLAY_STAR, PASS):
            return "lay a star, or pass."
        return "tap cards to lead." if view.rank is None else f"lay {demand(view)}, or pass."

    def narrate(self, turn: Sequence[Played], context: SceneContext) -> str:
        """A player moves twice in a row only when the table has been cleared in between."""
        names, last, effects = context.names, turn[-1], turn[-1].effects
        name, following = names[last.before.to_move], names[last.after.to_move]
        if last.move.kind == "give":
            return f"{name} gave {cards_in_words(last.move.cards) or 'a card'} to {following}."
        earlier = [f"{_deed(p)} ({_HOW_IT_CLEARED[p.effects.cleared_by]})" for p in turn[:-1]]
        out = "" if effects.place is None else f" and is out, {PLACES[effects.place]}"
        said = [f"{name} {', then '.join([*earlier, _deed(last)])}{out}."]
        if effects.order:
            return f"{said[0]} {names[effects.order[0]]} wins the deal."
        if any(played.effects.is_reversed for played in turn):
            said.append("Play reverses.")
        if effects.skipped is not None:
            said.append(f"{names[effects.skipped]} is skipped.")
        if effects.cleared_by:
            said.append(f"{capital(_HOW_IT_CLEARED[effects.cleared_by])}: {following} leads.")
        return " ".join(said)

    def draft_of(self, view: View, move: Move) -> Hashable:
        return selection_for(view, move)

    def breakdown(self, view: View, context: SceneContext, watched: int | None) -> Breakdown:
        return hand_breakdown(view, context)

    def rules(self, view: View) -> Sequence[str | Scene]:
        tactics = "In this game the tactical cards have no effects: they only stand in."
        if view.tactics:
            tactics = (
                "Reverse turns the direction of play. Skip makes the next player miss a turn. "
                "After low the next cards must be equal or lower, and after free any rank."
            )
        match = "The match is one deal. You get a point for everyone who finishes behind you."
        if view.deals > 1:
            match = (
                f"Each of the {view.deals} deals gives you a point for everyone who finishes "
                "behind you. Before the next, the loser’s highest card goes to the winner, who "
                "gives any but a tactical card back."
            )
        return [
            "Be first to empty your hand. The leader lays one to four cards of one rank. The "
            "next player lays as many, of equal or higher rank, or passes until the next lead. "
            "When the turn would come back to whoever played last, they lead afresh.",
            "Four cards of one rank in a row clear the table, and so does a star, laid alone. "
            "Whoever clears it leads. Jokers and tactical cards stand in for the rank they are "
            "laid with. Without a standard card a joker names the rank, and tactical cards take "
            "the rank on the table.",
            gallery([(card, card_art(card)) for card in ("7", "12", JOKER, STAR, *TACTICAL)], 4),
            tactics,
            match,
        ]


def _deed(played: Played) -> str:
    return "passed" if played.move == PASS else f"laid {play_in_words(played.move)}"

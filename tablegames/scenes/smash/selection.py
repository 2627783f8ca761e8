"""The cards that a player has picked up but not yet played."""

from collections.abc import Sequence
from typing import NamedTuple

from tablegames.smash.cards import Cards, Move, names_its_rank
from tablegames.smash.rules import View


class Selection(NamedTuple):
    places: frozenset[int] = frozenset()  # in the sorted hand
    rank: int | None = None  # what a joker is to stand for

    def cards(self, view: View) -> Cards:
        return tuple(view.hand[place] for place in sorted(self.places))

    def toggled(self, view: View, place: int) -> "Selection":
        if place in self.places:
            return Selection(self.places - {place})
        return Selection(frozenset({place}) if view.is_giving else self.places | {place})

    def ranks_to_name(self, view: View) -> Sequence[int]:
        needs_one = not view.is_giving and names_its_rank(self.cards(view))
        return view.position.pile.ranks() if needs_one else ()

    def move(self, view: View) -> Move:
        return Move("give" if view.is_giving else "play", self.cards(view), self.rank)


def selection_in(draft: object) -> Selection:
    return draft if isinstance(draft, Selection) else Selection()


def selection_for(view: View, move: Move) -> Selection:
    places = {
        view.hand.index(card) + move.cards[:n].count(card) for n, card in enumerate(move.cards)
    }
    return Selection(frozenset(places), move.rank if names_its_rank(move.cards) else None)

"""A move that was made, as one seat may know it."""

from typing import Any, NamedTuple

from tablegames.core.state import State


class Played(NamedTuple):
    """A move between the views before and after it, with the rules' `Report` of it."""

    before: Any
    move: Any
    after: Any
    effects: Any
    closing: Any


def seen_by(seat: int | None, before: State, move: object, after: State) -> Played:
    """What a seat may know of the move that led from one state to the next."""
    seen, effects, closing = before.report(move, after, seat)
    return Played(before.view(seat), seen, after.view(seat), effects, closing)

"""A position, and what one seat may know of it. Shared code knows a game through these."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from tablegames.core.drawable import Drawable
from tablegames.core.errors import IllegalMoveError
from tablegames.core.reading import whole_number

GAME_OVER = "The game is over."


@dataclass(frozen=True, slots=True)
class View(ABC):
    """What one seat may know. A spectator's seat is None."""

    seat: int | None
    to_move: int
    is_over: bool

    @abstractmethod
    def legal_moves(self) -> Sequence[Any]:
        """The moves of the seat to move, as far as this seat can know them."""

    @abstractmethod
    def sample(self, rng: Random) -> State:
        """A full state that fits this view, with all that is hidden drawn anew."""


class Played(NamedTuple):
    """A move between the views before and after it, as one seat may know it."""

    before: Any
    move: Any  # without what is secret
    after: Any
    effects: Any  # the game's own `Effects`
    closing: Any = None  # a view of a round, deal or game that has ended, before it is cleared away


class State(Drawable, ABC):
    """A position: an immutable, hashable value."""

    # The state and move that led here, so that a game can be saved from any position. It is no
    # part of the value: comparing, hashing and pickling ignore it.
    __slots__ = ("_came_from",)

    if TYPE_CHECKING:  # a game may store these as fields

        @property
        def to_move(self) -> int: ...

        @property
        def is_over(self) -> bool: ...

        @property
        def players(self) -> int: ...

    @abstractmethod
    def legal_moves(self) -> Sequence[Any]:
        """Every move that can be played now, in a fixed order; none once the game is over."""

    def play(self, move: Any) -> Self:
        """The state after a move, given as a move or as its text. This state does not change."""
        if self.is_over:
            raise IllegalMoveError(GAME_OVER)
        after = self._after(move)
        object.__setattr__(after, "_came_from", (self, move))
        return after

    @abstractmethod
    def _after(self, move: object) -> Self:
        """A new state, or an error that says why the move cannot be read or played."""

    @abstractmethod
    def report(self, move: Any, after: Self, seat: int | None) -> Played:
        """What a legal move did, in leading from this state to `after`."""

    @abstractmethod
    def scores(self) -> tuple[int, ...]:
        """One score for each seat, at any time."""

    @abstractmethod
    def view(self, seat: int | None) -> View:
        """What a seat may know; None is a spectator."""

    def winners(self) -> tuple[int, ...]:
        """The seats that share the highest score; none until the game is over."""
        return leaders(self.scores()) if self.is_over else ()

    def __repr__(self) -> str:
        return f"<{self._picture()}>"

    def _read_seat(self, seat: int | None) -> int | None:
        return None if seat is None else whole_number(seat, "The seat", 0, self.players - 1)


def past_of(state: State) -> tuple[State, list[object]]:
    """The earliest known state, and the moves from there to this one."""
    moves: list[object] = []
    while came_from := getattr(state, "_came_from", None):
        state, move = came_from
        moves.append(move)
    return state, moves[::-1]


def leaders(scores: Sequence[int]) -> tuple[int, ...]:
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))

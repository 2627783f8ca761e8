"""What every game offers. Shared code knows a game only through these classes."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar

from tablegames.chance import Seed, pick
from tablegames.drawing.shapes import Scene
from tablegames.errors import IllegalMoveError, UnreadableError, whole_number

MoveT = TypeVar("MoveT")
Settings = dict[str, Any]  # plain JSON values

GAME_OVER = "The game is over."


class View(Protocol):
    """What one seat may know. A spectator's seat is None."""

    @property
    def seat(self) -> int | None: ...

    @property
    def to_move(self) -> int: ...

    @property
    def is_over(self) -> bool: ...

    def legal_moves(self) -> Sequence[Any]:
        """The moves of the seat to move, as far as this seat can know them."""

    def sample(self, rng: Random) -> State:
        """A full state that fits this view, with all that is hidden drawn anew."""


class State(ABC):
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
        move = self._read(move)
        if self.is_over:
            raise IllegalMoveError(GAME_OVER)
        after = self._after(move)
        object.__setattr__(after, "_came_from", (self, move))
        return after

    @abstractmethod
    def _read(self, move: object) -> Any:
        """A move of this game, from itself or its text."""

    @abstractmethod
    def _after(self, move: Any) -> Self:
        """A new state, or an IllegalMoveError that gives the rule."""

    def _past(self) -> tuple[State, list[object]]:
        """The earliest known state, and the moves from there to here."""
        state: State = self
        moves: list[object] = []
        while came_from := getattr(state, "_came_from", None):
            state = came_from[0]
            moves.append(came_from[1])
        return state, moves[::-1]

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
        return f"<{self._scene().description}>"

    def _repr_svg_(self) -> str:
        from tablegames.drawing.svg import to_svg

        return to_svg(self._scene())

    def _scene(self) -> Scene:
        """The position as a spectator sees it."""
        from tablegames.catalogue import find_game
        from tablegames.presenter import plain_stage, presenter_of

        presenter = presenter_of(find_game(self))
        return presenter.scene(self.view(None), plain_stage(self.players))

    def _check_seat(self, seat: int | None) -> None:
        if seat is not None:
            whole_number(seat, "The seat", 0, self.players - 1)


def leaders(scores: Sequence[int]) -> tuple[int, ...]:
    """The seats with the highest score."""
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))


Bot = Callable[[Any, Random], Any]  # (view, rng) -> a move or its text


def moves_to_choose_from(view: View) -> Sequence[Any]:
    """The legal moves, for a bot or a hint; an error says why if there are none."""
    if isinstance(view, State):
        raise UnreadableError("A bot or a hint needs a view: give it state.view(state.to_move).")
    moves = view.legal_moves()
    if not moves:
        raise IllegalMoveError(GAME_OVER if view.is_over else "It is another player's turn.")
    return moves


def random_bot(view: View, rng: Random) -> Any:
    """Play any legal move."""
    return pick(moves_to_choose_from(view), rng)


@dataclass(frozen=True)
class Hint(Generic[MoveT]):
    """The strong bot's `move`, and its `reason` in a sentence."""

    move: MoveT
    reason: str


@dataclass(frozen=True)
class Game:
    """A game's entry in the catalogue: what tables, records and tournaments need of it."""

    name: str
    title: str
    seat_counts: range
    new_game: Callable[[], State]
    deal: Callable[[int, Seed], State]  # (players, seed): one game of a tournament
    bots: Mapping[str, Bot]
    strong_bot: Callable[..., Bot]  # (budget=...)
    hint: Callable[[Any], Hint[Any]]
    # A starting state as (options, what was dealt), and back from (players, options, dealt).
    write_start: Callable[[Any], tuple[Settings, Settings]]
    read_start: Callable[[int, Settings, Settings], State]

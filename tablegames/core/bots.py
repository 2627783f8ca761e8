"""What the bots and hints of all games share."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from tablegames.core.chance import pick
from tablegames.core.errors import IllegalMoveError, UnreadableError
from tablegames.core.state import GAME_OVER, State, View

A_GUESS = "The bot guesses that this is best."  # how a hint owns up to what is not proven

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
class Hint:
    """The strong bot's `move`, and its `reason` in a sentence."""

    move: Any
    reason: str


@dataclass(frozen=True)
class Lapse:
    """A decision that had a `better` move. The `reason` begins with what it cost."""

    better: object
    cost: int  # in the game's own figure; 0 for a risk, which has none
    reason: str
    ends_the_round: bool = False  # which is worse than any cost


T = TypeVar("T")
Work = Generator[None, None, T]  # yields now and then, so that a table can answer a tap in between
Search = Callable[[Any, Random, int], Work[Any]]  # (view, rng, budget) -> a move


def finish(work: Work[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


class BudgetSpentError(Exception):
    """Unwinds a search that has done all the work it may."""


class Budget:
    def __init__(self, positions: int) -> None:
        self.left = positions

    def spend(self, work: int = 1) -> None:
        self.left -= work
        if self.left < 0:
            raise BudgetSpentError


@dataclass(frozen=True, eq=False)
class StrongBot:
    """A bot that finishes a search, and can be sent to another process."""

    search: Search
    budget: int
    __name__ = "strong"

    def __call__(self, view: Any, rng: Random) -> Any:
        return finish(self.search(view, rng, self.budget))

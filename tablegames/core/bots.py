"""What the bots and hints of all games share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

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

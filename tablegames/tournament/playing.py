"""Referees a game, and plays one whose bots all share a runner."""

import json
import pickle
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from tablegames.core.bots import Bot
from tablegames.core.errors import IllegalMoveError, UnreadableError
from tablegames.core.reading import quoted
from tablegames.core.state import State
from tablegames.execution import Outcome, StoppedError, new_runner, pickled
from tablegames.execution.guarded import checkpoint, printed_since_checkpoint
from tablegames.execution.repeating import repeatable
from tablegames.execution.runner import Runners
from tablegames.execution.sharing import SharedModules
from tablegames.matches.seating import bot_move

_SECONDS_TO_LOAD = 60  # a bot may import a large package
_PRINTED_KEPT = 600  # characters for each seat of a game


@dataclass(frozen=True)
class PlayedGame:
    """One game.

    seats     the bot in each seat
    moves     in notation
    position  the state at the end, or where a bot failed
    winner    the winning seat; None after a draw, or a forfeit with more than two players
    forfeit   why the seat to move in `position` forfeited; None if nobody did
    printed   the start of what each seat printed; for one that forfeited, in its last try
    """

    seats: tuple[str, ...]
    moves: tuple[str, ...]
    position: State
    winner: int | None
    forfeit: str | None
    printed: tuple[str, ...] = field(compare=False)


def refereed(state: State, seats: tuple[str, ...], ask: Callable[[State], Outcome]) -> PlayedGame:
    """Play on to the end, or to a forfeit. `ask` gets the move of the bot whose turn it is."""
    moves, printed, fault = list[str](), [""] * len(seats), None
    while not state.is_over and not fault:
        seat, outcome = state.to_move, ask(state)
        move = str(outcome.result)[:200]
        state, fault = (state, outcome.stopped.reason) if outcome.stopped else _after(state, move)
        if fault and outcome.printed:
            printed[seat] = ""  # what it printed last tells most
        printed[seat] = (printed[seat] + outcome.printed)[:_PRINTED_KEPT]
        if not fault:
            moves.append(move)
    winners = (1 - state.to_move,) if fault and len(seats) == 2 else state.winners()
    winner = winners[0] if len(winners) == 1 else None
    return PlayedGame(seats, tuple(moves), state, winner, fault, tuple(printed))


def _after(state: State, move: str) -> tuple[State, str | None]:
    """The next state; or the same one, with the fault for which the bot forfeits."""
    try:
        return state.play(move), None
    except IllegalMoveError as error:
        return state, f"chose {quoted(move)}: {error}".rstrip(".")
    except UnreadableError:
        return state, f"chose {quoted(move)}, which is not one of `view.legal_moves()`"


class InOneRunner:
    """For the user's own bots. A whole game is one call, which is far quicker than one a move."""

    def __init__(self, bots: Mapping[str, Bot], seconds: float) -> None:
        self.runners = Runners(lambda _: new_runner())
        self.seconds, self.packed = seconds, dict[str, bytes]()
        for name, bot in bots.items():
            try:
                self.packed[name] = pickled(bot)
            except StoppedError as error:
                raise UnreadableError(f"The bot {quoted(name)} {error.reason}.") from None

    def play(self, start: State, seats: tuple[str, ...], seed: str) -> PlayedGame:
        with self.runners.borrowed() as runner:
            seated = [self.packed[name] for name in seats]
            ending = runner.made(_play, start, seated, seed, seconds=self.seconds)
            if ending.stopped or ending.result:
                runner.close()  # the next game gets a new process
        moves = (Outcome(move, None, printed) for move, printed in map(json.loads, ending.notes))
        return refereed(start, seats, lambda _: next(moves, ending))


def _play(state: State, packed: Sequence[bytes], seed: str) -> bool:
    """In the runner: leaves a note of each move, and tells whether any thread is left.

    Each bot is unpacked anew, so that nothing it stored reaches the next game.
    """
    bots, fault = dict[int, Bot](), None
    chances = [random.Random(f"{seed} {n}") for n in range(len(packed))]
    checkpoint(None, seconds=_SECONDS_TO_LOAD)
    with repeatable(seed):
        shared = SharedModules("tablegames.scoring", type(state).__module__.rpartition(".")[0])
        while not state.is_over and not fault:
            seat = state.to_move
            if seat not in bots:
                checkpoint(None, seconds=_SECONDS_TO_LOAD)
                bots[seat] = shared.call(seat, pickle.loads, packed[seat])
                checkpoint(None)
            move = shared.call(seat, bot_move, bots[seat], state, chances[seat])
            checkpoint(json.dumps([move, printed_since_checkpoint()]))
            state, fault = _after(state, move)
    return bool(shared.threads_left())

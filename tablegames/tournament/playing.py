"""Plays a list of games, on as many runners as there are."""

import json
import pickle
import random
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from itertools import cycle
from typing import NamedTuple

from tqdm.auto import tqdm

from tablegames.core.bots import Bot
from tablegames.core.errors import IllegalMoveError, UnreadableError
from tablegames.core.game import Game
from tablegames.core.reading import quoted
from tablegames.core.state import State
from tablegames.execution import (
    Outcome,
    Runner,
    SharedModules,
    StoppedError,
    checkpoint,
    new_runner,
    pickled,
    printed_since_checkpoint,
    repeatable,
)
from tablegames.matches.seating import bot_move
from tablegames.tournament.planning import Fixture
from tablegames.tournament.results import PlayedGame, after_moves

_SECONDS_TO_LOAD = 60  # a bot may import a large package
_PRINTED_KEPT = 600  # characters for each seat of a game


class _Progress(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # no thread to watch the bar: a browser cannot start one


def play_all(
    game: Game, fixtures: Sequence[Fixture], bots: Mapping[str, Bot], workers: int, seconds: float
) -> list[PlayedGame]:
    """The games in the order of `fixtures`; after an interrupt, those that were finished."""
    packed = {name: _packed(name, bot) for name, bot in bots.items()}
    played: dict[int, PlayedGame] = {}
    waiting = deque(enumerate(fixtures))
    runners = [new_runner() for _ in range(min(workers, len(fixtures)))]
    playing: dict[Runner, tuple[int, State, tuple[str, ...]]] = {}
    with suppress(KeyboardInterrupt), ExitStack() as tidy_up:
        bar = tidy_up.enter_context(_Progress(total=len(fixtures), unit="game", disable=None))
        for runner in runners:
            tidy_up.callback(runner.close)
        for runner in cycle(runners):
            if runner in playing and (outcome := runner.outcome(wait=0.002)):
                number, start, seats = playing.pop(runner)
                played[number] = _as_played(start, seats, outcome)
                bar.update()
                if outcome.stopped or outcome.result.has_left_threads:
                    runner.close()  # the next game gets a new process
            if runner not in playing and waiting:
                number, (deal, seats) = waiting.popleft()
                start, seated = game.deal(len(seats), deal), [packed[name] for name in seats]
                runner.start(_play, start, seated, f"{deal} {number}", seconds=seconds)
                playing[runner] = number, start, seats
            if not playing:
                break
    return [played[number] for number in sorted(played)]


def _packed(name: str, bot: Bot) -> bytes:
    try:
        return pickled(bot)
    except StoppedError as error:
        raise UnreadableError(f"The bot {quoted(name)} {error.reason}.") from None


def _as_played(start: State, seats: tuple[str, ...], outcome: Outcome) -> PlayedGame:
    stopped = outcome.stopped
    notes, fault = (stopped.notes, stopped.reason) if stopped else outcome.result[:2]
    moves, printed = [], [""] * len(seats)
    for seat, move, output in map(json.loads, notes):
        moves.append(move)
        printed[seat] = (printed[seat] + output)[:_PRINTED_KEPT]
    return after_moves(start, seats, moves, fault, printed, outcome.printed)


class _Ending(NamedTuple):
    notes: list[str]  # one for each move
    fault: str  # what went wrong after them, if anything
    has_left_threads: bool


def _play(start: State, packed: Sequence[bytes], seed: str) -> _Ending:
    """In the runner. Each bot is unpacked anew, so that nothing it stored reaches the next game."""
    state, notes, bots, fault = start, list[str](), dict[int, Bot](), ""
    chances = [random.Random(f"{seed} {n}") for n in range(len(packed))]
    checkpoint(None, seconds=_SECONDS_TO_LOAD)
    with repeatable(seed):
        shared = SharedModules("tablegames.scoring", type(start).__module__.rpartition(".")[0])
        while not state.is_over:
            seat = state.to_move
            if seat not in bots:
                checkpoint(None, seconds=_SECONDS_TO_LOAD)
                bots[seat] = shared.call(seat, pickle.loads, packed[seat])
                checkpoint(None)
            move = shared.call(seat, bot_move, bots[seat], state, chances[seat])
            try:
                state = state.play(move)
            except IllegalMoveError as error:
                fault = f"chose {quoted(move)}: {error}".rstrip(".")
                break
            except UnreadableError:
                fault = f"chose {quoted(move)}, which is not one of `view.legal_moves()`"
                break
            notes.append(json.dumps([seat, move, printed_since_checkpoint()]))
            checkpoint(notes[-1])
    return _Ending(notes, fault, bool(shared.threads_left()))

"""Plays a list of games side by side, and a game whose bots all share one runner."""

import json
import pickle
import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from tablegames.core.bots import Bot
from tablegames.core.errors import IllegalMoveError, UnreadableError
from tablegames.core.game import Game
from tablegames.core.reading import quoted
from tablegames.core.state import State
from tablegames.execution import (
    SharedModules,
    StoppedError,
    checkpoint,
    new_runner,
    pickled,
    printed_since_checkpoint,
    repeatable,
)
from tablegames.execution.scheduler import Runners, side_by_side
from tablegames.matches.seating import bot_move
from tablegames.tournament.planning import Fixture
from tablegames.tournament.results import PlayedGame, after_moves

_SECONDS_TO_LOAD = 60  # a bot may import a large package

Play = Callable[[State, tuple[str, ...], str], PlayedGame]  # (start, seats, seed)


def play_all(game: Game, fixtures: Sequence[Fixture], play: Play, workers: int) -> list[PlayedGame]:
    """The games in the order of `fixtures`; after an interrupt, those that were finished."""

    def play_one(number: int) -> PlayedGame:
        deal, seats = fixtures[number]
        return play(game.deal(len(seats), deal), seats, f"{deal} {number}")

    return list(side_by_side(play_one, range(len(fixtures)), workers, "game").values())


def play_functions(
    game: Game, fixtures: Sequence[Fixture], bots: Mapping[str, Bot], workers: int, seconds: float
) -> list[PlayedGame]:
    packed = {name: _packed(name, bot) for name, bot in bots.items()}

    def play(start: State, seats: tuple[str, ...], seed: str) -> PlayedGame:
        with runners.borrowed() as runner:
            seated = [packed[name] for name in seats]
            outcome = runner.made(_play, start, seated, seed, seconds=seconds)
            if (stopped := outcome.stopped) or outcome.result.has_left_threads:
                runner.close()  # the next game gets a new process
        notes, fault = (stopped.notes, stopped.reason) if stopped else outcome.result[:2]
        return after_moves(start, seats, [*map(json.loads, notes)], fault, outcome.printed)

    with closing(Runners(lambda _: new_runner())) as runners:
        return play_all(game, fixtures, play, workers)


def after_move(state: State, move: str) -> tuple[State, str]:
    """The next state; or the same one, with the fault for which the bot forfeits."""
    try:
        return state.play(move), ""
    except IllegalMoveError as error:
        return state, f"chose {quoted(move)}: {error}".rstrip(".")
    except UnreadableError:
        return state, f"chose {quoted(move)}, which is not one of `view.legal_moves()`"


def _packed(name: str, bot: Bot) -> bytes:
    try:
        return pickled(bot)
    except StoppedError as error:
        raise UnreadableError(f"The bot {quoted(name)} {error.reason}.") from None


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
            state, fault = after_move(state, move)
            if fault:
                break
            notes.append(json.dumps([seat, move, printed_since_checkpoint()]))
            checkpoint(notes[-1])
    return _Ending(notes, fault, bool(shared.threads_left()))

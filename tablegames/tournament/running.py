"""Plans a tournament's games and plays them on every core."""

import random
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from itertools import combinations, count, cycle, islice
from math import comb

from tqdm.auto import tqdm

from tablegames.core.bots import Bot
from tablegames.core.chance import seeded
from tablegames.core.errors import IllegalMoveError, UnreadableError
from tablegames.core.game import Game
from tablegames.core.reading import quoted, whole_number
from tablegames.core.state import State
from tablegames.execution import Runner, StoppedError, checkpoint, most_runners, new_runner, pickled
from tablegames.matches.games import find_game
from tablegames.matches.match import read_name
from tablegames.matches.seating import bot_move, enrol
from tablegames.tournament.results import Played, Results, after_moves

_MOST_GAMES, _MOST_BOTS = 100_000, 64


def run(
    game: object,
    bots: Sequence[str | Bot] | Mapping[str, str | Bot],
    *,
    games: int = 100,
    players: int | None = None,
    seed: int | str = 0,
    workers: int | None = None,
    seconds_per_move: float = 5,
) -> Results:
    """Play bots against each other at `game`, a module such as `hamsters` or its name.

    `bots` lists functions and built-in names; a dict names them. Every group of `players` bots
    meets on the same deals in every rotation of the seats, so `games` is rounded up to let all
    play equally often. A bot that raises, plays an illegal move or takes longer than
    `seconds_per_move` forfeits that game. An interrupt returns the results so far.
    """
    found = find_game(game)
    entrants, functions = _entrants(found, bots)
    seats = found.seat_counts
    players = seats[0] if players is None else players
    whole_number(players, "The number of players", seats[0], seats[-1])
    whole_number(games, "The number of games", 1, _MOST_GAMES)
    workers = whole_number(most_runners() if workers is None else workers, "workers", 1, 1024)
    seeded(seed)
    if not (isinstance(seconds_per_move, int | float) and seconds_per_move > 0):
        raise UnreadableError(f"seconds_per_move must be above 0, not {quoted(seconds_per_move)}.")
    for name in entrants:
        try:
            pickled(functions[name])
        except StoppedError as error:
            raise UnreadableError(f"The bot {quoted(name)} {error.reason}.") from None
    on_one_deal = max(1, comb(len(entrants), players)) * players
    if on_one_deal > _MOST_GAMES:
        raise UnreadableError(f"That takes more than {_MOST_GAMES:,} games. Use fewer players.")
    if len(entrants) < players:
        on_one_deal *= len(entrants)
    plan = list(islice(_plan(entrants, players, seed), -(-games // on_one_deal) * on_one_deal))
    return Results(found, _play_all(found, plan, functions, workers, seconds_per_move), len(plan))


def _entrants(game: Game, bots: object) -> tuple[list[str], dict[str, Bot]]:
    if not isinstance(bots, list | tuple | Mapping) or not 2 <= len(bots) <= _MOST_BOTS:
        raise UnreadableError(f"A tournament needs a list or a dict of 2 to {_MOST_BOTS} bots.")
    known = dict(game.bots)
    if isinstance(bots, Mapping):
        named = {read_name(name): known[enrol(bot, known)] for name, bot in bots.items()}
        if len(named) < len(bots) or "" in named:
            raise UnreadableError("Each bot needs a name of its own.")
        return list(named), named
    known = {name: bot for name, bot in known.items() if name in bots or bot in bots}
    for bot in bots:
        if isinstance(bot, str) and bot not in known:
            enrol(bot, dict(game.bots))  # raises, naming the bots that there are
    return [enrol(bot, known) for bot in bots], known


def _plan(entrants: list[str], players: int, seed: object) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each game's deal and seating. With seats to spare, the bots take turns to fill them."""
    tables = list(combinations(entrants, players)) or [
        tuple(islice(cycle(entrants), first, first + players)) for first in range(len(entrants))
    ]
    for deal in count():
        for table in tables:
            for turn in range(players):
                yield f"{seed} {deal}", table[turn:] + table[:turn]


def _play_all(
    game: Game,
    plan: Sequence[tuple[str, tuple[str, ...]]],
    functions: Mapping[str, Bot],
    workers: int,
    seconds: float,
) -> list[Played]:
    played: dict[int, Played] = {}
    waiting = deque(enumerate(plan))
    runners = [new_runner() for _ in range(min(workers, len(plan)))]
    playing: dict[Runner, tuple[int, State, tuple[str, ...]]] = {}
    with suppress(KeyboardInterrupt), ExitStack() as tidy_up:
        bar = tidy_up.enter_context(tqdm(total=len(plan), unit="game", disable=None))
        for runner in runners:
            tidy_up.callback(runner.close)
        for runner in cycle(runners):
            if runner in playing and (outcome := runner.outcome(wait=0.002)):
                number, start, seats = playing.pop(runner)
                stopped = outcome.stopped
                moves, fault = (stopped.notes, stopped.reason) if stopped else outcome.result
                played[number] = after_moves(start, seats, moves, fault)
                bar.update()
            if runner not in playing and waiting:
                number, (deal, seats) = waiting.popleft()
                start, bots = game.deal(len(seats), deal), [functions[name] for name in seats]
                runner.start(_play, start, bots, f"{deal} {number}", seconds=seconds)
                playing[runner] = number, start, seats
            if not playing:
                break
    return [played[number] for number in sorted(played)]


def _play(start: State, bots: Sequence[Bot], seed: str) -> tuple[list[str], str]:
    """In the worker: the moves of one game, and what went wrong after them, if anything."""
    random.seed(seed)  # for a bot that ignores its rng
    state, moves = start, list[str]()
    chances = [random.Random(f"{seed} {n}") for n in range(len(bots))]
    while not state.is_over:
        move = bot_move(bots[state.to_move], state, chances[state.to_move])
        try:
            state = state.play(move)
        except (IllegalMoveError, UnreadableError) as error:
            return moves, f"chose {quoted(move)}: {error}".rstrip(".")
        moves.append(move)
        checkpoint(move)
    return moves, ""

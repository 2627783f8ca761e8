"""Reads what a tournament is asked to be, and runs it."""

from collections.abc import Mapping, Sequence
from numbers import Real

from tablegames.core.bots import Bot
from tablegames.core.budget import budget_of
from tablegames.core.chance import seeded
from tablegames.core.errors import UnreadableError
from tablegames.core.game import Game
from tablegames.core.reading import quoted, whole_number
from tablegames.execution import most_runners
from tablegames.matches.games import find_game
from tablegames.matches.match import read_name
from tablegames.matches.seating import enrol
from tablegames.tournament.planning import Fixture, plan
from tablegames.tournament.playing import play_functions
from tablegames.tournament.results import Results

_MOST_GAMES, MOST_BOTS = 100_000, 64
SECONDS_PER_MOVE = 5


def run(
    game: object,
    bots: Sequence[str | Bot] | Mapping[str, str | Bot],
    *,
    games: int = 100,
    players: int | None = None,
    seed: int | str = 0,
    workers: int | None = None,
    seconds_per_move: float = SECONDS_PER_MOVE,
) -> Results:
    """Play bots against each other at `game`, a module such as `hamsters` or its name.

    `bots` lists functions and built-in names; a dict names them. A group of `players` bots plays
    a deal in every rotation of the seats. Where the groups are few, all play the same deals, and
    `games` is rounded up to let them; otherwise balanced groups are drawn, each with its own deal.
    A bot that raises, plays an illegal move or takes longer than `seconds_per_move` forfeits that
    game. An interrupt returns the results so far.
    """
    found = find_game(game)
    entrants, functions = _entrants(found, bots)
    fixtures, workers = read_plan(found, entrants, players, games, seed), read_workers(workers)
    if not (isinstance(seconds_per_move, Real | float) and seconds_per_move > 0):
        raise UnreadableError(f"seconds_per_move must be above 0, not {quoted(seconds_per_move)}.")
    played = play_functions(found, fixtures, functions, workers, float(seconds_per_move))
    return Results(found, played, len(fixtures), unusual_budgets(found, functions))


def read_plan(
    game: Game, bots: Sequence[str], players: int | None, games: int, seed: int | str
) -> list[Fixture]:
    seeded(seed)
    games = whole_number(games, "The number of games", 1, _MOST_GAMES)
    return plan(bots, read_players(game, players), games, seed)


def read_players(game: Game, players: int | None) -> int:
    fewest, most = game.seat_counts[0], game.seat_counts[-1]
    if players is None:
        return fewest
    return whole_number(players, "The number of players", fewest, most)


def read_workers(workers: int | None) -> int:
    return most_runners() if workers is None else whole_number(workers, "workers", 1, 1024)


def unusual_budgets(game: Game, bots: Mapping[str, Bot]) -> dict[str, int]:
    usual = budget_of(game.strong_bot())
    budgets = {name: budget_of(bot) for name, bot in bots.items()}
    return {name: budget for name, budget in budgets.items() if budget and budget != usual}


def _entrants(game: Game, bots: object) -> tuple[list[str], dict[str, Bot]]:
    if not isinstance(bots, list | tuple | Mapping) or not 2 <= len(bots) <= MOST_BOTS:
        raise UnreadableError(f"A tournament needs a list or a dict of 2 to {MOST_BOTS} bots.")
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

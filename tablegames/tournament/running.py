"""Reads what a tournament is asked to be, and runs it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from numbers import Real

from tablegames.core.bots import Bot, StrongBot
from tablegames.core.chance import seeded
from tablegames.core.errors import UnreadableError
from tablegames.core.game import Game
from tablegames.core.reading import quoted, whole_number
from tablegames.core.state import State
from tablegames.execution import most_runners
from tablegames.execution.scheduler import side_by_side
from tablegames.matches.games import find_game
from tablegames.matches.match import read_name
from tablegames.matches.seating import enrol
from tablegames.tournament.planning import Fixture, plan
from tablegames.tournament.playing import InOneRunner, PlayedGame
from tablegames.tournament.results import Results

_MOST_GAMES, MOST_BOTS = 100_000, 64
SECONDS_PER_MOVE = 5

Play = Callable[[State, tuple[str, ...], str], PlayedGame]  # (start, seats, seed)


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
    tournament = Tournament(game, players, games, seed, workers)
    entrants, functions = _entrants(tournament.game, bots)
    if not (isinstance(seconds_per_move, Real | float) and seconds_per_move > 0):
        raise UnreadableError(f"seconds_per_move must be above 0, not {quoted(seconds_per_move)}.")
    referee = InOneRunner(functions, float(seconds_per_move))
    with closing(referee.runners):
        return tournament.hold(entrants, functions, referee.play)


class Tournament:
    def __init__(
        self, game: object, players: int | None, games: int, seed: int | str, workers: int | None
    ) -> None:
        seeded(seed)
        self.game, self.seed = find_game(game), seed
        self.games = whole_number(games, "The number of games", 1, _MOST_GAMES)
        self.players, self.workers = self.game.seat_counts[0], most_runners()
        if players is not None:
            most = self.game.seat_counts[-1]
            self.players = whole_number(players, "The number of players", self.players, most)
        if workers is not None:
            self.workers = whole_number(workers, "workers", 1, 1024)

    def hold(self, entrants: Sequence[str], bots: Mapping[str, Bot], play: Play) -> Results:
        """Of `bots`, one that has an unusual budget is shown with it."""
        fixtures = plan(entrants, self.players, self.games, self.seed)
        strong = {name: bot.budget for name, bot in bots.items() if isinstance(bot, StrongBot)}
        budgets = {name: budget for name, budget in strong.items() if budget != self.game.budget}
        return Results(self.game, self.played(fixtures, play), len(fixtures), budgets)

    def played(self, fixtures: Sequence[Fixture], play: Play) -> list[PlayedGame]:
        """The games in their order; after an interrupt, those that were finished."""

        def play_one(number: int) -> PlayedGame:
            deal, seats = fixtures[number]
            return play(self.game.deal(self.players, deal), seats, f"{deal} {number}")

        return list(side_by_side(play_one, range(len(fixtures)), self.workers, "game").values())


def _entrants(game: Game, bots: object) -> tuple[list[str], dict[str, Bot]]:
    if not isinstance(bots, list | tuple | Mapping) or not 2 <= len(bots) <= MOST_BOTS:
        raise UnreadableError(f"A tournament needs a list or a dict of 2 to {MOST_BOTS} bots.")
    known = dict(game.bots)
    if isinstance(bots, Mapping):
        named = {read_name(name): known[enrol(bot, known)] for name, bot in bots.items()}
        if len(named) < len(bots) or "" in named:
            raise UnreadableError("Each bot needs a name of its own.")
        return list(named), named
    # A function may have the name of a built-in bot that does not take part.
    used = {name: bot for name, bot in known.items() if name in bots or bot in bots}
    return [enrol(bot, used if callable(bot) else known) for bot in bots], used

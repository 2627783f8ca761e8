"""How a notebook puts a game on the screen."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from tablegames.core.bots import Bot
from tablegames.core.errors import UnreadableError
from tablegames.core.reading import quoted
from tablegames.core.state import State
from tablegames.matches.autosave import Autosave
from tablegames.matches.games import find_game
from tablegames.matches.match import Match
from tablegames.matches.records import open_record
from tablegames.matches.seating import take_seats

if TYPE_CHECKING:
    from tablegames.table.table import Table


def play(
    start: State, *, seats: Sequence[str | Bot] | None = None, names: Sequence[str] = ()
) -> Table:
    """A table to play at, from a game's `new_game(...)`. End a cell with it to show it.

    `seats` says who plays each seat: "person", "random", "greedy", "strong" or a bot function.
    By default a person has the first seat and strong bots the rest. `names` names the players.
    """
    if not isinstance(start, State):
        what = "a module" if isinstance(start, ModuleType) else quoted(start)
        raise UnreadableError(f"play needs a game, such as hamsters.new_game(), not {what}.")
    game = find_game(start)
    bots = dict(game.bots)
    match = Match(start, take_seats(start.players, seats, names, bots))
    return _table(match, bots, Autosave(game))


def replay(path: str | PathLike[str]) -> Table:
    """A table that shows a saved game from its first move. The file is never changed."""
    return replay_table(open_record(Path(path)))


def replay_table(match: Match, ending: str = "") -> Table:
    """`ending` says why a game stopped, if the rules do not."""
    return _table(match, dict(match.game.bots), None, ending)


def _table(
    match: Match, bots: dict[str, Bot], autosave: Autosave | None, ending: str = ""
) -> Table:
    from tablegames.table.table import Table  # late, since widgets/ is built on the library

    return Table(match, bots, autosave, ending=ending)

"""How a notebook puts a game on the screen."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from tablegames.core.bots import Bot
from tablegames.core.errors import UnreadableError
from tablegames.core.reading import switch
from tablegames.core.state import State
from tablegames.matches.games import find_game
from tablegames.matches.match import Match
from tablegames.matches.records import open_record
from tablegames.matches.seating import take_seats

if TYPE_CHECKING:
    from tablegames.table.table import GameTable


def play(
    start: State,
    *,
    seats: Sequence[str | Bot] | None = None,
    names: Sequence[str] = (),
    coach: bool = True,
) -> GameTable:
    """A table to play at, from a game's `new_game(...)`. End a cell with it to show it.

    `seats` says who plays each seat: "person", "random", "greedy", "strong" or a bot function.
    By default a person has the first seat and strong bots the rest. `names` names the players.
    With `coach=False` there is no breakdown, gain or hint until the game is over.
    """
    if not isinstance(start, State):
        raise UnreadableError("play needs a game, such as hamsters.new_game().")
    bots = dict(find_game(start).bots)
    match = Match(start, take_seats(start.players, seats, names, bots), switch(coach, "coach"))
    from tablegames.table import table  # late, since table/ is built on the library

    return table.table_to_play_at(match, bots)


def replay(path: str | PathLike[str]) -> GameTable:
    """A table that shows a saved game from its first move. The file is never changed."""
    return replay_table(open_record(Path(path)))


def replay_table(match: Match, ending: str = "") -> GameTable:
    """`ending` says why a game stopped, if the rules do not."""
    from tablegames.table import table

    return table.table_to_replay_at(match, ending)

"""Who plays each seat: a person, one of a game's bots, or a function of the user's."""

from collections.abc import Sequence
from random import Random

from tablegames.core.bots import Bot
from tablegames.core.errors import UnreadableError
from tablegames.core.names import HAMSTER_NAMES
from tablegames.core.reading import quoted
from tablegames.core.state import State
from tablegames.matches.match import PERSON, Seat, read_name


def enrol(bot: object, bots: dict[str, Bot]) -> str:
    """The name of a bot in `bots`. A new function is added, under a name that no other has."""
    if not callable(bot):
        if isinstance(bot, str) and bot in bots:
            return bot
        raise UnreadableError(
            f"{quoted(bot)} is not a bot. Give a function (view, rng), or one of "
            f"{', '.join(map(repr, bots))}."
        )
    stem = name = read_name(str(getattr(bot, "__name__", "bot"))[:40]).strip("<>") or "bot"
    copies = 1
    while name == PERSON or bots.setdefault(name, bot) is not bot:
        copies += 1
        name = f"{stem} {copies}"
    return name


def take_seats(
    players: int, seats: Sequence[object] | None, names: Sequence[str], bots: dict[str, Bot]
) -> list[Seat]:
    """By default a person has the first seat, and strong bots the rest."""
    seats = [PERSON, *["strong"] * (players - 1)] if seats is None else seats
    if not isinstance(seats, list | tuple) or len(seats) != players:
        raise UnreadableError(f"seats must be a list with one entry for each of {players} players.")
    if not isinstance(names, list | tuple) or len(names) > players:
        raise UnreadableError(f"names must be a list of at most {players} names.")
    given = [*map(read_name, names), *[""] * players]
    return [
        Seat(given[n] or HAMSTER_NAMES[n], PERSON if who == PERSON else enrol(who, bots), n)
        for n, who in enumerate(seats)
    ]


def bot_move(bot: Bot, state: State, rng: Random) -> str:
    """A bot's move as text. It gets its own seat's view, and never the state."""
    return move_as_text(bot(state.view(state.to_move), rng))


def move_as_text(move: object) -> str:
    return "None (is a `return` missing?)" if move is None else " ".join(str(move)[:200].split())

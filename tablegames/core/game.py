"""What every game offers to tables, saved games and tournaments."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tablegames.core.bots import Bot, Hint, Lapse
from tablegames.core.chance import Seed
from tablegames.core.state import State

Settings = dict[str, Any]  # plain JSON values


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    seat_counts: range
    state_type: type[State]
    new_game: Callable[[], State]
    deal: Callable[[int, Seed], State]  # (players, seed): one game of a tournament
    bots: Mapping[str, Bot]
    strong_bot: Callable[..., Bot]  # (budget=...)
    hint: Callable[[Any], Hint[Any]]
    # (view, the moves from there to the end of that turn): what the first of them cost, if anything
    second_guess: Callable[[Any, Sequence[Any]], Lapse | None]
    # A starting state as (options, what was dealt), and back from (players, options, dealt).
    write_start: Callable[[Any], tuple[Settings, Settings]]
    read_start: Callable[[int, Settings, Settings], State]

"""What every game offers to tables, saved games and tournaments."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tablegames.core.bots import Bot, Hint, Lapse
from tablegames.core.budget import Work
from tablegames.core.chance import Seed
from tablegames.core.state import State

Settings = dict[str, Any]  # plain JSON values


class Option(NamedTuple):
    """An argument of `new_game` that New game asks for: a choice, or else lines of text."""

    key: str
    label: str
    read: Callable[[Any], object]  # its value for another game like this starting state
    choices: Mapping[str, object] | None = None  # words to value; a tablet opens on the first
    legend: str = ""


@dataclass(frozen=True)
class SetUp:
    """How a game is started, wherever that is: New game, a tablet or a tournament."""

    new_game: Callable[..., State]  # (players, seed=..., **options)
    usual_players: int
    options: Sequence[Option]
    has_chance: bool = True  # whether a seed matters
    usual_bot: str = "strong"  # whom a newcomer should meet
    in_a_tournament: Settings = field(default_factory=dict)

    def usual_game(self) -> State:
        firsts = {
            each.key: next(iter(each.choices.values())) for each in self.options if each.choices
        }
        return self.new_game(self.usual_players, seed=None, **firsts)

    def another_game(self, start: State) -> State:
        """A fresh deal with the same options."""
        options = {each.key: each.read(start) for each in self.options}
        return self.new_game(start.players, seed=None, **options)


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    seat_counts: range
    state_type: type[State]
    set_up: SetUp
    bots: Mapping[str, Bot]
    strong_bot: Callable[..., Bot]  # (budget=...)
    hint: Callable[[Any], Hint[Any]]
    hinted_move: Callable[[Any], Work[Any]]
    # (view, the moves from there on): what the first cost, if anything.
    review_move: Callable[[Any, Sequence[Any]], Work[Lapse | None]]
    # A starting state as (options, what was dealt), and back from (players, options, dealt).
    write_start: Callable[[Any], tuple[Settings, Settings]]
    read_start: Callable[[int, Settings, Settings], State]

    def deal(self, players: int, seed: Seed) -> State:
        """One game of a tournament."""
        return self.set_up.new_game(players, seed=seed, **self.set_up.in_a_tournament)

"""What every game offers to tables, saved games and tournaments."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from tablegames.core.bots import Bot, Hint, Lapse, Search, StrongBot, Work, finish, random_bot
from tablegames.core.chance import Seed
from tablegames.core.reading import whole_number
from tablegames.core.state import State, View

Settings = dict[str, Any]  # plain JSON values

_LARGEST_BUDGET = 100_000_000


class Option(NamedTuple):
    """An argument of `new_game` that New game asks for: a choice, or else lines of text."""

    key: str
    label: str
    choices: Mapping[str, object]  # words to value; a tablet opens on the first
    read: Callable[[Any], object] | None = None  # its value in a view, unless that is a field
    legend: str = ""

    def value_in(self, start: State) -> object:
        view = start.view(None)
        return self.read(view) if self.read else getattr(view, self.key)


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    seat_counts: range
    state_type: type[State]
    new_game: Callable[..., State]  # (players, seed=..., **options)
    options: Sequence[Option]
    # A starting state as (options, what was dealt), and back from (players, options, dealt).
    write_start: Callable[[Any], tuple[Settings, Settings]]
    read_start: Callable[[int, Settings, Settings], State]
    greedy_bot: Bot
    search: Search  # the strong bot's, with its usual budget
    budget: int
    advise: Callable[[Any], Work[Hint]]
    # (view, the moves from there on): what the first cost, if anything.
    review_move: Callable[[Any, Sequence[Any]], Work[Lapse | None]]
    has_chance: bool = True  # whether a seed matters
    usual_bot: str = "strong"  # whom a newcomer should meet
    in_a_tournament: Settings = field(default_factory=dict)

    @cached_property
    def bots(self) -> dict[str, Bot]:
        return {"random": random_bot, "greedy": self.greedy_bot, "strong": self.strong_bot()}

    def strong_bot(self, budget: int | None = None) -> Bot:
        """The strong bot, with a `budget` of work for each move other than the usual."""
        budget = self.budget if budget is None else budget
        return StrongBot(self.search, whole_number(budget, "The budget", 1, _LARGEST_BUDGET))

    def hint(self, view: View) -> Hint:
        """The strong bot's move, and why."""
        return finish(self.advise(view))

    def usual_game(self) -> State:
        firsts = {
            each.key: next(iter(each.choices.values())) for each in self.options if each.choices
        }
        return self.new_game(min(4, self.seat_counts[-1]), seed=None, **firsts)

    def another_game(self, start: State) -> State:
        options = {each.key: each.value_in(start) for each in self.options}
        return self.new_game(start.players, seed=None, **options)

    def deal(self, players: int, seed: Seed) -> State:
        return self.new_game(players, seed=seed, **self.in_a_tournament)

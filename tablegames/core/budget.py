"""What the strong bots share: a budget of work, so that a seed repeats on any machine."""

from collections.abc import Callable, Generator
from functools import partial
from random import Random
from typing import Any, TypeVar

from tablegames.core.bots import Bot
from tablegames.core.reading import whole_number

_LARGEST_BUDGET = 100_000_000

T = TypeVar("T")
Work = Generator[None, None, T]  # yields now and then, so that a table can answer a tap in between


def finish(work: Work[T]) -> T:
    """The result of the work, done without a pause."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


class BudgetSpentError(Exception):
    """Unwinds a search that has done all the work it may."""


class Budget:
    def __init__(self, positions: int) -> None:
        self.left = positions

    def spend(self, work: int = 1) -> None:
        self.left -= work
        if self.left < 0:
            raise BudgetSpentError


def with_budget(search: Callable[[Any, Random, int], Work[Any]], budget: int) -> Bot:
    """A bot that finishes `search(view, rng, budget)`, and can be sent to another process."""
    budget = whole_number(budget, "The budget", 1, _LARGEST_BUDGET)
    bot = partial(_move_found_by, search, budget=budget)
    bot.__name__ = "strong"  # type: ignore[attr-defined]
    return bot


def _move_found_by(search: Callable[..., Work[Any]], view: Any, rng: Random, budget: int) -> Any:
    return finish(search(view, rng, budget))


def budget_of(bot: Bot) -> int | None:
    """The budget that `with_budget` gave a bot; None for any other bot."""
    is_strong = isinstance(bot, partial) and getattr(bot, "__name__", "") == "strong"
    return bot.keywords.get("budget") if is_strong else None  # type: ignore[attr-defined]

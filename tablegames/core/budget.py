"""What the strong bots share: a budget of work, so that a seed repeats on any machine."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from tablegames.core.bots import Bot
from tablegames.core.reading import whole_number

_LARGEST_BUDGET = 100_000_000


class BudgetSpentError(Exception):
    """Unwinds a search that has done all the work it may."""


class Budget:
    def __init__(self, positions: int) -> None:
        self.left = positions

    def spend(self, work: int = 1) -> None:
        self.left -= work
        if self.left < 0:
            raise BudgetSpentError


def with_budget(search: Callable[[Any, Random, int], Any], budget: int) -> Bot:
    """A bot that calls `search(view, rng, budget)`, and can be sent to another process."""
    budget = whole_number(budget, "The budget", 1, _LARGEST_BUDGET)
    bot = partial(search, budget=budget)  # type: ignore[call-arg]
    bot.__name__ = "strong"  # type: ignore[attr-defined]
    return bot


def budget_of(bot: Bot) -> int | None:
    """The budget that `with_budget` gave a bot; None for any other bot."""
    is_strong = isinstance(bot, partial) and getattr(bot, "__name__", "") == "strong"
    return bot.keywords.get("budget") if is_strong else None  # type: ignore[attr-defined]

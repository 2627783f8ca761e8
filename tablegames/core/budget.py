"""What the strong bots share: a budget of work, so that a seed repeats on any machine."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")
Work = Generator[None, None, T]  # yields now and then, so that a table can answer a tap in between
Search = Callable[[Any, Random, int], Work[Any]]  # (view, rng, budget) -> a move


def finish(work: Work[T]) -> T:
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


@dataclass(frozen=True, eq=False)
class StrongBot:
    """A bot that finishes a search, and can be sent to another process."""

    search: Search
    budget: int
    __name__ = "strong"

    def __call__(self, view: Any, rng: Random) -> Any:
        return finish(self.search(view, rng, self.budget))

"""Our own exercises, whose inputs are made by rule. A case is the tuple of arguments."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, takewhile
from random import Random

from tablegames.checks.base import ByInputs, Case

_FIRST_UP_TO = 3  # the size of the inputs that come before the revealing ones
_RANDOM_CASES = 150
_CASES_KEPT = 8192  # for each exercise, since a class of thirty asks for the same ones


class Generated(ByInputs):
    always_up_to = 6  # `every` input up to this size is tried

    def __init__(self, name: str) -> None:
        super().__init__(name)
        for method in ("rounds", "right"):
            setattr(self, method, lru_cache(_CASES_KEPT)(getattr(self, method)))

    @abstractmethod
    def every(self, size: int) -> Iterable[Case]:
        """The inputs of one size, simplest first."""

    @abstractmethod
    def at_random(self, rng: Random) -> Case:
        """An input that is larger than those that are always tried."""

    def revealing_inputs(self) -> list[Case]:
        """A few inputs, on which the usual mistakes show. Even a slow answer gets them all."""
        return [self.at_random(Random(seed)) for seed in range(12)]

    def simpler(self, case: Case) -> Iterable[Case]:
        items, *others = case
        return [(items[:place] + items[place + 1 :], *others) for place in range(len(items))]

    def size(self, case: Case) -> int:
        return len(case[0])

    def rounds(self) -> tuple[Sequence[Case], Sequence[Case], Sequence[Case]]:
        rng = Random(0)
        rest = [self.at_random(rng) for _ in range(_RANDOM_CASES)]
        rest = sorted([*rest, *self._below(self.always_up_to + 1)], key=self.size)
        return list(self._below(_FIRST_UP_TO + 1)), self.revealing_inputs(), rest

    def smaller(self, case: Case) -> Iterable[Case]:
        size = self.size(case)
        if size <= self.always_up_to:  # the simpler ones of its own size too
            size += 1
        elif not self.smaller_is_complete:
            size = self.always_up_to + 1
        return takewhile(lambda each: each != case, self._below(size))

    def _below(self, size: int) -> Iterator[Case]:
        return chain.from_iterable(map(self.every, range(size)))

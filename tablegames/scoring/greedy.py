"""Plain ways to lay out numbered plates: the greedy rules, and a search under changed rules."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache

from tablegames.scoring.layout import Meld
from tablegames.scoring.rules import FOOD_NUMBERS, HIGHEST, SHORTEST_RUN, SMALLEST_SET

Numbers = tuple[int, ...]  # sorted


def sets_in(numbers: Numbers) -> list[Meld]:
    return [
        Meld("set", (n,) * count) for n, count in Counter(numbers).items() if count >= SMALLEST_SET
    ]


def runs_in(numbers: Numbers) -> list[Meld]:
    return [
        Meld("run", tuple(range(low, high + 1)))
        for low in FOOD_NUMBERS
        for high in range(low + SHORTEST_RUN - 1, HIGHEST + 1)
        if set(numbers).issuperset(range(low, high + 1))
    ]


def without(numbers: Numbers, meld: Meld) -> Numbers:
    return tuple(sorted((Counter(numbers) - Counter(meld.numbers)).elements()))


def richest(melds: list[Meld]) -> list[Meld]:
    return sorted(melds, key=lambda meld: meld.points)[-1:]


def _greedy(numbers: Numbers, on_offer: Callable[[Numbers], list[Meld]]) -> list[Meld]:
    laid: list[Meld] = []
    while choice := richest(on_offer(numbers)):
        laid += choice
        numbers = without(numbers, choice[0])
    return laid


def sets_first(numbers: Numbers) -> list[Meld]:
    return _greedy(numbers, lambda rest: sets_in(rest) or runs_in(rest))


def runs_first(numbers: Numbers) -> list[Meld]:
    return _greedy(numbers, lambda rest: runs_in(rest) or sets_in(rest))


def richest_first(numbers: Numbers) -> list[Meld]:
    return _greedy(numbers, lambda rest: sets_in(rest) + runs_in(rest))


def points(melds: list[Meld]) -> int:
    return sum(meld.points for meld in melds)


def best_under(
    numbers: Numbers, smallest_set: int = SMALLEST_SET, runs_overlap: bool = True
) -> list[Meld]:
    """The best melds under changed rules: every choice of runs, with sets from what is left."""

    @cache
    def best(rest: Numbers, lowest_start: int) -> list[Meld]:
        def options() -> Iterator[list[Meld]]:
            yield [meld for meld in sets_in(rest) if len(meld.numbers) >= smallest_set]
            for run in runs_in(rest):
                if run.numbers[0] >= lowest_start:
                    next_start = run.numbers[0] if runs_overlap else run.numbers[-1] + 1
                    yield [run, *best(without(rest, run), next_start)]

        return max(options(), key=points)

    return best(numbers, 1)

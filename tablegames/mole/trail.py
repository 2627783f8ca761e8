"""The best trail that is still open if no more sticks are laid: a bounded branch and bound."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from tablegames.core.budget import Budget, BudgetSpentError
from tablegames.mole.lawn import LIGHT_MARKERS, MARKERS, Lawn, bits

BUDGET = 2_000  # partial trails looked at


class Found(NamedTuple):
    fields: tuple[int, ...]  # those still to come
    is_proven: bool  # False if the budget ran out first


@lru_cache(maxsize=32)
def best_trail(lawn: Lawn, trail: tuple[int, ...], sticks: int, budget: int = BUDGET) -> Found:
    search = _Search(lawn, sticks, trail, Budget(budget))
    with suppress(BudgetSpentError):
        search.extend(trail, bits(trail), lawn.points(trail))
        return Found(search.best[len(trail) :], True)
    return Found(search.best[len(trail) :], False)


class _Search:
    def __init__(self, lawn: Lawn, sticks: int, trail: tuple[int, ...], budget: Budget) -> None:
        self.lawn, self.budget = lawn, budget
        self.best, self.most = trail, lawn.points(trail)
        self.ways = [lawn.ways(field, 0, sticks) for field in range(len(lawn.fields))]
        self.way_bits = [bits(tuple(ways)) for ways in self.ways]
        self.beds = {
            points: bits(tuple(n for n, has in enumerate(lawn.flowers) if has == points))
            for points in (2, 1)
        }

    def extend(self, trail: tuple[int, ...], visited: int, points: int) -> None:
        self.budget.spend()
        if points > self.most:
            self.best, self.most = trail, points
        if len(trail) == MARKERS:
            return
        options = []
        for way in self.ways[trail[-1]] if trail else self.lawn.starts:
            if not visited >> way & 1:
                won = points + self.lawn.flowers[way] + (len(trail) >= LIGHT_MARKERS)
                hope, distance = self.outlook(way, visited | 1 << way, len(trail) + 1)
                options.append((won + hope, won, -distance, way))
        # The hope is never too low, so a trail that cannot beat the best is safe to drop.
        for bound, won, _, way in sorted(options, reverse=True):
            if bound > self.most:
                self.extend((*trail, way), visited | 1 << way, won)

    def outlook(self, field: int, visited: int, markers: int) -> tuple[int, int]:
        """The most points that could still come, and the steps to the nearest flowers."""
        left, nearest = MARKERS - markers, MARKERS
        reached, edge = 0, 1 << field
        for distance in range(1, left + 1):
            beyond = 0
            while edge:
                lowest = edge & -edge
                beyond |= self.way_bits[lowest.bit_length() - 1]
                edge ^= lowest
            if not (edge := beyond & ~(visited | reached)):
                break
            reached |= edge
            if edge & (self.beds[1] | self.beds[2]):
                nearest = min(nearest, distance)
        steps = min(left, reached.bit_count())
        red = min(steps, (reached & self.beds[2]).bit_count())
        white = min(steps - red, (reached & self.beds[1]).bit_count())
        return max(0, markers + steps - max(markers, LIGHT_MARKERS)) + 2 * red + white, nearest

"""The way back through the solver's table, and the layout that it spells out."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import Literal

from tablegames.scoring.reading import BROKEN, PLATES, WILD, Hand, read_plates
from tablegames.scoring.solver import (
    HIGHEST,
    Counts,
    State,
    Table,
    best_points,
    choices,
    fill_table,
    tally,
)

BROKEN_COST = 3

Way = tuple[tuple[State, int], ...]  # the choice made at each number


@dataclass(frozen=True)
class Meld:
    """A set or a run.

    `numbers` has one entry for each plate, and `wilds` those of them that a wild stands for.
    """

    kind: Literal["set", "run"]
    numbers: tuple[int, ...]
    wilds: tuple[int, ...] = ()

    @property
    def points(self) -> int:
        """The sum of the numbers."""
        return sum(self.numbers)

    def _plates(self) -> list[tuple[str, int]]:
        """Each plate with the number it counts as. In a set the wilds lie last."""
        real = len(self.numbers) - len(self.wilds)
        return [
            (WILD if (place >= real if self.kind == "set" else n in self.wilds) else str(n), n)
            for place, n in enumerate(self.numbers)
        ]

    def __str__(self) -> str:
        plates = (f"?={number}" if plate == WILD else plate for plate, number in self._plates())
        return f"{self.kind} {' '.join(plates)}"


@dataclass(frozen=True, repr=False)
class Layout:
    """A catch laid out: its `score`, its `melds`, and as `leftover` every other plate.

    Extra pushes and broken plates are among the leftover.
    """

    score: int
    melds: tuple[Meld, ...]
    leftover: tuple[str, ...]

    def __repr__(self) -> str:
        parts = [str(meld) for meld in self.melds]
        if self.leftover:
            parts.append(f"left over {' '.join(self.leftover)}")
        return f"<Layout scoring {self.score}: {' | '.join(parts) or 'no plates'}>"

    def _repr_svg_(self) -> str:
        from tablegames.drawing.svg import to_svg
        from tablegames.scoring.scene import layout_picture

        return to_svg(layout_picture(self))


def score(hand: Hand) -> int:
    """The score of the best layout of a hand, such as `"3 4 5 5 ? x"` or `[3, 4, 5, "?"]`."""
    plates = read_plates(hand)
    return best_points(plates) - BROKEN_COST * plates.count(BROKEN)


def arrange(hand: Hand) -> Layout:
    """The best layout of a hand. Of equally good ones, the one with the fewest melds."""
    plates = read_plates(hand)
    counts, wilds = tally(plates)
    return lay_out(plates, melds_along(way_back(fill_table(counts, wilds), counts), plates))


def lay_out(plates: str, melds: list[Meld]) -> Layout:
    """The layout that has these melds, and the rest of the plates left over."""
    rest = Counter(plates) - Counter(plate for meld in melds for plate, _ in meld._plates())
    points = sum(meld.points for meld in melds) - BROKEN_COST * rest[BROKEN]
    return Layout(points, tuple(melds), tuple(sorted(rest.elements(), key=PLATES.index)))


def way_back(table: Table, counts: Counts) -> Way:
    """The choices that earn the best score: with the fewest melds, then the shortest runs."""

    @cache
    def tidiest(number: int, state: State) -> tuple[int, int, Way]:
        if number == 0:
            return 0, 0, ()
        ways = []
        for before, points in table[number - 1].items():
            for after, laid in choices(before, counts[number], number == HIGHEST):
                if after is state and points + laid * number == table[number][state]:
                    melds, in_runs, way = tidiest(number - 1, before)
                    melds += after.runs.count(1) + (laid > len(after.runs))
                    ways.append((melds, in_runs + len(after.runs), (*way, (after, laid))))
        return min(ways, key=lambda way: way[:2])

    best = max(table[-1].values())
    ends = [tidiest(HIGHEST, state) for state, points in table[-1].items() if points == best]
    return min(ends, key=lambda way: way[:2])[2]


def melds_along(way: Way, plates: str) -> list[Meld]:
    """The sets and runs that a way through the table lays, lowest first."""
    finished: list[Meld] = []
    runs: list[Meld] = []  # shortest first, as in a state
    for number, (state, laid) in enumerate(way, start=1):
        real = plates.count(str(number))
        started = state.runs.count(1)
        going_on = len(state.runs) - started
        finished += runs[going_on:]
        runs = [
            Meld("run", (*run.numbers, number), run.wilds + (number,) * (place >= real))
            for place, run in enumerate([Meld("run", ())] * started + runs[:going_on])
        ]
        if in_set := laid - len(runs):
            finished.append(Meld("set", (number,) * in_set, (number,) * min(in_set, laid - real)))
    return sorted(finished + runs, key=lambda meld: (meld.numbers[0], meld.numbers[-1], meld.wilds))

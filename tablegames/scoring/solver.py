"""The best score of a catch, and the layout that earns it."""

from collections.abc import Iterator
from itertools import pairwise

from tablegames.core.table import best_ending, fill_table, way_back
from tablegames.scoring import speedups
from tablegames.scoring.choices import Stage, State, may_stop, stages_of, start_of
from tablegames.scoring.layout import Layout, Meld, lay_out
from tablegames.scoring.reading import MOST_PLATES, Hand, read_plates
from tablegames.scoring.rules import BROKEN, BROKEN_COST, HIGHEST, SMALLEST_SET

_WEIGHT = 10 * MOST_PLATES  # more than any layout has of melds, or of plates in runs
POINT = _WEIGHT**3


def score(hand: Hand) -> int:
    """The score of the best layout of a hand, such as `"3 4 5 5 ? x"` or `[3, 4, 5, "?"]`."""
    plates = speedups.spare_wilds_as_eights(read_plates(hand))
    points = speedups.points_if_nothing_is_lost(plates) or speedups.best_points(plates)
    return points - BROKEN_COST * plates.count(BROKEN)


def arrange(hand: Hand) -> Layout:
    """The best layout of a hand. Of equally good ones, the one with the fewest melds."""
    plates = read_plates(hand)
    return lay_out(plates, melds_along(tidiest_path(plates), plates))


def tidiest_path(plates: str) -> list[State]:
    """The states, number by number, of the layout that `arrange` gives."""
    plates = speedups.spare_wilds_as_eights(plates)
    table = fill_table(_tidy_choices, start_of(plates), speedups.quick_stages(plates))
    return way_back(table, best_ending(table, may_stop))


def _tidy_choices(state: State, stage: tuple[Stage, speedups.Ahead]) -> Iterator[tuple[State, int]]:
    for after, points in speedups.quick_choices(state, stage):
        yield after, points * POINT - untidiness(stage[0], after, points)


def untidiness(stage: Stage, after: State, points: int) -> int:
    """What settles a tie between two layouts. All of it together is less than one POINT.

    A tie goes to the layout that is not odd (four runs side by side, or the set 7 ? ?), then to
    the fewest melds, and then to the fewest plates in runs.
    """
    (number, count), (runs, _) = stage, after
    in_set = points // number - len(runs)
    wilds_in_set = in_set - max(0, count - len(runs))
    is_odd = len(runs) > speedups.MOST_RUNS or (number < HIGHEST and wilds_in_set > 1)
    melds = runs.count(1) + (1 if in_set else 0)
    return (_WEIGHT**2 if is_odd else 0) + melds * _WEIGHT + len(runs)


def melds_along(path: list[State], plates: str) -> list[Meld]:
    """The sets and runs that a path through the table lays, lowest first."""
    finished: list[Meld] = []
    open_runs: list[Meld] = []  # shortest first, as in a state
    stages = stages_of(speedups.spare_wilds_as_eights(plates))
    for (number, count), ((_, wilds), (runs, wilds_left)) in zip(
        stages, pairwise(path), strict=True
    ):
        real, started = plates.count(str(number)), runs.count(1)
        going_on = len(runs) - started
        finished += open_runs[going_on:]
        growing = [Meld("run", ())] * started + open_runs[:going_on]
        open_runs = [
            Meld("run", (*run.numbers, number), run.wilds if place < real else (*run.wilds, number))
            for place, run in enumerate(growing)
        ]
        rest = count + wilds - wilds_left - len(runs)
        if rest >= SMALLEST_SET:
            real_in_set = max(0, real - len(runs))
            finished.append(Meld("set", (number,) * rest, (number,) * (rest - real_in_set)))
    return sorted(
        finished + open_runs, key=lambda meld: (meld.numbers[0], meld.numbers[-1], meld.wilds)
    )

"""Exhaustive checks of the two bounds in the solver. They hold for catches of any size."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np

from tablegames.scoring import score
from tablegames.scoring.speedups import ENOUGH_WILDS, MOST_RUNS

RUNS = [tuple(range(low, high + 1)) for low in range(1, 7) for high in range(low + 2, 9)]


@cache
def fewest_in_runs(counts):
    """The fewest plates that must lie in runs if all are to be used. Sets take the rest."""
    if 1 not in counts:
        return 0
    lone = counts.index(1) + 1
    options = [
        len(run) + fewest_in_runs(tuple(c - (n in run) for n, c in enumerate(counts, start=1)))
        for run in RUNS
        if lone in run and all(counts[number - 1] for number in run)
    ]
    return min(options, default=1000)


def can_be_relaid(runs):
    plates = Counter(number for run in runs for number in run)
    return fewest_in_runs(tuple(plates[number] for number in range(1, 9))) < plates.total()


def test_one_run_more_than_the_bound_can_always_be_relaid():
    for number in range(1, 9):
        through = [run for run in RUNS if number in run]
        assert all(map(can_be_relaid, combinations_with_replacement(through, MOST_RUNS + 1)))


def test_the_bound_on_runs_is_needed():
    assert not can_be_relaid([(1, 2, 3), (2, 3, 4), (3, 4, 5)])


def best_layouts_can_keep_to(limit):
    """Whether every catch, given all the wilds it likes, has a best layout within `limit` below 8.

    A wild that stands for n loses 8 - n against being an 8. All catches are scored at once, one
    number at a time, merging those that differ by a constant. More than five plates of a number
    behave as five do: three runs and a set.
    """
    shapes = [runs for k in range(4) for runs in combinations_with_replacement((1, 2, 3), k)]
    states = {key: place for place, key in enumerate(product(shapes, range(limit + 2)))}
    never = -10_000
    columns = np.full((1, len(states)), never, dtype=np.int16)
    columns[0, states[(), 0]] = 0
    for number in range(1, 8):
        following = np.full((6, *columns.shape), never, dtype=np.int16)
        for count, ((runs, used), source) in product(range(6), states.items()):
            for in_runs, wilds in product(range(sum(n < 3 for n in runs), 4), range(5)):
                rest = count + wilds - in_runs
                grown = tuple(min(length + 1, 3) for length in runs[:in_runs])
                after = (1,) * (in_runs - len(grown)) + grown
                if rest >= 0 and not (number == 7 and 1 in after):
                    lost = number * (rest == 1) + (8 - number) * wilds
                    best = following[count, :, states[after, min(used + wilds, limit + 1)]]
                    np.maximum(best, columns[:, source] - lost, out=best)
        columns = following.reshape(-1, len(states))
        columns -= columns.max(axis=1, keepdims=True)
        # Sets alone lose at most 1 + ... + 7, so a state this far behind never catches up.
        columns[columns < -28] = never
        columns = np.unique(columns, axis=0)
    # At 8 nothing is lost: spare wilds finish every run and keep any real 8 company.
    within = [place for (_, used), place in states.items() if used <= limit]
    return bool((columns[:, within].max(axis=1) == 0).all())


def test_past_enough_wilds_each_is_an_eight():
    assert best_layouts_can_keep_to(ENOUGH_WILDS - 2)


def test_fewer_wilds_would_not_be_enough():
    assert not best_layouts_can_keep_to(ENOUGH_WILDS - 4)
    hand = [2, 3, 6] + ["?"] * (ENOUGH_WILDS - 1)
    assert score([*hand, "?"]) != score(hand) + 8

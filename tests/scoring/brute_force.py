"""The rules of scoring tried in every way, sharing nothing with the solver."""

from functools import cache
from itertools import combinations_with_replacement


def brute_force(plates, smallest_set=2, shortest_run=3):
    """The best score, and the fewest melds that earn it."""
    numbers = [int(plate) for plate in plates if plate.isdigit()]
    points, melds = max(
        _best(tuple(sorted([*numbers, *stand_ins])), smallest_set, shortest_run)
        for stand_ins in combinations_with_replacement(range(1, 9), plates.count("?"))
    )
    return points - 3 * plates.count("x"), -melds


@cache
def _best(numbers, smallest_set, shortest_run):
    if not numbers:
        return 0, 0
    low = numbers[0]
    sets = [[low] * size for size in range(smallest_set, numbers.count(low) + 1)]
    runs = [list(range(low, high + 1)) for high in range(low + shortest_run - 1, 9)]
    results = [_best(numbers[1:], smallest_set, shortest_run)]
    for meld in sets + [run for run in runs if set(run) <= set(numbers)]:
        rest = list(numbers)
        for number in meld:
            rest.remove(number)
        points, melds = _best(tuple(rest), smallest_set, shortest_run)
        results.append((points + sum(meld), melds - 1))
    return max(results)

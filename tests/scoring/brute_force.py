"""The rules of scoring tried in every way, sharing nothing with the solver."""

from functools import cache
from itertools import combinations_with_replacement


def brute_force(plates):
    """The best score, and the fewest melds that earn it."""
    numbers = [int(plate) for plate in plates if plate.isdigit()]
    points, melds = max(
        _best(tuple(sorted([*numbers, *stand_ins])))
        for stand_ins in combinations_with_replacement(range(1, 9), plates.count("?"))
    )
    return points - 3 * plates.count("x"), -melds


@cache
def _best(numbers):
    if not numbers:
        return 0, 0
    low = numbers[0]
    sets = [[low] * size for size in range(2, numbers.count(low) + 1)]
    runs = [list(range(low, high + 1)) for high in range(low + 2, 9)]
    results = [_best(numbers[1:])]
    for meld in sets + [run for run in runs if set(run) <= set(numbers)]:
        rest = list(numbers)
        for number in meld:
            rest.remove(number)
        points, melds = _best(tuple(rest))
        results.append((points + sum(meld), melds - 1))
    return max(results)

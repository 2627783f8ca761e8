"""Run in each browser: every exercise that has subproblems, answered by @cache and a generator."""

from functools import cache
from itertools import product
from math import ceil

from tablegames.lessons import check


def best_run(plates):
    @cache
    def most(number, run):
        ways = [(), (*run, number)] if number in plates else [()]
        later = max(most(number + 1, after) for after in ways) if number <= 8 else 0
        return max(later, sum(run) if len(run) >= 3 else 0)

    return most(1, ())


def by_melds(plates, trays=99, smallest_set=2):
    @cache
    def most(hand, trays):
        if not hand or not trays:
            return 0
        low = hand[0]
        melds = [[low] * size for size in range(smallest_set, hand.count(low) + 1)]
        runs = [range(low, high + 1) for high in range(low + 2, 9)]
        melds += [run for run in runs if set(run) <= set(hand)]
        ways = [(0, hand[1:], trays)]
        ways += [(sum(meld), without(hand, meld), trays - (trays < 99)) for meld in melds]
        return max(points + most(rest, left) for points, rest, left in ways)

    return most(tuple(plates), trays)


def without(hand, meld):
    rest = list(hand)
    for plate in meld:
        rest.remove(plate)
    return tuple(rest)


def by_numbers(plates, wilds=0, most_runs=3):
    def ways(number, runs, left):
        for used in range(left + 1):
            count = plates.count(number) + used
            for in_runs in range(sum(run < 3 for run in runs), min(count, most_runs) + 1):
                longer = tuple(min(run + 1, 3) for run in runs[:in_runs])
                laid = count if count - in_runs >= 2 else in_runs
                yield laid * number, (1,) * (in_runs - len(longer)) + longer, left - used

    @cache
    def most(number, runs, left):
        if number > 8:
            return 0 if set(runs) <= {3} else -9999
        options = ways(number, runs, left)
        return max((now + most(number + 1, *after) for now, *after in options), default=-9999)

    return most(1, (), wilds)


def walk_back(plates):
    @cache
    def best(number, run):
        count, is_whole = plates.count(number), len(run) not in (1, 2)
        if number > 8:
            return (sum(run), [run] if run else []) if is_whole else (-9999, [])
        ways = [([(number,) * (count - 1)], (*run, number))] if count else []
        ways += [([run, (number,) * count], ())] if is_whole else []
        return max((joined(now, best(number + 1, on)) for now, on in ways), default=(-9999, []))

    def joined(melds, later):
        melds = [meld for meld in melds if len(meld) >= 2]
        return sum(map(sum, melds)) + later[0], melds + later[1]

    return [list(meld) for meld in best(1, ())[1]]


def crossing(flowers, sticks):
    rows = range(len(flowers[0]))

    @cache
    def most(column, row):
        if column + 1 == len(flowers):
            return flowers[column][row]
        ways = [on for on in rows if abs(on - row) <= 1 and not {row, on} & {*sticks[column + 1]}]
        return flowers[column][row] + max((most(column + 1, on) for on in ways), default=-9999)

    return max(most(0, row) for row in rows)


def pouch(seeds, room):
    @cache
    def most(place, left):
        if place == len(seeds):
            return 0
        ways = [(0, 0), seeds[place]]
        return max(worth + most(place + 1, left - size) for size, worth in ways if size <= left)

    return most(0, room)


def fewest_plays(cards, jokers):
    counts = [cards.count(rank) for rank in set(cards)]

    @cache
    def fewest(place, left):
        if place == len(counts):
            return ceil(left / 4)
        ways = range(left + 1)
        return min(
            ceil((counts[place] + used) / 4) + fewest(place + 1, left - used) for used in ways
        )

    return fewest(0, jokers)


def rising_line(heights):
    @cache
    def most(place, last):
        if place == len(heights):
            return 0
        ways = [(0, last), (1, heights[place])] if heights[place] > last else [(0, last)]
        return max(stays + most(place + 1, after) for stays, after in ways)

    return most(0, 0)


def free_trail(flowers, steps):
    fields = set(product(range(len(flowers)), range(len(flowers[0]))))

    @cache
    def most(column, row, visited):
        if len(visited) > steps:
            return 0
        near = fields & set(product(range(column - 1, column + 2), range(row - 1, row + 2)))
        ways = near - visited
        return max((flowers[x][y] + most(x, y, visited | {(x, y)}) for x, y in ways), default=-9999)

    return most(0, 0, frozenset([(0, 0)]))


def stairs(top, broken):
    @cache
    def ways(step):
        hops = [hop for hop in (1, 2, 3) if hop <= step and step not in broken]
        return sum(ways(step - hop) for hop in hops) if step else 1

    return ways(top)


def ways_to_pay(coins, amount):
    @cache
    def ways(first, owed):
        later = range(first, len(coins))
        return sum(ways(i, owed - coins[i]) for i in later if coins[i] <= owed) if owed else 1

    return ways(0, amount)


def common_letters(a, b):
    @cache
    def longest(i, j):
        if i == len(a) or j == len(b):
            return ""
        ways = [(a[i], i + 1, j + 1)] if a[i] == b[j] else [("", i + 1, j), ("", i, j + 1)]
        return max((letter + longest(*after) for letter, *after in ways), key=len)

    return longest(0, 0)


def fewest_coins(coins, amount):
    @cache
    def fewest(owed):
        ways = (1 + fewest(owed - coin) for coin in coins if coin <= owed)
        return min(ways, default=float("inf")) if owed else 0

    return fewest(amount)


ANSWERS = {
    "best run": best_run,
    "few trays": lambda plates, trays: by_melds(plates, trays),
    "recursion": lambda plates: by_melds(plates),
    "bug hunt": lambda plates: by_melds(plates),
    "sets of three": lambda plates: by_melds(plates, smallest_set=3),
    "one run at a time": lambda plates: by_numbers(plates, most_runs=1),
    "the table": lambda plates: by_numbers(plates),
    "wilds": lambda plates, wilds: by_numbers(plates, wilds),
    "walk back": walk_back,
    "crossing": crossing,
    "cheek pouch": pouch,
    "fewest plays": fewest_plays,
    "rising line": rising_line,
    "free trail": free_trail,
    "stairs": stairs,
    "ways to pay": ways_to_pay,
    "common subsequence": lambda a, b: len(common_letters(a, b)),
    "common letters": common_letters,
    "coins.json": fewest_coins,
}


def fault_of(name):
    verdict = check(name, ANSWERS[name])
    return None if verdict.passed else repr(verdict)

"""Answers as students write them: made in a cell, often by changing a few words of a solution."""

import linecache
import re
from functools import cache
from itertools import count

import nbformat

from tests.tools.student_copy import SOLUTIONS

_CELLS = [
    cell.source
    for path in SOLUTIONS[:2]
    for cell in nbformat.read(path, 4).cells
    if cell.cell_type == "code" and "def " in cell.source
]
_numbers = count()


def run_cell(source, names=None):
    names = {"__name__": "__main__", "cache": cache, "check": lambda *_: None} | (names or {})
    file = f"<cell {next(_numbers)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), names)
    return names


_SOLVED = run_cell("\n".join(_CELLS))


def written(source):
    """The function `f` of a cell, in which the solutions and their helpers are at hand."""
    return run_cell(source, _SOLVED)["f"]


def changed(exercise, *changes):
    """The solution to an exercise, with each old text in `changes` replaced by the next."""
    source = next(cell for cell in _CELLS if f'check("{exercise}"' in cell)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return run_cell(source, _SOLVED)[re.search(rf'check\("{exercise}", (\w+)', source)[1]]


def answer(exercise, recipe):
    return written(recipe) if isinstance(recipe, str) else changed(exercise, *recipe)


GREEDY = """
def f(plates, trays=99):
    melds = [[n] * plates.count(n) for n in plates if plates.count(n) > 1]
    melds += [range(a, b) for a in plates for b in range(a + 3, 10) if {*range(a, b)} <= {*plates}]
    if not melds or not trays:
        return 0
    return sum(max(melds, key=sum)) + f(without(plates, max(melds, key=sum)), trays - 1)
"""
TABLE_WITH_SETS_OF_THREE = """
def f(plates):
    column = {(): 0}
    for number in range(1, 9):
        count, following = plates.count(number), {}
        for runs, points in column.items():
            for in_runs in range(sum(n < 3 for n in runs), min(count, MOST) + 1):
                longer = tuple(min(n + 1, 3) for n in runs[:in_runs])
                laid = count if count - in_runs >= 3 else in_runs
                keep(following, (1,) * (in_runs - len(longer)) + longer, points + laid * number)
        column = following
    return max(points for runs, points in column.items() if set(runs) <= {3})
"""

RECURSIVE_POUCH = """def f(seeds, room):
    if not seeds:
        return 0
    (size, worth), rest = seeds[0], seeds[1:]
    return max(f(rest, room), worth + f(rest, room - size) if size <= room else 0)
"""
TEXTBOOK_POUCH = """def f(seeds, room):
    best = [[0] * (room + 1) for _ in range(len(seeds) + 1)]
    for n, (size, worth) in enumerate(seeds, start=1):
        for left in range(room + 1):
            best[n][left] = best[n - 1][left]
            if size <= left:
                best[n][left] = max(best[n][left], best[n - 1][left - size] + worth)
    return best[-1][room]
"""
OWN_MEMO = """def remembering(function):
    memo = {}
    def wrapper(*arguments):
        if arguments not in memo:
            memo[arguments] = function(*arguments)
        return memo[arguments]
    return wrapper
@remembering
"""

# Each with the smallest input that shows its fault, or with words that its verdict must have.
WRONG = [
    ("sets only", "f = lambda p: sum(2 * n for n in set(p) if p.count(n) >= 2)", "1 1 1"),
    ("sets only", "f = lambda p: sum(n for n in set(p) if p.count(n) >= 2)", "1 1"),
    ("sets only", "f = lambda p: sum(n * p.count(n) for n in range(8) if p.count(n) > 1)", "8 8"),
    ("sets only", "f = lambda p: sum(n for n in p if 2 <= p.count(n) <= 4)", "1 1 1 1 1"),
    ("best run", ("len(run) >= 3", "len(run) == 3"), "1 2 3 4"),
    ("best run", ("len(run) >= 3", "len(run) >= 2"), "1 2"),
    ("best run", ("range(1, 9)", "range(1, 8)"), "6 7 8"),
    ("best run", ("len(run) >= 3", "len(run) >= 3 and run[0] <= 4"), "5 6 7"),
    ("best run", ("most = max(most, sum(run))", "most += number * 3 - 3"), "1 2 3 4"),
    ("few trays", GREEDY, "1 1 2 3 4"),
    ("few trays", ("trays - 1", "trays"), "1 1 2 2"),
    ("few trays", (" or trays == 0", ""), "1 1"),
    ("few trays", ("plates[1:], trays", "plates[1:], trays - 1"), "1 2 2"),
    ("recursion", GREEDY, "1 1 2 3 4"),
    ("bug hunt", ("without(plates, run)", "plates[len(run):]"), "1 1 2 3 3"),
    ("one run at a time", "f = table_score", "1 2 2 3 3 4"),
    ("one run at a time", ("if length in (0, 3)", "if True"), "1"),
    ("one run at a time", ("if count >= 3 else", "if count >= 2 else"), "1 1 2 3"),
    ("one run at a time", ("max(column.get(0, 0), column.get(3, 0))", "column[0]"), "6 7 8"),
    ("the table", ("min(count, 3)", "min(count, 2)"), "1 2 2 3 3 3 4 4 5"),
    ("the table", (" if set(runs) <= {3}", ""), "8"),
    ("the table", "f = lambda plates: best_with_trays(plates, 99)", "does too much work"),
    ("wilds", "f = lambda plates, wilds: table_score(plates + (8,) * wilds)", "1 ?"),
    ("wilds", ("range(left + 1)", "range(min(left, 1) + 1)"), "? ?"),
    ("wilds", ("range(left + 1)", "range(min(left, 3) + 1)"), "? ? ? ?"),
    ("wilds", ("left - used", "left"), "?"),
    ("wilds", ("min(count, 3)", "min(count, 2)"), "1 2 2 3 3 3 4 4 5"),
    *(
        (
            "wilds",
            f"import itertools\nf = lambda p, wilds: max(table_score(p + v) for v in {values})",
            "does too much work",
        )
        for values in (
            "itertools.product(range(1, 9), repeat=wilds)",
            "itertools.combinations_with_replacement(range(1, 9), wilds)",
        )
    ),
    ("sets of three", "f = table_score", "1 1"),
    ("sets of three", f"MOST = 3{TABLE_WITH_SETS_OF_THREE}", "1 1 2 2 2 2 3 3 3 3 4 4"),
    ("sets of three", f"MOST = 4{TABLE_WITH_SETS_OF_THREE}", "The right answer is"),
    ("sets of three", f"MOST = 5{TABLE_WITH_SETS_OF_THREE}", "The right answer is"),
    ("walk back", "f = one_run_at_a_time", "it must be a list."),
    ("walk back", "f = lambda p: sum(best_melds(p), [])", "must be a list of numbers"),
    ("walk back", "f = lambda p: [[n] * p.count(n) for n in set(p)]", "at least two plates"),
    ("walk back", "f = lambda p: []", "Your melds score 0."),
    ("walk back", ("rest - 1", "rest"), "more 1s than the hand has"),
    ("walk back", ("melds.append(run)", "pass"), "1 2 3"),
    (
        "walk back",
        "f = lambda p: [[1, 2, 3]] * 2 if p == (1, 1, 2, 2, 3, 3) else best_melds(p)",
        "Two runs share the number 1",
    ),
    ("crossing", ("(row - 1, row + 1)", "(row + 1,)"), "((0, 1), (1, 0)), ((), ())"),
    ("crossing", ("(row - 1, row + 1)", "rows"), "flowers = ((0, 0, 1), (1, 0, 0))"),
    ("crossing", ("after in rows", "after < len(rows)"), "IndexError"),
    ("crossing", (" and after not in sticks[column]", ""), "sticks = ((), (1,))"),
    ("crossing", ("elif row not in sticks[column]", "else"), "sticks = ((), (1,))"),
    ("crossing", ("for first in rows", "for first in [0]"), "flowers = ((0, 1),)"),
    ("cheek pouch", ("size <= left", "size < left"), "((1, 1),), 1"),
    ("cheek pouch", ("yield left - size", "yield left"), "((1, 1), (1, 1)), 1"),
    ("cheek pouch", ("yield left, 0,", "if size > left: yield left, 0,"), "((1, 1), (1, 2)), 1"),
    (
        "cheek pouch",
        ("room, seeds)", "room, seeds, may_stop=lambda n: n == 0)"),
        "no way to the",
    ),
    ("cheek pouch", ("yield left, 0,", "yield [left], 0,"), "Use a tuple"),
    ("cheek pouch", ("return solve(", "solve("), "Is a `return` missing"),
    (
        "cheek pouch",
        """def f(seeds, room, solve):
            def choices(taken, seed):
                yield taken, 0
                if sum(size for size, _ in taken) + seed[0] <= room:
                    yield (*taken, seed), seed[1]
            return solve(choices, (), seeds)""",
        "Its state is too large",
    ),
    (
        "cheek pouch",
        """def f(seeds, room, solve):
            def choices(state, seed):
                yield state, 0
                if seed[0] <= state[0]:
                    yield (state[0] - seed[0], state[1] + seed[1]), seed[1]
            return solve(choices, (room, 0), seeds)""",
        "Its state is too large",
    ),
    ("cheek pouch", RECURSIVE_POUCH, "needed more than 100,000 steps"),
    ("cheek pouch", TEXTBOOK_POUCH.replace("size <= left", "size < left"), "((1, 1),), 1"),
    (
        "crossing",
        """def f(flowers, sticks, solve):
            def every_way(choices, start, stages):
                def remembering(way, stage):
                    return [((*way, c[0]), c[1]) for c in choices(way[-1], stage)]
                return solve(remembering, (start,), stages)
            return crossing(flowers, sticks, every_way)""",
        "Its state is too large",
    ),
    (
        "fewest plays",
        """def f(cards, jokers, solve):
            def choices(given, rank):
                for used in range(jokers - sum(given) + 1):
                    yield (*given, used), (cards.count(rank) + used + 3) // 4
            all_given = lambda given: sum(given) == jokers
            return solve(choices, (), range(1, 13), may_stop=all_given, best=min)""",
        "Its state is too large",
    ),
    ("fewest plays", (", best=min", ""), "1 joker"),
    ("fewest plays", ("may_stop=lambda left: left == 0, ", ""), "joker"),
    ("fewest plays", ("min(left, 4 - count)", "left"), "5 joker joker joker joker"),
    ("fewest plays", (', "alone"]', "]"), "joker"),
    ("fewest plays", ("sorted(set(cards))", "range(1, 12)"), "12"),
    ("rising line", ("height > last", "height >= last"), "150 150"),
    ("rising line", ("yield last, 0", "yield height, 0"), "150 160 150 160"),
    ("rising line", ("yield last, 0", "if height <= last: yield last, 0"), "160 150 160"),
    (
        "rising line",
        """def f(heights, solve):
            def choices(line, height):
                yield line, 0
                if not line or height > line[-1]:
                    yield (*line, height), 1
            return solve(choices, (), heights)""",
        "Its state is too large",
    ),
    ("free trail", ("visited | {(x, y)}", "frozenset([(x, y)])"), "steps = 3"),
    ("free trail", ("visited | {(x, y)}", "frozenset([(x, y), (column, row)])"), "steps = 5"),
    ("free trail", ("not in visited", "not in visited and (x == column or y == row)"), "steps = 1"),
    ("free trail", ("visited | {(x, y)}", "(*visited, (x, y))"), "Keep them in a `frozenset`"),
]

# Written in other ways than the solutions, which nbval shows to pass.
RIGHT = [
    (
        "sets only",
        """import numpy
def f(plates):
    counts = numpy.bincount(numpy.array(plates, int), minlength=9)
    return (numpy.arange(9) * counts)[counts > 1].sum()""",
    ),
    ("sets only", "def f(plates):\n    print(plates)\n    return sets_only(plates) / 1"),
    (
        "best run",
        "f = lambda p: max([0] + [sum(range(a, b)) for a in p for b in range(a + 3, 10)"
        " if {*range(a, b)} <= {*p}])",
    ),
    ("sets only", "import numpy\nf = lambda plates: numpy.array(sets_only(plates))"),
    ("cheek pouch", TEXTBOOK_POUCH),
    ("cheek pouch", TEXTBOOK_POUCH.replace("room):", "room, solve):")),
    ("cheek pouch", TEXTBOOK_POUCH.replace("room):", "room, memo=None):\n    assert memo is None")),
    ("cheek pouch", f"@cache\n{RECURSIVE_POUCH}"),
    ("cheek pouch", OWN_MEMO + RECURSIVE_POUCH),
    ("cheek pouch", f"{OWN_MEMO}def f(seeds, room, solve):\n    return pouch(seeds, room, solve)"),
    ("fewest plays", "f = lambda cards, n: max(len(set(cards)), (len(cards) + n + 3) // 4)"),
    ("few trays", ("@cache\n", "")),
    (
        "recursion",  # with a memo that is kept between calls, as it may be
        """memo = {}
def score(plates):
    if plates not in memo:
        memo[plates] = nearly_best(plates)
    return memo[plates]
f = score""",
    ),
    (
        "the table",
        """from tablegames.core.table import fill_table
def choices(runs, stage):
    number, count = stage
    for n in range(sum(length < 3 for length in runs), min(count, 4) + 1):
        after = sorted(min(length + 1, 3) for length in [*runs, 0, 0, 0, 0][:n])
        yield tuple(after), number * (n if count - n < 2 else count)
def f(plates):
    stages = [(number, plates.count(number)) for number in range(1, 10)]
    return fill_table(choices, (), stages)[-1][()][0]""",
    ),
    ("wilds", ("min(count, 3)", "count")),  # with no limit on the open runs
    ("wilds", ("    laid =", "    wilds > 9 and print(after)\n                    laid =")),
    (
        "wilds",  # a recursion on the plates, with the wilds that are left
        """@cache
def f(plates, wilds):
    if not plates:
        return 8 * wilds if wilds > 1 else 0
    low = plates[0]
    options = [f(plates[1:], wilds)]
    melds = [[low] * size for size in range(2, plates.count(low) + wilds + 1)]
    melds += [range(a, b) for a in range(1, low + 1) for b in range(max(a + 3, low + 1), 10)]
    for meld in melds:
        for stood_in in [None, *set(meld) - {low}]:
            rest, left = list(plates), wilds
            for number in meld:
                if number in rest and number != stood_in:
                    rest.remove(number)
                else:
                    left -= 1
            if left >= 0:
                options.append(sum(meld) + f(tuple(rest), left))
    return max(options)""",
    ),
    ("sets of three", ("@cache\n", "")),
    ("sets of three", f"MOST = 99{TABLE_WITH_SETS_OF_THREE}"),
    ("walk back", "f = lambda p: tuple(tuple(meld[::-1]) for meld in best_melds(p)[::-1])"),
    (
        "crossing",  # from the far side, with the column in the state
        """def f(flowers, sticks, solve):
            def choices(state, column):
                for row, worth in enumerate(flowers[column]):
                    if not state or (
                        abs(row - state[1]) < 2 and not {row, state[1]} & set(sticks[state[0]])
                    ):
                        yield (column, row), worth
            return solve(choices, None, reversed(range(len(flowers)))).total""",
    ),
    (
        "cheek pouch",  # the room that is used, and a list where a generator is usual
        """def f(seeds, room, solve):
            def choices(used, n):
                size, worth = seeds[n]
                return [(used + k * size, k * worth) for k in (0, 1) if used + k * size <= room]
            return solve(choices, 0, range(len(seeds)), predict=True)""",
    ),
    (
        "fewest plays",  # card by card, with the free places so far as the state
        """def f(cards, jokers, solve):
            def choices(state, card):
                last, free = state
                if card == last or (card == "joker" and free):
                    yield (last, free - 1), 0
                else:
                    yield (None if card == "joker" else card, free + 3), 1
            return solve(choices, (None, 0), [*cards, *["joker"] * jokers], best=min)""",
    ),
    (
        "rising line",  # a place as the state, and the fewest who step out
        """def f(heights, solve):
            def choices(last, place):
                yield last, 1
                if last is None or heights[place] > heights[last]:
                    yield place, 0
            return len(heights) - solve(choices, None, range(len(heights)), best=min).total""",
    ),
    (
        "free trail",
        ("visited | {(x, y)}", "tuple(sorted([*visited, (x, y)]))"),
    ),
]

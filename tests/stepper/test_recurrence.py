"""`recurrence`: the first wrong cell, the first that is too early, and the function to copy."""

import html
import re
from functools import cache

import pytest

from tablegames import lessons
from tablegames.stepper.problem import StudentCodeError


def paths(rows, columns):
    table = [[1] * columns for _ in range(rows)]
    for i in range(1, rows):
        for j in range(1, columns):
            table[i][j] = table[i - 1][j] + table[i][j - 1]
    return table[-1][-1]


def paths_rule(table, i, j, rows, columns):
    return 1 if i == 0 or j == 0 else table[i - 1][j] + table[i][j - 1]


def paths_with_commas(table, i, j, *_):
    return 1 if i == 0 or j == 0 else table[i - 1, j] + table[i][j - 1]


def chain(sizes):
    n = len(sizes) - 1
    cost = [[0] * n for _ in range(n)]
    for gap in range(1, n):
        for i in range(n - gap):
            j = i + gap
            cost[i][j] = min(
                cost[i][k] + cost[k + 1][j] + sizes[i] * sizes[k + 1] * sizes[j + 1]
                for k in range(i, j)
            )
    return cost[0][-1]


def chain_rule(table, i, j, sizes):
    if i == j:
        return 0
    splits = range(i, j)
    return min(
        table[i][k] + table[k + 1][j] + sizes[i] * sizes[k + 1] * sizes[j + 1] for k in splits
    )


def sums(n):
    ways = [1] * n
    for i in range(1, n):
        ways[i] = sum(ways[k] for k in range(i))
    return ways[-1]


def sums_rule(table, i, n):
    return sum(table[:i]) if i else 1


def knapsack(things, room):
    @cache
    def best(i, space):
        if i == 0:
            return 0
        size, worth = things[i - 1]
        left = best(i - 1, space)
        return left if size > space else max(left, best(i - 1, space - size) + worth)

    return best(len(things), room)


def knapsack_rule(table, i, space, things, room):
    if i == 0:
        return 0
    size, worth = things[i - 1]
    left = table[i - 1][space]
    return left if size > space else max(left, table[i - 1][space - size] + worth)


@cache
def splits(word):
    return sum(splits(word[cut:]) for cut in (1, 2) if cut <= len(word)) if word else 1


def splits_rule(table, rest, word):
    return sum(table[rest[cut:]] for cut in (1, 2) if cut <= len(rest)) if rest else 1


PROBLEMS = [
    (paths_rule, paths, (3, 4)),
    (paths_with_commas, paths, (4, 3)),
    (chain_rule, chain, ([3, 1, 4, 1, 5],)),
    (sums_rule, sums, (6,)),
    (knapsack_rule, knapsack, ([(1, 1), (3, 4), (4, 5)], 6)),
    (splits_rule, splits, ("abcd",)),
]


def words(widget):
    own = widget.value if isinstance(getattr(widget, "value", None), str) else ""
    own = "" if "<style>" in own else html.unescape(re.sub("<[^>]*>", "", own))
    return own + "".join(map(words, getattr(widget, "children", ())))


@pytest.mark.parametrize(
    ("rule", "cell", "said"),
    [
        (lambda t, i, j, *_: t[i - 1][j] + t[i][j - 1], (0, 0), "table[-1][0], and there is no"),
        (lambda t, i, j, *_: t[i - 1][j] + t[i][j - 1] if i else 1, (1, 0), "base case"),
        (
            lambda t, i, j, *_: t[i - 1][j] + 1 if i * j else 1,
            (1, 2),
            "table[0][2] = 1, and gives 2",
        ),
        (lambda t, i, j, *_: t[i][j], (0, 0), "circle"),
        (lambda t, i, j, *_: t[0][(j + 1) % 4] if i == 0 else 1, (0, 0), "which needs table[0][2]"),
        (lambda t, i, j, *_: 1 // (j - 2) ** 2 or 1, (0, 2), "ZeroDivisionError"),
        (lambda t, i, j, *_: None, (0, 0), "return"),
        (lambda t, i, j, *_: t[i], (0, 0), "gives table[0]"),
        (lambda t, i, j: 1, (0, 0), "3 positional arguments"),
        (lambda t, i, j, *_: ..., (0, 0), "Replace the ..."),
    ],
)
def test_the_first_wrong_cell_is_shown_with_its_cause(rule, cell, said):
    widget = lessons.recurrence(rule, paths, 3, 4)
    assert (widget.first_wrong, widget.too_early) == (cell, None)
    assert said in words(widget.widget)
    widget.close()


@pytest.mark.parametrize(("rule", "solution", "arguments"), PROBLEMS)
def test_an_order_passes_if_and_only_if_it_gives_a_function_that_works(rule, solution, arguments):
    widget, passed = lessons.recurrence(rule, solution, *arguments), 0
    assert widget.first_wrong is None
    for place in range(1, len(widget._order.options)):
        widget._order.index = place
        widget._transport.jump(widget._transport.last)
        ready, early = set(), None
        for cell in widget._turns:
            early = early or next(
                ((cell, read) for read in widget._attempts[cell].reads if read not in ready), None
            )
            ready.add(cell)
        assert widget.too_early == early
        assert ("Too early" in words(widget.widget)) == bool(early)
        if not early:
            passed += 1
            source, call = words(widget._source).rsplit("\n", 1)
            names = {rule.__name__: rule}
            exec(source, names)
            for cell in widget._turns:
                value = eval(call, names)
                for part in cell:
                    value = value[part]
                assert value == widget._right[cell]
    assert passed
    widget.close()


def test_the_function_to_copy_keeps_the_rules_names():
    def rule(table, j, i, height, width):
        return 1 if i == 0 or j == 0 else table[j - 1, i] + table[j, i - 1]

    def mine(j, i):
        return j + i

    widget, names = lessons.recurrence(rule, paths, 3, 4, order=mine), {"rule": rule, "mine": mine}
    source = words(widget._source)
    exec(source, names)
    assert "table[j][i] = rule(table, j, i, height, width)" in source
    assert names["bottom_up"](4, 5, 4, 5)[3][4] == paths(4, 5)
    widget.close()


def test_an_order_of_ones_own():
    def too_early(order):
        widget = lessons.recurrence(chain_rule, chain, [3, 1, 4, 1, 5], order=order)
        widget.close()
        return widget.too_early

    assert too_early(lambda i, j: (i, j)) == too_early(lambda i, j: 0) == ((0, 1), (1, 1))
    assert too_early(lambda i, j: j - i) is too_early(lambda i, j: (j, -i)) is None
    with pytest.raises(StudentCodeError, match="number or a tuple"):
        too_early(lambda i, j: None)


def test_a_solution_that_fails_or_is_too_large_is_refused():
    with pytest.raises(StudentCodeError, match="2,500 cells"):
        lessons.recurrence(paths_rule, paths, 51, 50)
    with pytest.raises(StudentCodeError, match="TypeError"):
        lessons.recurrence(paths_rule, paths, 3, "4")

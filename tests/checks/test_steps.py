"""The exercises of notebook 09: the usual mistakes, and right answers that are not ours."""

import sys

import cloudpickle
import pytest

from tablegames.checks.verdict import Kind
from tablegames.lessons import check
from tests.checks.answers import written


@pytest.fixture(autouse=True)
def _as_in_a_notebook():
    """The runner gets the functions themselves, and need not import this file."""
    cloudpickle.register_pickle_by_value(sys.modules[__name__])


def cheese(table, i, j, shelf, day=None):
    day = day or len(shelf) - j + i
    if i == j:
        return day * shelf[i]
    return max(day * shelf[i] + table[i + 1, j], day * shelf[j] + table[i, j - 1])


class NoTable:
    def __init__(self, shelf):
        self.shelf = shelf

    def __getitem__(self, cell):
        return cheese(self, *cell, self.shelf)


@pytest.mark.parametrize(
    ("name", "answer", "kind", "said"),
    [
        ("never three: memory", lambda past: past[-1], Kind.WRONG, "Too little"),
        ("never three: memory", lambda past: past[-2:], Kind.TOO_MUCH_WORK, "Too much"),
        ("never three: memory", lambda past: past[-2], Kind.RAISED, "IndexError"),
        ("never three: memory", lambda past: [past], Kind.RAISED, "Use a tuple"),
        ("never three: memory", lambda p: p[-1] and (None, *p)[-2], Kind.WRONG, "Too little"),
        ("cheese: memory", lambda past: tuple(sorted(past)), Kind.RIGHT, "Enough"),
        ("cheese: rule", cheese, Kind.RIGHT, "Right"),
        (
            "cheese: rule",
            lambda *a: cheese(*a, day=1),
            Kind.WRONG,
            "`table[0][0]`, your rule reads no",
        ),
        ("cheese: rule", lambda t, i, j, shelf: t[i][j], Kind.WRONG, "circle"),
        ("cheese: rule", lambda t, i, j, shelf: t[i + 1][j], Kind.WRONG, "base case"),
        (
            "cheese: rule",
            lambda t, i, j, s: cheese(NoTable(s), i, j, s),
            Kind.WRONG_METHOD,
            "no cell",
        ),
        ("cheese: order", lambda i, j: (j, -i), Kind.RIGHT, "Right"),
        ("cheese: order", lambda i, j: -i, Kind.RIGHT, "Right"),
        ("cheese: order", lambda i, j: j, Kind.WRONG, "`table[0][1]` needs `table[1][1]`"),
        ("never three: order", lambda streak, i: -streak, Kind.WRONG, "Too early"),
        ("never three: order", lambda streak, i: None, Kind.RAISED, "number or a tuple"),
        ("which method", ["?"] * 5, Kind.NOT_ATTEMPTED, "Replace"),
        ("which method", ["table"] * 5, Kind.WRONG, "2 of 5"),
        ("which method", ["dp"] * 5, Kind.WRONG_FORM, "five words"),
    ],
)
def test_each_step_is_judged_alone(name, answer, kind, said):
    verdict = check(name, answer)
    assert verdict.kind is kind, verdict
    assert said in verdict.text


def other_ties(a, b):
    """Of several longest, it finds another than the notebook's solution does."""
    row = [""] * (len(b) + 1)
    for letter in a:
        above, row = row, [""]
        for j, other in enumerate(b):
            row.append(above[j] + letter if letter == other else max(row[j], above[j + 1], key=len))
    return row[-1]


def test_any_longest_common_letters_are_right():
    assert check("common letters", other_ties).passed
    assert "that order" in check("common letters", lambda a, b: other_ties(a, b)[::-1]).text
    assert "longer one" in check("common letters", lambda a, b: other_ties(a, b)[1:]).text


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("cheese: memory", "def f(past):\n    print(past.count('left'))", "`return` missing"),
        ("cheese: memory", "def f(past):\n    n = len(past)\n    return ...", "`...` in line 3"),
        ("cheese: rule", "def f(t, i, j, s):\n    return ...\n    return 1", "Line 2, `return"),
        ("cheese: order", "def f(i, j):\n    j - i", "`sorted(cells, key=f)` stopped"),
        ("free trail", "def f(a, b, solve):\n    return solve(lambda *_: x, 0, 'a' * 9)", "NameE"),
    ],
)
def test_a_slip_is_not_taken_for_a_wrong_idea(name, source, words):
    assert words in check(name, written(source)).text


def test_a_type_hint_is_no_blank():
    verdict = check("sets only", written("def f(plates: tuple[int, ...]):\n    return plates + 1"))
    assert "TypeError" in verdict.text and "`...`" not in verdict.text

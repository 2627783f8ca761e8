"""`lessons.exercise`, and the file that it saves."""

import json
import re
from decimal import Decimal
from fractions import Fraction
from math import inf, nan
from pathlib import Path

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablegames import UnreadableError
from tablegames.checks import answer, examination, values
from tablegames.checks.saved import read_exercise
from tablegames.checks.value_picture import boxes
from tablegames.checks.verdict import Kind
from tablegames.lessons import check, exercise
from tests.checks.answers import run_cell, written

VERSION_1 = Path(__file__).with_name("version_1")
COINS = VERSION_1 / "coins.json"
SOLUTION = """def f(coins, amount):
    best = [0] + [float("inf")] * amount
    for coin in coins:
        for total in range(coin, amount + 1):
            best[total] = min(best[total], best[total - coin] + 1)
    return best[amount]
"""
PLAIN = """def f(coins, amount):
    rests = [f(coins, amount - coin) + 1 for coin in coins if coin <= amount]
    return min(rests, default=float("inf")) if amount else 0
"""


# Made as in a cell, so that the runner need not import this file.
inputs = written("f = lambda rng, size: (sorted(rng.sample(range(1, 8), rng.randint(1, 3))), size)")
counting = written("f = lambda rng, size: (size,)")


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(answer, "SECONDS_AN_INPUT", 60)
    monkeypatch.setattr(examination, "_SECONDS_WHEN_COUNTING", 120)


def test_an_exercise_is_the_same_from_its_file_and_holds_no_code(tmp_path):
    made = exercise("coins", written(SOLUTION), inputs, heavy=([1, 2, 5], 200))
    made.save(tmp_path / "week 3" / "coins.json")
    assert read_exercise(tmp_path / "week 3" / "coins.json").as_file() == made.as_file()
    assert b"best" not in made.as_file()
    assert check(made, written(SOLUTION)).passed
    assert check(made, written(PLAIN)).kind is Kind.TOO_MUCH_WORK
    assert exercise("coins", written(SOLUTION), inputs, seed=1).as_file() != made.as_file()
    with pytest.warns(UserWarning, match="remembered answers would pass"):
        exercise("size", written("f = lambda n: n"), counting, seed=1)
    (tmp_path / "mine.py").write_text(SOLUTION)
    with pytest.raises(UnreadableError, match="not overwritten"):
        made.save(tmp_path / "mine.py")


@pytest.mark.parametrize(
    ("old", "new", "kind", "words"),
    [
        ("", "", Kind.RIGHT, "on 12 inputs"),
        ("    return", "    coins.clear()\n    return", Kind.RIGHT, "Right!"),
        ("return best[amount]", "return numpy.array(best)[amount]", Kind.RIGHT, "Right!"),
        (
            "in coins:",
            "in coins[-1:]:",
            Kind.WRONG,
            "[1, 2], 1 your function returned float('inf')",
        ),
        ("in coins:", "in coins[-1:]:", Kind.WRONG, "watch(f, [1, 2], 1)"),
        ("return best[amount]", "return best", Kind.WRONG_FORM, "it must be a number"),
        ("return best[amount]", "print(best)", Kind.RETURNED_NONE, "`return` missing"),
        ("return best[amount]", "return best[1]", Kind.RAISED, "at `return best[1]` (line 6)"),
    ],
)
def test_verdicts_by_a_file_of_version_1(old, new, kind, words):
    verdict = check(str(COINS), run_cell(SOLUTION.replace(old, new), {"numpy": numpy})["f"])
    assert verdict.kind is kind and words in repr(verdict)
    assert verdict.passed or "<table" in verdict._repr_html_()


def test_every_kind_of_value_in_a_file_of_version_1():
    saved = read_exercise(VERSION_1 / "every_kind.json")
    answers = [saved.right(case) for case in saved.examples]
    assert repr(answers) == repr(
        [
            [None, True, -3, 2**70, 0.1, 2.0, -0.0, inf, -inf, nan, "Nøtta\n"],
            ((), (1,), set(), {2}, frozenset({(1, 2)})),
            {"b": 1, (0, 1): [{}], 2: None},
        ]
    )
    stored = json.loads((VERSION_1 / "every_kind.json").read_bytes())
    assert json.loads(saved.as_file())["inputs"] == stored["inputs"]


_SIMPLE = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
_KEYS = st.recursive(
    _SIMPLE, lambda inner: st.tuples(inner, inner) | st.frozensets(inner), max_leaves=4
)
_VALUES = st.recursive(
    _KEYS | st.sets(_KEYS, max_size=3),
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(_KEYS, inner),
    max_leaves=6,
)


def as_javascript_reads(number):
    return int(float(number)) if float(number).is_integer() else float(number)


@settings(max_examples=50)
@given(_VALUES)
def test_a_value_comes_back_the_same_also_through_javascript(value):
    text = json.dumps(values.written(value), allow_nan=False)
    back = values.read(
        json.loads(text, parse_int=as_javascript_reads, parse_float=as_javascript_reads)
    )
    assert back == value and values.as_code(back) == values.as_code(value)
    assert values.is_same(back, value) and eval(values.as_code(value)) == value
    tags = set(re.findall(r"<(\w+)", boxes("<b>", ["<i>", value]) + boxes("", value)))
    assert tags == {"p", "div", "table", "tr", "th", "td"}


@pytest.mark.parametrize(
    ("answer", "right", "is_same"),
    [
        (0.1 + 0.2, 0.3, True),
        (0, 1e-15, False),
        (1 - 0.99999999, 1e-8, True),
        (0.1 + 0.2 - 0.3, 0.0, True),
        (Fraction(1, 3), 1 / 3, True),
        (Decimal(10**20), 10**20, True),
        (0.3001, 0.3, False),
        (nan, nan, True),
        (1e308, inf, False),
        (10**400, 1.0, False),
        (10**18 + 1, 10**18, False),
        (1e18, 10**18 + 1, False),
        (3.0000000000000004, 3, True),
        ((1, [0.1 + 0.2]), [1, (0.3,)], True),
        ([1, 2], [2, 1], False),
        ({0.1 + 0.2, 1}, {1, 0.3}, True),
        ({0.1 + 0.2: 1}, {0.3: 1}, True),
        ({"a": 1}, {"a": 2}, False),
        ([1], {1}, False),
        (["a", "b"], "ab", False),
        ([1, 2], 1, False),
        (numpy.array([1, 2]), [1, 2], True),
        (None, 0, False),
    ],
)
def test_which_answers_are_the_same(answer, right, is_same):
    assert values.is_same(values.read(values.written(answer)), right) == is_same


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"solution": lambda n: 6 // (3 - n)}, r"solution raised ZeroDivisionError.*the input 3\."),
        ({"solution": print}, "returned None for every input"),
        ({"solution": range}, r"returned range\(0, 0\). An exercise can keep.*the input 0"),
        ({"solution": 5}, "For `solution`, give a function's name"),
        ({"solution": lambda n, seen=[]: seen.append(n) or len(seen), "heavy": (3,)}, "its own"),
        ({"inputs": lambda rng, size: [size]}, r"returned \[0\], which is no tuple"),
        ({"inputs": lambda rng, size: (size % 3,)}, "only 3 different inputs"),
        ({"inputs": lambda rng, size: (rng.randint(1, size),)}, r"in `inputs\(rng, 0\)`"),
        ({"inputs": lambda rng, size: (object(),)}, "returned a object. An exercise can keep"),
        ({"heavy": 500}, "`heavy` has 500, which is no tuple"),
        ({"solution": lambda n: "x" * 2**17 * n}, "more than 5 MB"),
        ({"name": "wilds"}, "Choose another name"),
        ({"name": abs}, "needs a name"),
        ({"name": "student"}, "Choose another name"),
        ({"points": -1}, "`points` to be a number"),
        ({"points": "2"}, "`points` to be a number"),
    ],
)
def test_a_teachers_mistake_gets_a_sentence(changes, words):
    with pytest.raises(UnreadableError, match=words):
        exercise(**{"name": "mine", "solution": abs, "inputs": counting} | changes)


def test_a_solution_that_never_ends(monkeypatch):
    monkeypatch.setattr(answer, "SECONDS_AN_INPUT", 1)
    with pytest.raises(UnreadableError, match=r"after 1 s.*while n == 4.*the input 4\."):
        exercise("mine", written("def f(n):\n    while n == 4: pass"), counting)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda text: text[:300], "cut off"),
        (lambda text: "", "empty"),
        (lambda text: '{"cells": []}', "is no exercise"),
        (lambda text: "%PDF", "is no exercise"),
        (lambda text: "[" * 10**5, "is no exercise"),
        (lambda text: text + " " * 5 * 2**20, "too large"),
        (lambda text: text.replace('"version": 1', '"version": 3'), "newer tablegames"),
        (lambda text: text.replace('"coins",\n', "3,\n"), "needs a name"),
        (lambda text: text.replace('"inputs"', '"cases"'), "1 to 2,000 inputs"),
        (
            lambda text: text.replace('{"float": "inf"}', '{"eval": ["1"]}'),
            "input 3 cannot be read",
        ),
        (lambda text: text.replace('{"float": "inf"}', '{"set": [[1]]}'), "input 3 cannot be read"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, change, words):
    (tmp_path / "coins.json").write_text(change(COINS.read_text()))
    with pytest.raises(UnreadableError, match=words):
        check(tmp_path / "coins.json", abs)


def test_a_file_without_its_ending_is_told_to_give_it(monkeypatch):
    monkeypatch.chdir(COINS.parent)
    with pytest.raises(UnreadableError, match="with its ending"):
        check(COINS.stem, abs)


def test_a_missing_file_is_named_with_its_folder(tmp_path):
    with pytest.raises(UnreadableError, match=f"no file coins.json in .*{tmp_path.name}"):
        check(str(tmp_path / "coins.json"), abs)


def test_a_plain_call_is_offered_too():
    verdict = check(str(COINS), run_cell("def f(coins, amount):\n    return amount", {})["f"])
    assert "just call f([" in verdict.call

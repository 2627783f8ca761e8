"""Several right answers, small floats, the order of sets, and work beside the teacher's own."""

import importlib
import sys
from pathlib import Path

import pytest

from tablegames import UnreadableError
from tablegames.checks import answer, judges
from tablegames.checks.exercises import built_in
from tablegames.checks.saved import read_exercise
from tablegames.checks.verdict import Kind
from tablegames.lessons import check, exercise
from tests.checks.answers import run_cell, written

pytestmark = pytest.mark.slow  # each exercise starts processes

PEAK = Path(__file__).with_name("version_2") / "peak.json"
JUDGE = """def f(answer, right, numbers):
    import math

    return math.isclose(numbers[answer], numbers[right]) or f"{numbers[answer]} is not the highest."
"""
first_peak = written("f = lambda numbers: numbers.index(max(numbers))")
last_peak = written("f = lambda numbers: max(range(len(numbers)), key=lambda i: (numbers[i], i))")
numbers = written("f = lambda rng, size: ([rng.randint(1, 3) for _ in range(1 + size // 4)],)")
counting = written("f = lambda rng, size: (size,)")


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(answer, "SECONDS_AN_INPUT", 60)
    monkeypatch.setattr(judges, "SECONDS_A_RULING", 60)


def test_a_file_of_version_2_is_written_as_it_was():
    made = exercise(
        "peak", first_peak, numbers, heavy=([1, 9, 9, 2],), judge=written(JUDGE), points=2.5
    )
    assert check(made, last_peak).passed
    stored = read_exercise(PEAK)
    assert (stored.points, stored.work, stored.judge) == (2.5, made.work, made.judge)
    assert stored.as_file() == PEAK.read_bytes()


@pytest.mark.parametrize(
    ("returned", "kind", "words"),
    [
        ("len(numbers) - 1 - numbers[::-1].index(max(numbers))", Kind.RIGHT, "Right!"),
        ("0", Kind.WRONG, "One right answer is 1. It is the smallest such input found.\n1 is not"),
        ("len(numbers)", Kind.WRONG, "cannot be judged (IndexError"),
        ("'0'", Kind.WRONG_FORM, "it must be a number"),
        ("print(0)", Kind.RETURNED_NONE, "returned None"),
        ("iter(numbers)", Kind.WRONG_FORM, "list_iterator"),
    ],
)
def test_the_judge_decides(returned, kind, words):
    verdict = check(PEAK, written(f"def f(numbers):\n    return {returned}"))
    assert verdict.kind is kind and words in verdict.text


def test_reading_runs_no_judge_and_one_that_never_ends_is_stopped(tmp_path, monkeypatch):
    trace = tmp_path / "ran"
    saved = read_exercise(PEAK)
    saved.judge = f"open({str(trace)!r}, 'w')\njudge = lambda answer, *_: sum(range(answer)) < 9"
    saved.save(tmp_path / "peak.json")
    saved = read_exercise(tmp_path / "peak.json")
    assert not trace.exists()
    monkeypatch.setattr(judges, "SECONDS_A_RULING", 0.5)
    verdict = check(saved, written("f = lambda numbers: 10**15"))
    assert verdict.kind is Kind.WRONG and "could not decide" in verdict.text and trace.exists()


@pytest.mark.parametrize(
    ("judge", "words"),
    [
        ("f = lambda answer, right, numbers: answer == 0", "as the judge sees it"),
        ("def f(answer, right, numbers):\n    answer == right", "as the judge sees it"),
        ("f = lambda answer, right: True", "takes 2 positional arguments"),
        ("import math\nf = lambda a, r, n: math.isclose(a, r)", "uses `math` from outside"),
        ("max = min\ndef f(a, r, n):\n    return n[a] == max(n)", "uses `max` from outside"),
        ("def make(k):\n    return lambda a, r, n: a < k\nf = make(9)", "uses `k` from outside"),
        ("K = 9\ndef f(a, r, n, k=K):\n    return a < k", "uses `K` from outside"),
        ("f = max", "source is not to be found"),
    ],
)
def test_a_judge_that_will_not_do(judge, words):
    with pytest.raises(UnreadableError, match=words):
        exercise("peak", first_peak, numbers, judge=written(judge))


def test_a_judge_may_be_a_lambda_among_others_or_have_annotations():
    cell = "pair = (lambda rng, size: 0, lambda answer, right, numbers: answer == right)"
    assert judges.source_of(run_cell(cell)["pair"][1]).startswith("judge = lambda answer, right,")
    cell = "from typing import List\ndef f(a: List[int], r, n) -> bool:\n    return a == r"
    assert judges.rulings(judges.source_of(written(cell)), [(1, 1, [0]), (1, 2, [0])]) == [
        True,
        False,
    ]


def test_small_answers_are_told_from_0_and_rounding_errors_are_not():
    chance = "from math import comb\nf = lambda n: 1 / comb(40 + 9 * n, 12)"
    made = exercise("chance", written(chance), counting)
    assert not check(made, written("f = lambda n: 0")).passed
    assert check(made, written(chance.replace("12)", "12) / 7 * 7"))).passed
    made = exercise("odd", written("f = lambda n: 0.1 * n * 3 - 0.3 * n + n % 2"), counting)
    assert any(0 < abs(made.right(case)) < 1e-9 for case in made.examples)
    assert check(made, written("f = lambda n: n % 2")).passed


@pytest.mark.parametrize("result", ["list({*map(str, numbers)})", "list(set(numbers))"])
def test_an_answer_that_hangs_on_the_order_of_a_set(result):
    solution = written(f"f = lambda numbers: {result}")
    with pytest.raises(UnreadableError, match="order of a set"):
        exercise("different", solution, numbers)
    judge = written("f = lambda answer, right, numbers: sorted(answer) == sorted(right)")
    assert exercise("different", solution, numbers, judge=judge).judge


_OWN_MEMO = """def remembering(function):
    memo = {}
    def wrapper(*arguments):
        key = arguments
        if key not in memo:
            result = function(*arguments)
            memo[key] = result
        return memo[key]
    return wrapper
"""
_TOP_DOWN = """def f(a, b):
    @cache
    def longest(i, j):
        if i == 0 or j == 0:
            return 0
        options = [(i - 1, j), (i, j - 1)]
        best = max(longest(*option) for option in options)
        return max(best, longest(i - 1, j - 1) + (a[i - 1] == b[j - 1]))
    return longest(len(a), len(b))
"""
_WRONG_POLYNOMIAL = """def f(a, b):
    ending = {}
    for i, j in [(i, j) for i in range(len(a)) for j in range(len(b)) if a[i] == b[j]]:
        before = 0
        for k in range(i):
            for m in range(j):
                before = max(before, ending.get((k, m), 0))
        ending[i, j] = before + 1
    return max(ending.values(), default=0)
"""


def test_the_wrong_polynomial_is_caught_and_a_wordy_top_down_has_room(monkeypatch):
    made = built_in("common subsequence")
    assert check(made, written(_WRONG_POLYNOMIAL)).kind is Kind.TOO_MUCH_WORK
    monkeypatch.setattr(made, "work", made.work._replace(most=made.work.most // 2))
    assert check(made, written(_TOP_DOWN)).passed
    assert check(made, written(_OWN_MEMO + _TOP_DOWN.replace("cache", "remembering"))).passed


_COINS = """@cache
def f(coins, amount):
    return min((f(coins, amount - c) + 1 for c in coins if c <= amount), default=amount and 999)
"""
_TABLE = """def f(coins, amount):
    best = [0]
    for owed in range(1, amount + 1):
        best.append(min((best[owed - c] + 1 for c in coins if c <= owed), default=999))
    return best[amount]
"""
coins = written("f = lambda rng, size: ([1, rng.randint(2, 5)], size)")


def test_a_whole_table_passes_where_the_solution_needs_few_cells():
    with pytest.warns(UserWarning, match="a browser holds about 250"):
        made = exercise("coins", written(_COINS), coins, heavy=([500, 1000], 30_000))
    assert check(made, written(_TABLE)).passed


def test_depth_is_not_work():
    with pytest.warns(UserWarning, match="5002"):
        made = exercise("coins", written(_TABLE), coins, heavy=([1, 2], 5000))
    verdict = check(made, written(_COINS))
    assert verdict.kind is Kind.TOO_DEEP and "too much work" not in verdict.text


def test_a_function_under_cache_is_given_tuples():
    source = """@cache
def f(top, broken):
    return 0 if top < 0 or top in broken else int(top == 0) + sum(f(top - n, broken) for n in HOPS)
"""
    assert check("stairs", written(source.replace("HOPS", "(1, 2, 3)"))).passed
    assert check("stairs", written(source.replace("HOPS", "(1, 2)"))).call.endswith("(f, 3, ())")
    verdict = check("stairs", written("def f(top, broken):\n    return {broken: top}.get(0, 1)"))
    assert "unhashable type: 'list'" in verdict.text


def test_an_error_with_a_note_is_named_by_its_type():
    source = "def f(p):\n    error = KeyError(3)\n    error.add_note('a note')\n    raise error"
    assert "raised KeyError: 3, at" in check("sets only", written(source)).text


@pytest.mark.skipif(sys.version_info < (3, 14), reason="until then the `def` itself raises")
def test_an_annotation_may_name_what_was_not_imported():
    source = "@cache\ndef f(seeds: List[int], room, solve):\n    return pouch(seeds, room, solve)"
    assert check("cheek pouch", written(source)).passed


def test_the_work_of_a_solution_in_a_file_is_counted_from_an_empty_cache(tmp_path, monkeypatch):
    source = """from functools import cache
@cache
def f(n, k=0):
    return 1 if n < 1 else sum(f(n - 1, j) for j in range(k, 30))
"""
    (tmp_path / "cached_solution.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    solution = importlib.import_module("cached_solution").f
    limits = [exercise("sums", f, counting, heavy=(40,)).work for f in (solution, written(source))]
    assert limits[0] == limits[1] and limits[0].most > 500_000

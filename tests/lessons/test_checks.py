"""Each check rejects a plausible wrong answer. nbval shows that the solutions pass."""

import sys
from functools import cache

import nbformat
import pytest

from tablegames import scoring
from tablegames.lessons import check, checking
from tablegames.lessons.exercises import BEAT_GREEDY, EXERCISES
from tablegames.scoring.greedy import best_under, points, runs_first, sets_in
from tests.tools.student_copy import SOLUTIONS, STUDENT, student_copy


def wrong_answers():
    """Made in a function, so that they travel by value as a cell's functions do."""

    def two_runs_at_most(plates):
        column = {(): 0}
        for number in range(1, 9):
            count, following = plates.count(number), {}
            for runs, so_far in column.items():
                for in_runs in range(sum(length < 3 for length in runs), min(count, 2) + 1):
                    longer = tuple(min(length + 1, 3) for length in runs[:in_runs])
                    after = (1,) * (in_runs - len(longer)) + longer
                    total = so_far + number * (count if count - in_runs >= 2 else in_runs)
                    following[after] = max(total, following.get(after, 0))
            column = following
        return max(total for runs, total in column.items() if set(runs) <= {3})

    return {
        "sets only": (lambda p: sum(2 * n for n in set(p) if p.count(n) >= 2), "1 1 1"),
        "best run": (
            lambda p: max((3 * n + 3 for n in p if {n + 1, n + 2} <= set(p)), default=0),
            "1 2 3 4",
        ),
        "recursion": (lambda p: points(runs_first(p)), "1 1 2 3 3"),
        "bug hunt": (lambda p: points(sets_in(p)), "1 2 3"),
        "one run at a time": (scoring.score, "1 2 2 3 3 4"),
        "the table": (two_runs_at_most, "1 2 2 3 3 3 4 4 5"),
        "wilds": (lambda p, wilds: scoring.score(p + (8,) * wilds), "1 ?"),
        "sets of three": (scoring.score, "1 1"),
    }


@pytest.mark.parametrize("exercise", EXERCISES)
def test_a_wrong_answer_is_shown_its_smallest_hand(exercise):
    function, smallest = wrong_answers()[exercise]
    verdict = check(exercise, function)
    assert not verdict.passed and verdict.hand == smallest
    assert "The right answer is" in repr(verdict) and "<svg" in verdict._repr_html_()


def test_the_table_exercise_needs_a_table(monkeypatch):
    monkeypatch.setattr(checking, "SECONDS_A_HAND", 1)
    code = next(c.source for c in nbformat.read(SOLUTIONS, 4).cells if "def best(" in c.source)
    cell = {"__name__": "__main__", "cache": cache, "check": lambda *_: None}
    exec(code, cell)
    assert "a hand of 281 plates your function was stopped" in repr(
        check("the table", cell["best"])
    )


@pytest.mark.parametrize(
    ("hand", "words"),
    [("3 4 5 5 6 7", "Find a gap of 10"), ("3 9", "not a plate"), ("? ?", "only the numbers")],
)
def test_a_hand_that_does_not_beat_greedy(hand, words):
    verdict = check(BEAT_GREEDY, hand)
    assert not verdict.passed and words in repr(verdict)


def test_accidents_are_shown_with_their_hand():
    def chatty(plates):
        print("<looking at>", plates)
        return 0

    assert "On the empty hand your function raised IndexError" in repr(
        check("recursion", lambda p: p[0])
    )
    assert check("sets only", lambda p: sys.exit() if 3 in p else 0).hand == "3"
    assert "Not attempted yet" in repr(check("wilds", lambda plates, wilds: ...))
    assert "returned '0'" in repr(check("sets only", lambda plates: "0"))
    assert "no brackets" in repr(check("sets only", 25))
    assert "&lt;looking at&gt; (1, 1)" in check("sets only", chatty)._repr_html_()


def test_the_search_for_changed_rules_agrees_with_the_solver_on_the_usual_ones():
    for plates in EXERCISES["recursion"].larger_hands():
        assert points(best_under(tuple(map(int, plates)))) == scoring.score(plates)


def test_the_students_copy_comes_from_the_solutions():
    stored = [cell.source for cell in nbformat.read(STUDENT, 4).cells]
    assert stored == [cell.source for cell in student_copy().cells]
    assert not any("# solution" in source or "# end" in source for source in stored)


@pytest.mark.parametrize(("path", "passes"), [(SOLUTIONS, True), (STUDENT, False)])
def test_the_outputs_that_nbval_compares_are_the_right_verdicts(path, passes):
    outputs = [out for cell in nbformat.read(path, 4).cells for out in cell.get("outputs", ())]
    verdicts = [output.data["text/plain"].startswith("Right!") for output in outputs]
    assert verdicts == [passes] * (len(EXERCISES) + 1)

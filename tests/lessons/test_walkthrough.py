import ast
from types import SimpleNamespace

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablegames import IllegalMoveError, UnreadableError, lessons, scoring
from tablegames.scoring.greedy import best_under, points, sets_first
from tablegames.scoring.laying import Laying
from tablegames.stepper.problem import Problem
from tablegames.stepper.recording import Recording
from tests.tools.student_copy import NOTEBOOKS


def test_a_bad_hand_changes_nothing():
    view = lessons.solver("3 4 5")
    text, _, _ = view._picker.widget.children
    text.value = "3 4 cheese"
    assert "cheese" in view._messages.widget.value and view._recording.problem.plates == "345"
    view.close()


def test_runs_matter_in_a_random_hand():
    for seed in range(20):
        hand = tuple(map(int, lessons.random_hand(seed=seed).split()))
        assert len(hand) == 7 and points(sets_first(hand)) < scoring.score(hand)


@pytest.mark.parametrize(
    ("places", "message"),
    [([0], "at least two"), ([0, 1], "at least three"), ([0, 1, 2], "neither"), ([0, 3], "wild")],
)
def test_what_is_no_meld_is_refused(places, message):
    laying = Laying("346?")
    for place in places:
        laying = laying.toggled(place)
    with pytest.raises(IllegalMoveError, match=message):
        laying.with_meld_laid()


def test_greedy_is_compared_on_any_hand():
    assert repr(lessons.compare_greedy("6 7 ? x")).splitlines()[1] == (
        "Runs first: Layout scoring 18: run 6 7 ?=8 | left over x"
    )


@pytest.fixture(scope="module")
def walkthrough():
    """What the notebook's cells define. The widgets that end them are left out."""
    names = {}
    for cell in nbformat.read(NOTEBOOKS / "02_scoring_walkthrough.ipynb", as_version=4).cells:
        if cell.cell_type == "code":
            body = [line for line in ast.parse(cell.source).body if not isinstance(line, ast.Expr)]
            exec(compile(ast.Module(body, []), "cell", "exec"), names)
    return SimpleNamespace(**names)


@given(st.lists(st.integers(1, 8), min_size=1, max_size=9), st.integers(0, 2))
def test_each_stage_of_part_two_solves_the_problem_that_it_says(walkthrough, plates, wilds):
    def total(choices, start, stages, may_stop):
        return Recording(Problem(choices, start, stages, may_stop)).total

    cells, hand = walkthrough, tuple(sorted(plates))
    assert total(cells.one_run, 0, cells.stages(hand), cells.no_short_run) == points(
        best_under(hand, runs_overlap=False)
    )
    assert total(cells.many_runs, (), cells.stages(hand), cells.all_long) == scoring.score(hand)
    every_number = [(number, hand.count(number)) for number in range(1, 9)]
    assert total(cells.with_wilds, ((), wilds), every_number, cells.all_finished) == scoring.score(
        [*hand, *"?" * wilds]
    )


def test_the_state_that_is_too_small_gives_what_the_text_says(walkthrough):
    hand = (3, 4, 4, 5, 5)
    recording = Recording(Problem(walkthrough.too_small, "no run", walkthrough.stages(hand)))
    assert (recording.total, scoring.score(hand)) == (21, 18)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (lessons.call_tree, (30, "345"), "no brackets"),
        (lessons.work_chart, (30, 30), "no brackets"),
        (lessons.check, ([], len), "no exercise"),
        (lessons.solver_source, ([],), "'fill_table' and 'choices'"),
    ],
)
def test_bad_arguments_are_named(function, arguments, message):
    with pytest.raises(UnreadableError, match=message):
        function(*arguments)

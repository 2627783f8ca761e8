import inspect
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablegames import IllegalMoveError, UnreadableError, hamsters, lessons, play, scoring
from tablegames.drawing.svg import to_svg
from tablegames.lessons.laying import Laying
from tablegames.scenes.plates.solver_steps import solver_breakdown
from tablegames.scenes.plates.solver_table import MOST_ROWS
from tablegames.scenes.plates.solver_trace import trace_solver
from tablegames.scenes.presenter import Action
from tablegames.scoring.choices import choices
from tablegames.scoring.greedy import points, sets_first
from tablegames.scoring.solver import melds_along


@settings(max_examples=20)
@given(st.text("12345678?x*", max_size=45), st.booleans())
def test_any_hand_can_be_stepped_through(plates, is_coarse):
    steps = solver_breakdown(plates, is_coarse).steps
    assert steps[-1].total == scoring.score(list(plates))
    for step in [*steps[:: 1 + len(steps) // 10], steps[-1]]:
        if step.line is not None:
            assert "yield" in inspect.getsource(choices).splitlines()[step.line]
        for shown in filter(None, (step, step.question)):
            ElementTree.fromstring(to_svg(shown.draw()))
    trace = trace_solver(plates)
    for column, winner in zip(trace.shown(MOST_ROWS), trace.path, strict=True):
        assert winner in column and len(column) <= MOST_ROWS


@settings(max_examples=30)
@given(st.text("12345678?", max_size=14))
def test_the_trace_keeps_what_the_table_keeps_and_ends_in_the_games_layout(plates):
    trace = trace_solver(plates)
    kept = {(each.number, each.after): each.total for each in trace.tries if each.fate == "keep"}
    assert kept == {(n, s): p for n in range(1, 9) for s, p in trace.table[n].items()}
    assert tuple(melds_along(trace.path, plates)) == scoring.arrange(list(plates)).melds


def test_predict_hides_the_value_until_it_is_answered():
    view = lessons.solver("8 8", predict=True)
    transport = view._stepper.transport
    while view._asking_at is None:
        transport.jump(transport.position + 1)
    assert "16" not in view._stepper._sentence.value + view._stepper.surface.scene.description
    view._answer.value = "sixteen"
    assert "whole number" in view._marking.widget.value
    view._answer.value = "8"
    assert "Not 8: it is 16" in view._marking.widget.value
    assert "16" in view._stepper.surface.scene.description
    view.close()


def test_a_hand_comes_from_the_game_in_progress_and_a_bad_one_changes_nothing(saves):
    table = play(hamsters.new_game(2, table="1 2 7\n1 2 3\n1 2 3"), seats=["person"] * 2)
    table._choose(Action("", "right 1"))
    view = lessons.solver("3 4 5")
    text, _, _, from_my_game = view.widget.children[1].children[:4]
    text.value = "3 4 cheese"
    assert "cheese" in view._messages.widget.value and view._plates == "345"
    from_my_game.click()
    assert view._plates == "7"
    table.close()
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


def test_a_call_tree_too_large_to_draw_is_refused():
    def slow(plates):
        return slow(plates[1:]) + slow(plates[1:]) if plates else 0

    assert repr(lessons.call_tree(slow, "1 2")) == "7 calls for 3 different questions."
    with pytest.raises(UnreadableError, match="smaller hand"):
        lessons.call_tree(slow, "1" * 40)
    assert sys.getprofile() is None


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

import sys

import pytest

from tablegames import IllegalMoveError, UnreadableError, hamsters, lessons, play, scoring
from tablegames.lessons.laying import Laying
from tablegames.scenes.presenter import Action
from tablegames.scoring.greedy import points, sets_first


def test_a_hand_comes_from_the_game_in_progress_and_a_bad_one_changes_nothing(saves):
    table = play(hamsters.new_game(2, table="1 2 7\n1 2 3\n1 2 3"), seats=["person"] * 2)
    table._choose(Action("", "right 1"))
    view = lessons.solver("3 4 5")
    text, _, _, from_my_game = view._picker._controls
    text.value = "3 4 cheese"
    assert "cheese" in view._messages.widget.value and view._recording.problem.plates == "345"
    from_my_game.click()
    assert view._recording.problem.plates == "7"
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

from random import Random

import pytest

from tablegames import IllegalMoveError, UnreadableError, hamsters
from tablegames.hamsters import new_game
from tests.games import after

TABLE = "1 2 3\n4 5 *\n7 8 x"


def small(*moves, stack="6 6 6 6 6 6", **options):
    return after(new_game(2, table=TABLE, stack=stack, **options), *moves)


@pytest.mark.parametrize(("players", "side"), [(2, 5), (4, 5), (5, 6), (6, 6)])
def test_the_deal(players, side):
    view = new_game(players, seed=1).view(0)
    assert [len(row) for row in view.table] == [side] * side
    assert [view.stack.count(plate) for plate in "12345678?*x"] == [8] * 8 + [4, 6, 10]


def test_entering_slides_the_line_and_pushing_leaves_a_hole():
    view = small("right 1", "down 1").view(0)
    assert view.table == ((None, "1", "2"), (None, "5", "*"), ("4", "8", "x"))
    assert (view.hamsters, view.catches) == (((1, 0), None), (("3", "7"), ()))


def test_holes_are_filled_row_by_row_from_the_top_of_the_stack():
    state = small("left 2", "left 2", "end", "left 3", "left 3", stack="1 2 3")
    assert state.play("end").view(0).table[1:] == (("*", None, "1"), ("x", None, "2"))


def test_an_extra_push_may_be_spent_as_soon_as_it_is_won():
    state = small("right 2", "right 2", "spend")
    assert state.view(0).catches[0] == ("5",)
    assert [str(move) for move in state.legal_moves()] == ["right 2", "down 2", "up 2"]


def test_the_game_ends_within_a_turn_and_the_last_plate_is_kept():
    state = small("right 1", "right 1", stack="")
    assert state.is_over and state.view(0).catches[0] == ("3", "2")
    assert state.winners() == (0, 1)


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        (["right 1", "right 1", "end", "left 1"], "Smulen is in the way in row 1"),
        (["right 1", "up 1"], "would walk off the table"),
        (["right 1", "right 2"], "is not in row 2"),
        (["right 2", "right 2", "spend", "left 2"], "may not push back"),
        (["right 4"], "no row 4"),
        (["end"], "still has 2 pushes left"),
        (["hop"], "only when stuck"),
        (["spend"], "no extra push"),
        (["right 2", "spend"], "only when no push is left"),
        (["right 1", "right 1", "down 2"], "no push left"),
    ],
)
def test_a_refusal_gives_the_rule(moves, message):
    with pytest.raises(IllegalMoveError, match=message):
        small(*moves)


def test_must_turn_bars_going_straight_on():
    with pytest.raises(IllegalMoveError, match="must turn"):
        small("right 1", "right 1", must_turn=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 7}, "from 2 to 6"),
        ({"players": True}, "from 2 to 6"),
        ({"must_turn": "no"}, "True or False"),
        ({"seed": [1]}, "seed"),
        ({"table": "1 2\n3 4"}, "3 to 8 rows"),
        ({"table": "1 2 3\n1 2\n1 2 3"}, "Line 2 .* 2 plates"),
        ({"table": "1 2 3\n1 2 3\n1 9 3"}, "Line 3 .* '9'"),
        ({"stack": "1 " * 501}, "at most 500"),
    ],
)
def test_a_bad_set_up_names_the_fault(options, message):
    with pytest.raises(UnreadableError, match=message):
        new_game(**options)


def test_greedy_takes_what_adds_most_and_spends_its_extra_pushes():
    greedy = hamsters.BOTS["greedy"]
    pair = new_game(2, table="8 1 4\n3 6 7\n5 4 x").play("down 2")
    assert str(greedy(pair.view(0), Random(0))) == "right 1"
    assert str(greedy(small("right 2", "right 2").view(0), Random(0))) == "spend"


def test_a_tables_rows_may_be_written_without_spaces():
    assert new_game(2, seed=1, table="45*\n3x4\n?12") == new_game(
        2, seed=1, table="4 5 *\n3 x 4\n? 1 2"
    )

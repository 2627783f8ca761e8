from random import Random

import pytest

from tablegames import IllegalMoveError, UnreadableError, mole
from tablegames.mole import Field, Stick, new_game
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.presenters import PRESENTERS
from tests.games import after


def ways(state):
    return set(map(str, state.legal_moves()))


def test_a_mole_shut_in_by_its_own_move_ends_the_round_and_nothing_is_left_over():
    state = after(new_game(), "a2", "h6-h7", "b2", "h5-h6", "b1", "g6-g7", "a1")
    view = state.view(0)
    assert (view.mole, view.trail, view.sticks, state.to_move) == (1, (), (), 1)
    assert state.scores() == (1, 0) and ways(state) == ways(new_game())

    def drawn(view):
        shapes = PRESENTERS["mole"].scene(view, SceneContext("ab", range(2))).shapes
        return [shape for shape in shapes if getattr(shape, "key", None)]

    assert drawn(after(new_game(), "a2", "h6-h7").view(0)) and not drawn(view)


@pytest.mark.parametrize("sticks", [["c3-d3"], ["c3-c4"], ["d3-d4"], ["c4-d4"]])
def test_one_stick_at_the_corner_bars_a_diagonal_only_when_all_must_be_clear(sticks):
    assert "d4" not in ways(after(new_game(), "c3", *sticks))
    assert "d4" in ways(after(new_game(diagonal="one_side"), "c3", *sticks))


@pytest.mark.parametrize(
    ("second", "is_open"), [("d3-d4", True), ("c3-c4", False), ("c4-d4", False)]
)
def test_one_side_needs_a_whole_way_round(second, is_open):
    state = after(new_game(diagonal="one_side"), "b3", "c3-d3", "c3", second)
    assert ("d4" in ways(state)) == is_open


def test_the_centre_tunnels_past_sticks_but_not_into_flowers():
    state = after(new_game(), "e3", "a1-a2", "e4", "e4-e5")
    assert {"e5", "a1", "i7"} <= ways(state) and not {"e3", "e1", "b2"} & ways(state)


def test_a_stick_is_the_same_in_either_order():
    state = new_game().play("c3")
    assert (
        state.play("e5-e4") == state.play("E4 – E5") == state.play(Stick(Field(4, 4), Field(3, 4)))
    )


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        (["a1"], "corner"),
        (["e4"], "centre"),
        (["z9"], "no field z9"),
        (["c3", "c4"], "gardener's move"),
        (["c3-c4"], "mole's move"),
        (["c3", "a1-b2"], "do not share an edge"),
        (["c3", "a1-a1"], "do not share an edge"),
        (["c3", "i1-j1"], "outer border"),
        (["c3", "a1-a2", "c4", "a2-a1"], "already a stick"),
        (["c3", "c3-c4", "c4"], "A stick lies between c3 and c4"),
        (["c3", "c3-c4", "d4"], "touches the corner"),
        (["c3", "a1-a2", "c3"], "already been"),
        (["c3", "a1-a2", "g3"], "not next to"),
    ],
)
def test_a_refusal_gives_the_rule(moves, message):
    with pytest.raises(IllegalMoveError, match=message):
        after(new_game(), *moves)


@pytest.mark.parametrize(
    ("lawn", "message"),
    [
        ("...\n.O.\n..", "Line 3 .* 2 fields"),
        ("...\n.0.\n...", "Line 2 .* '0'"),
        ("..O\n...\nO..", "Line 3 .* second centre"),
        ("...\n...\n...", "No line .* centre"),
        (".O.\n...", "3 to 15 lines"),
        (".O.\n" + "...\n" * 15, "this has 16"),
        ("O" + "." * 15, "Line 1 .* 16 fields"),
    ],
)
def test_a_malformed_lawn_names_the_line(lawn, message):
    with pytest.raises(UnreadableError, match=message):
        new_game(lawn=lawn)


def test_greedy_takes_flowers_and_closes_the_most_ways():
    greedy, state = mole.BOTS["greedy"], new_game().play("d2")
    assert len(state.play(greedy(state.view(1), Random(0))).legal_moves()) == 5
    assert str(greedy(state.play("a1-a2").view(0), Random(0))) == "e1"


def test_ways_reads_a_move_as_text_and_names_one_that_is_off_the_lawn():
    view = new_game().play("b1").view(1)
    assert view.ways("b2-b1") == (Field(0, 0), Field(0, 2))
    for move in ("a1-c3", "z9"):
        with pytest.raises(IllegalMoveError, match=f"{move} is no field or edge"):
            view.ways(move)


@pytest.mark.parametrize(("kind", "parts"), [(Field, ("a", 1)), (Stick, ("a1", "a2"))])
def test_a_move_made_of_the_wrong_parts_says_what_it_takes(kind, parts):
    with pytest.raises(UnreadableError, match=f"A {kind.__name__} takes"):
        kind(*parts)

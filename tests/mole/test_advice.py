import re
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from tablegames import mole
from tablegames.core.bots import finish
from tablegames.mole.advice import closed_by, outlooks
from tablegames.mole.trail import proven_trail
from tablegames.mole.traps import sticks_to_trap
from tests.games import after, random_game
from tests.mole.plain import plain_best, plain_marks, plain_trap, with_move
from tests.scenes.screens import lapse_of

SMALL = "R..W\n.W.O\n...R\nW..."


def assert_can_be_walked(view, trail):
    for count, field in enumerate(trail.fields):
        assert field in replace(view, trail=view.trail + trail.fields[:count]).ways()
    assert len(view.trail + trail.fields) <= 22


def late_positions(diagonal, games, dug=6):
    """On a small lawn, each with the moves that followed."""
    for seed in range(games):
        states, moves = random_game(mole.new_game(lawn=SMALL, diagonal=diagonal), seed)
        for number, state in enumerate(states[:-1]):
            if len(state.view(0).trail) >= dug:
                yield state, moves[number:]


def numbers_in(words):
    return [int(number) for number in re.findall(r"\b\d+\b", words)]


@pytest.mark.parametrize("diagonal", ["all_clear", "one_side"])
def test_the_best_trail_matches_a_plain_search_and_no_stick_is_reviewed(diagonal):
    for state, moves in late_positions(diagonal, 8):
        view, trail = state.view(0), mole.best_trail(state.view(0))
        assert trail.is_proven and trail.points == plain_best(view) and proven_trail(view) == trail
        assert_can_be_walked(view, trail)
        assert view.to_move == view.mole or not lapse_of(state, *moves)


@pytest.mark.parametrize("diagonal", ["all_clear", "one_side"])
def test_each_outlook_and_each_lapse_of_the_mole_match_a_plain_search(diagonal):
    seen = set()
    # On this lawn every later way is a trap, so the move that walks into one is early.
    early = (each for each in late_positions(diagonal, 4, dug=3) if len(each[0].view(0).trail) == 3)
    for state, moves in (*early, *late_positions(diagonal, 7)):
        view, way = state.view(0), moves[0]
        if view.to_move != view.mole:
            continue
        traps, points, best = plain_marks(state)
        assert finish(outlooks(view)) == {w: (traps[w], points.get(w), w in best) for w in traps}
        seen.update(traps.values())
        lapse = lapse_of(state, *moves)
        if lapse and lapse.ends_the_round:
            assert numbers_in(lapse.reason) == [after(state, *moves).scores()[view.mole]]
            if traps[way] is None:
                assert plain_trap(state, lapse.better, most=4) is None
                continue
            assert traps[lapse.better] is None
            seen.add("sprung")
        elif lapse and None not in traps.values() and way not in points:
            assert "was safer" in lapse.reason and traps[way] < traps[lapse.better]
            seen.add("hastened")
        elif way in points:
            most = max(points.values())
            assert (lapse.cost if lapse else 0) == most - points[way]
            assert not lapse or numbers_in(lapse.reason) == [lapse.cost, points[way], most]
        assert not lapse or lapse.better in best
    assert seen >= {0, 1, 2, "sprung", "hastened"}


def test_traps_of_three_sticks_and_ways_that_have_none():
    seen = set()
    for lawn in ("...\n..O\n...", "....\n..O.\n...."):
        state = after(mole.new_game(lawn=lawn, diagonal="one_side"), "b1", "a3-b3")
        for way in state.legal_moves():
            seen.add(trap := sticks_to_trap(state.view(0), way))
            assert trap == plain_trap(state, way)
    assert {3, None} <= seen


def test_the_last_marker_is_no_trap():
    states, _ = next(
        game
        for seed in range(50)
        if len((game := random_game(mole.new_game(), seed))[0][-1].view(0).trail) == 22
    )
    for state in states[-6::2]:
        for way in state.legal_moves():
            assert sticks_to_trap(state.view(0), way) == plain_trap(state, way, most=2)


def test_a_trap_that_the_gardener_missed_is_only_a_risk():
    state = after(mole.new_game(), "b2", "b2-c2")
    sprung = [mole.Field(0, 0), mole.Stick(mole.Field(0, 0), mole.Field(0, 1))]
    missed = [mole.Field(0, 0), mole.Stick(mole.Field(6, 7), mole.Field(6, 8))]
    sprung += [mole.Field(1, 0), mole.Stick(mole.Field(1, 0), mole.Field(2, 0))]
    assert lapse_of(state, *sprung).ends_the_round
    assert lapse_of(state, *missed).reason.startswith("This was a risk.")


@pytest.mark.parametrize("diagonal", ["all_clear", "one_side"])
def test_on_the_standard_lawn_it_is_always_proven_and_never_rises(diagonal):
    assert mole.best_trail(mole.new_game(diagonal=diagonal).view(0)).points == 24
    searched = 0
    for seed in range(3):
        views = [state.view(0) for state in random_game(mole.new_game(diagonal=diagonal), seed)[0]]
        for view, following in pairwise(views):
            trail = mole.best_trail(view)
            assert trail.is_proven
            assert_can_be_walked(view, trail)
            assert following.mole != view.mole or mole.best_trail(following).points <= trail.points
            if len(view.trail) >= 19:
                assert trail.points == plain_best(view)
                searched += 1
        view = Random(seed).choice(views[2:8])
        most = max(proven_trail(view, way).points for way in view.ways())
        assert most == mole.best_trail(view).points
    assert searched


def test_with_many_beds_the_weaker_bound_still_finds_the_best():
    for seed in range(4):
        for state in random_game(mole.new_game(lawn="RWRWR\nWROWW\nRRWRW\nWWR.R"), seed)[0][9:13]:
            view = state.view(0)
            assert len(view.trail) < 5 or mole.best_trail(view).points == plain_best(view)


def test_a_search_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr("tablegames.mole.trail.MOST_STEPS", 5)
    view = mole.new_game(lawn="RWRWRW\nWRWRWR\n..O...\nRRRRRR").play("b1").view(0)
    assert not mole.best_trail(view).is_proven


def test_a_hints_figures_and_warnings_match_a_plain_search():
    for state, _ in list(late_positions("one_side", 2))[:12]:
        view = state.view(state.to_move)
        hint = mole.hint(view)
        left, figures = plain_best(with_move(view, hint.move)), numbers_in(hint.reason)
        assert str(hint.move) in hint.reason and figures in ([], [left], [plain_best(view), left])
        if isinstance(hint.move, mole.Stick):
            assert ("guess" in hint.reason) == bool(view.ways(hint.move))
        else:
            assert ("the mole" in hint.reason) == (plain_trap(state, hint.move) is not None)


def test_a_hint_warns_of_a_trap_on_the_only_way_too():
    state = after(mole.new_game(), "b3", "b3-b4", "b2", "b1-b2", "a2", "a2-a3")
    assert "but there one stick can shut" in mole.hint(state.view(0)).reason


def test_the_ways_that_each_stick_would_close():
    for state in random_game(mole.new_game(diagonal="one_side"), 2)[0][1:20:2]:
        view = state.view(0)
        if view.to_move != view.mole:
            for stick in view.legal_moves():
                assert len(closed_by(view, stick)) == len(view.ways()) - len(view.ways(stick))

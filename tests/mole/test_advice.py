from dataclasses import replace
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from tablegames import mole
from tablegames.matches.played import seen_by
from tablegames.mole.advice import review_move, ways_closed
from tablegames.mole.trail import trail_after
from tablegames.scenes.mole.breakdown import trail_dug, trail_open
from tablegames.scenes.presenter import Stage
from tablegames.scenes.presenters import PRESENTERS
from tests.games import after, random_game

STAGE = Stage(["Ada", "Bo"], range(2))


def plain_best(view):
    """Every trail, by the view's own rules of movement."""

    @cache
    def best(here, visited):
        trail = (*sorted(visited - {here}), here)
        points = sum({"R": 2, "W": 1}.get(view.lawn[f.row][f.column], 0) for f in trail)
        ways = replace(view, trail=trail).ways() if len(trail) < 22 else ()
        return max(
            [points + max(0, len(trail) - 10), *(best(way, visited | {way}) for way in ways)]
        )

    return best(view.trail[-1], frozenset(view.trail))


def assert_can_be_walked(view, trail):
    for count, field in enumerate(trail.fields):
        assert field in replace(view, trail=view.trail + trail.fields[:count]).ways()
    assert len(view.trail + trail.fields) <= 22


@pytest.mark.parametrize("diagonal", ["all_clear", "one_side"])
def test_the_best_trail_and_each_lapse_match_a_plain_search(diagonal):
    lapses = 0
    for seed in range(8):
        states, moves = random_game(
            mole.new_game(lawn="R..W\n.W.O\n...R\nW...", diagonal=diagonal), seed
        )
        for state, move in zip(states, moves, strict=False):
            view = state.view(0)
            if len(view.trail) >= 6:
                trail = mole.best_trail(view)
                assert trail.is_proven and trail.points == plain_best(view)
                assert_can_be_walked(view, trail)
                if lapse := review_move(view, [move]):
                    left = {m: plain_best(with_move(view, m)) for m in state.legal_moves()}
                    best = (min if isinstance(move, mole.Stick) else max)(left.values())
                    assert left[lapse.better] == best and lapse.cost == abs(left[move] - best) > 0
                    lapses += 1
    assert lapses


def with_move(view, move):
    if isinstance(move, mole.Stick):
        return replace(view, sticks=(*view.sticks, move))
    return replace(view, trail=(*view.trail, move))


@pytest.mark.parametrize("diagonal", ["all_clear", "one_side"])
def test_on_the_standard_lawn_it_is_always_proven_and_never_rises(diagonal):
    assert mole.best_trail(mole.new_game(diagonal=diagonal).view(0)).points == 24
    searched = 0
    for seed in range(5):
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
        assert (
            max(trail_after(view, way).points for way in view.ways())
            == mole.best_trail(view).points
        )
    assert searched


def test_a_search_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr("tablegames.mole.trail.BUDGET", 5)
    view = mole.new_game(lawn="RWRWRW\nWRWRWR\n..O...\nRRRRRR").play("b1").view(0)
    assert not mole.best_trail(view).is_proven
    assert "cut short" in trail_open(view, STAGE).steps[-1].text
    assert review_move(view, [view.legal_moves()[0]]) is None


def test_each_step_has_the_sticks_that_lay_there_then_and_they_add_up():
    view = random_game(mole.new_game(diagonal="one_side"), 3)[0][-1].view(0)
    steps, sticks = trail_dug(view, STAGE, 0).steps, view.first_round.sticks
    assert steps[-1].total == view.scores[0] > 0
    assert steps[12].text == "Marker 12 on e7: a dark marker +1 and red flowers +2."
    for count, step in enumerate(steps):
        drawn = [
            shape.key
            for shape in step.draw().shapes
            if isinstance(getattr(shape, "key", 0), mole.Stick)
        ]
        assert drawn == list(sticks[: max(0, count - 1)])


@pytest.mark.parametrize(("stick", "is_tunnel"), [("e4-e5", True), ("a1-a2", False)])
def test_a_tunnel_under_a_stick_is_a_tunnel(stick, is_tunnel):
    before = after(mole.new_game(), "e3", "a2-a3", "e4", stick)
    played = seen_by(0, before, mole.Field(4, 4), before.play("e5"))
    assert ("tunnelled" in PRESENTERS["mole"].narrate([played], STAGE)) == is_tunnel
    assert ("by tunnel" in trail_dug(played.after, STAGE, 0).steps[-1].text) == is_tunnel


def test_a_hint_gives_the_fields_and_the_figure_and_owns_up_to_its_guess():
    for state in random_game(mole.new_game(), 1)[0][4:6]:
        view = state.view(state.to_move)
        hint = mole.hint(view)
        assert str(hint.move) in hint.reason and "guess" in hint.reason
        assert f" {mole.best_trail(state.play(hint.move).view(0)).points}" in hint.reason


def test_the_ways_that_each_stick_would_close():
    for state in random_game(mole.new_game(diagonal="one_side"), 2)[0][1:20:2]:
        view = state.view(0)
        if view.to_move != view.mole:
            closed = ways_closed(view)
            for stick in view.legal_moves():
                assert closed.get(stick, 0) == len(view.ways()) - len(view.ways(stick))

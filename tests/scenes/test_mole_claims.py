"""The rings, figures and sentences of Mole and Gardener, against plain searches."""

import re

import pytest

from tablegames import mole
from tablegames.drawing import palette
from tablegames.scenes.mole import art
from tablegames.scenes.mole.breakdown import trail_dug
from tests.games import after, random_game
from tests.mole.plain import plain_best, plain_marks, with_move
from tests.mole.test_advice import late_positions, numbers_in
from tests.scenes.screens import Screen, sprites, texts


def rings(screen, *kinds):
    """The fields that have a ring of one of these kinds."""
    spots = {sprite.pose[:2] for sprite in sprites(screen.board) if sprite.art in kinds}
    return {target.wish.move for target in screen.board.targets if target[:2] in spots}


def figures_on(screen):
    bare = texts(screen.presenter.scene(screen.view, screen.context))
    added = texts(screen.board)
    for text in bare:
        added.remove(text)
    return sorted(text for text in added if text not in ("best", "trap"))


def test_the_rings_and_their_figures():
    gold = [art.ring(palette.GOLD, warns) for warns in (False, True)]
    warning = [art.ring(colour, True) for colour in (palette.GOLD, art.WARNING)]
    for state, _ in late_positions("one_side", 4):
        screen = Screen(state)
        if screen.view.to_move == screen.view.mole:
            traps, points, best = plain_marks(state)
            assert rings(screen, *gold, *warning, art.ring(palette.WHITE, False)) == set(traps)
            assert rings(screen, *gold) == best
            assert rings(screen, *warning) == {way for way in traps if traps[way] is not None}
            assert figures_on(screen) == sorted(str(each) for each in points.values() if each)
            unaided = Screen(state, coaches=False)
            assert rings(unaided, art.ring(palette.WHITE, False)) == set(traps)
            assert not figures_on(unaided)


def test_a_stick_that_is_tried():
    cuts = set()
    for state, (stick, *_) in late_positions("one_side", 6):
        if isinstance(stick, mole.Stick):
            screen = Screen(state, draft=stick)
            view, words = screen.view, screen.steps[-1].text
            now, then = plain_best(view), plain_best(with_move(view, stick))
            closed = [str(way) for way in view.ways() if way not in view.ways(stick)]
            assert not figures_on(screen)
            assert re.findall(r"[a-z]\d", screen.prompt)[2:] == closed
            assert sum(sprite.art is art.CLOSED for sprite in sprites(screen.board)) == len(closed)
            assert numbers_in(words) == ([now, then] if then < now and view.ways(stick) else [])
            assert screen.steps[-1].total == then
            cuts.add(then < now)
    assert cuts == {True, False}


def test_the_panel_says_that_a_round_is_over_only_when_it_is():
    idle = after(mole.new_game(), "g2", "g2-g3", "h2", "h2-h3", "i2", "g1-h1", "h1", "i2-i3")
    assert list(map(str, idle.legal_moves())) == ["i1"]
    for state in [idle, *(state for state, _ in late_positions("all_clear", 6))]:
        screen = Screen(state)
        best = shown = plain_best(screen.view)
        if state.to_move == screen.view.mole:
            shown = max(plain_marks(state)[1].values())
        words, now = screen.steps[-1].text, state.scores()[screen.view.mole]
        assert "over" not in words and screen.steps[-1].total == shown
        assert numbers_in(words) == sorted({shown, best} - {now})
        assert ("more points" in words) == (shown == now)
        assert ("less safe" in words) == (shown < best)
    ended = Screen(idle.play("i1"), is_closing=True)
    assert ended.steps[-1].text == "The round is over, with 1 point."


def test_the_rings_the_trail_and_the_hint_agree():
    moves = "e1 e1-e2 f1 f1-f2 g1 g1-g2 h1 h1-i1 h2 h2-h3"
    in_a_corner = after(mole.new_game(), *moves.split())
    assert Screen(in_a_corner).steps[-1].text.endswith("could reach 24 points by g2.")
    for state in [in_a_corner, *(state for state, _ in late_positions("one_side", 2))]:
        screen = Screen(state)
        if state.to_move == screen.view.mole:
            gold = [way for way, outlook in screen.gains.items() if outlook.is_best]
            hinted = mole.hint(screen.view).move
            assert hinted in gold
            assert any(f" on {way}" in screen.steps[1].text for way in gold)
            assert f" on {hinted}" in Screen(state, hinted=hinted).steps[1].text


def test_from_the_centre_the_words_have_every_way_and_the_gold_ones_first():
    start = mole.new_game(lawn="R....\n.....\n..O.W\n.....")
    screen = Screen(after(start, "b3", "a1-a2", "c3", "d4-e4"))
    marks = screen.board.description.split("Scores:")[1]
    assert set(re.findall(r"[a-z]\d", marks)) == set(map(str, screen.view.ways()))
    gold = {str(way) for way, outlook in screen.gains.items() if outlook.is_best}
    assert set(re.findall(r"[a-z]\d", marks.split(", best")[0])) == gold
    assert len(screen.view.ways()) > 8


def test_no_figure_shows_that_is_not_proven(monkeypatch):
    monkeypatch.setattr("tablegames.mole.trail.MOST_WORK", 100)
    state = mole.new_game(lawn="RWRWRW\nWRWRWR\n..O...\nRRRRRR").play("b1")
    stick = state.legal_moves()[0]
    for screen in (Screen(state, draft=stick), Screen(state.play(stick))):
        assert not figures_on(screen) and "best" not in texts(screen.board)
        assert not numbers_in(screen.steps[-1].text) and "figure" not in screen.prompt
        assert not numbers_in(mole.hint(screen.view).reason)
        assert screen.steps[-1].total == state.scores()[0]


def test_each_step_has_the_sticks_that_lay_there_then_and_they_add_up():
    screen = Screen(random_game(mole.new_game(diagonal="one_side"), 3)[0][-1])
    steps, sticks = trail_dug(screen.view, screen.context, 0).steps, screen.view.first_round.sticks
    assert steps[-1].total == screen.view.scores[0] > 0
    for count, step in enumerate(steps):
        drawn = [each.key for each in sprites(step.draw()) if isinstance(each.key, mole.Stick)]
        assert drawn == list(sticks[: max(0, count - 1)])
        said = sum(map(int, re.findall(r"\+(\d)", step.text)))
        assert said == step.total - steps[max(0, count - 1)].total


@pytest.mark.parametrize(("stick", "is_tunnel"), [("e4-e5", True), ("a1-a2", False)])
def test_a_tunnel_under_a_stick_is_a_tunnel(stick, is_tunnel):
    screen = Screen(after(mole.new_game(), "e3", "a2-a3", "e4", stick, mole.Field(4, 4)))
    assert ("tunnelled" in screen.story()) == is_tunnel
    assert ("by tunnel" in trail_dug(screen.view, screen.context, 0).steps[-1].text) == is_tunnel


def test_the_story_names_each_move_and_says_when_the_mole_is_shut_in():
    for seed in range(4):
        states, moves = random_game(mole.new_game(), seed)
        for before, move, state in zip(states, moves, states[1:], strict=False):
            story, view = Screen(state).story(), before.view(0)
            is_full = len(view.trail) == 21 and isinstance(move, mole.Field)
            assert str(move) in story and len(story) <= 45
            assert ("last marker" in story) == is_full
            assert ("shut" in story) == (not is_full and not view.ways(move))

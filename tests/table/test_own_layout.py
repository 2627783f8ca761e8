"""Without the coach, people lay out their own plates."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablegames import IllegalMoveError, hamsters, mole, smash
from tablegames.matches.match import Match, Seat
from tablegames.matches.records import read_record, write_record
from tablegames.scenes.plates.breakdown import catch_breakdown, laying_steps
from tablegames.scenes.plates.laying import own_layout_scene
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.wishes import Command, Lay
from tablegames.scoring import Meld, score
from tablegames.scoring.laying import Laying, melds_held
from tests.games import after, random_game
from tests.scenes.screens import sprites, texts
from tests.table.games import live_game, scene_of, submit

MOVES = "up 4,up 4,end,left 4,left 4,end,down 4,hop,end,right 4,up 4,end,right 1,down 1,end,left 3"
START = hamsters.new_game(2, table="3455\n5?43\n?534\n43?5", stack="345534?53")
# Smulen holds 3 4 5 5 and a wild, worth 22. "down 1" ends the game with another wild, for 30.
LATE = after(START, *MOVES.split(","), "left 3", "end")
PAIR, LAY = Meld("set", (5, 5)), "Lay these as a meld"


def lay_the_pair(me):
    me.choose("5 (cheese)")
    second = [target for target in me.plates.targets if target.label.startswith("5")][1]
    me.send(1, type="tap", across=second.x / 480, down=second.y / 360, is_second=False)
    me.click(LAY)


def test_a_person_lays_out_and_only_at_the_end_sees_the_best(sit):
    me = sit(LATE, coach=False, seats=["person", "greedy"])
    assert "Smulen 0, Nøtta hidden" in me.board.description
    lay_the_pair(me)
    me.choose("?", "as 5", "add to set 5 5")
    assert "Smulen 15, Nøtta hidden" in me.board.description
    me.move("down 1")
    me.choose("3", "4", "?", "as 2")
    me.click(LAY, "Menu", "Replay")
    assert not me.plates.targets and "wins" not in me.words and "hidden" in me.board.description
    me.click("Back to the game")
    assert "Back to the game first" not in me.words
    me.click("Menu", "Saved games")
    assert not any("30" in words for words, _ in me.find("Game").options)
    me.click("Back to the game", "Show the best layout")
    me.wait_for("Your layout scores 6 less")
    assert {"Your layout: 24", "6 points left on the table"} <= set(texts(me.panel))
    assert "Smulen wins with 30 points" in me.words and not me.find(LAY)


@pytest.mark.parametrize(
    ("labels", "refusal"),
    [
        ([], "at least two"),
        (["3", "4"], "at least three"),
        (["3", "5"], "neither"),
        (["?"], "wild"),
    ],
)
def test_what_is_no_meld_is_refused_and_stays_chosen(sit, labels, refusal):
    me = sit(LATE, coach=False)
    me.choose(*labels)
    me.click(LAY)
    assert refusal in me.words and len(me.table._plates.pad.laying.chosen) == len(labels)


def test_each_person_has_their_own_layout_and_a_bot_shows_only_its_plates(sit):
    me = sit(LATE, coach=False)
    me.tap("Nøtta")
    lay_the_pair(me)
    assert "Smulen 0, Nøtta 10" in me.board.description
    me.choose("take back")
    assert "Smulen 0, Nøtta 0" in me.board.description
    alone = sit(LATE, coach=False, seats=["person", "greedy"])
    alone.click("Start afresh")
    alone.tap("Nøtta")
    assert alone.plates.description == "Nøtta’s plates. 4 3 5 4 5 5" and not alone.plates.targets
    alone.move("down 1")
    assert alone.plates.description.startswith("Smulen’s")


def test_a_wild_waits_for_its_number(sit):
    me = sit(LATE, coach=False)
    me.choose("?", "5 (")
    assert "First choose the number" in me.words
    me.choose("as 5", "5 (")
    me.click(LAY)
    assert "set 5 ?=5" in me.plates.description


def test_a_meld_that_was_left_lying_is_named_before_any_clash():
    melds = (Meld("run", (3, 4, 5)), Meld("set", (2, 2, 2)), Meld("set", (3, 3)))
    laying = Laying("34522233466x", melds)
    assert laying_steps(laying.plates, laying.layout)[-1].text.endswith("the pair of 6s.")


def test_a_layout_is_kept_through_a_reload_also_after_the_last_push(saves):
    submit(live_game(LATE, coach=False), Lay(0, (PAIR,)), "down 1")
    live = submit(live_game(START, coach=False), Command.RESUME, Lay(1, (PAIR,)))
    assert live.match.own_melds == {0: (PAIR,), 1: (PAIR,)} and not live.phase.context.coaches
    submit(live, Command.SHOW_BEST)
    with pytest.raises(IllegalMoveError):
        submit(live, Lay(0, ()))
    [file] = saves.iterdir()
    again = read_record(file.read_bytes())
    assert again.is_finished and again.own_melds == live.match.own_melds


def test_undo_takes_a_meld_with_its_plate_and_redo_brings_both_back(saves):
    wilds = Meld("set", (8, 8), (8, 8))
    live = submit(live_game(LATE, coach=False), "down 1", Lay(0, (wilds, PAIR)), Command.UNDO)
    assert read_record(write_record(live.match).encode()).own_melds == {0: (PAIR,)}
    assert "Smulen 26" in scene_of(submit(live, Command.REDO)).description


def test_laying_does_not_disturb_a_bot(saves):
    live = live_game(after(START, "up 4", "up 4", "end"), ["person", "greedy"], coach=False)
    question = live.background.question
    assert submit(live, Lay(0, ())).background.question is question is not None


def test_a_game_without_a_layout_is_still_written_in_format_1():
    match = Match(LATE, [Seat("a"), Seat("b")], has_coach=False)
    assert json.loads(write_record(match))["version"] == 1


@pytest.mark.parametrize("game", [mole, smash])
def test_the_other_games_keep_all_that_is_known_on_the_board(saves, game):
    state = random_game(game.new_game(), 1)[0][8]
    seats = ["person" if seat == state.to_move else "greedy" for seat in range(state.players)]
    coached, unaided = (scene_of(live_game(state, seats, coach)) for coach in (True, False))
    assert (coached.shapes, coached.description) == (unaided.shapes, unaided.description)


@settings(max_examples=50)
@given(st.text("12345678??*x", max_size=24), st.randoms(use_true_random=False))
def test_any_taps_make_a_legal_layout_that_is_compared_truly(plates, rng):
    laying = Laying(plates)
    for _ in range(60):
        scene = own_layout_scene(laying)
        assert all(scene.target_at(*each[:2]) == each for each in scene.targets)
        with suppress(IllegalMoveError):
            laying = rng.choice([laying.with_meld_laid, *(t.wish for t in scene.targets)])()
        if len(laying.chosen) > 3:
            laying = Laying(plates, laying.melds)
    assert melds_held(laying.melds, plates) == laying.melds
    short, steps = score(list(plates)) - laying.layout.score, laying_steps(plates, laying.layout)
    assert (f"scores {short} less" in steps[-1].text) == (short > 0)
    assert all(step.draw().description for step in (steps[0], steps[-1]))


@pytest.mark.parametrize(("players", "short", "smallest"), [(4, True, 28), (2, False, 20)])
def test_plates_stay_large_enough_to_read(players, short, smallest):
    context = SceneContext("ab", range(2), shows_gains=True)
    for seed in range(2):
        states, _ = random_game(hamsters.new_game(players, seed=seed, short=short), seed)
        for catch in {catch for state in states[::11] for catch in state.catches if catch}:
            for scene in (
                catch_breakdown(catch, context, 0).steps[-1].draw(),
                own_layout_scene(Laying(catch), top=50),
            ):
                assert min(sprite.pose.size for sprite in sprites(scene)) >= smallest, catch

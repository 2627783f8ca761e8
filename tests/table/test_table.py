import gc
import re
import time
from random import Random

import psutil
import pytest
from ipywidgets.widgets.widget import _instances

from tablegames import UnreadableError, hamsters, mole, play, replay, smash
from tablegames.core.words import signed
from tablegames.execution import call_now
from tablegames.matches.match import Match
from tablegames.matches.records import write_record
from tablegames.widgets.controls import PAGE
from tests.browser.harness import wait_until
from tests.games import after, random_game
from tests.table.person import Person


def test_a_refusal_uses_the_players_own_name_as_text(sit):
    me = sit(hamsters.new_game(2, seed=1), names=["<b>Åse</b>"])
    me.move("right 1", "right 1", "end")
    me.tap("left 1")
    assert "&lt;b&gt;Åse&lt;/b&gt; is in the way in row 1." in me.html and "<b>Åse" not in me.html


def test_an_error_in_a_callback_is_shown(sit, monkeypatch):
    me = sit(mole.new_game())
    monkeypatch.setattr(me.table._live, "submit", lambda wish: 1 / 0)
    me.tap("c3")
    assert "ZeroDivisionError" in me.words


def test_undo_goes_back_to_the_persons_last_move(sit):
    me = sit(mole.new_game(), seats=["person", "greedy"])
    me.tap("c3")
    answered = wait_until(lambda: me.state.to_move == 0 and me.state)
    me.click("Undo")
    assert me.state == mole.new_game() and me.find("Undo").disabled
    me.choose_from_the_menu("Redo")
    assert me.state == answered


@pytest.mark.parametrize("buttons", [["Undo"], ["Menu", "New game", "Start the game"]])
def test_an_endless_bot_is_stopped_at_once(sit, tmp_path, buttons):
    thinking = tmp_path / "thinking"

    def endless(view, rng):
        thinking.write_text(str(psutil.Process().pid))
        while True:
            time.sleep(0.01)

    me = sit(mole.new_game(), seats=["person", endless])
    me.tap("c3")
    bot = psutil.Process(int(wait_until(lambda: thinking.exists() and thinking.read_text())))
    me.click(*buttons)
    wait_until(lambda: not bot.is_running() or bot.status() == psutil.STATUS_ZOMBIE, seconds=8)
    me.click("Hint")
    me.wait_for("Hint.")
    assert me.state == mole.new_game()


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda view, rng: {}[1], "KeyError"),
        (lambda view, rng: "a1", "gardener"),
        (lambda view, rng: print("<hm>") or "a1", "Nøtta’s bot printed:<hm>"),
    ],
)
def test_a_failing_bot_is_reported(sit, bot, words):
    me = sit(mole.new_game(), seats=["person", bot])
    me.tap("c3")
    me.wait_for(words)
    assert me.state == mole.new_game().play("c3")


def test_the_last_push_stays_drawn_and_then_the_panel_shows_the_winner(sit):
    me = sit(hamsters.new_game(2, table="1 2 x\n4 5 x\n7 8 1", stack="1"))
    me.move("right 1", "down 1", "end", "right 3", "right 3")
    assert me.state.winners() == (1,) and "Rows from the top" in me.board.description
    me.click("Continue")
    assert "is over" in me.board.description
    me.wait_for_the_panel("Nøtta’s catch")


def test_bots_alone_go_on_by_themselves(sit):
    me = sit(mole.new_game(lawn="O.R\n...\nW.."), seats=["greedy", "greedy"])
    wait_until(lambda: me.state.is_over)
    assert me.state.view(0).first_round


def test_the_moves_since_my_turn_are_a_line_each(sit):
    start = smash.new_game(4, hands=["3 4", "5 9", "6 7", "8 10"], deals=1)
    me = sit(after(start, "3", "5", "pass", "8"), seats=["person", *["greedy"] * 3])
    lines = re.findall(r"<p[^>]*>(?:<b>)?(\w+)", me.html)
    assert lines == ["Smulen", "Nøtta", "Knerten", "Ada"]


def test_the_second_half_of_a_double_click_only_confirms(sit):
    me = sit(mole.new_game())
    me.tap("c3")
    me.tap("c3-c4", is_second=True)
    assert me.find("Lay the stick").disabled
    me.tap("c3-c4")
    me.tap("c3-c4", is_second=True)
    me.tap("c2", is_second=True)
    assert me.state == after(mole.new_game(), "c3", "c3-c4")


def test_the_menu_closes_when_it_is_used_or_left(sit):
    me = sit(mole.new_game())
    for leave in (lambda: me.send(type="away"), lambda: me.move("c3"), lambda: me.click("Replay")):
        me.click("Menu")
        assert me.find("New game")
        leave()
        assert not me.find("New game")


def test_the_rules_follow_the_options(sit):
    for one, other, words in (
        (hamsters.new_game(must_turn=True), hamsters.new_game(), "straight on"),
        (mole.new_game(diagonal="one_side"), mole.new_game(), "both ways round"),
        (smash.new_game(tactics=False), smash.new_game(), "no effects"),
    ):
        me = sit(one)
        me.click("Rules")
        assert words in me.words
        me.click("Back to the game")
        me.table._live.start(Match(other, me.table._live.match.seats))
        me.click("Rules")
        assert words not in me.words and "<svg" in me.html


def test_new_game_deals_afresh_and_remembers_the_length(sit):
    me = sit(hamsters.new_game(2, short=True))
    me.click("Menu", "New game")
    me.find("Seed").value = "7"
    me.click("Start the game")
    assert me.state == hamsters.new_game(2, seed=7, short=True)
    me.click("Menu", "New game", "Start the game")
    assert (
        me.state != hamsters.new_game(2, seed=7, short=True) and len(me.state.view(0).stack) == 36
    )


def test_new_game_names_the_bots_by_how_hard_they_are_and_can_drop_the_coach(sit):
    me = sit(mole.new_game(), seats=["person", "greedy"])
    me.choose_from_the_menu("New game")
    assert dict(me.find("Played by").options) == {
        "a person": "person",
        "easy bot": "random",
        "normal bot": "greedy",
        "hard bot": "strong",
    }
    me.find("Coach: breakdown, gains and hints").value = False
    me.find("Lawn").value = " "
    me.click("Start the game")
    assert me.state == mole.new_game() and me.controls == ["Undo", "Rules", "Menu"]


def test_a_replay_follows_the_timeline_and_changes_nothing(sit, tmp_path, monkeypatch):
    states, _ = random_game(hamsters.new_game(2, seed=1, stack="1 2 3 4 5 6"), 1)
    (tmp_path / "game.json").write_text(
        write_record(sit(states[-1]).table._live.match), encoding="utf-8"
    )
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    me = Person(replay("~/game.json"))
    me.find("Move").value = 7
    me.tap("right 1")
    assert "Back to the game first" in me.words and me.state == states[-1]
    me.wait_for(f"Total {signed(states[7].scores()[states[7].to_move])}")
    me.table.close()


def test_the_system_turns_animation_off_and_on(sit):
    me = sit(mole.new_game())
    for is_reduced in (False, True, False):
        me.send(type="motion", is_reduced=is_reduced)
        assert PAGE.animate != is_reduced


def test_the_words_follow_a_moves_first_frame_and_do_not_wipe_a_refusal(sit):
    me = sit(hamsters.new_game(2, seed=1))
    me.send(type="motion", is_reduced=False)
    call_now(lambda: (me.tap("right 1"), me.tap("left 1")))
    refusal = me.table._messages.widget.value
    wait_until(lambda: call_now(lambda: not me.table._board.surface._timer.is_running))
    assert "tg-refusal" in refusal and refusal in me.html and not me.find("Undo").disabled


def test_taps_that_were_held_up_are_ignored(sit):
    me = sit(mole.new_game())
    for seconds_ago, moves in ((0, 1), (60, 0), (0, 1)):
        me.send(type="ping", page="one", seconds=time.time() - seconds_ago - 1000)
        me.tap("c3")
        assert len(me.state.view(0).trail) == moves
        me.find("Undo").click()


@pytest.mark.parametrize("game", [hamsters, mole, smash])
def test_games_leave_no_widgets_behind(sit, game):
    sit(game.new_game()).table.close()  # the sprite sheet is made once, and stays
    gc.collect()
    before = len(_instances)
    me = sit(game.new_game())
    built = len(_instances)
    for _ in range(3):
        if game is smash:
            me.click("Show my cards")
        me.move(game.BOTS["random"](me.state.view(0), Random(0)))
        if game is hamsters:
            wait_until(lambda: me.find("Open the solver"))
            me.click("Open the solver", "Back to the game")
        me.click("Menu", "New game", "Start the game")
    assert len(_instances) == built
    me.table.close()
    assert len(_instances) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"start": mole}, "play needs a game"),
        ({"seats": ["person"]}, "one entry for each of 2"),
        ({"seats": ["person", "clever"]}, "'clever' is not a bot"),
        ({"coach": "no"}, "coach"),
        ({"names": "Ada"}, "must be a list"),
        ({"names": ["x" * 501]}, "at most 500"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(UnreadableError, match=message):
        play(**{"start": mole.new_game()} | arguments)

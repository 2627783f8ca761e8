import gc
import time
from random import Random

import pytest
from ipywidgets.widgets.widget import _instances

from tablegames import UnreadableError, hamsters, mole, play, replay, smash
from tablegames.execution.threads import _LOCK
from tablegames.matches.records import write_record
from tablegames.scenes.presenter import Action
from tablegames.widgets import table as table_module
from tablegames.widgets.controls import PREFERENCES, is_shown
from tests.browser.harness import wait_until
from tests.games import random_game


@pytest.fixture
def sit(saves, monkeypatch):
    """Makes tables, and closes them afterwards."""
    monkeypatch.setattr(table_module, "SECONDS_A_BOT_MOVE", 0)
    tables = []

    def make(start, **options):
        tables.append(play(start, **{"seats": ["person"] * start.players} | options))
        return tables[-1]

    yield make
    for table in tables:
        table.close()


def choose(table, *moves):
    for move in moves:
        table._messages.guard(table._choose)(Action("", move))


def said(table):
    return table._messages.widget.value


def start_new_game(table):
    table._setup.fill_from(table._match)
    table._setup.widget.children[-1].children[0].click()


def test_a_refusal_uses_the_players_own_name_as_text(sit):
    table = sit(hamsters.new_game(2, seed=1), names=["<b>Åse</b>"])
    choose(table, "right 1", "right 1", "end", "left 1")
    assert "&lt;b&gt;Åse&lt;/b&gt; is in the way in row 1." in said(table)


def test_an_error_in_a_callback_is_shown(sit, monkeypatch):
    table = sit(mole.new_game())
    monkeypatch.setattr(table._controller, "choose", lambda choice: 1 / 0)
    choose(table, "c3")
    assert "ZeroDivisionError" in said(table)


def test_undo_goes_back_to_the_persons_last_move(sit):
    table = sit(mole.new_game(), seats=["person", "greedy"])
    choose(table, "c3")
    answered = wait_until(lambda: table.state.to_move == 0 and table.state)
    table._undo.click()
    assert table.state == mole.new_game() and table._undo.disabled
    table._redo.click()
    assert table.state == answered


@pytest.mark.parametrize("interrupt", [lambda table: table._undo.click(), start_new_game])
def test_a_move_that_arrives_too_late_is_dropped(sit, tmp_path, interrupt):
    thinking, go_on = tmp_path / "thinking", tmp_path / "go on"

    def slow(view, rng):
        thinking.touch()
        while not go_on.exists():
            time.sleep(0.01)
        return view.legal_moves()[0]

    table = sit(mole.new_game(), seats=["person", slow])
    choose(table, "c3")
    wait_until(thinking.exists)
    interrupt(table)
    go_on.touch()
    table._hint.click()  # queued behind the bot, so its answer comes later than the bot's
    wait_until(lambda: "Hint." in said(table))
    assert table.state == mole.new_game()


@pytest.mark.parametrize(
    ("bot", "words"), [(lambda view, rng: {}[1], "KeyError"), (lambda view, rng: "a1", "gardener")]
)
def test_a_failing_bot_is_reported(sit, bot, words):
    table = sit(mole.new_game(), seats=["person", bot])
    choose(table, "c3")
    wait_until(lambda: words in said(table))
    assert table.state == mole.new_game().play("c3")


def test_the_curtain_falls_between_people_after_undo_and_in_a_replay(sit):
    table = sit(smash.new_game(3, hands=["3 low", "4 skip", "5 free"]))

    def hand():
        return table._controller.view().hand

    def lift():
        table._board._buttons[0].click()

    assert hand() == ()
    lift()
    assert hand() == ("3", "low")
    choose(table, "3")
    for button in table._board._buttons[1:]:  # the second half of a double click
        button.click()
    assert hand() == () and not table._board._moves.options and table._hint.disabled
    lift()
    table._undo.click()
    assert hand() == ()
    lift()
    table._replay.click()
    assert hand() == ()


def test_a_bystander_is_not_told_what_was_exchanged(sit):
    table = sit(
        smash.new_game(3, hands=["5", "3 4", "6"], seed=0), seats=["greedy", "greedy", "person"]
    )
    with _LOCK:
        table._background.forget()
        for move in ("5", "pass", "6"):
            table._controller.play(move)
        table._controller.play(table.state.legal_moves()[0])
        table._refresh()
        assert "Smulen gave a card to Nøtta." in said(table)


def test_an_unfinished_game_is_offered_and_a_new_game_keeps_the_old(sit):
    first = sit(hamsters.new_game(2, seed=1))
    assert not is_shown(first._saved_games.banner)
    choose(first, "right 1")
    second = sit(hamsters.new_game(3))
    assert is_shown(second._saved_games.banner)
    second._saved_games._resume.click()
    assert second.state == first.state
    start_new_game(second)
    assert second.state != first.state
    second._saved_games.look_again()
    second._saved_games._list.index = 1
    second._saved_games._open.click()
    assert second.state == first.state


def test_the_offer_to_resume_outlasts_a_bots_first_move(sit):
    choose(sit(mole.new_game()), "c3")
    table = sit(mole.new_game(), seats=["greedy", "person"])
    wait_until(lambda: table.state.to_move == 1)
    with _LOCK:
        assert is_shown(table._saved_games.banner)
    choose(table, "a1-a2")
    assert not is_shown(table._saved_games.banner)


def test_play_goes_on_where_nothing_can_be_saved(sit, saves):
    saves.write_text("a file where the folder should be")
    table = sit(mole.new_game())
    choose(table, "c3", "a1-a2")
    assert "cannot be saved" in table._saved_games._offer.widget.value and is_shown(
        table._saved_games.banner
    )
    start_new_game(table)
    table._saved_games.look_again()
    assert [len(saved.match.moves) for saved in table._saved_games._listed] == [0, 2]


@pytest.mark.parametrize("game", [hamsters, mole, smash])
def test_a_game_begun_from_the_middle_is_saved_whole(sit, game):
    states, moves = random_game(game.new_game(), 1)
    table = sit(states[5])
    with _LOCK:
        table._controller.play(moves[5])
    table._saved_games.save(table._match)
    assert table._saved_games._autosave.kept()[0].match.states == states[:7]


def test_a_position_with_no_past_says_that_it_cannot_be_saved(sit, saves):
    table = sit(hamsters.new_game(2).play("right 1").view(0).sample(Random(0)))
    choose(table, "right 1")
    assert "has no record" in table._saved_games._offer.widget.value and not saves.exists()


def test_a_replay_follows_the_timeline_and_changes_nothing(sit, tmp_path):
    states, moves = random_game(hamsters.new_game(2, seed=1, stack="1 2 3 4 5 6"), 1)
    table = sit(states[0])
    choose(table, *moves)
    (tmp_path / "game.json").write_text(write_record(table._match), encoding="utf-8")
    again = replay(tmp_path / "game.json")
    again._timeline.jump(7)
    choose(again, "end")
    assert "This is a replay" in said(again) and again.state == states[-1]
    assert again._sidebar.stepper.breakdown.steps[-1].total == states[7].scores()[states[7].to_move]
    again.close()


def test_with_animation_off_a_move_is_one_frame(sit, monkeypatch):
    monkeypatch.setattr(PREFERENCES, "animate", False)
    table = sit(hamsters.new_game(2, seed=1))
    choose(table, "right 1")
    assert not table._board.surface._timer.is_running and not table._animation.value


@pytest.mark.parametrize("game", [hamsters, mole, smash])
def test_games_leave_no_widgets_behind(sit, game):
    sit(game.new_game()).close()  # the sprite sheet is made once, and stays
    gc.collect()
    before = len(_instances)
    table = sit(game.new_game())
    built = len(_instances)
    for _ in range(3):
        with _LOCK:
            table._controller.play(game.BOTS["random"](table.state.view(0), Random(0)))
            table._refresh()
        table._sidebar._closer.click() if game is hamsters else None
        start_new_game(table)
    assert len(_instances) == built
    table.close()
    assert len(_instances) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"start": mole}, "play needs a game"),
        ({"seats": ["person"]}, "one entry for each of 2"),
        ({"seats": ["person", "clever"]}, "'clever' is not a bot"),
        ({"names": "Ada"}, "must be a list"),
        ({"names": ["x" * 501]}, "at most 500"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(UnreadableError, match=message):
        play(**{"start": mole.new_game()} | arguments)

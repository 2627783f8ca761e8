import gc
import time
from random import Random

import psutil
import pytest
from ipywidgets.widgets.widget import _instances

from tablegames import UnreadableError, hamsters, mole, play, replay, smash
from tablegames.drawing import palette
from tablegames.drawing.shapes import Sprite
from tablegames.matches.match import Match
from tablegames.matches.records import write_record
from tablegames.scenes.smash.art import halo
from tablegames.widgets.controls import PAGE
from tests.browser.harness import wait_until
from tests.games import after, random_game
from tests.table.person import Person

SHUT_IN = ["e1", "d1-e1", "f1", "f1-f2", "g1", "g1-g2", "h1", "h1-h2", "i1", "i1-i2"]


def test_a_refusal_uses_the_players_own_name_as_text(sit):
    me = sit(hamsters.new_game(2, seed=1), names=["<b>Åse</b>"])
    me.move("right 1", "right 1", "end")
    me.tap("left 1")
    assert "&lt;b&gt;Åse&lt;/b&gt; is in the way in row 1." in me.html and "<b>Åse" not in me.html


def test_an_error_in_a_callback_is_shown(sit, monkeypatch):
    me = sit(mole.new_game())
    monkeypatch.setattr(me.table._controller, "choose", lambda choice: 1 / 0)
    me.tap("c3")
    assert "ZeroDivisionError" in me.words


def test_undo_goes_back_to_the_persons_last_move(sit):
    me = sit(mole.new_game(), seats=["person", "greedy"])
    me.tap("c3")
    answered = wait_until(lambda: me.state.to_move == 0 and me.state)
    me.click("Undo")
    assert me.state == mole.new_game() and me.find("Undo").disabled
    me.click("Redo")
    assert me.state == answered


@pytest.mark.parametrize("buttons", [["Undo"], ["New game", "Start the game"]])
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
    me.wait_for("Hint. Go to")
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


def test_the_curtain_falls_between_people_on_request_after_undo_and_in_a_replay(sit):
    me = sit(smash.new_game(3, hands=["3 low", "4 skip", "5 free"]))

    def seen():
        return {
            card for card in ("low", "skip") if card in me.board.description + me.panel.description
        }

    assert not seen()
    me.click("Show my cards")
    assert seen() == {"low"}
    me.click("Hide cards")
    assert not seen()
    me.tap("show my cards")
    me.move("3")
    assert not seen() and not me.find("Every legal move").options and me.find("Hint").disabled
    for button in ("Undo", "Replay"):
        me.click("Show my cards", button)
        assert not seen()


def test_one_persons_own_hand_stays_visible_in_a_replay(sit):
    me = sit(
        smash.new_game(3, hands=["3 low", "4 skip", "5 free"]), seats=["person", "greedy", "greedy"]
    )
    me.move("3")
    me.click("Replay")
    me.table._timeline.jump(1)
    assert "Your hand: low." in me.board.description


def test_the_stick_that_ends_a_round_stays_drawn_until_continue(sit):
    me = sit(mole.new_game())
    me.move(*SHUT_IN)
    for _ in range(2):
        assert "i1-i2" in me.board.description and "i1-i2" in me.panel.description
        assert "the mole is shut in, with 2 points" in me.words
        me.tap("Nøtta")
        me.tap("Nøtta")
        assert not me.find("Every legal move").options
        me.click("Replay")
        assert "i1-i2" in me.board.description
        me.click("End replay", "Undo", "Redo")
    me.click("Continue")
    assert "round 2" in me.board.description and "No stick is laid" in me.board.description


def test_a_deal_ends_with_its_last_card_and_the_places_and_the_loser_hears_what_was_taken(sit):
    start = smash.new_game(3, hands=["3 4", "5", "6"], seed=0)
    me = sit(start, seats=["person", "greedy", "greedy"])
    me.move("3")
    me.wait_for("Look it over")
    assert "Nøtta 1st, Knerten 2nd and Smulen 3rd" in me.board.description
    assert "Smulen laid 3. Nøtta laid 5 and is out, 1st. Knerten laid 6." in me.words
    assert "highest card" not in me.words and me.state.view(0).is_giving
    me.click("Continue")
    me.wait_for("Nøtta gave the")
    assert (
        f"Smulen’s highest card, the {me.state.view(0).exchange.taken}, goes to Nøtta" in me.words
    )


def test_a_bystander_is_not_told_what_was_exchanged(sit):
    start = after(smash.new_game(3, hands=["5", "3 4", "6"], seed=0), "5", "pass", "6")
    me = sit(start, seats=["greedy", "greedy", "person"])
    me.click("Continue")
    me.wait_for("Smulen gave a card to Nøtta.")
    assert "Nøtta’s highest card goes to Smulen" in me.words


def test_the_last_push_stays_drawn_and_then_the_panel_shows_the_winner(sit):
    me = sit(hamsters.new_game(2, table="1 2 x\n4 5 x\n7 8 1", stack="1"))
    me.move("right 1", "down 1", "end", "right 3", "right 3")
    assert me.state.winners() == (1,) and "Rows from the top" in me.board.description
    me.click("Continue")
    assert "is over" in me.board.description and me.panel.description.startswith("Nøtta’s catch")


def test_bots_alone_go_on_by_themselves(sit):
    me = sit(mole.new_game(lawn="O.R\n...\nW.."), seats=["greedy", "greedy"])
    wait_until(lambda: me.state.is_over)
    assert me.state.view(0).first_round


def test_all_moves_since_my_turn_stay_in_words_and_in_the_picture(sit):
    start = smash.new_game(4, hands=["3 4", "5 skip 9", "6 7", "8 10"], deals=1)
    me = sit(after(start, "3", "skip", "8"), seats=["person", *["greedy"] * 3])
    assert "Smulen laid 3. Nøtta laid skip. Knerten is skipped. Ada laid 8." in me.words
    assert "skipped" in [getattr(shape, "text", "") for shape in me.board.shapes]


def test_the_hints_outline_leaves_cards_that_i_choose(sit):
    def is_outlined():
        return any(isinstance(s, Sprite) and s.art is halo(palette.HINT) for s in me.board.shapes)

    me = sit(smash.new_game(3, hands=["3 9", "4", "5"]), seats=["person", "greedy", "greedy"])
    me.click("Hint")
    me.wait_for("Hint. Play")
    assert is_outlined()
    me.tap("3" if "Play 9" in me.words else "9")
    assert not is_outlined()


def test_the_rules_follow_the_options(sit):
    for one, other, words in (
        (hamsters.new_game(must_turn=True), hamsters.new_game(), "straight on"),
        (mole.new_game(diagonal="one_side"), mole.new_game(), "both ways round"),
        (smash.new_game(tactics=False), smash.new_game(), "no effects"),
    ):
        me = sit(one)
        me.click("Rules")
        assert words in me.words
        me.table._start(Match(other, me.table._match.seats))
        me.click("Rules")
        assert words not in me.words and "<svg" in me.html


def test_new_game_deals_afresh_and_remembers_the_length(sit):
    me = sit(hamsters.new_game(2, short=True))
    me.click("New game")
    me.find("Seed").value = "7"
    me.click("Start the game")
    assert me.state == hamsters.new_game(2, seed=7, short=True)
    me.click("New game", "Start the game")
    assert (
        me.state != hamsters.new_game(2, seed=7, short=True) and len(me.state.view(0).stack) == 36
    )


def test_the_full_game_is_a_tap_away_until_the_first_move(sit):
    me, other = sit(hamsters.new_game(3, short=True)), sit(hamsters.new_game(3, short=True))
    me.click("Full game")
    other.move("right 1")
    assert (me.state.players, len(me.state.view(0).stack)) == (3, 84)
    assert not me.find("Full game") and not other.find("Full game")


def test_a_replay_follows_the_timeline_and_changes_nothing(sit, tmp_path, monkeypatch):
    states, _ = random_game(hamsters.new_game(2, seed=1, stack="1 2 3 4 5 6"), 1)
    (tmp_path / "game.json").write_text(
        write_record(sit(states[-1]).table._match), encoding="utf-8"
    )
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    me = Person(replay("~/game.json"))
    me.table._timeline.jump(7)
    me.tap("right 1")
    me.rest()
    assert "This is a replay" in me.words and me.state == states[-1]
    assert f"Total {states[7].scores()[states[7].to_move]}" in me.words.replace("−", "-")
    me.table.close()


def test_with_animation_off_a_move_is_one_frame(sit, monkeypatch):
    monkeypatch.setattr(PAGE, "animate", False)
    me = sit(hamsters.new_game(2, seed=1))
    me.move("right 1")
    assert not me.table._board.surface._timer.is_running and not me.find("Animation").value


def test_taps_that_were_held_up_are_ignored(sit):
    me = sit(mole.new_game())
    stamp = next(w for w in me.table.widget.children[1].children if "tg-stamp" in w._dom_classes)
    for seconds_ago, moves in ((0, 1), (60, 0), (0, 1)):
        stamp.value = f"page {round((time.time() - seconds_ago - 1000) * 1000)}"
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
        me.rest()
        if game is hamsters:
            me.click("Open the solver")
        me.click("New game", "Start the game")
    assert len(_instances) == built
    me.table.close()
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

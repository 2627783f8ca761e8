"""A game has one owner and one file."""

import json
import re
from base64 import b64decode
from datetime import UTC, datetime
from random import Random

import pytest

from tablegames import hamsters, mole, smash
from tablegames.core.state import State
from tablegames.matches.autosave import Autosave
from tablegames.matches.match import Match, Seat
from tablegames.matches.records import read_record, write_record
from tablegames.table import tablet
from tests.browser.harness import wait_until
from tests.games import random_game
from tests.table.person import Person
from tests.table.test_table import SHUT_IN


def listed(me):
    me.click("Saved games")
    games = [words for words, _ in me.find("Game").options]
    me.click("Back to the game")
    return games


def test_an_unfinished_game_is_offered_and_a_new_game_keeps_the_old(sit):
    first = sit(hamsters.new_game(2, seed=1))
    assert not first.find("Resume")
    first.move("right 1")
    second = sit(hamsters.new_game(3))
    second.click("Resume")
    assert second.state == first.state
    second.click("New game", "Start the game")
    assert second.state != first.state
    second.click("Saved games", "Open this game")
    assert second.state == first.state


def test_a_game_that_is_resumed_undone_and_finished_is_one_finished_game(sit):
    sit(mole.new_game()).move(*SHUT_IN[:4], "g1", "a1-a2")
    me = sit(mole.new_game())
    me.click("Resume", "Undo")
    me.move(*SHUT_IN[5:])
    me.click("Continue")
    me.move(*SHUT_IN)
    later = sit(mole.new_game())
    assert not later.find("Resume")
    assert [words.split(", ")[-1] for words in listed(later)] == ["finished", "0 moves"]


def test_two_tables_that_are_both_in_use_keep_both_outcomes(sit):
    first = sit(mole.new_game())
    first.move("c3")
    second = sit(mole.new_game())
    second.click("Resume")
    first.move("a1-a2")
    second.move("a2-a3")
    assert {saved.match.state for saved in Autosave(mole.GAME).kept()} == {
        first.state,
        second.state,
    }


def test_the_bots_of_a_table_that_has_lost_its_game_stop(sit, saves, tmp_path):
    go_on = tmp_path / "go on"

    def slow(view, rng):
        wait_until(go_on.exists)
        return "a1-a2"

    old = sit(mole.new_game(), seats=["person", slow])
    old.move("c3")
    sit(mole.new_game()).click("Resume")
    go_on.touch()
    old.wait_for("resumed at another table")
    assert old.state == mole.new_game().play("c3") and len(list(saves.iterdir())) == 1
    old.click("Play on")
    old.wait_for("laid a stick")
    assert len(list(saves.iterdir())) == 2


def test_the_offer_to_resume_outlasts_a_bots_first_move(sit):
    sit(mole.new_game()).move("c3")
    for _ in range(2):
        me = sit(mole.new_game(), seats=["greedy", "person"])
        me.wait_for("started on")
        assert "Nøtta, 1 move" in me.words and len(Autosave(mole.GAME).kept()) == 1
    me.move("a1-a2")
    assert not me.find("Resume")


def test_save_as_a_file_gives_the_chosen_game_and_says_which(sit):
    played = sit(mole.new_game(), names=['Å/"se<', "Bo"])
    played.move("c3", "a1-a2")
    me = sit(mole.new_game())
    me.click("Saved games", "Save as a file")
    name, content = re.search(r'download="([^"]*)" href="[^,]*,([^"]*)"', me.html).groups()
    assert name == "mole-Å-se-Bo-2-moves.json" and 'Download Å/"se< and Bo, 2 moves' in me.words
    assert read_record(b64decode(content)).state == played.state
    me.find("Game").index = 1
    assert "Download" not in me.words


def test_an_opened_file_stays_as_it_was_handed_in_until_play_on(sit, saves):
    handed_in = Match(mole.new_game().play("c3"), [Seat("Åse"), Seat("Bot", "greedy", 1)])
    me = sit(mole.new_game())
    me.click("Saved games")
    content = memoryview(write_record(handed_in).encode())
    upload = {
        "name": "a.json",
        "type": "",
        "size": 0,
        "content": content,
        "last_modified": datetime.now(UTC),
    }
    me.find("Open a file").value = (upload,)
    me.rest()
    assert "waits for you" in me.words and not me.table._background._timer.is_running
    assert me.state == handed_in.state and not saves.exists()
    me.click("Play on")
    me.wait_for("Bot laid a stick")


@pytest.mark.parametrize(("is_marked", "games_replayed"), [(True, 0), (False, 1)])
def test_opening_a_table_does_not_replay_the_saved_games(
    sit, saves, monkeypatch, is_marked, games_replayed
):
    saves.mkdir()
    for seed in range(6):
        states, _ = random_game(smash.new_game(3, seed=seed, deals=1), seed)
        record = json.loads(write_record(Match(states[-1], [Seat("a", look=n) for n in range(3)])))
        if not is_marked:
            del record["finished"]
        (saves / f"smash-{seed}.json").write_text(json.dumps(record))
    played, real = [], State.play
    monkeypatch.setattr(State, "play", lambda *call: played.append(real(*call)) or played[-1])
    me = sit(smash.new_game())
    assert len({state for state in played if state.is_over}) == games_replayed
    assert not me.find("Resume") and len(listed(me)) == 7


def test_play_goes_on_where_nothing_can_be_saved(sit, saves):
    saves.write_text("a file where the folder should be")
    me = sit(mole.new_game())
    me.move("c3", "a1-a2")
    assert "cannot be saved" in me.words
    me.click("New game", "Start the game")
    assert listed(me)[0] == "Not saved: Smulen and Nøtta, 2 moves"


@pytest.mark.parametrize("game", [hamsters, mole, smash])
def test_a_game_begun_from_the_middle_is_saved_whole(sit, game):
    states, moves = random_game(game.new_game(), 1)
    me = sit(states[3])
    if game is smash:
        me.click("Show my cards")
    me.move(moves[3])
    assert Autosave(game.GAME).kept()[0].match.states == states[:5]


def test_a_position_with_no_past_says_that_it_cannot_be_saved(sit, saves):
    me = sit(hamsters.new_game(2).play("right 1").view(0).sample(Random(0)))
    me.move("right 1")
    assert "has no record" in me.words and not saves.exists()


def test_a_tablet_gets_its_own_game_back_and_a_second_device_a_copy(sit):
    pages = []

    def load(device):
        pages.append(Person(tablet.screen("hamsters", "link", device)))
        return pages[-1]

    first = load("one")
    assert len(first.state.view(0).stack) == 36
    first.move("right 1")
    second = load("two")
    assert second.state == first.state
    second.move("right 1")
    again = load("one")
    assert again.state == first.state != second.state
    again.click("Undo")
    assert load("one").state == again.state and load("two").state == second.state
    for page in pages:
        page.table.close()

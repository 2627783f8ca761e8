"""Resuming, and the page of saved games."""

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
from tests.games import random_game
from tests.table.games import SHUT_IN


def listed(me):
    me.click("Menu", "Saved games")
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
    second.click("Menu", "New game", "Start the game")
    assert second.state != first.state
    second.click("Menu", "Saved games", "Open this game")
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
    assert [words.split(" ", 3)[-1] for words in listed(later)] == [
        "finished: Smulen 2, Nøtta 2",
        "0 moves: Smulen 0, Nøtta 0",
    ]


def test_save_as_a_file_gives_the_chosen_game_and_says_which(sit):
    played = sit(mole.new_game(), names=['Å/"se<', "Bo"])
    played.move("c3", "a1-a2")
    me = sit(mole.new_game())
    me.click("Menu", "Saved games", "Save as a file")
    name, content = re.search(r'download="([^"]*)" href="[^,]*,([^"]*)"', me.html).groups()
    assert name == "mole-Å-se-Bo.json" and 'Download (2 moves: Å/"se< 0, Bo 0)' in me.words
    assert read_record(b64decode(content)).state == played.state
    me.find("Game").index = 1
    assert "Download" not in me.words


def test_an_opened_file_stays_as_it_was_handed_in_until_play_on(sit, saves):
    handed_in = Match(mole.new_game().play("c3"), [Seat("Åse"), Seat("Bot", "greedy", 1)])
    me = sit(mole.new_game())
    me.click("Menu", "Saved games")
    content = memoryview(write_record(handed_in).encode())
    upload = {
        "name": "a.json",
        "type": "",
        "size": 0,
        "content": content,
        "last_modified": datetime.now(UTC),
    }
    me.find("Open a file").value = (upload,)
    assert me.state == handed_in.state and not saves.exists()
    me.click("Play on")
    me.wait_for("Åse:")


def test_opening_a_table_replays_only_the_newest_saved_game(sit, saves, monkeypatch):
    saves.mkdir()
    for seed in range(6):
        states, _ = random_game(smash.new_game(3, seed=seed, deals=1), seed)
        record = write_record(Match(states[-1], [Seat("a", look=n) for n in range(3)]))
        (saves / f"smash-{seed}.json").write_text(record, encoding="utf-8")
    played, real = [], State.play
    monkeypatch.setattr(State, "play", lambda *call: played.append(real(*call)) or played[-1])
    me = sit(smash.new_game())
    assert len({state for state in played if state.is_over}) == 1
    assert not me.find("Resume") and len(listed(me)) == 7


def test_play_goes_on_where_nothing_can_be_saved(sit, saves):
    saves.write_text("a file where the folder should be")
    me = sit(mole.new_game())
    me.move("c3", "a1-a2")
    assert "not being saved" in me.words
    me.click("Menu", "New game", "Start the game")
    assert listed(me)[0] == "Not saved, 2 moves: Smulen 0, Nøtta 0"
    me.click("Menu", "Saved games")
    about = me.words
    assert f"{saves} cannot be written" in about and "Every move is saved" not in about


@pytest.mark.parametrize("wish", ["a move", "the list", "another wish", "the end"])
def test_games_that_could_not_be_saved_are_as_soon_as_they_can(sit, saves, wish):
    saves.write_text("a file where the folder should be")
    me = sit(mole.new_game())
    me.move("c3", "a1-a2")
    me.click("Menu", "New game", "Start the game")
    me.move("b2")
    saves.unlink()
    if wish == "a move":
        me.move("h1-h2")
    elif wish == "another wish":
        me.click("Menu", "Replay")
    elif wish == "the end":
        me.table.close()
    else:
        assert not any("Not saved" in each for each in listed(me))
    kept = [str(saved.match.moves[0]) for saved in Autosave(mole.GAME).kept()]
    assert sorted(kept) == ["b2", "c3"] and not me.table._live.autosave.fault


@pytest.mark.parametrize("game", [hamsters, mole, smash])
def test_a_game_begun_from_the_middle_is_saved_whole(sit, game):
    states, moves = random_game(game.new_game(), 1)
    me = sit(states[3])
    if game is smash:
        me.click("Show my cards")
    me.move(moves[3])
    assert next(Autosave(game.GAME).kept()).match.states == states[:5]


def test_a_position_with_no_past_says_that_it_cannot_be_saved(sit, saves):
    me = sit(hamsters.new_game(2).play("right 1").view(0).sample(Random(0)))
    me.move("right 1")
    assert "not being saved" in me.words
    me.click("Menu", "Saved games")
    assert "has no record" in me.words and not saves.exists()

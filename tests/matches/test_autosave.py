import os
import subprocess
import sys
from pathlib import Path

from tablegames import hamsters
from tablegames.matches.autosave import Autosave
from tablegames.matches.match import Match, Seat


def match_after(*moves, seed=1):
    match = Match(hamsters.new_game(2, seed=seed), [Seat("../A"), Seat("B", look=1)])
    for move in moves:
        match.play(move)
    return match


def kept():
    return sorted(list(map(str, saved.match.moves)) for saved in Autosave(hamsters.GAME).kept())


def test_two_tables_that_resume_one_game_keep_both_outcomes(saves):
    Autosave(hamsters.GAME).save(match_after("right 1"))
    tables = [Autosave(hamsters.GAME) for _ in range(2)]
    resumed = [next(table.kept()).match for table in tables]
    for table, match, move in zip(tables, resumed, ("right 1", "down 1"), strict=True):
        match.play(move)
        table.save(match)
    assert kept() == [["right 1", "down 1"], ["right 1", "right 1"]]


def test_a_kill_in_the_middle_of_a_write_leaves_the_move_before(saves):
    program = (
        "import os; from tests.matches.test_autosave import *\n"
        "table, match = Autosave(hamsters.GAME), match_after('right 1'); table.save(match)\n"
        "os.fsync = lambda file: (os.ftruncate(file, 50), os._exit(9))\n"
        "match.play('down 1'); table.save(match)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 9
    assert kept() == [["right 1"]]


def test_a_full_disk_leaves_the_last_good_file_and_no_litter(saves, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    table, match = Autosave(hamsters.GAME), match_after("right 1")
    table.save(match)
    monkeypatch.setattr(os, "fsync", full)
    match.play("down 1")
    table.save(match)
    assert "No space" in table.fault
    assert kept() == [["right 1"]] and len(list(saves.iterdir())) == 1


def test_a_damaged_file_is_passed_over_and_left_alone(saves):
    Autosave(hamsters.GAME).save(match_after("up 2"))
    (saves / "hamsters-damaged.json").write_text("{")
    assert kept() == [["up 2"]] and (saves / "hamsters-damaged.json").exists()


def test_a_label_names_its_own_game_and_stays_in_the_folder(saves):
    labels = ["a", "A", "a-b", "../../x", "*", "ø" * 300]
    for seed, label in enumerate(labels):
        Autosave(hamsters.GAME, label).save(match_after(seed=seed))
    for seed, label in enumerate(labels):
        [saved] = Autosave(hamsters.GAME, label).kept(label)
        assert saved.match.state == hamsters.new_game(2, seed=seed)
    assert {path.parent for path in Path(saves.parent).rglob("*.json")} == {saves}


def test_a_replace_that_is_refused_for_a_moment_is_tried_again(saves, monkeypatch):
    refusals, replace = [PermissionError()] * 2, Path.replace

    def busy(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", busy)
    Autosave(hamsters.GAME).save(match_after("up 2"))
    assert kept() == [["up 2"]] and not refusals


def test_a_tilde_in_the_folder_is_the_home(tmp_path, monkeypatch):
    for name, value in {
        "HOME": tmp_path,
        "USERPROFILE": tmp_path,
        "TABLEGAMES_SAVES": "~/s",
    }.items():
        monkeypatch.setenv(name, str(value))
    Autosave(hamsters.GAME).save(match_after())
    assert len(list((tmp_path / "s").iterdir())) == 1


def test_a_table_is_offered_its_own_game_and_never_another_tables(saves):
    mine = Autosave(hamsters.GAME, "mine")
    mine.save(match_after("up 2"))
    os.utime(mine.path, (1, 1))
    Autosave(hamsters.GAME, "other").save(match_after("up 3"))
    assert mine.game_to_resume("mine").match.state == match_after("up 2").state
    assert mine.game_to_resume("new") is None

import os
import subprocess
import sys

from tablegames.cli import main
from tablegames.cli.lab import notebook_folder
from tests.test_project import NOTEBOOKS


def test_score_prints_the_breakdown_in_any_locale():
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-m", "tablegames", "score", "3 4 5", "x"]
    assert subprocess.check_output(command, env=ascii_only, text=True).splitlines()[1:3] == [
        "   12  A run from 3 to 5: 3 + 4 + 5 = 12.",
        "    9  1 broken plate at -3: that costs 3.",
    ]


def test_a_bad_hand_is_an_error_without_a_traceback(capsys):
    assert main(["score", "3 9"]) == 2
    assert capsys.readouterr().err.startswith("tablegames: '9' is not a plate")


def test_the_tournament_command(capsys):
    assert main(["tournament", "mole", "--games", "6", "--budget", "50"]) == 0
    rows = capsys.readouterr().out.splitlines()[-3:]
    assert sorted(row.split()[:2] for row in rows) == [
        [n, "4"] for n in ("greedy", "random", "strong")
    ]


def test_lab_copies_what_is_missing_and_overwrites_nothing(tmp_path):
    folder = notebook_folder(str(tmp_path / "my notebooks"))
    edited, deleted = folder / "00_start_here.ipynb", folder / "01_hamster_table.ipynb"
    edited.write_text("mine")
    deleted.unlink()
    notebook_folder(str(folder))
    assert edited.read_text() == "mine"
    assert len(list(folder.rglob("*.ipynb"))) == len(NOTEBOOKS) and (folder / "pictures").is_dir()

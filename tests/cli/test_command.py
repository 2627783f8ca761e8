import os
import re
import subprocess
import sys

import pytest
from jupyterlab.labapp import LabApp

from tablegames.cli.command import main
from tablegames.cli.lab import notebook_folder
from tablegames.scoring.reasons import why_best
from tests.test_project import NOTEBOOKS


def test_score_prints_the_breakdown_in_any_locale():
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-m", "tablegames", "score", "3 4 5", "x"]
    assert subprocess.check_output(command, env=ascii_only, text=True).splitlines()[1:3] == [
        "   12  A run from 3 to 5: 3 + 4 + 5 = 12.",
        "    9  1 broken plate at -3: that costs 3.",
    ]


def test_score_ends_with_why_the_layout_is_best(capsys):
    main(["score", "3 4 5 5 6 7 ? x"])
    assert capsys.readouterr().out.splitlines()[-1] == why_best("3 4 5 5 6 7 ? x")


def test_a_bad_hand_is_an_error_without_a_traceback(capsys):
    assert main(["score", "3 9"]) == 2
    assert capsys.readouterr().err.startswith("tablegames: '9' is not a plate")


def test_the_tournament_command(capsys):
    assert main(["tournament", "mole", "--games", "6", "--budget", "50"]) == 0
    rows = capsys.readouterr().out.splitlines()[-3:]
    assert sorted(re.split(" {2,}", row)[:2] for row in rows) == [
        [name, "4"] for name in ("greedy", "random", "strong (budget 50)")
    ]


def test_lab_copies_what_is_missing_and_overwrites_nothing(tmp_path):
    folder = notebook_folder(str(tmp_path / "my notebooks"))
    edited, deleted = folder / "00_start_here.ipynb", folder / "01_hamster_table.ipynb"
    edited.write_text("mine")
    deleted.unlink()
    notebook_folder(str(folder))
    assert edited.read_text() == "mine"
    assert deleted.exists() and (folder / "pictures").is_dir()
    assert not (folder / "solutions").exists()
    notebook_folder(str(folder), with_solutions=True)
    assert len(list(folder.rglob("*.ipynb"))) == len(NOTEBOOKS)


@pytest.fixture
def launched(tmp_path, monkeypatch):
    """The options that JupyterLab would be started with."""
    options = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(LabApp, "launch_instance", options.extend)
    return options


@pytest.mark.parametrize(
    "typed",
    [
        "--ip 127.0.0.1 mine",
        "mine --log-level ERROR --port=9",
        "--ServerApp.base_url /a --no-browser mine",
        "--allow-root --config ~/a.py mine",
    ],
)
def test_lab_tells_an_options_value_from_the_folder(typed, launched, tmp_path):
    assert main(["lab", *typed.split()]) == 0
    assert launched[0] == f"--ServerApp.root_dir={tmp_path / 'mine'}"
    assert launched[3:] == [*map(os.path.expanduser, typed.split())]
    assert [path.name for path in tmp_path.iterdir()] == ["mine"]
    assert not (tmp_path / "mine" / "solutions").exists()


def test_lab_without_solutions_never_serves_the_checkout(launched, tmp_path):
    main(["lab", "--no-solutions"])
    folder = tmp_path / "tablegames-notebooks"
    assert launched[0] == f"--ServerApp.root_dir={folder}"
    assert (folder / "03_scoring_exercises.ipynb").exists() and not (folder / "solutions").exists()


def test_lab_makes_no_folder_of_a_notebooks_name(launched, tmp_path, capsys):
    assert main(["lab", "missing.ipynb"]) == 2
    assert "is no folder" in capsys.readouterr().err and not [*tmp_path.iterdir()]

"""The command, the packaging, and the examples in the README and the docs."""

import doctest
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
import pytest

from tablegames.cli import main
from tablegames.lab import notebook_folder

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/solutions/*.ipynb")])
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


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


def test_conda_and_pip_ask_for_the_same_packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    listed = re.findall(r"^ +- (\S+[<>]=\S+)", (ROOT / "environment.yml").read_text(), re.MULTILINE)
    wanted = [*project["dependencies"], *project["optional-dependencies"]["test"]]
    assert sorted(listed) == sorted([f"python{project['requires-python']}", *wanted])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    examples = doctest.DocTestParser().get_doctest(text.replace("```", ""), {}, page.name, None, 0)
    assert not doctest.DocTestRunner().run(examples).failed
    assert all((page.parent / link).exists() for link in re.findall(r"\]\(([^)#:]+)[)#]", text))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_has_pictures_and_outputs_before_it_is_run(path):
    cells = nbformat.read(path, as_version=4).cells
    links = re.findall(r'(?:\]\(|src=")([^)"\s]+\.\w+)', " ".join(cell.source for cell in cells))
    assert any(link.endswith(".png") for link in links)
    assert all((path.parent / link).exists() for link in links)
    # nbval compares nothing for a cell that has no count.
    assert all(cell.execution_count for cell in cells if cell.cell_type == "code")

"""The command, the packaging, and the examples in the README and the docs."""

import doctest
import re
import shlex
import tomllib
from pathlib import Path

import nbformat
import pytest

from tablegames.cli.command import _parser

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/solutions/*.ipynb")])
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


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
    for command in re.findall(r"^(?:\S*/)?tablegames (.*)", text, re.MULTILINE):
        assert _parser().parse_args(shlex.split(command, comments=True))
    assert all((page.parent / link).exists() for link in re.findall(r"\]\(([^)#:]+)[)#]", text))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_has_pictures_and_outputs_before_it_is_run(path):
    cells = nbformat.read(path, as_version=4).cells
    links = re.findall(r'(?:\]\(|src=")([^)"\s]+\.\w+)', " ".join(cell.source for cell in cells))
    assert any(link.endswith(".png") for link in links)
    assert all((path.parent / link).exists() for link in links)
    # nbval compares nothing for a cell that has no count.
    assert all(cell.execution_count for cell in cells if cell.cell_type == "code")

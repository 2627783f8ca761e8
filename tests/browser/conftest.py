import os
from pathlib import Path

import pytest
from nbformat.v4 import new_markdown_cell

from tablegames.cli.command import main
from tablegames.lessons import exercise
from tablegames.site.handout import copy_notebooks
from tests.browser.harness import CHROMIUM, Lab, chromium
from tests.browser.site import DATA, homework
from tests.marking.handing_in import notebook, put


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        reason = "no chromium on PATH, so the browser tests cannot run"
        pytest.fail(reason) if os.environ.get("TABLEGAMES_NEED_BROWSER") else pytest.skip(reason)
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def lab(browser, tmp_path_factory):
    with Lab(browser, tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="package")
def teachers_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mine")
    copy_notebooks(folder, with_solutions=True)
    (folder / "lib").mkdir()  # a name that JupyterLite would leave out
    (folder / "lib" / "uke 1 på nett.ipynb").write_bytes(next(folder.glob("04*")).read_bytes())
    exercise("twice", lambda n: 2 * n, lambda rng, size: (size,)).save(folder / "lib/twice.json")
    put(folder, DATA)
    names = ["lib/uke%201%20på%20nett.ipynb", "lib/twice.json", *DATA]
    links = new_markdown_cell(" ".join(f"[a file]({name})" for name in names))
    put(folder, {"links.ipynb": notebook(links)})
    put(folder, {"homework.ipynb": homework(), "looked at.ipynb": homework()})
    return folder


@pytest.fixture(scope="package")
def site(teachers_folder, tmp_path_factory):
    """Built by the command, or taken from TABLEGAMES_TEST_SITE to save a minute."""
    pytest.importorskip("jupyterlite_pyodide_kernel", reason="the site extra is not installed")
    folder = Path(
        os.environ.get("TABLEGAMES_TEST_SITE") or tmp_path_factory.mktemp("www") / "class"
    )
    if not folder.exists():
        assert main(["site", str(folder), f"--notebooks={teachers_folder}", "--solutions"]) == 0
    return folder

"""Builds a static JupyterLite site, in which the notebooks run in each student's browser."""

import json
import shutil
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from jupyter_core.paths import jupyter_path

from tablegames.classroom.handout import START, copy_notebooks
from tablegames.classroom.site_python import add_packages, fetch_core, run_tool, unpack_core
from tablegames.core.errors import UnreadableError

_MARK = ".tablegames-site"  # tells a folder that may be built over
_EXTENSIONS = (
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "ipycanvas",
    "anywidget",
)
# A tab is closed without warning, so JupyterLab's two minutes between saves are too long.
_SETTINGS = {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 3}}
# JupyterLite opens the file that the address names, and the plain link names none.
_OPEN_THE_START = (
    f'<script>if (!location.search) history.replaceState(null, "", "?path={START}")</script>'
)


def build_site(folder: Path, pyodide: Path | None = None, *, with_solutions: bool = False) -> None:
    """Build the site in `folder`. A failed build leaves the folder as it was."""
    _refuse_to_build_over_other_files(folder)
    if not find_spec("jupyterlite_pyodide_kernel"):
        raise UnreadableError(
            "Building a site needs the [site] extra. In the folder that you installed "
            'tablegames from, run: python -m pip install ".[site]"'
        )
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    with tempfile.TemporaryDirectory(prefix="tablegames-site-") as name:
        scratch = Path(name)
        source, built = scratch / "source", scratch / "built"
        python = source / "static" / "pyodide"  # where JupyterLite looks for it
        unpack_core(pyodide or fetch_core(PYODIDE_VERSION, scratch), PYODIDE_VERSION, python)
        _configure(source, add_packages(python))
        copy_notebooks(source / "files", with_solutions=with_solutions)
        build = [sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={built}"]
        run_tool(build, source, "build the site")
        _finish(built)
        _move_into(folder, built)


def next_steps(folder: Path) -> str:
    return f"""The site is in {folder}.

To look at it, run this and open http://127.0.0.1:8000/ in a browser:
    "{sys.executable}" -m http.server 8000 --bind 127.0.0.1 --directory "{folder}"

To publish it, upload the whole folder to any host of plain files, such as GitHub Pages or the
school's web server, and give the class its link. The link must begin with https://, or the
browser will not let Python keep saved games."""


def _refuse_to_build_over_other_files(folder: Path) -> None:
    if folder.exists() and not (folder / _MARK).exists():
        # Hidden files are let be, so that the folder can be a new git repository.
        others = [path.name for path in folder.iterdir() if not path.name.startswith(".")]
        if others:
            raise UnreadableError(
                f"{folder} holds other files, such as {min(others)}. Name a new or empty folder."
            )


def _configure(source: Path, packages: list[str]) -> None:
    kernel = {
        "disablePyPIFallback": True,  # the site asks no other host for anything
        "loadPyodideOptions": {"packages": packages},
    }
    page = {
        "appName": "Table games",
        "exposeAppInBrowser": True,  # as `jupyterapp`, for the browser test
        "litePluginSettings": {f"{_EXTENSIONS[0]}:kernel": kernel},
    }
    build = {
        "apps": ["lab"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "ignore_sys_prefix": True,  # leaves out any other extension that is installed here
        "federated_extensions": [_installed_extension(name) for name in _EXTENSIONS],
    }
    files = {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "overrides.json": _SETTINGS,
    }
    for name, content in files.items():
        (source / name).write_text(json.dumps(content), encoding="utf-8")


def _installed_extension(name: str) -> str:
    for folder in jupyter_path("labextensions", name):
        if Path(folder).is_dir():
            return folder
    raise UnreadableError(f"The JupyterLab extension {name} is not installed.")


def _finish(built: Path) -> None:
    first_page = built / "lab" / "index.html"
    html = first_page.read_text(encoding="utf-8")
    first_page.write_text(html.replace("<head>", f"<head>{_OPEN_THE_START}", 1), encoding="utf-8")
    (built / ".nojekyll").touch()  # or GitHub Pages leaves out some of the files
    (built / _MARK).touch()


def _move_into(folder: Path, built: Path) -> None:
    """Replace each part of an older build whole, so that no solution is left over from it."""
    folder.mkdir(parents=True, exist_ok=True)
    for part in sorted(built.iterdir()):
        if (folder / part.name).is_dir():
            shutil.rmtree(folder / part.name)
        shutil.move(part, folder / part.name)

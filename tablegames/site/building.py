"""Builds a static JupyterLite site, in which the notebooks run in each student's browser."""

import hashlib
import json
import shutil
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from tablegames.core.errors import UnreadableError
from tablegames.pyodide.bundle import KERNEL, bundle, extension
from tablegames.pyodide.deno import run_tool
from tablegames.site import handout

_HERE = Path(__file__).parent
_EXTENSIONS = (
    KERNEL,
    "@jupyter-widgets/jupyterlab-manager",
    "ipycanvas",
    "anywidget",
)
# JupyterLite would install these at every start, unless it is told that they are there.
_IN_PLACE = ("micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython")
_DISABLED = (
    "@jupyterlite/application-extension:opener",  # page.js opens the link's file,
    "@jupyterlab/application-extension:dirty",  # and keeps what was typed without asking
    "@jupyterlab/apputils-extension:splash",
    # A lesson has no use for these, and each makes every visit slower.
    *(f"@jupyterlab/{name}-extension" for name in ["console", "inspector", "terminal", "celltags"]),
    *(f"@jupyterlab/{name}-extension" for name in ["metadataform", "settingeditor", "workspaces"]),
    *(f"@jupyterlab/notebook-extension:{name}" for name in ["tools", "update-raw-mimetype"]),
    "@jupyterlab/tooltip-extension:consoles",
)
_WAY_HOME = {
    "name": "start-page",
    "label": "Start page",
    "command": "docmanager:open",
    "args": {"path": handout.START},
}
_SETTINGS = {
    # A tab is closed without warning, so JupyterLab's two minutes between saves are too long.
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 3},
    "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
    "@jupyterlab/notebook-extension:panel": {"toolbar": [_WAY_HOME | {"rank": 0}]},
}
# A host may let browsers keep its files for a year. Those that the page fetches, such as its
# settings and the notebooks, keep their names from build to build, so we ask for them afresh.
_FETCH_AFRESH = """<script>{
  const plain = fetch, isOurs = (to) => String(to).startsWith(new URL("..", location));
  fetch = (to, how) => plain(to, isOurs(to) ? { ...how, cache: "no-cache" } : how);
}</script>"""
# The service worker would pass on each of the program's 150 files by hand.
_FETCH_DIRECTLY = """;addEventListener("install", (event) => event.addRoutes?.({ source: "network",
  condition: { or: ["build/*", "extensions/*", "static/*"].map((urlPattern) => ({ urlPattern })) },
}));"""


def build_site(
    folder: Path,
    pyodide: Path | None = None,
    *,
    notebooks: Path | None = None,
    with_solutions: bool = False,
) -> str:
    """Build the site in `folder`, and say what is in it. A failure leaves the folder as it was."""
    _refuse_to_build_over_other_files(folder)
    if notebooks and notebooks.resolve().is_relative_to(folder.resolve()):
        raise UnreadableError(f"{notebooks} is inside the site, which a build replaces. Move it.")
    if not (find_spec("jupyterlite_pyodide_kernel") and find_spec("deno")):
        raise UnreadableError(
            "Building a site needs the [site] extra. In the folder that you installed "
            'tablegames from, run: python -m pip install ".[site]"'
        )
    with tempfile.TemporaryDirectory(prefix="tablegames-site-") as name:
        scratch = Path(name)
        source, files, built = scratch / "source", scratch / "files", scratch / "built"
        core, python = scratch / "core", bundle(pyodide)
        notes = handout.publish(notebooks, files, python, with_solutions=with_solutions)
        shutil.copytree(python, core, ignore=shutil.ignore_patterns("guest.js"))
        for path in [*_HERE.glob("*.js"), _HERE / "page.css"]:
            shutil.copyfile(path, core / path.name)
        (worker,) = (extension(KERNEL, pyodide) / "static").glob("comlink.worker.*.js")
        both = f'import "../../extensions/{KERNEL}/static/{worker.name}"; import "./python.js";'
        (core / "worker.js").write_text(both, encoding="utf-8")
        # Named after its content, so that a browser never keeps the one from an older build.
        content = b"".join(path.read_bytes() for path in sorted(core.iterdir()))
        ours = f"static/{hashlib.sha256(content).hexdigest()[:12]}"
        _configure(source, files, ours, [extension(name, pyodide) for name in _EXTENSIONS])
        build = [sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={built}"]
        run_tool(build, source, "build the site")
        shutil.copytree(core, built / ours)
        _finish(built)
        _move_into(folder, built)
    return "\n\n".join(notes)


def next_steps(folder: Path) -> str:
    return f"""The site is in {folder}.

To look at it, run this and open http://127.0.0.1:8000/ in a browser:
    "{sys.executable}" -m http.server 8000 --bind 127.0.0.1 --directory "{folder}"

To publish it, upload the whole folder to any host of plain files, such as GitHub Pages or the
school's web server, and give the class its link. The link must begin with https://, or the
browser will not let Python keep saved games."""


def _refuse_to_build_over_other_files(folder: Path) -> None:
    if folder.exists() and not (folder / handout.MARK).exists():
        # Hidden files are let be, so that the folder can be a new git repository.
        others = [path.name for path in folder.iterdir() if not path.name.startswith(".")]
        if others:
            raise UnreadableError(
                f"{folder} holds other files, such as {min(others)}. Name a new or empty folder."
            )


def _configure(source: Path, files: Path, ours: str, extensions: list[Path]) -> None:
    kernel = {
        "disablePyPIFallback": True,  # the site asks no other host for anything
        "pyodideUrl": f"./{ours}/python.js",
        "loadPyodideOptions": {"packages": _IN_PLACE},
    }
    page = {
        "appName": "Table games",
        "exposeAppInBrowser": True,  # as `jupyterapp`
        "notebookStartsKernel": False,  # page.js starts them
        "startNotebook": handout.START,
        "disabledExtensions": _DISABLED,
        "federated_extensions": [
            {"name": "tablegames", "extension": "page", "load": f"../../{ours}/page.js"}
        ],
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
    }
    build = {
        "apps": ["lab"],
        "contents": [str(files)],
        "ignore_contents": [],  # or it drops a folder named lib or build, in silence
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "ignore_sys_prefix": True,  # leaves out any other extension that is installed here
        "federated_extensions": [str(folder) for folder in extensions],
    }
    settings = {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "overrides.json": _SETTINGS,
    }
    source.mkdir()
    for name, content in settings.items():
        (source / name).write_text(json.dumps(content), encoding="utf-8")


def _finish(built: Path) -> None:
    first_page = built / "lab" / "index.html"
    html = first_page.read_text(encoding="utf-8")
    first_page.write_text(html.replace("<head>", f"<head>{_FETCH_AFRESH}", 1), encoding="utf-8")
    with (built / "service-worker.js").open("a", encoding="utf-8") as worker:
        worker.write(_FETCH_DIRECTLY)
    (built / ".nojekyll").touch()  # or GitHub Pages leaves out some of the files
    (built / handout.MARK).touch()


def _move_into(folder: Path, built: Path) -> None:
    """Replace each part of an older build whole, so that no solution is left over from it."""
    folder.mkdir(parents=True, exist_ok=True)
    for part in sorted(built.iterdir()):
        if (folder / part.name).is_dir():
            shutil.rmtree(folder / part.name)
        shutil.move(part, folder / part.name)

"""Hands out the notebooks, and starts JupyterLab on them."""

import os
import sys
from pathlib import Path

from traitlets.config.loader import KVArgParseConfigLoader

from tablegames.core.errors import UnreadableError
from tablegames.marking.notebooks import IS_A_CHECKOUT, NOTEBOOKS
from tablegames.site.handout import START, USUAL_FOLDER, copy_notebooks

# Past this size the server drops the connection, and Open could not say why a file is refused.
SERVER_SETTINGS = {"websocket_max_message_size": 256 * 2**20}


def notebook_folder(folder: str | None, with_solutions: bool | None = None) -> Path:
    """A folder that has every notebook. A checkout is used in place, unless told otherwise."""
    if folder is None and IS_A_CHECKOUT and with_solutions is not False:
        return NOTEBOOKS
    target = Path(folder or USUAL_FOLDER).expanduser().absolute()
    if target.suffix.lower() == ".ipynb":
        raise UnreadableError(f"{target} is no folder. Name the folder that the notebook is in.")
    copy_notebooks(target, with_solutions=bool(with_solutions))
    if not with_solutions and (target / "solutions").exists():
        print(
            f"{target / 'solutions'} is there from before. Delete it to hide it.", file=sys.stderr
        )
    return target


def start_lab(options: list[str], with_solutions: bool | None) -> None:
    """JupyterLab's own reader tells FOLDER from an option's value, as in `--ip 127.0.0.1`."""
    from jupyter_server.serverapp import ServerApp
    from jupyterlab.labapp import LabApp

    options, server = [*map(os.path.expanduser, options)], ServerApp()
    reader = KVArgParseConfigLoader(
        options, {**server.aliases, **LabApp.aliases}, {**server.flags, **LabApp.flags}
    )
    theirs = reader.load_config()
    folder = notebook_folder(next(iter(reader.extra_args), None), with_solutions)
    ours = [
        f"--{app}.{name}={value}"
        for app, name, value in (
            ("ServerApp", "root_dir", folder),
            ("LabApp", "default_url", f"/lab/tree/{START}"),
            ("ServerApp", "tornado_settings", SERVER_SETTINGS),
        )
        if name not in theirs[app]
    ]
    LabApp.launch_instance(ours + options)  # type: ignore[no-untyped-call]

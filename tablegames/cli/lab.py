"""Hands out the notebooks, and starts JupyterLab on them."""

import sys
from pathlib import Path

from tablegames.marking.notebooks import IS_A_CHECKOUT, NOTEBOOKS
from tablegames.site.handout import START, USUAL_FOLDER, copy_notebooks

# Past this size the server drops the connection, and Open could not say why a file is refused.
SERVER_SETTINGS = {"websocket_max_message_size": 256 * 2**20}


def notebook_folder(folder: str | None, with_solutions: bool | None = None) -> Path:
    """A folder that has every notebook. A checkout is used in place, unless told otherwise."""
    if folder is None and IS_A_CHECKOUT and with_solutions is not False:
        return NOTEBOOKS
    target = Path(folder or USUAL_FOLDER).expanduser().absolute()
    copy_notebooks(target, with_solutions=bool(with_solutions))
    if not with_solutions and (target / "solutions").exists():
        print(
            f"{target / 'solutions'} is there from before. Delete it to hide it.", file=sys.stderr
        )
    return target


def join_values(arguments: list[str]) -> list[str]:
    """Write JupyterLab's `--ip 127.0.0.1` as `--ip=127.0.0.1`, or it would be taken for FOLDER."""
    joined: list[str] = []
    for argument in arguments:
        if joined and not argument.startswith("-") and _awaits_a_value(joined[-1]):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def _awaits_a_value(option: str) -> bool:
    if not option.startswith("-") or "=" in option:
        return False
    from jupyter_server.serverapp import ServerApp
    from jupyterlab.labapp import LabApp

    name = option.lstrip("-")
    return "." in name or name in LabApp.aliases or name in ServerApp().aliases


def _with_home(option: str) -> str:
    name, _, value = option.partition("=")
    return f"{name}={Path(value).expanduser()}" if Path(value).parts[:1] == ("~",) else option


def start_lab(folder: str | None, options: list[str], with_solutions: bool | None) -> None:
    from jupyterlab.labapp import LabApp

    ours = {
        "--ServerApp.root_dir": notebook_folder(folder, with_solutions),
        "--LabApp.default_url": f"/lab/tree/{START}",
        "--ServerApp.tornado_settings": SERVER_SETTINGS,
    }
    options = [_with_home(option) for option in options]
    theirs = {option.partition("=")[0] for option in options}
    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [f"{name}={value}" for name, value in ours.items() if name not in theirs] + options
    )

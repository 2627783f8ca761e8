"""Hands out the notebooks, and starts JupyterLab on them."""

from pathlib import Path

from tablegames.matches.autosave import write_atomically

_PACKAGED = Path(__file__).parents[1] / "notebooks"
_IN_A_CHECKOUT = Path(__file__).parents[2] / "notebooks"
# Past this size the server drops the connection, and Open could not say why a file is refused.
SERVER_SETTINGS = {"websocket_max_message_size": 256 * 2**20}


def notebook_folder(folder: str | None) -> Path:
    """A folder that has every notebook. A checkout is used in place unless a folder is named."""
    source = _PACKAGED if _PACKAGED.is_dir() else _IN_A_CHECKOUT
    if folder is None and source == _IN_A_CHECKOUT:
        return source
    target = Path(folder or "tablegames-notebooks").expanduser().absolute()
    for path in sorted(source.rglob("*")):
        copy = target / path.relative_to(source)
        is_ours = path.suffix in (".ipynb", ".png") and ".ipynb_checkpoints" not in path.parts
        if is_ours and not copy.exists():
            write_atomically(copy, path.read_bytes())
    return target


def start_lab(folder: str | None, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    ours = {
        "--ServerApp.root_dir": notebook_folder(folder),
        "--LabApp.default_url": "/lab/tree/00_start_here.ipynb",
        "--ServerApp.tornado_settings": SERVER_SETTINGS,
    }
    theirs = {option.partition("=")[0] for option in options}
    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [f"{name}={value}" for name, value in ours.items() if name not in theirs] + options
    )

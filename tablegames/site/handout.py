"""The notebooks that a class is given."""

import json
import shutil
from pathlib import Path

from tablegames.core.errors import UnreadableError
from tablegames.marking.files import is_clutter
from tablegames.marking.notebooks import NOTEBOOKS, read_cells
from tablegames.matches.autosave import write_atomically

START = "00_start_here.ipynb"
USUAL_FOLDER = "tablegames-notebooks"


def copy_notebooks(target: Path, *, with_solutions: bool) -> None:
    """Copy the notebooks and their pictures. A file that is there already is never changed."""
    patterns = ["0*.ipynb", "pictures/*.png"]
    if with_solutions:
        patterns.append("solutions/0*.ipynb")
    for pattern in patterns:
        for path in sorted(NOTEBOOKS.glob(pattern)):
            copy = target / path.relative_to(NOTEBOOKS)
            if not copy.exists():
                write_atomically(copy, path.read_bytes())


def publish(own: Path | None, target: Path, *, with_solutions: bool, site_mark: str) -> list[str]:
    """Copy what a site shows: the teacher's `own` folder, or our notebooks. Says what went in."""
    if own is None:
        copy_notebooks(target, with_solutions=with_solutions)
        notes = [f"The notebooks are those that come with tablegames, from {NOTEBOOKS}."]
        if Path(USUAL_FOLDER).is_dir():
            notes.append(f"To publish your own, build again with --notebooks {USUAL_FOLDER}")
        return notes
    if not own.is_dir():
        raise UnreadableError(f"{own} is not a folder. Name the folder that has your notebooks.")
    private = {"saved_games"} if with_solutions else {"saved_games", "solutions"}
    left_out: list[str] = []

    def to_leave_out(folder: str, names: list[str]) -> list[str]:
        hidden = [n for n in names if is_clutter(n) or n.startswith("~$")]  # Word's lock files
        others = [n for n in names if n.lower() in private or Path(folder, n, site_mark).exists()]
        left_out.extend(Path(folder, name).relative_to(own).as_posix() for name in others)
        return hidden + others

    try:
        shutil.copytree(own, target, ignore=to_leave_out)
    except shutil.Error as error:
        path, _, reason = error.args[0][0]
        raise UnreadableError(f"Could not copy {path}: {reason}") from None
    names = sorted(p.relative_to(target).as_posix() for p in target.rglob("*") if p.is_file())
    if not any(name.endswith(".ipynb") for name in names):
        raise UnreadableError(f"{own} has no notebook to publish.")
    if faults := [f"{name}: {fault}" for name in names if (fault := _fault_of(target, name))]:
        raise UnreadableError("\n    ".join(["A site cannot open these files:", *faults]))
    return [
        "\n    ".join([f"These files from {own} are in the site, for anyone to read:", *names]),
        f"Left out: {', '.join([*sorted(left_out), 'hidden files'])}.",
    ]


def _fault_of(folder: Path, name: str) -> str | None:
    if set(name) & set("%#?:"):
        return "rename it, without % # ? or :"
    ending = Path(name).suffix
    if ending.lower() == ".ipynb" and not ending.islower():
        return "rename it, with .ipynb in small letters"
    if ending == ".ipynb" or "json" in ending.lower():  # JupyterLite parses these as it fetches
        try:
            json.loads((folder / name).read_text(encoding="utf-8-sig"), parse_constant=_refuse)
        except ValueError as error:
            cure = "move it away" if ending == ".ipynb" else "end its name with .txt"
            return f"it is not one whole piece of JSON, so mend it or {cure} ({error})"
    if ending == ".ipynb" and read_cells((folder / name).read_bytes()) is None:
        return "it is no notebook, so rename it or move it away"
    return None


def _refuse(constant: str) -> None:
    """Python writes NaN and Infinity into JSON, and a browser cannot read them."""
    raise ValueError(f"JSON does not allow {constant}")

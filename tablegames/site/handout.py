"""The notebooks that a class is given."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from tablegames.core.errors import UnreadableError
from tablegames.marking.files import is_clutter
from tablegames.marking.notebooks import NOTEBOOKS, read_cells
from tablegames.matches.autosave import write_atomically

START = "00_start_here.ipynb"
MARK = ".tablegames-site"  # tells a built site, which may be built over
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


def publish(own: Path | None, target: Path, bundle: Path, *, with_solutions: bool) -> list[str]:
    """Copy what a site shows, of the teacher's `own` folder or of ours. Says what went in."""
    if own is None:
        copy_notebooks(target, with_solutions=with_solutions)
        whose = f"The notebooks are those that come with tablegames, from {NOTEBOOKS}."
        return [whose, f"To publish your own, name their folder, as in --notebooks {USUAL_FOLDER}"]
    from tablegames.site.choosing import choose  # slow to import, and `lab` has no use for it

    if not own.is_dir():
        raise UnreadableError(f"{own} is not a folder. Name the folder that has your notebooks.")
    files = {path.relative_to(own).as_posix(): path.read_bytes() for path in _files_in(own)}
    by_reason = defaultdict(list)
    for name, reason in choose(files, bundle, with_solutions=with_solutions).items():
        by_reason[reason].append(name)
    names = by_reason.pop("", [])
    notes = [_listed(f"Left out, because {why}:", each) for why, each in by_reason.items()]
    if not any(name.endswith(".ipynb") for name in names):
        raise UnreadableError("\n\n".join([f"{own} has no notebook to publish.", *notes]))
    if faults := [f"{name}: {fault}" for name in names if (fault := _fault_of(name, files[name]))]:
        raise UnreadableError(_listed("A site cannot open these files:", faults))
    for name in names:
        write_atomically(target / name, files[name])
    if START not in names:
        write_atomically(target / START, _start_page(names))
    return [_listed(f"These files from {own} are in the site, for anyone to read:", names), *notes]


def _files_in(folder: Path) -> Iterator[Path]:
    """But for hidden files, Word's lock files, saved games and a site that was built there."""
    for path in sorted(folder.iterdir()):
        if is_clutter(path.name) or path.name.startswith("~$") or path.name == "saved_games":
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not (path / MARK).exists():
            yield from _files_in(path)


def _listed(heading: str, lines: list[str]) -> str:
    return "\n    ".join([heading, *lines])


def _start_page(names: list[str]) -> bytes:
    top = [name for name in names if name.endswith(".ipynb") and "/" not in name]
    titles = [re.sub(r"\W", lambda sign: f"&#{ord(sign[0])};", Path(name).stem) for name in top]
    links = [f"### [{t.replace('_', ' ')}]({quote(n)})" for t, n in zip(titles, top, strict=True)]
    text = Path(__file__).with_name("start.md").read_text("utf-8").format(links="\n".join(links))
    cell = {"cell_type": "markdown", "id": "start", "metadata": {}, "source": text}
    notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook).encode()


def _fault_of(name: str, content: bytes) -> str | None:
    if set(name) & set("%#?:"):
        return "rename it, without % # ? or :"
    if name.lower().endswith(".ipynb") and not name.endswith(".ipynb"):
        return "rename it, with .ipynb in small letters"
    if name.endswith(".ipynb") and read_cells(content) is None:
        return "it is damaged or no notebook, so mend it or move it away"
    return None

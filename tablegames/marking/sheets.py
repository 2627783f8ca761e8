"""Writes results, without ever destroying earlier ones, and CSV files for a spreadsheet."""

import csv
import io
import tempfile
from collections.abc import Iterable
from pathlib import Path

from tablegames.core.errors import UnreadableError
from tablegames.matches.autosave import write_atomically


def check_place(path: Path, ending: str = ".csv") -> None:
    """Refuse a bad place now, and not after minutes of work."""
    if path.is_dir() or not path.parent.is_dir():
        raise UnreadableError(f"{path} cannot be written: give a file in a folder that exists.")
    if path.exists() and path.suffix.lower() != ending and path.stat().st_size:
        raise UnreadableError(f"{path} exists and is no {ending} file, so it is not overwritten.")
    try:
        tempfile.NamedTemporaryFile(prefix=f".{path.name}", dir=path.parent).close()
        if path.exists():
            path.open("ab").close()  # Windows refuses while a spreadsheet has it open
    except OSError as error:
        raise UnreadableError(f"{path} cannot be written: {error.strerror}.") from None


def beside_the_earlier(path: Path) -> Path:
    """Where the results of a run that is not whole can go."""
    free, copies = path, 0
    while free.is_file() or (free.is_dir() and any(free.iterdir())):
        copies += 1
        free = path.resolve().with_stem(f"{path.resolve().stem} partial {copies}")
    return free


def save(path: Path, content: bytes) -> None:
    try:
        write_atomically(path, content)
    except OSError as error:
        raise UnreadableError(f"{path} could not be written: {error.strerror}.") from None


def write_sheet(path: Path, rows: Iterable[Iterable[object]]) -> None:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)  # some programs split at a bare ; too
    writer.writerows(map(_never_a_formula, row) for row in rows)
    # Without the byte order mark, Excel does not read Æ, Ø and Å as UTF-8.
    save(path, text.getvalue().encode("utf-8-sig", errors="replace"))


def _never_a_formula(cell: object) -> object:
    is_risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_risky else cell

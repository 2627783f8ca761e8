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


def beside_the_earlier(path: Path, word: str = "partial") -> Path:
    """A free place: this one, or else one beside it with `word` in its name."""
    free, copies = path, 0
    while free.is_file() or (free.is_dir() and any(free.iterdir())):
        copies += 1
        free = path.resolve().with_stem(f"{path.resolve().stem} {word} {copies}")
    return free


def save(path: Path, content: bytes, *, keep_the_earlier: bool = True) -> None:
    try:
        if keep_the_earlier and path.exists() and path.read_bytes() not in (b"", content):
            write_atomically(beside_the_earlier(path, "earlier"), path.read_bytes())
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

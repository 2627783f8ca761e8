"""`tablegames mark`: finds the notebooks that were handed in, and reports who solved what."""

import json
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tablegames.checks.exercises import ANSWER_NAMES
from tablegames.classroom.marking_kernel import Mark
from tablegames.classroom.marking_run import Marks, mark_notebooks
from tablegames.classroom.sheets import check_place, write_sheet
from tablegames.core.errors import UnreadableError
from tablegames.core.words import counted

MOST_FILES = 1000
_LARGEST_FILE_MB = 50
_CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
_HARDEST_SHOWN = 3


class _Row(NamedTuple):
    name: str
    marks: dict[str, Mark]
    note: str

    @property
    def passed(self) -> int:
        return sum(mark.passed for mark in self.marks.values())


def mark_folder(folder: str, csv_file: str | None = None) -> None:
    """Mark the notebooks in a folder and below it. Print a report, and perhaps write a CSV file."""
    root = Path(folder).expanduser()
    if not root.is_dir():
        advice = " Give the folder that it is in, or unpack it first." if root.exists() else ""
        raise UnreadableError(f"{folder} is not a folder.{advice}")
    sheet = None if csv_file is None else Path(csv_file).expanduser()
    if sheet:
        check_place(sheet)
    notebooks: dict[Path, list[str]] = {}
    results: dict[Path, Marks] = {}
    for path in _handed_in(root):
        try:
            notebooks[path] = _code_cells(path)
        except UnreadableError as error:
            results[path] = Marks({}, str(error))
    results |= zip(notebooks, mark_notebooks(list(notebooks.values())), strict=True)
    rows = [_Row(_shown(path.relative_to(root)), *results[path]) for path in results]
    rows.sort(key=lambda row: row.name.casefold())
    exercises = [name for name in ANSWER_NAMES if any(name in row.marks for row in rows)]
    print("\n".join([*_table(rows, exercises), *_hardest(rows, exercises)]))
    if sheet:
        write_sheet(sheet, _sheet(rows, exercises))
        print(f"\nThe marks are in {csv_file}.")


def _handed_in(root: Path) -> list[Path]:
    """All files, but for clutter and what came along with a notebook in a student's own folder."""
    files: list[Path] = []
    for path in root.rglob("*"):
        parts = path.relative_to(root).parts
        is_clutter = any(part.startswith(".") or part in _CLUTTER for part in parts)
        if path.is_file() and not is_clutter and path.suffix.lower() != ".csv":
            files.append(path)
        if len(files) > MOST_FILES:
            raise UnreadableError(f"{root} has more than {MOST_FILES:,} files. Mark one class.")
    if not files:
        raise UnreadableError(f"There are no notebooks in {root}, or in the folders below it.")
    notebooks = {path for path in files if ".ipynb" in path.name.lower()}
    with_notebook = {path.parent for path in notebooks} - {root}
    return [path for path in files if path in notebooks or with_notebook.isdisjoint(path.parents)]


def _code_cells(path: Path) -> list[str]:
    """Only the code is read, so that a fault elsewhere in the file costs nothing."""
    try:
        if path.stat().st_size > _LARGEST_FILE_MB * 2**20:
            raise UnreadableError(f"not read: larger than {_LARGEST_FILE_MB} MB")
        cells = json.loads(path.read_bytes())["cells"]
        return ["".join(cell.get("source", "")) for cell in cells if cell["cell_type"] == "code"]
    except UnreadableError:
        raise
    except OSError as error:
        raise UnreadableError(f"not read: {error.strerror}") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        is_archive = path.suffix.lower() == ".zip"
        raise UnreadableError("not a notebook" + (": unpack it" if is_archive else "")) from None


def _shown(path: Path) -> str:
    """A Mac writes Å as two characters, and a name may hold what would steer a terminal."""
    return _printable(unicodedata.normalize("NFC", path.as_posix()))


def _printable(text: str) -> str:
    return "".join(" " if c.isspace() else c if c.isprintable() else "?" for c in text)


def _table(rows: list[_Row], exercises: list[str]) -> Iterator[str]:
    width = max(len(row.name) for row in rows)
    for place, name in enumerate(exercises):  # each heading hangs above its column
        yield f"{'':{width}}  {'| ' * place}{name}"
    yield f"{'':{width}}  {'| ' * len(exercises)}passed"
    for row in rows:
        signs = "".join(f"{_sign(row.marks.get(name))} " for name in exercises)
        count = row.passed if row.marks else ""
        yield f"{row.name:{width}}  {signs}{count:>6}  {row.note}".rstrip()
    yield "\n+ passed   x failed   . not attempted"


def _sign(mark: Mark | None) -> str:
    if mark is None:
        return " "
    if mark.passed:
        return "+"
    return "x" if mark.was_attempted else "."


def _hardest(rows: list[_Row], exercises: list[str]) -> Iterator[str]:
    marks = {name: [row.marks[name] for row in rows if name in row.marks] for name in exercises}
    failed = {name: [mark for mark in marks[name] if _sign(mark) == "x"] for name in exercises}
    hardest = sorted(filter(failed.get, exercises), key=lambda name: -len(failed[name]))
    if hardest:
        yield "\nFailed most often:"
    for name in hardest[:_HARDEST_SHOWN]:
        hands = Counter(mark.hand for mark in failed[name])
        typical = max(failed[name], key=lambda mark: (mark.hand is not None, hands[mark.hand]))
        on = "" if typical.hand is None else f", on an input that {hands[typical.hand]} failed"
        yield (
            f"  {name}: {len(failed[name])} of {counted(len(marks[name]), 'notebook')}. "
            f"A typical verdict{on}:"
        )
        yield f"    {_printable(typical.text).removeprefix('Not yet. ')}"


def _sheet(rows: list[_Row], exercises: list[str]) -> Iterator[list[object]]:
    yield ["file", *exercises, "note", "passed"]
    for row in rows:
        marks = [int(row.marks[name].passed) if name in row.marks else "" for name in exercises]
        yield [row.name, *marks, row.note, row.passed]

"""Finds what was handed in: in a file, a folder or a ZIP. Each file is accounted for."""

import io
import json
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from tablegames.core.errors import UnreadableError
from tablegames.marking.folders import (
    CLUTTER,
    MOST_FILES,
    PassedOver,
    files_in,
    is_clutter,
    shown,
)

MOST_IN_ALL = 10_000
LARGEST_FILE_MB = 50
MOST_MB_A_ZIP = 1000  # unpacked, with the ZIPs inside it
_DEEPEST_ZIP = 3
_USED_BY_CODE = {".py", ".json", ".txt", ".csv"}
_COMES_WITH_NOTEBOOKS = {".py", ".json", ".png", ".svg"}
_NOT_UNPACKED = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)


class Cell(NamedTuple):
    source: str
    is_code: bool = True
    ran_as: int = 0  # the number in its margin, if the student ran it
    showed_right: bool = False
    showed_error: str = ""  # its name


@dataclass
class HandIn:
    """A notebook's `cells`, or else the `fault` for which a file has none."""

    place: PurePosixPath
    cells: list[Cell] = field(default_factory=list)
    fault: str = ""
    content: bytes | None = None  # of a small file that a notebook's code may use
    beside: dict[str, bytes] = field(default_factory=dict)  # such files in the notebook's folder


class Found(NamedTuple):
    hand_ins: list[HandIn]
    passed_over: PassedOver


def find_hand_ins(root: Path, teachers: Collection[Path] = ()) -> Found:
    """`teachers` are the folders that hold the teacher's own files, if they lie in `root`."""
    search = _Search()
    if root.is_dir():
        search.folder(root, teachers)
    elif not root.is_file():
        raise UnreadableError(f"There is no file or folder {root}.")
    elif root.suffix.lower() != ".zip":
        search.file(PurePosixPath(root.name), partial(_opened, root))
    elif fault := search.archive(PurePosixPath(), root, 1):
        raise UnreadableError(f"{root} was {fault}.")
    if not search.files:
        raise UnreadableError(f"There are no notebooks in {root}, or in the folders below it.")
    return search.found()


def read_cells(content: bytes) -> list[Cell] | None:
    """A notebook's cells, whatever is amiss elsewhere in its file. None if it is no notebook."""
    try:
        return [*map(_cell, json.loads(content)["cells"])]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _cell(data: Any) -> Cell:
    count = data.get("execution_count")
    try:
        # The words are all that a notebook stores of a verdict. They give a note, never a mark.
        texts = [
            each.get("data", {}).get("text/plain") or each.get("text") for each in data["outputs"]
        ]
        showed_right = any("".join(text or "").startswith(("Right!", "Right,")) for text in texts)
        error = "".join(each.get("ename", "") for each in data["outputs"])
        error = error.removeprefix("<class '").removesuffix("'>")  # as the site stores it
    except (LookupError, TypeError, AttributeError):
        showed_right, error = False, ""
    source, is_code = "".join(data.get("source", "")), data["cell_type"] == "code"
    return Cell(source, is_code, count if isinstance(count, int) else 0, showed_right, error)


def _opened(path: Path) -> IO[bytes]:
    return path.open("rb")


class _Search:
    def __init__(self) -> None:
        self.files: list[HandIn] = []
        self.passed_over: PassedOver = defaultdict(list)
        self.bytes_left = 0  # for the ZIP that is being read

    def folder(self, root: Path, teachers: Collection[Path]) -> None:
        paths, self.passed_over = files_in(root, teachers)
        for path in paths:
            place = PurePosixPath(path.relative_to(root).as_posix())
            if path.is_file():
                self.file(place, partial(_opened, path))
            else:
                self.files.append(HandIn(place, fault="not read: a link, or it cannot be opened"))

    def file(self, place: PurePosixPath, opened: Callable[[], IO[bytes]], depth: int = 0) -> None:
        if len(self.files) >= MOST_IN_ALL:
            raise UnreadableError(f"There are more than {MOST_IN_ALL:,} files. Mark one class.")
        hand_in = HandIn(place)
        try:
            with opened() as file:
                content = file.read(LARGEST_FILE_MB * 2**20 + 1)
        except OSError as error:
            hand_in.fault = f"not read: {error.strerror or 'it is damaged'}"
        except _NOT_UNPACKED:
            hand_in.fault = "not read: it is damaged in its ZIP, or packed in an unusual way"
        except RuntimeError:
            hand_in.fault = "not read: its ZIP needs a password"
        else:
            if len(content) > LARGEST_FILE_MB * 2**20:
                hand_in.fault = f"not read: larger than {LARGEST_FILE_MB} MB"
            elif place.suffix.lower() == ".zip":
                hand_in.fault = self.archive(place, io.BytesIO(content), depth + 1)
                if not hand_in.fault:
                    return
            elif (cells := read_cells(content)) is not None:
                hand_in.cells = cells
            else:
                is_damaged = place.suffix.lower() == ".ipynb"
                hand_in.fault = "not a notebook" + (": cut off or damaged" if is_damaged else "")
                if place.suffix.lower() in _USED_BY_CODE and len(content) < 2**20:
                    hand_in.content = content
        self.files.append(hand_in)

    def archive(self, place: PurePosixPath, source: Path | IO[bytes], depth: int) -> str:
        """Why it was not read, if it was not. Nothing is unpacked to the disk."""
        if depth > _DEEPEST_ZIP:
            return f"not read: more than {_DEEPEST_ZIP} ZIPs inside each other"
        if depth == 1:
            self.bytes_left = MOST_MB_A_ZIP * 2**20
        try:
            archive = zipfile.ZipFile(source)
        except _NOT_UNPACKED:
            return "not read: it is cut off, or no ZIP"
        with archive:
            entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
            if not 0 < len(entries) <= MOST_FILES:
                return f"not read: {len(entries):,} files, where a ZIP may have 1 to {MOST_FILES:,}"
            size = sum(entry.file_size for entry in entries)
            if size > self.bytes_left:
                return f"not read: more than {MOST_MB_A_ZIP:,} MB when unpacked"
            self.bytes_left -= size
            for entry in entries:
                inner = PurePosixPath(entry.filename.replace("\\", "/").lstrip("/"))
                if any(map(is_clutter, inner.parts)):
                    self.passed_over[CLUTTER].append(place / inner)
                else:
                    self.file(place / inner, partial(archive.open, entry), depth)
        return ""

    def found(self) -> Found:
        notebooks = [each for each in self.files if not each.fault]
        within: dict[PurePosixPath, list[HandIn]] = defaultdict(list)
        for notebook in notebooks:
            for folder in notebook.place.parents:
                within[folder].append(notebook)
        # A folder that holds every file is the class's, so it is no one student's.
        of_the_class = set.intersection(*(set(each.place.parents) for each in self.files))
        hand_ins = []
        for file in self.files:
            for notebook in within[file.place.parent] if file.content is not None else ():
                if notebook.place.parent == file.place.parent:
                    notebook.beside[file.place.name] = file.content or b""
            suffix = file.place.suffix.lower()
            counts = {len(within[folder]) for folder in set(file.place.parents) - of_the_class}
            came_along = 1 in counts or (any(counts) and suffix in _COMES_WITH_NOTEBOOKS)
            if not file.fault or ".ipynb" in file.place.name.lower() or suffix == ".zip":
                hand_ins.append(file)
            elif suffix == ".csv":
                self.passed_over["a spreadsheet"].append(file.place)
            elif came_along:
                self.passed_over["no notebook, but beside one"].append(file.place)
            else:
                hand_ins.append(file)
        hand_ins.sort(key=lambda each: shown(each.place).casefold())
        return Found(hand_ins, self.passed_over)

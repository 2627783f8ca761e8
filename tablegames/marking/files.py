"""Reads a class's folder or archive, so that each file in it is used, or named with a reason."""

import bz2
import gzip
import io
import lzma
import os
import tarfile
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, count
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, Any, NamedTuple

from tablegames.core.errors import UnreadableError
from tablegames.marking.notebooks import Cell, read_cells

MOST_FILES, MOST_IN_ALL = 1000, 10_000
LARGEST_FILE_MB, MOST_MB_UNPACKED = 50, 1000
_DEEPEST, _NAMES_SHOWN = 3, 10
_CLUTTER = "hidden, or made by the system"
_MADE_BY_THE_SYSTEM = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
_USED_BY_CODE = (".py", ".json", ".txt", ".csv")
_TARS = (".tar", ".tgz", ".tbz2", ".txz", ".tar.gz", ".tar.bz2", ".tar.xz")
_COMPRESSED: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
ARCHIVES = (".zip", *_TARS, *_COMPRESSED)
_DAMAGED = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, ValueError)

PassedOver = dict[str, list[PurePath]]  # by the reason
Opener = Callable[[], IO[bytes] | None]


class File(NamedTuple):
    """A notebook's `cells`, or else the `fault` for which it has none."""

    place: PurePosixPath
    cells: list[Cell] | None = None
    fault: str = ""
    content: bytes | None = None  # of a small file that a notebook's code may use


def read_files(root: Path, teachers: Collection[Path] = ()) -> tuple[list[File], PassedOver]:
    """`teachers` are the teacher's own files and folders, in case they lie in `root`."""
    search = _Search()
    if root.is_dir():
        paths, search.passed_over = files_in(root, teachers)
        for path in paths:
            search.file(PurePosixPath(path.relative_to(root).as_posix()), partial(_opened, path))
    elif not root.is_file():
        raise UnreadableError(f"There is no file or folder {root}.")
    elif not root.name.lower().endswith(ARCHIVES):
        search.file(PurePosixPath(root.name), partial(_opened, root))
    else:
        with root.open("rb") as packed:
            if fault := search.archive(PurePosixPath(), root.name, packed, 1):
                raise UnreadableError(f"{root} was {fault}.")
    if len(search.files) > MOST_IN_ALL:
        raise UnreadableError(f"There are more than {MOST_IN_ALL:,} files. Mark one class.")
    if not search.files:
        raise UnreadableError(f"There are no notebooks in {root}, or in the folders below it.")
    return search.files, search.passed_over


def files_in(root: Path, teachers: Collection[Path] = ()) -> tuple[list[Path], PassedOver]:
    """The files in a folder and below it, and with them each folder that cannot be entered."""
    paths: list[Path] = []
    passed_over: PassedOver = defaultdict(list)
    not_handed_in = {each.resolve() for each in teachers}
    for here, folders, files in os.walk(root, onerror=lambda e: paths.append(Path(e.filename))):
        if not folders and not files and Path(here) != root:
            passed_over["an empty folder"].append(Path(here).relative_to(root))
        for path in sorted(Path(here, name) for name in [*folders, *files]):
            if is_clutter(path.name):
                passed_over[_CLUTTER].append(path.relative_to(root))
            elif not path.is_symlink() and path.resolve() in not_handed_in:
                passed_over["your own"].append(path.relative_to(root))
            elif path.name not in folders or path.is_symlink():
                paths.append(path)
            else:
                continue
            if path.name in folders:
                folders.remove(path.name)
        if len(paths) > MOST_FILES:
            raise UnreadableError(f"{root} has more than {MOST_FILES:,} files. Take one class.")
    return sorted(paths), passed_over


def _opened(path: Path) -> IO[bytes] | None:
    """A link that came out of a student's archive could lead to any file of the teacher's."""
    return path.open("rb") if path.is_file() and not path.is_symlink() else None


class _Search:
    def __init__(self) -> None:
        self.files: list[File] = []
        self.passed_over: PassedOver = defaultdict(list)
        self.bytes_left = 0  # for the archive that is being read, with those inside it

    def file(self, place: PurePosixPath, opened: Opener, depth: int = 0) -> None:
        name, kept = place.name.lower(), None
        content, fault = _content(opened)
        if not fault and name.endswith(ARCHIVES):
            if not (fault := self.archive(place, name, io.BytesIO(content), depth + 1)):
                return
        elif not fault and (cells := read_cells(content)) is not None:
            self.files.append(File(place, cells))
            return
        elif not fault:
            fault = "not a notebook" + (": cut off or damaged" if name.endswith(".ipynb") else "")
            kept = content if name.endswith(_USED_BY_CODE) and len(content) < 2**20 else None
        self.files.append(File(place, None, fault, kept))

    def archive(self, place: PurePosixPath, name: str, packed: IO[bytes], depth: int) -> str:
        """Why it was not read, if it was not. Nothing is unpacked to the disk."""
        if depth > _DEEPEST:
            return f"not read: more than {_DEEPEST} archives inside each other"
        if depth == 1:
            self.bytes_left = MOST_MB_UNPACKED * 2**20
        entries, bytes_left = [], self.bytes_left
        try:
            for inner, size, opened in _entries(name, packed):
                entries.append((inner.replace("\\", "/").split("/"), opened))
                if (bytes_left := bytes_left - size) < 0:
                    return f"not read: more than {MOST_MB_UNPACKED:,} MB when unpacked"
                if len(entries) > MOST_FILES or len(self.files) > MOST_IN_ALL:
                    return f"not read: more than {MOST_FILES:,} files"
        except (*_DAMAGED, OSError):
            return "not read: it is cut off, or no archive"
        self.bytes_left = bytes_left
        for parts, opened in entries:
            # No name leads out of a student's own folder, on any system.
            path = PurePosixPath(*(part.replace(":", "_") for part in parts if part.strip(". ")))
            if any(map(is_clutter, path.parts)) or not path.parts:
                self.passed_over[_CLUTTER].append(place / path)
            else:
                self.file(place / path, opened, depth)
        return "" if entries else "not read: it is empty"


def _content(opened: Opener) -> tuple[bytes, str]:
    try:
        if not (file := opened()):
            return b"", "not read: a link, or it cannot be opened"
        with file:
            content = file.read(LARGEST_FILE_MB * 2**20 + 1)
    except OSError as error:
        return b"", f"not read: {error.strerror or 'it is damaged'}"
    except (*_DAMAGED, RuntimeError):
        return b"", "not read: it is damaged, needs a password, or is packed in an unusual way"
    is_too_large = len(content) > LARGEST_FILE_MB * 2**20
    return content, f"not read: larger than {LARGEST_FILE_MB} MB" if is_too_large else ""


def _entries(name: str, packed: IO[bytes]) -> Iterator[tuple[str, int, Opener]]:
    if name.lower().endswith(".zip"):
        archive = zipfile.ZipFile(packed)
        for entry in archive.infolist():
            if not entry.filename.endswith(("/", "\\")):
                yield _with_its_letters(entry), entry.file_size, partial(archive.open, entry)
    elif name.lower().endswith(_TARS):
        tar = tarfile.open(fileobj=packed)  # noqa: SIM115 (it holds nothing but `packed`)
        for member in tar:
            if not member.isdir():
                opened = partial(tar.extractfile, member) if member.isfile() else lambda: None
                yield member.name, member.size, opened
    else:
        stem, ending = os.path.splitext(name)  # noqa: PTH122
        yield stem, LARGEST_FILE_MB * 2**20, partial(_COMPRESSED[ending.lower()], packed)


def _with_its_letters(entry: zipfile.ZipInfo) -> str:
    """Many tools write UTF-8 and do not say so. Windows writes its old Western code page."""
    if not entry.flag_bits & 0x800:
        for encoding in ("utf-8", "cp850"):
            with suppress(UnicodeError):
                return entry.filename.encode("cp437").decode(encoding)
    return entry.filename


def is_clutter(name: str) -> bool:
    return name in _MADE_BY_THE_SYSTEM or name.startswith(".")


def without_a_row(passed_over: PassedOver) -> Iterator[str]:
    for reason, places in passed_over.items():
        if places:
            yield f"{len(places)} passed over ({reason}): {some_of([*map(shown, places)])}"


def unused(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if need be. Some systems do not tell A from a."""
    folded = {each.casefold() for each in taken}
    names = chain([name], (f"{name} ({copies})" for copies in count(2)))
    return next(each for each in names if each.casefold() not in folded)


def some_of(names: list[str], most: int = _NAMES_SHOWN) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")


def shown(place: PurePath) -> str:
    return printable(place.as_posix())


def printable(text: str) -> str:
    """A student's text may hold what would steer a terminal."""
    text = unicodedata.normalize("NFC", text)  # a Mac writes Å as two characters
    return "".join(" " if c.isspace() else c if c.isprintable() else "?" for c in text)

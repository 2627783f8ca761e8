"""Lists a class's folder, so that each file in it is either used or named with a reason."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path, PurePath

from tablegames.core.errors import UnreadableError

MOST_FILES = 1000
CLUTTER = "hidden, or made by the system"
_MADE_BY_THE_SYSTEM = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
_NAMES_SHOWN = 10

PassedOver = dict[str, list[PurePath]]  # by the reason


def files_in(root: Path, teachers: Collection[Path] = ()) -> tuple[list[Path], PassedOver]:
    """The files in a folder and below it, and with them each folder that cannot be entered."""
    paths: list[Path] = []
    passed_over: PassedOver = defaultdict(list)
    not_handed_in = {folder.resolve() for folder in teachers}
    for here, folders, files in os.walk(root, onerror=lambda e: paths.append(Path(e.filename))):
        if not folders and not files and Path(here) != root:
            passed_over["an empty folder"].append(Path(here).relative_to(root))
        for path in sorted(Path(here, name) for name in [*folders, *files]):
            if is_clutter(path.name):
                passed_over[CLUTTER].append(path.relative_to(root))
            elif path.name not in folders or path.is_symlink():
                paths.append(path)
            elif path.resolve() in not_handed_in:
                passed_over["your own folder"].append(path.relative_to(root))
            else:
                continue
            if path.name in folders:
                folders.remove(path.name)
        if len(paths) > MOST_FILES:
            raise UnreadableError(f"{root} has more than {MOST_FILES:,} files. Take one class.")
    return sorted(paths), passed_over


def is_clutter(name: str) -> bool:
    return name in _MADE_BY_THE_SYSTEM or (name.startswith(".") and name != "..")


def without_a_row(passed_over: PassedOver) -> Iterator[str]:
    for reason, places in passed_over.items():
        names = ", ".join(map(shown, places[:_NAMES_SHOWN]))
        more = ", ..." if len(places) > _NAMES_SHOWN else ""
        yield f"{len(places)} passed over ({reason}): {names}{more}"


def shown(place: PurePath) -> str:
    """A Mac writes Å as two characters."""
    return printable(unicodedata.normalize("NFC", place.as_posix()))


def printable(text: str) -> str:
    """A student's text may hold what would steer a terminal."""
    return "".join(" " if c.isspace() else c if c.isprintable() else "?" for c in text)

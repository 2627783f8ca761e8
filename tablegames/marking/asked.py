"""What was asked: known from the notebooks as they were handed out, ours or the teacher's."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from tablegames.checks.base import Exercise
from tablegames.checks.exercises import built_in
from tablegames.checks.saved import ForeignFileError, read_exercise
from tablegames.core.errors import UnreadableError
from tablegames.core.words import listed
from tablegames.marking.files import files_in
from tablegames.marking.notebooks import NOTEBOOKS, Cell, bare, checks_in, read_cells


class _Handout(NamedTuple):
    answers: dict[str, str]  # for each exercise, the name of its answer if that is known
    texts: set[str]  # its text cells


class Syllabus:
    """The built-in exercises and the teacher's own, or `only` some of them."""

    def __init__(self, folder: Path | None = None, only: Sequence[str] = ()) -> None:
        self.exercises: dict[str, Exercise] = {}  # in the order in which they were handed out
        self.code: set[str] = set()  # all that was handed out, as `bare` gives it
        self.lines: set[str] = set()  # of text, likewise
        self.solutions: set[str] = set()  # our published ones
        self.for_everyone: dict[str, bytes] = {}  # files
        self._own: dict[str, Exercise] = {}  # by its name, and by its file's
        self._teachers: list[_Handout] = []
        if folder:
            self._read(folder)
        self._ours = []
        for path in sorted(NOTEBOOKS.glob("solutions/0*.ipynb")):
            self._ours.append(self._handout(NOTEBOOKS / path.name))
            self.solutions.update(*(bare(cell.source) for cell in _cells(path) if cell.is_code))
        if only:
            chosen = {each.name: each for each in map(self._chosen, only)}
            self.exercises = {n: e for n, e in self.exercises.items() if n in chosen} | chosen
        self._has_only = bool(only)

    def _read(self, folder: Path) -> None:
        if not folder.is_dir():
            raise UnreadableError(f"There is no folder {folder}.")
        paths = sorted(filter(Path.is_file, folder.glob("[!.]*")))
        for path in paths:
            with suppress(ForeignFileError):
                exercise = read_exercise(path)
                if exercise.name in self._own:
                    raise UnreadableError(
                        f"{path} is a second exercise called {exercise.name!r}. Keep in that "
                        "folder only the one to mark by."
                    )
                self._own[exercise.name] = self._own[_file_name(path.name)] = exercise
        notebooks = [self._handout(path) for path in paths if path.suffix.lower() == ".ipynb"]
        self._teachers = [each for each in notebooks if each.answers]
        if rest := {e.name: e for e in self._own.values() if e.name not in self.exercises}:
            self.exercises |= rest
            self._teachers.append(_Handout(dict.fromkeys(rest, ""), set()))
        if not self._teachers:
            raise UnreadableError(f"{folder} has no exercise's file, and no notebook with a check.")
        given = folder / "files"
        for path in filter(Path.is_file, files_in(given)[0]):
            self.for_everyone[path.relative_to(given).as_posix()] = path.read_bytes()

    def _handout(self, path: Path) -> _Handout:
        handout = _Handout({}, set())
        for source, is_code, _ in _cells(path):
            if not is_code:
                handout.texts.add(source.strip())
                self.lines.update(map(str.strip, source.splitlines()))
                continue
            self.code |= bare(source)
            for given, answer in checks_in(source):
                if not (exercise := self.exercise(given)):
                    raise UnreadableError(f"{path} checks {given}. Put that file beside it.")
                self.exercises.setdefault(exercise.name, exercise)
                handout.answers[exercise.name] = answer or handout.answers.get(exercise.name, "")
        return handout

    def _chosen(self, name: str) -> Exercise:
        if not (exercise := self.exercise(name)):
            raise UnreadableError(
                f"There is no exercise {name!r}. Put a name with spaces in quotes. "
                f"There are {listed(map(repr, self.exercises))}."
            )
        return exercise

    def exercise(self, given: str) -> Exercise | None:
        """The one to mark by, for what a notebook gives to `check`. Never a student's own copy."""
        file = re.sub(r" ?\(\d+\)", "", _file_name(given))  # a browser saves "coins (1).json"
        for name in (given, _file_name(given), file, f"{file}.json", PureWindowsPath(given).stem):
            if name in self._own:
                return self._own[name]
        return built_in(given)

    def asked_in(self, cells: list[Cell], checked: Collection[str]) -> dict[str, str]:
        """The exercises of the handed-out notebook of which this is a copy, with their answers."""
        texts = {cell.source.strip() for cell in cells if not cell.is_code} - {""}
        asked = _copied(self._teachers, {*checked}, texts) or _copied(self._ours, {*checked}, texts)
        if not asked and len({frozenset(each.answers) for each in self._teachers}) == 1:
            asked = self._teachers[0].answers
        if not self._has_only:
            return asked
        handouts = [*self._ours, *self._teachers]
        usual = {name: answer for each in handouts for name, answer in each.answers.items()}
        return {name: asked.get(name) or usual.get(name, "") for name in self.exercises}


def _copied(handouts: list[_Handout], checked: set[str], texts: set[str]) -> dict[str, str]:
    """The notebook that has the most in common, and any other whose exercise is checked too."""

    def in_common(handout: _Handout) -> tuple[int, int]:
        return len(checked & handout.answers.keys()), len(texts & handout.texts)

    asked: dict[str, str] = {}
    for handout in sorted(handouts, key=in_common, reverse=True):
        is_first = not asked and any(in_common(handout))
        if is_first or checked & handout.answers.keys() - asked.keys():
            asked = handout.answers | asked
    return asked


def _cells(path: Path) -> list[Cell]:
    if (cells := read_cells(path.read_bytes())) is None:
        raise UnreadableError(f"{path} is cut off or damaged.")
    return cells


def _file_name(path: str) -> str:
    """The same on every system. A Windows path may have either kind of slash."""
    return unicodedata.normalize("NFC", PureWindowsPath(path).name).casefold()

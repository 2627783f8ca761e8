"""Whether a notebook holds a solution, which is known by running it in the sandbox."""

from functools import lru_cache
from pathlib import Path, PurePosixPath

from tablegames.checks.verdict import Kind
from tablegames.marking.asked import Syllabus
from tablegames.marking.examining import NotebookRun
from tablegames.marking.notebooks import Cell

_RIGHT = (Kind.RIGHT, Kind.RIGHT_SO_FAR, Kind.TOO_MUCH_WORK, Kind.TOO_DEEP)
_NO_ANSWER = (Kind.NOT_ATTEMPTED, Kind.RETURNED_BLANK, Kind.RETURNED_NONE)
_syllabus = lru_cache(1)(Syllabus)  # read once, for all the notebooks


class Trial(NotebookRun):
    """The exercises that a notebook has `checked`, `tried` and `solved`."""

    def __init__(self, name: str, cells: list[Cell], files: dict[str, bytes], bundle: Path) -> None:
        super().__init__(cells, _syllabus())
        self.makes_an_exercise, self._verdicts = False, list[tuple[str, Kind]]()
        self.run(bundle, files, str(PurePosixPath(name).parent))
        self._verdicts += [(exercise, mark.verdict.kind) for exercise, mark in self.marks.items()]
        self.checked = {exercise for exercise, _ in self._verdicts}
        self.tried = {exercise for exercise, kind in self._verdicts if kind not in _NO_ANSWER}
        self.solved = {exercise for exercise, kind in self._verdicts if kind in _RIGHT}

    def answer(self, question: object) -> str | None:
        """An exercise's file is opened in the guest, since nobody knows yet whose it is."""
        match question:
            case ["check", str(given)] if not self.syllabus.exercise(given):
                return "check it yourself"
            case ["makes an exercise"]:
                self.makes_an_exercise = True
            case ["checked", str(given), str(kind)] if kind in Kind.__members__:
                self._verdicts.append((given, Kind[kind]))
        return super().answer(question)

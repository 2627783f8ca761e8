"""Whether a notebook holds a solution, which is known by running it in the sandbox."""

from collections.abc import Mapping
from pathlib import PurePosixPath

from tablegames.checks.verdict import Kind
from tablegames.marking.asked import Syllabus
from tablegames.marking.examining import NotebookRun
from tablegames.marking.notebooks import Cell
from tablegames.pyodide.guest import sandbox

_SOLVED = (Kind.RIGHT.name, Kind.RIGHT_SO_FAR.name, Kind.TOO_MUCH_WORK.name)


class Solved(NotebookRun):
    """What was `solved`, whether it `makes_an_exercise`, and why it was `cut_short`."""

    makes_an_exercise = False
    solved: tuple[str, ...] = ()

    def on_check(self, given: str) -> str:
        """An exercise's file is opened in the guest, since nobody knows yet whose it is."""
        return super().on_check(given) if self.syllabus.exercise(given) else "check it yourself"

    def on_other(self, question: object) -> None:
        match question:
            case ["makes an exercise"]:
                self.makes_an_exercise = True
            case ["checked", str(given), kind] if kind in _SOLVED:
                self.solved += (given,)


def what_it_solves(cells: list[Cell], files: Mapping[str, bytes], place: PurePosixPath) -> Solved:
    """`files` are those that it may use, and `place` is its own among them."""
    run = Solved(cells, Syllabus())
    run.run(sandbox(), files, str(place.parent))
    run.solved += tuple(name for name, mark in run.marks.items() if mark.share)
    return run

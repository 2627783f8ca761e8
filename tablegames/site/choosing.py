"""Which of a teacher's files are published: the notebooks at the top, and what those name."""

import ast
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from tablegames.checks.verdict import Kind
from tablegames.execution import most_runners
from tablegames.execution.scheduler import side_by_side
from tablegames.marking.asked import Syllabus
from tablegames.marking.examining import NotebookRun
from tablegames.marking.files import File
from tablegames.marking.hand_ins import by_student
from tablegames.marking.notebooks import NOTEBOOKS, Cell, read_cells, statements
from tablegames.pyodide.guest import most_guests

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


# A link in Markdown, which may hold one pair of brackets; a reference; and one in HTML.
_LINK = re.compile(r"""(?:\]\(|\]: |(?:src|href)=["'])<?((?:[^"'()>#?\n]|\([^()]*\))+)""")
_MOST_BYTES_GIVEN = 10_000_000  # of one file, to a notebook in the sandbox
_LINK_TO_IT = "To include one, link to it from a notebook, as in [the data](data.csv)"
_UNNAMED = f"no published notebook names them. {_LINK_TO_IT}"
_HANDED_IN = f"they may be what students handed in. {_LINK_TO_IT}"
_SOLUTIONS = "To include them, give --solutions"


def choose(files: dict[str, bytes], bundle: Path, *, with_solutions: bool) -> dict[str, str]:
    """For each file, why it is left out and how to include it; or nothing, if it is published."""
    notebooks = [name for name in files if name.lower().endswith(".ipynb")]
    cells = {name: read_cells(files[name]) or [] for name in notebooks}
    top = [name for name in cells if "/" not in name or (with_solutions and _is_set_aside(name))]
    runs = _run(top, cells, files, bundle)
    reasons = dict.fromkeys(files, _UNNAMED) | dict.fromkeys(_hand_ins(top, runs), _HANDED_IN)
    waiting, seen = {name for name in top if reasons[name] != _HANDED_IN}, set[str]()
    while waiting:
        runs |= _run(sorted(waiting - runs.keys()), cells, files, bundle)
        for name in sorted(waiting):
            seen.add(name)
            solution = _why_a_solution(name, runs.get(name))
            reasons[name] = _why_never(name, files[name]) or ("" if with_solutions else solution)
            if not reasons[name]:
                named = _named_by(name, cells.get(name), runs.get(name), files)
                # A teacher's solution also names the exercise file that is kept for marking.
                waiting |= {each for each in named if not (solution and each.endswith(".json"))}
        waiting -= seen
    return reasons


def _run(
    names: list[str], cells: dict[str, list[Cell]], files: dict[str, bytes], bundle: Path
) -> dict[str, Trial]:
    """Code that comes with tablegames holds no solution, and need not be run."""
    ours = [_code(read_cells(path.read_bytes()) or []) for path in NOTEBOOKS.glob("0*.ipynb")]
    names = [name for name in names if name in cells and not _is_set_aside(name)]
    names = [name for name in names if _code(cells[name]) not in [[], *ours]]
    given = {name: data for name, data in files.items() if len(data) < _MOST_BYTES_GIVEN}

    def run(name: str) -> Trial:
        return Trial(name, cells[name], given, bundle)

    done = side_by_side(run, names, min(most_runners(), most_guests()), "notebook") if names else {}
    if len(done) < len(names):
        raise KeyboardInterrupt
    return dict(zip(names, done.values(), strict=True))


def _code(cells: list[Cell]) -> list[str]:
    return [cell.source for cell in cells if cell.is_code]


def _is_set_aside(name: str) -> bool:
    return "solutions" in name.lower().split("/")


def _hand_ins(top: list[str], runs: dict[str, Trial]) -> Iterator[str]:
    """Those that a platform has named, and those that try what another notebook leaves open."""
    for each in by_student([File(PurePosixPath(name)) for name in top], defaultdict(list)):
        if each.platform:
            yield from (str(file.place) for file in [*each.files.values(), *each.older])
    unsolved = {name: run for name, run in runs.items() if not _why_a_solution(name, run)}
    for name, run in unsolved.items():
        if any(run.tried & other.checked for other in unsolved.values() if other is not run):
            yield name


def _why_a_solution(name: str, run: Trial | None) -> str:
    if _is_set_aside(name):
        return f"they are in a folder named solutions. {_SOLUTIONS}"
    if run and run.makes_an_exercise:
        return f"they make an exercise, so they hold its solution. {_SOLUTIONS}"
    if run and run.solved:
        return f"a check passes in them, so they hold a solution. {_SOLUTIONS}"
    if run and run.cut_short:
        return f"they could not be run to their end, and may hold a solution. {_SOLUTIONS}"
    return ""


def _why_never(name: str, content: bytes) -> str:
    columns = set(re.findall(rb"\w+", content.partition(b"\n")[0]))
    is_marks = name.lower().endswith(".csv") and {b"note", b"passed"} <= columns
    return "they hold marks, which are never published" if is_marks else ""


def _named_by(
    name: str, cells: list[Cell] | None, run: Trial | None, files: dict[str, bytes]
) -> set[str]:
    if cells is None and name.endswith((".py", ".md", ".html")):
        cells = [Cell(files[name].decode(errors="replace"), name.endswith(".py"), 0)]
    words = [word for cell in cells or [] for word in _paths_in(cell)]
    paths = {posixpath.normpath(posixpath.join(posixpath.dirname(name), word)) for word in words}
    return files.keys() & {*paths, *(run.opened if run else ())}


def _paths_in(cell: Cell) -> Iterator[str]:
    """A text's links; and code's strings and imports, but not its comments."""
    if not cell.is_code:
        yield from (unquote(link.strip()) for link in _LINK.findall(cell.source))
        return
    for node in (node for statement in statements(cell.source) for node in ast.walk(statement)):
        match node:
            case ast.Constant(value=str(text)):
                yield text
            case ast.alias(name=module) | ast.ImportFrom(module=str(module)):
                yield f"{module.replace('.', '/')}.py"

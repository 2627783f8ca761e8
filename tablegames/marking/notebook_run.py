"""Runs a student's notebook with the real `check`. This is the part that the runner runs.

A statement that raises costs only itself, so an unused import does not take an answer with it.
"""

import __future__

import json
import linecache
import os
import re
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from tablegames import lessons
from tablegames.checks import checking
from tablegames.checks.checking import check
from tablegames.checks.saved import SavedExercise, read_exercise
from tablegames.checks.verdict import NOT_ATTEMPTED, Kind, Verdict
from tablegames.core.errors import UnreadableError
from tablegames.execution import checkpoint
from tablegames.execution.frames import code_of, is_students, students_line
from tablegames.execution.guarded import as_failure
from tablegames.marking.hand_ins import Cell
from tablegames.marking.marks import as_mark
from tablegames.marking.syllabus import ANSWER_NAMES, BEAT_GREEDY, Syllabus

_SECONDS_A_CHECK = 90  # a check stops itself long before this
_DEFINED = re.compile(r"^(?:def +|(?=\w+ *=))(\w+)", re.M)
_CALLED = re.compile(r"\b(\w+)\(")
_STILL_BLANK = Verdict(Kind.RETURNED_BLANK, "The cell was changed, but its answer is still blank.")
_PASSED_BEFORE = Verdict(Kind.RIGHT, "Right!")


class Task(NamedTuple):
    cells: list[Cell]  # those with code
    order: list[int]
    beside: dict[str, bytes]
    syllabus: Syllabus
    exercises: list[str]
    passed: set[str]  # in an earlier run
    left_out: set[tuple[int, int]]  # cells' statements that had to be stopped
    seconds: float  # for each statement
    seconds_in_all: float


def run_notebook(task: Task) -> list[str]:
    """What happened, each as a list in JSON. They are the call's notes too, in case it is stopped.

    ["at", cell, statement], ["mark", name, *mark], ["trouble", cell, error, reason, line]
    and ["remark", text]
    """
    folder = tempfile.mkdtemp()  # within the runner's own, which is deleted with it
    os.environ |= {"IPYTHONDIR": folder, "TABLEGAMES_SAVES": folder, "MPLBACKEND": "Agg"}
    os.chdir(folder)
    sys.path.append(folder)
    for name, content in task.beside.items():
        with suppress(OSError, ValueError):  # a name that this system does not allow
            Path(PureWindowsPath(name).name).write_bytes(content)
    sys.stdout = sys.stderr = Path(os.devnull).open("w", errors="replace")  # noqa: SIM115
    run, deadline = _Run(task), time.monotonic() + task.seconds_in_all
    for place in task.order:
        if time.monotonic() > deadline:
            run.tell("remark", "the last cells were not run: out of time")
            break
        run.run_cell(place)
    return run.events


class _Shell(InteractiveShell):
    """Tells a `run` of each statement, and shows nothing."""

    run: "_Run"

    async def run_code(self, code_obj: Any, result: Any = None, *, async_: bool = False) -> bool:
        if self.run.begin_statement():
            await super().run_code(code_obj, result, async_=async_)  # type: ignore[no-untyped-call]
            error, result.error_in_exec = result.error_in_exec, None
            self.run.end_statement(error)
        return False  # so the cell goes on

    def _do_nothing(self, *_: Any, **__: Any) -> None:
        pass

    showtraceback = showsyntaxerror = showindentationerror = enable_gui = ask_exit = _do_nothing


class _Run:
    def __init__(self, task: Task) -> None:
        self.task, self.syllabus, self.events = task, task.syllabus, list[str]()
        self.passed, self.place, self.statement = set(task.passed), 0, 0
        self.begun = self.seconds_in_checks = 0.0
        self.checked: set[str] = set()  # in this cell
        # A loop may check thousands of answers.
        self.unreported: dict[str, tuple[Verdict, list[str]]] = {}
        config = Config(HistoryManager={"enabled": False})
        self.shell = _Shell.instance(config=config, ast_node_interactivity="none")
        self.shell.run = self
        # From Python 3.14 an annotation may name what was never imported.
        self.shell.compile.flags |= __future__.annotations.compiler_flag
        lessons.check = checking.check = self.shell.user_ns["check"] = self.check

    def tell(self, *event: object) -> None:
        self.events.append(json.dumps(event))
        checkpoint(self.events[-1], seconds=self.task.seconds)

    def run_cell(self, place: int) -> None:
        """Answers are checked at once, since a later cell may define a helper's name anew."""
        self.place, self.statement, self.checked = place, 0, set()
        source, names = self.task.cells[place].source, self.shell.user_ns
        if not self.begin_statement():
            return
        error = self.shell.run_cell(source).error_before_exec  # type: ignore[no-untyped-call]
        self.end_statement(error)
        later = "\n".join(cell.source for cell in self.task.cells[place + 1 :])
        unchecked = set(self.task.exercises) - self.checked - {*self.syllabus.checked_in(later)}
        for name in self.syllabus.answered_in(source) if error is None else ():
            answer = self.syllabus.answer_names.get(name, "")
            is_given = callable(names.get(answer)) or (name == BEAT_GREEDY and answer in names)
            if name in unchecked and is_given and self.begin_statement():
                self.check(self.syllabus.own.get(name, name), names[answer])
                self.end_statement(None)

    def begin_statement(self) -> bool:
        """Whether it may be run."""
        self.statement += 1
        self.begun, self.seconds_in_checks = time.monotonic(), 0
        self.tell("at", self.place, self.statement)
        return (self.place, self.statement) not in self.task.left_out

    def end_statement(self, error: BaseException | None) -> None:
        self._tell_marks()
        if error is not None and not isinstance(error, SystemExit):
            failure, where = as_failure(error), students_line(error)
            line = linecache.getline(*where) if where else getattr(error, "text", None) or ""
            self.tell("trouble", self.place, failure.error, failure.reason, str(line).strip()[:200])

    def check(self, exercise: Any, answer: object) -> Verdict:
        """The notebook's `check`, with the teacher's exercises in place of the student's copies."""
        exercise = self._to_mark_by(exercise)
        if exercise is None:
            return NOT_ATTEMPTED
        name = exercise.name if isinstance(exercise, SavedExercise) else exercise
        self.checked.add(name)
        if name in self.task.passed:
            return _PASSED_BEFORE
        began = time.monotonic()
        checkpoint(None, seconds=_SECONDS_A_CHECK)
        verdict = check(exercise, answer)
        if name not in self.passed:
            cells = self._with_helpers(self._cell_that_defines(answer))
            self.unreported[name] = self._as_an_attempt(name, cells, verdict), cells
        if verdict.passed:
            self._tell_marks()
        if verdict.kind is Kind.RIGHT:
            self.passed.add(name)
        # The time that checks take is not the statement's own, unless it goes on checking.
        now = time.monotonic()
        self.seconds_in_checks = min(self.seconds_in_checks + now - began, _SECONDS_A_CHECK)
        left = self.begun + self.task.seconds + self.seconds_in_checks - now
        checkpoint(None, seconds=max(left, 0.001))
        if left < 0:
            time.sleep(self.task.seconds)  # until the runner stops it
        return verdict

    def _to_mark_by(self, exercise: Any) -> Any:
        """None for a file that the teacher did not give: a student's copy may have been edited."""
        if teachers := self.syllabus.teachers(exercise):
            return teachers
        if isinstance(exercise, SavedExercise):
            self.tell(
                "remark", f"{exercise.name} was marked by an exercise that the notebook makes"
            )
            return exercise
        if isinstance(exercise, str) and exercise in ANSWER_NAMES:
            return exercise
        file = PureWindowsPath(exercise).name
        if teachers := self.syllabus.teachers(f"{file}.json"):
            return teachers
        with suppress(UnreadableError):  # a copy under another name, which was handed in too
            if teachers := self.syllabus.teachers(read_exercise(Path(file))):
                return teachers
        self.tell("remark", f"{file} was not marked: it is not built in, nor among --exercises")
        return None

    def _cell_that_defines(self, answer: Any) -> str:
        code = code_of(answer)
        lines = (
            linecache.getlines(code.co_filename) if code and is_students(code.co_filename) else []
        )
        return "".join(lines) or self.task.cells[self.place].source

    def _with_helpers(self, cell: str) -> list[str]:
        """A cell, after those above whose functions it calls. Other answers are no helpers."""
        cells = [cell]
        for above in reversed([each.source for each in self.task.cells[: self.place]]):
            code = "\n".join(cells)
            needed = {*_CALLED.findall(code)} - {*_DEFINED.findall(code)}
            if needed & {*_DEFINED.findall(above)} and not self.syllabus.checked_in(above):
                cells.insert(0, above)
        return cells

    def _as_an_attempt(self, name: str, cells: list[str], verdict: Verdict) -> Verdict:
        """Only cells that are as they were handed out are no attempt. Some begin with a fault."""
        is_untouched = all(map(self.syllabus.is_handed_out, cells))
        lacks_a_helper = verdict.error == "NameError"  # so its cell was changed, or is gone
        if is_untouched and not verdict.passed and not lacks_a_helper:
            return NOT_ATTEMPTED
        if verdict.kind is Kind.NOT_ATTEMPTED and self.syllabus.has_a_cell_for(name):
            return _STILL_BLANK
        return verdict

    def _tell_marks(self) -> None:
        while self.unreported:
            name, (verdict, cells) = self.unreported.popitem()
            kind, *details = as_mark(verdict, self.place, cells)
            self.tell("mark", name, kind.name, *details)

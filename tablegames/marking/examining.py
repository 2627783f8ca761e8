"""The host of a guest that runs one notebook. It examines each answer, and keeps the verdicts."""

import time
from base64 import b64decode
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from tablegames.checks.base import Exercise
from tablegames.checks.examination import examine
from tablegames.checks.verdict import NOT_ATTEMPTED, Kind
from tablegames.execution import StoppedError
from tablegames.execution.runner import too_slow
from tablegames.marking import notebook_run
from tablegames.marking.asked import Syllabus
from tablegames.marking.notebooks import Cell, bare
from tablegames.marking.report import Mark
from tablegames.pyodide.guest import Guest

SECONDS_A_STATEMENT, SECONDS_A_NOTEBOOK = 15, 600
# Of a function, for one exercise. With many more, a loop could find out the hidden answers.
MOST_TRIES = 20
_MOST_STARTS, _MOST_KEPT = 5, 100


class NotebookRun:
    """All that a guest says may be false or malformed, and can harm only its own marks."""

    def __init__(self, cells: list[Cell], syllabus: Syllabus) -> None:
        self.cells, self.syllabus = cells, syllabus
        self.code = [cell.source for cell in cells if cell.is_code]
        self.marks: dict[str, Mark] = {}
        self.troubles: list[tuple[int, StoppedError]] = []  # each with its place in `code`
        self.unknown: list[str] = []  # exercises that it checks, and that we do not have
        self.opened: set[str] = set()  # of the student's files
        self.cut_short = ""  # why, if it was
        self.tries: Counter[str] = Counter()
        self._checked: set[str] = set()
        self._kinds: dict[int, Kind] = {}  # of the answers that have been examined
        self._left_out: set[object] = set()  # the steps that have ended a guest

    @property
    def asked(self) -> dict[str, str]:
        return self.syllabus.asked_in(self.cells, self._checked)

    def run(self, sandbox: Path | None, files: Mapping[str, bytes], folder: str) -> None:
        """Once. Only if a statement ends the guest does another go through the rest."""
        self._deadline = time.monotonic() + SECONDS_A_NOTEBOOK
        for _ in range(_MOST_STARTS):
            with closing(Guest(sandbox, files)) as self._guest:
                try:
                    return self._from_the_top(folder)
                except StoppedError as stopped:
                    reason = stopped.reason
            if time.monotonic() > self._deadline:
                break
        self.cut_short = f"it could not be run to its end: it {reason}"
        return None

    def _from_the_top(self, folder: str) -> None:
        self._guest.answer, self._is_at_the_end = self.answer, False
        self._guest.call(notebook_run.begin, folder, seconds=60)
        for cell, source in enumerate(self.code):
            statements = self._step(cell, notebook_run.read_cell, source)
            for place in range(statements if isinstance(statements, int) else 0):
                self._step(cell, notebook_run.run_statement, place)
        self._is_at_the_end, asked = True, self.asked
        if isinstance(opened := self._step(None, notebook_run.files_opened), list):
            self.opened = set(map(str, opened))
        for exercise, name in asked.items():
            if [*asked.values()].count(name) == 1:  # a name that two exercises share tells neither
                self._step(None, notebook_run.check_by_name, exercise, name)

    def _step(self, cell: int | None, job: Callable[..., object], *arguments: object) -> object:
        """A call's result, if it has one. Raises if the guest is gone."""
        guest, process, examined = self._guest, self._guest.child, len(self._kinds)
        if (cell, job, arguments) in self._left_out:
            return None
        if (seconds_left := round(self._deadline - time.monotonic())) < 0:
            raise too_slow(SECONDS_A_NOTEBOOK)
        guest.most_seconds = max(1, seconds_left)
        outcome = guest.made(job, *arguments, seconds=SECONDS_A_STATEMENT)
        is_gone = not process or process.has_ended
        is_in_a_verdict = is_gone and len(self._kinds) > examined
        if outcome.stopped and cell is not None and not is_in_a_verdict:
            self.troubles = [*self.troubles, (cell, outcome.stopped)][:_MOST_KEPT]
        if is_gone:
            self._left_out.add((cell, job, arguments))
            raise outcome.stopped or StoppedError("ended its own process")
        return outcome.result

    def answer(self, question: object) -> str | None:
        match question:
            case ["check", str(given)]:
                return self._on_check(given[:200])
            case ["answer", str(given), described, list(code), str(sent), str(fault)]:
                exercise = self.syllabus.exercise(given := given[:200])
                if exercise and self._on_check(given) == "send it":
                    return self._examine(exercise, described, code, sent, fault).name
        return None

    def _on_check(self, given: str) -> str:
        """What the guest is to do, or else the kind of the verdict."""
        if not (exercise := self.syllabus.exercise(given)):
            self.unknown = [*dict.fromkeys([*self.unknown, given])][:_MOST_KEPT]
            return Kind.STOPPED.name
        self._checked.add(exercise.name)
        if exercise.name in self.marks and self.marks[exercise.name].verdict.passed:
            return Kind.RIGHT.name
        is_wanted = self.tries[exercise.name] < MOST_TRIES + self._is_at_the_end
        return "send it" if is_wanted and exercise.name in self.syllabus.exercises else "STOPPED"

    def _examine(
        self, exercise: Exercise, described: Any, code: list[Any], sent: str, fault: str
    ) -> Kind:
        """`sent` is the answer, pickled, unless there is a `fault`. Only the guest unpickles it."""
        name = exercise.name
        if (key := hash((name, str(described), sent))) in self._kinds:
            return self._kinds[key]

        def run(job: Callable[..., Any], *arguments: object, seconds: float) -> Any:
            if fault:
                raise StoppedError(fault[:500])
            return self._guest.call(job, b64decode(sent), *arguments, seconds=seconds)

        verdict = examine(exercise, described, run)
        # Code that is as it was handed out is no attempt, though it may begin with a fault.
        own = frozenset().union(*(bare(str(e)[:20_000]) for e in code[:20])) - self.syllabus.code
        lacks_a_helper = verdict.error == "NameError"  # so its cell was changed, or is gone
        if code and not own and not verdict.passed and not lacks_a_helper:
            verdict = NOT_ATTEMPTED
        self._kinds[key] = verdict.kind
        self.tries[name] += exercise.takes_a_function
        # The best attempt counts, and of equal ones the last that the student checked.
        mark, before = Mark(verdict, own), self.marks.get(name)
        is_as_good = before and mark.grade == before.grade and not self._is_at_the_end
        if not before or mark.grade > before.grade or is_as_good:
            self.marks[name] = mark
        return verdict.kind

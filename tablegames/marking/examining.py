"""The host of a guest that runs one notebook. It examines each answer, and keeps the verdicts."""

import hashlib
import time
from base64 import b64decode
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from tablegames.checks.examination import examine
from tablegames.checks.verdict import NOT_ATTEMPTED, Kind, Verdict
from tablegames.execution import Cause, Failure, StoppedError
from tablegames.execution.pipe import read_failure
from tablegames.marking.asked import Syllabus
from tablegames.marking.marks import Mark, Trouble
from tablegames.marking.notebook_run import run_notebook
from tablegames.marking.notebooks import Cell, bare
from tablegames.pyodide.guest import Guest

SECONDS_A_STATEMENT, SECONDS_A_NOTEBOOK = 15, 600
# Of a function, for one exercise. With many more, a loop could find out the hidden answers.
MOST_TRIES = 20
_MOST_STARTS, _MOST_KEPT = 5, 100


class NotebookRun:
    """All that a guest says may be false or malformed, and can harm only its own marks."""

    def __init__(self, cells: list[Cell], syllabus: Syllabus) -> None:
        self.cells, self.syllabus = cells, syllabus
        self.marks: dict[str, Mark] = {}
        self.troubles: list[Trouble] = []
        self.unknown: list[str] = []  # exercises that it checks, and that we do not have
        self.opened: set[str] = set()  # of the student's files
        self.cut_short = ""  # why, if it was
        self._checked: set[str] = set()
        self._kinds: dict[tuple[str, bytes], Kind] = {}  # of the answers that have been examined
        self.tries: Counter[str] = Counter()
        self._left_out: set[tuple[int, int]] = set()

    @property
    def asked(self) -> dict[str, str]:
        return self.syllabus.asked_in(self.cells, self._checked)

    def run(self, sandbox: Path | None, files: Mapping[str, bytes], folder: str) -> None:
        """Once. Only if a statement ends the guest does another go through the rest."""
        code = [cell.source for cell in self.cells if cell.is_code]
        deadline = time.monotonic() + SECONDS_A_NOTEBOOK
        for _ in range(_MOST_STARTS):
            self._at, self._is_at_the_end, self._was_examining = (-1, 0), False, False
            self._guest = Guest(sandbox, files)
            self._guest.answer = self._answer
            self._guest.most_seconds = max(1, round(deadline - time.monotonic()))
            with closing(self._guest):
                try:
                    self._guest.call(run_notebook, code, folder, SECONDS_A_STATEMENT, seconds=60)
                    return
                except StoppedError as stopped:
                    failure = stopped.failure
            if self._at[0] < 0 or self._at in self._left_out or time.monotonic() > deadline:
                break
            self._left_out.add(self._at)
            if not self._was_examining and not self._is_at_the_end:  # else the verdict tells
                self._trouble(failure)
        self.cut_short = f"it could not be run to its end: it {failure.reason}"

    def _answer(self, question: object) -> object:
        self._was_examining = False
        match question:
            case ["cell", int(place)]:
                self._at = place, 0
                return self._at not in self._left_out
            case ["statement"]:
                self._at = self._at[0], self._at[1] + 1
                return self._at not in self._left_out
            case ["trouble", fields, str(line)] if failure := read_failure(fields):
                self._trouble(failure, line[:200])
            case ["check", str(given)]:
                return self.on_check(given[:200])
            case ["answer", str(given), described, packed, list(code)]:
                if self.on_check(given[:200]) == "send it":
                    return self._examine(given, described, packed, _pieces(code)).name
            case ["opened", list(names)]:
                self.opened = {name for name in names if isinstance(name, str)}
            case ["asked"]:
                self._is_at_the_end, asked = True, self.asked
                uses = Counter(asked.values())  # a name that two exercises share tells neither
                return [(exercise, name) for exercise, name in asked.items() if uses[name] == 1]
            case _:
                self.on_other(question)
        return None

    def on_check(self, given: str) -> str:
        """What the guest is to do, or else the kind of the verdict."""
        if not (exercise := self.syllabus.exercise(given)):
            self.unknown = [*dict.fromkeys([*self.unknown, given])][:_MOST_KEPT]
            return Kind.STOPPED.name
        self._checked.add(exercise.name)
        if exercise.name in self.marks and self.marks[exercise.name].verdict.passed:
            return Kind.RIGHT.name
        is_wanted = self.tries[exercise.name] < MOST_TRIES + self._is_at_the_end
        return "send it" if is_wanted and exercise.name in self.syllabus.exercises else "STOPPED"

    def on_other(self, question: object) -> None:
        """For one who wants to know more than the marks."""

    def _trouble(self, failure: Failure, line: str = "") -> None:
        if failure.cause is Cause.TOO_SLOW:
            failure = failure._replace(reason=f"was stopped after {SECONDS_A_STATEMENT:g} s")
        trouble = Trouble(self._at[0], failure, line)
        if trouble not in self.troubles and len(self.troubles) < _MOST_KEPT:
            self.troubles.append(trouble)

    def _examine(self, given: str, described: Any, sent: Any, code: list[tuple[int, str]]) -> Kind:
        """`sent` is the answer, pickled. Only the guest ever unpickles it."""
        exercise = self.syllabus.exercise(given[:200])
        assert exercise
        name, packed, has_run = exercise.name, b"", False
        with suppress(TypeError, ValueError):
            packed = b64decode(sent)

        def run(job: Callable[..., Any], *arguments: object, seconds: float) -> Any:
            nonlocal has_run
            has_run = True
            if not packed:
                raise StoppedError(read_failure(sent) or "could not be sent to be checked")
            return self._guest.call(job, packed, *arguments, seconds=seconds)

        key = name, hashlib.sha256(packed).digest()
        if key not in self._kinds or not packed:
            verdict = self._as_an_attempt(examine(exercise, described, run), code)
            self._kinds[key], self._was_examining = verdict.kind, True
            self.tries[name] += has_run
            mark, before = Mark(verdict, code), self.marks.get(name)
            # The best attempt counts, and of equal ones the last that the student checked.
            is_as_good = before and mark.rank == before.rank and not self._is_at_the_end
            if not before or mark.rank > before.rank or is_as_good:
                self.marks[name] = mark
        return self._kinds[key]

    def _as_an_attempt(self, verdict: Verdict, code: list[tuple[int, str]]) -> Verdict:
        """Code that is as it was handed out is no attempt, though it may begin with a fault."""
        is_untouched = code and all(bare(source) <= self.syllabus.code for _, source in code)
        lacks_a_helper = verdict.error == "NameError"  # so its cell was changed, or is gone
        if is_untouched and not verdict.passed and not lacks_a_helper:
            return NOT_ATTEMPTED
        return verdict


def _pieces(code: list[Any]) -> list[tuple[int, str]]:
    pieces = []
    for each in code[:20]:
        match each:
            case [int(first), str(source)]:
                pieces.append((first, source[:20_000]))
    return pieces

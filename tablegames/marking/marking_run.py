"""Marks notebooks side by side, each in a process of its own and under limits. It is no sandbox."""

import json
import re
import time
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import closing

from tqdm import tqdm

from tablegames.checks.verdict import Kind
from tablegames.execution import Cause, Failure, most_runners, new_runner
from tablegames.marking.folders import shown
from tablegames.marking.hand_ins import HandIn
from tablegames.marking.marks import UNTOUCHED, Mark, Marked, Trouble
from tablegames.marking.notebook_run import Task, run_notebook
from tablegames.marking.syllabus import Syllabus

SECONDS_A_STATEMENT = 15
SECONDS_A_NOTEBOOK = 600
MOST_MEMORY_GB = 3.0  # for the notebook and its checks together; a check stops itself at 2
_SECONDS_BETWEEN_LOOKS = 0.05

Job = Generator[None, None, None]  # yields whenever it waits for its runner


def mark_notebooks(hand_ins: Sequence[HandIn], syllabus: Syllabus, rows: list[Marked]) -> None:
    """Fills in `rows` as it goes, so that an interrupt keeps those that are finished."""

    def mark(place: int, earlier: Marked | None = None) -> Job:
        marking = _Marking(hand_ins[place], syllabus, earlier)
        yield from marking.steps()
        rows[place] = marking.row

    waiting = [place for place, row in enumerate(rows) if not row.is_finished]
    _side_by_side([mark(place) for place in waiting], most_runners(), "Marking")
    again = [mark(place, row) for place, row in enumerate(rows) if row.is_by_the_clock]
    _side_by_side(again, 1, "Once more, alone")


def _side_by_side(jobs: Sequence[Job], at_once: int, title: str) -> None:
    waiting, running = deque(jobs), list[Job]()
    with tqdm(desc=title, total=len(jobs), unit="notebook", leave=False, disable=None) as progress:
        try:
            while waiting or running:
                while waiting and len(running) < at_once:
                    running.append(waiting.popleft())
                for job in list(running):
                    if next(job, "ended"):
                        running.remove(job)
                        progress.update()
                time.sleep(_SECONDS_BETWEEN_LOOKS)
        finally:
            for job in running:
                job.close()


class _Marking:
    """One notebook."""

    def __init__(self, hand_in: HandIn, syllabus: Syllabus, earlier: Marked | None) -> None:
        self.hand_in, self.syllabus, self.earlier = hand_in, syllabus, earlier
        self.cells = [cell for cell in hand_in.cells if cell.is_code]
        self.exercises = syllabus.exercises_in([cell.source for cell in self.cells])
        self.row = Marked(shown(hand_in.place), was_tried_alone=earlier is not None)
        self.row.showed_errors = {cell.showed_error for cell in self.cells}
        self.deadline = time.monotonic() + SECONDS_A_NOTEBOOK
        self.left_out: set[tuple[int, int]] = set()
        self.checked_in: dict[str, set[int]] = {}  # the cells, for each exercise
        if earlier:
            self.row.marks = {n: m for n, m in earlier.marks.items() if m.kind is Kind.RIGHT}

    def steps(self) -> Job:
        from_the_top = list(range(len(self.cells)))
        if self.exercises or any(re.search(r"\bcheck\b", cell.source) for cell in self.cells):
            yield from self._run(from_the_top)
        as_the_student_ran = sorted(from_the_top, key=lambda place: self.cells[place].ran_as)
        if self._may_depend_on_the_order():
            yield from self._run([*from_the_top, *as_the_student_ran])
        self._account_for_the_rest()

    def _may_depend_on_the_order(self) -> bool:
        marks = self.row.marks.values()
        errors = [*(mark.error for mark in marks), *(t.failure.error for t in self.row.troubles)]
        counts = [cell.ran_as for cell in self.cells if cell.ran_as]
        has_failed = any(not mark.passed and mark != UNTOUCHED for mark in marks)
        if "NameError" in errors:
            return has_failed or not {*self.exercises} <= {*self.row.marks}
        return has_failed and counts != sorted(counts)

    def _run(self, order: list[int]) -> Job:
        """A statement that has to be stopped is left out, and the others are run again."""
        while True:
            passed = {name for name, mark in self.row.marks.items() if mark.kind is Kind.RIGHT}
            task = Task(
                cells=self.cells,
                order=order,
                beside=self.hand_in.beside,
                syllabus=self.syllabus,
                exercises=self.exercises,
                passed=passed,
                left_out=self.left_out,
                seconds=SECONDS_A_STATEMENT,
                seconds_in_all=self.deadline - time.monotonic(),
            )
            with closing(new_runner()) as runner:
                runner.most_gigabytes = MOST_MEMORY_GB
                runner.start(run_notebook, task, seconds=60)
                while (outcome := runner.outcome()) is None:
                    yield
            stopped = outcome.stopped
            place = self._take_in(stopped.notes if stopped else outcome.result)
            if not stopped:
                return
            if place is None or place in self.left_out:
                self._remark(f"it could not be run to its end: it {stopped.reason}")
                return
            self.left_out.add(place)
            self.row.troubles.append(Trouble(place[0], _in_a_cell(stopped.failure)))

    def _take_in(self, events: Sequence[str]) -> tuple[int, int] | None:
        """Gives the cell and the statement that were begun last."""
        place = None
        for event in map(json.loads, events):
            match event:
                case ["at", cell, statement]:
                    place = cell, statement
                case ["mark", name, kind, *details]:
                    self._keep(name, Mark(Kind[kind], *details))
                case ["trouble", cell, error, reason, line]:
                    trouble = Trouble(cell, Failure(reason, Cause.RAISED, error), line)
                    if trouble not in self.row.troubles:
                        self.row.troubles.append(trouble)
                case ["remark", text]:
                    self._remark(text)
        return place

    def _remark(self, text: str) -> None:
        if text not in self.row.remarks:
            self.row.remarks.append(text)

    def _keep(self, name: str, mark: Mark) -> None:
        """The best attempt counts, and of those that fail, the last."""
        self.checked_in.setdefault(name, set()).add(mark.cell)
        if mark.kind is Kind.NOT_ATTEMPTED:
            self.row.marks.setdefault(name, UNTOUCHED)
        elif mark.kind is Kind.RIGHT or not self.row.marks.get(name, UNTOUCHED).passed:
            self.row.marks[name] = mark

    def _account_for_the_rest(self) -> None:
        row, syllabus = self.row, self.syllabus
        for place, cell in enumerate(self.cells):
            for name in syllabus.answered_in(cell.source, is_sure=True):
                if name in self.exercises:
                    self._account_for(name, place)
        for cell in self.hand_in.cells:
            if not cell.is_code and not syllabus.is_handed_out(cell.source):
                for name in syllabus.answered_in_text(cell.source, self.exercises):
                    kind = row.marks.get(name, UNTOUCHED).kind
                    if kind in (Kind.NOT_ATTEMPTED, Kind.RETURNED_BLANK):
                        text = "It has code in a text cell, which is never run."
                        row.marks[name] = Mark(Kind.STOPPED, text)
        for name, places in self.checked_in.items():
            if any(self.cells[place].showed_right for place in places):
                row.showed_right.add(name)
        for name, mark in self.earlier.marks.items() if self.earlier else ():
            if mark.passed and row.marks.get(name, UNTOUCHED).kind is Kind.TOO_SLOW:
                row.marks[name] = mark
        row.troubles.sort(key=lambda trouble: trouble.cell)
        if not row.marks and not row.remarks:
            row.remarks.append("no exercise was checked" if row.troubles else "no exercises in it")

    def _account_for(self, name: str, place: int) -> None:
        """A cell with an answer, which may never have reached `check`."""
        source, checked_in = self.cells[place].source, self.checked_in.setdefault(name, set())
        has_no_mark = self.row.marks.setdefault(name, UNTOUCHED) == UNTOUCHED
        if has_no_mark and place not in checked_in and not self.syllabus.is_handed_out(source):
            failures = [each.failure for each in self.row.troubles if each.cell == place]
            if failures:
                text = f"Its cell {failures[0].reason}."
                kind = Kind.TOO_SLOW if failures[0].cause is Cause.TOO_SLOW else Kind.RAISED
                self.row.marks[name] = Mark(kind, text, place, error=failures[0].error)
            elif not checked_in:
                self.row.marks[name] = Mark(Kind.STOPPED, "It never reached `check`.", place)
        if name in self.syllabus.checked_in(source):
            checked_in.add(place)


def _in_a_cell(failure: Failure) -> Failure:
    if failure.cause is Cause.TOO_SLOW:
        return Failure(f"was stopped after {SECONDS_A_STATEMENT:g} s", Cause.TOO_SLOW)
    return (
        Failure("crashed the kernel", Cause.CRASHED) if failure.cause is Cause.CRASHED else failure
    )

"""`tablegames mark`: marks what was handed in, and reports who solved what."""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tablegames.core.words import counted, listed
from tablegames.marking.feedback import write_feedback
from tablegames.marking.folders import PassedOver, shown, without_a_row
from tablegames.marking.hand_ins import find_hand_ins
from tablegames.marking.marking_run import mark_notebooks
from tablegames.marking.marks import UNTOUCHED, Mark, Marked
from tablegames.marking.sheets import check_place, make_folder, write_sheet
from tablegames.marking.syllabus import ANSWER_NAMES, Syllabus

_HARDEST_SHOWN = 3
_NOT_MARKED = "not marked: interrupted"


def mark(
    path: str,
    csv_file: str | None = None,
    exercises: Path | None = None,
    feedback: Path | None = None,
) -> None:
    """Mark a file, a folder or a ZIP, and print a report. After an interrupt it is partial."""
    syllabus = Syllabus(exercises)
    sheet = None if csv_file is None else Path(os.path.expanduser(csv_file))  # noqa: PTH111
    if sheet:
        check_place(sheet)
    teachers = [folder for folder in (exercises, feedback) if folder]
    hand_ins, passed_over = find_hand_ins(Path(os.path.expanduser(path)), teachers)  # noqa: PTH111
    if feedback:
        make_folder(feedback)
    rows = [
        Marked(shown(each.place), remarks=[each.fault or _NOT_MARKED], is_finished=bool(each.fault))
        for each in hand_ins
    ]
    try:
        mark_notebooks(hand_ins, syllabus, rows)
    except KeyboardInterrupt:
        done = sum(row.is_finished for row in rows)
        partial = f"PARTIAL: interrupted after {done} of {counted(len(rows), 'file')}"
        _report(rows, passed_over, sheet, feedback, partial)
        raise
    _note_the_unchecked(rows, syllabus)
    _report(rows, passed_over, sheet, feedback)


def _note_the_unchecked(rows: list[Marked], syllabus: Syllabus) -> None:
    """Without the notebook as it was handed out, only the others show what a student left out."""
    for row in rows:
        alike = [each.marks for each in rows if each is not row and each.marks.keys() & row.marks]
        counts = Counter(name for marks in alike for name in marks)
        were_set = {name for name, count in counts.items() if 2 * count >= len(alike)}
        if were_set & syllabus.own.keys() and (lacking := sorted(were_set - row.marks.keys())):
            row.remarks.append(f"no cell gives an answer to `check` for {listed(lacking)}")


def _report(
    rows: list[Marked],
    passed_over: PassedOver,
    sheet: Path | None,
    feedback: Path | None,
    partial: str = "",
) -> None:
    found = {name for row in rows for name in row.marks}
    exercises = [name for name in ANSWER_NAMES if name in found] + sorted(found - {*ANSWER_NAMES})
    for row in rows:
        row.marks = {name: row.marks[name] for name in exercises if name in row.marks}
    lines = [*_table(rows, exercises), *without_a_row(passed_over), *_hardest(rows, exercises)]
    print("\n".join([*lines, ""]))
    if partial:
        print(f"{partial}.")
    if sheet:
        write_sheet(sheet, _sheet(rows, exercises, partial))
        print(f"The marks are in {sheet}.")
    if feedback:
        finished = [row for row in rows if row.is_finished]
        write_feedback(finished, feedback)
        print(f"The feedback is in {feedback}: {counted(len(finished), 'page')}.")


def _table(rows: list[Marked], exercises: list[str]) -> Iterator[str]:
    width = max((len(row.name) for row in rows), default=0)
    for place, name in enumerate(exercises):  # each heading hangs above its column
        yield f"{'':{width}}  {'| ' * place}{name}"
    yield f"{'':{width}}  {'| ' * len(exercises)}passed"
    for row in rows:
        signs = "".join(f"{_sign(row.marks.get(name))} " for name in exercises)
        count = row.passed if row.marks else ""
        yield f"{row.name:{width}}  {signs}{count:>6}  {row.note()}".rstrip()
    yield "\n+ passed   x failed   . not attempted"


def _sign(mark: Mark | None) -> str:
    if mark is None:
        return " "
    if mark.passed:
        return "+"
    return "." if mark == UNTOUCHED else "x"


def _hardest(rows: list[Marked], exercises: list[str]) -> Iterator[str]:
    marks = {name: [row.marks[name] for row in rows if name in row.marks] for name in exercises}
    failed = {name: [mark for mark in marks[name] if _sign(mark) == "x"] for name in exercises}
    hardest = sorted(filter(failed.get, exercises), key=lambda name: -len(failed[name]))
    if hardest:
        yield "\nFailed most often:"
    for name in hardest[:_HARDEST_SHOWN]:
        hands = Counter(mark.hand for mark in failed[name])
        typical = max(failed[name], key=lambda mark: (mark.hand is not None, hands[mark.hand]))
        on = "" if typical.hand is None else f", on an input that {hands[typical.hand]} failed"
        yield (
            f"  {name}: {len(failed[name])} of {counted(len(marks[name]), 'notebook')}. "
            f"A typical verdict{on}:"
        )
        yield f"    {typical.summary}"


def _sheet(rows: list[Marked], exercises: list[str], partial: str) -> Iterator[list[object]]:
    yield ["file", *exercises, "note", "passed"]
    for row in rows:
        marks = [int(row.marks[name].passed) if name in row.marks else "" for name in exercises]
        yield [row.name, *marks, row.note(), row.passed if row.is_finished else ""]
    if partial:
        yield ["", *[""] * len(exercises), partial, ""]

"""Marks one student's hand-in. A right answer gets its mark, or the row says why not."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tablegames.checks.verdict import NOT_ATTEMPTED, Kind, Verdict
from tablegames.core.words import shortened
from tablegames.marking.asked import Syllabus
from tablegames.marking.examining import MOST_TRIES, NotebookRun
from tablegames.marking.files import ARCHIVES, shown, some_of
from tablegames.marking.hand_ins import HandIn
from tablegames.marking.notebooks import statements
from tablegames.marking.report import BLANK, WRONG, Mark, Row

_MOST_TROUBLES = 3  # in a note
# The student may have seen such an answer pass, or it passed here on less than the whole check.
_WORTH_A_NOTE = (Kind.STOPPED, Kind.TOO_SLOW, Kind.TOO_DEEP, Kind.RIGHT_SO_FAR)
# These may come from what the student's computer had and the guest lacks.
_SOMETHING_IS_MISSING = ("ModuleNotFoundError", "ImportError", "FileNotFoundError", "NameError")


def mark_student(hand_in: HandIn, syllabus: Syllabus, sandbox: Path | None) -> Row:
    """Of several notebooks, the best answer to each exercise counts."""
    row, used = Row(hand_in), set[object]()
    own = {str(name): file for name, file in hand_in.files.items()}
    for name, file in hand_in.files.items():  # for the student, an archive's files lay unpacked
        if name.parts[1:] and name.parts[0].lower().endswith(ARCHIVES):
            own.setdefault("/".join(name.parts[1:]), file)
    notebooks = {name: file for name, file in hand_in.files.items() if file.cells is not None}
    counted_from: dict[str, str] = {}
    for name, file in notebooks.items():
        given = {str(name.parent / each): data for each, data in syllabus.for_everyone.items()}
        given |= {its: each.content for its, each in own.items() if each.content is not None}
        run = NotebookRun(file.cells or [], syllabus)
        if run.code:
            run.run(sandbox, given, str(name.parent))
        label = shown(name) if len(notebooks) > 1 else ""
        for exercise, answer in run.asked.items():
            mark = _mark(run, exercise, answer)
            if exercise not in row.marks or mark.grade > row.marks[exercise].grade:
                row.marks[exercise], counted_from[exercise] = mark, label
        row.files.append(shown(file.place))
        troubles = (f"code cell {n + 1}{label and ' of '}{label} {why}" for n, why in run.troubles)
        row.troubles += dict.fromkeys(troubles)
        row.texts += _own_texts(run).values()
        row.notes += [f"{label}: {note}" if label else note for note in _notes_on(run)]
        used |= {each.place for its, each in own.items() if its in run.opened}
    row.marks = {name: row.marks[name] for name in syllabus.exercises if name in row.marks}
    for exercise, mark in row.marks.items():
        row.points += mark.grade.share * syllabus.exercises[exercise].points
        row.out_of += syllabus.exercises[exercise].points
    if len(notebooks) > 1:
        best = {label for each, label in counted_from.items() if row.marks[each].grade != BLANK}
        sources = f"the marks are from {some_of(sorted(best))}" if best else "none has an answer"
        row.notes.append(
            f"of {some_of([*map(shown, notebooks)])} the best answers count: {sources}"
        )
    _account_for_the_files(row, used, syllabus)
    row.notes[:0] = _reasons(row)
    return row


def _mark(run: NotebookRun, exercise: str, answer: str) -> Mark:
    """With the cause, where an answer never reached the examiner."""
    mark = run.marks.get(exercise)
    if mark and mark.verdict.kind not in (Kind.NOT_ATTEMPTED, Kind.RETURNED_BLANK):
        return mark
    if any(_defines(text, answer) for text in _own_texts(run)):
        return Mark(Verdict(Kind.STOPPED, "It is answered in a text cell, which is never run."))
    for cell, why in run.troubles:
        is_lost = not mark or why.error in ("SyntaxError", "IndentationError")
        if is_lost and (answer or exercise) in run.code[cell]:
            return Mark(Verdict(Kind.RAISED, f"Its cell {why}."))
    lacking = f"is no `{answer}` in it, and no" if answer else "is no"
    text = f"When the notebook has run, there {lacking} `check` for this exercise."
    return mark or Mark(replace(NOT_ATTEMPTED, text=text))


def _own_texts(run: NotebookRun) -> dict[str, str]:
    """Each text cell that the student wrote in, with the lines that were not handed out."""
    texts, handed_out = {}, run.syllabus.lines - {""}
    for source in (cell.source for cell in run.cells if not cell.is_code):
        lines = [line for line in source.splitlines() if line.strip() not in handed_out]
        texts[source] = "\n".join(lines).strip()
    return {source: own for source, own in texts.items() if own}


def _defines(text: str, name: str) -> bool:
    """Whether a text, or a block of code in it, is Python that gives this name a value."""
    for part in text.split("```"):
        for statement in statements(part.removeprefix("python")):
            match statement:
                case ast.FunctionDef(defined) | ast.Assign([ast.Name(defined)]) if defined == name:
                    return True
    return False


def _notes_on(run: NotebookRun) -> Iterator[str]:
    asked = run.asked
    if run.cut_short:
        yield run.cut_short
    if run.unknown:
        yield f"not marked, as it is neither built in nor in --exercises: {some_of(run.unknown)}"
    elif not asked:
        yield "no exercises in it"
    if extra := [name for name in run.marks if name not in asked]:
        yield f"not counted, since it was not asked: {some_of(extra)}"
    if lacking := [name for name in asked if name not in run.marks]:
        yield f"no answer to {some_of(lacking, 3)} was found: renamed, deleted, or it does not run"
    if spent := [name for name, tries in run.tries.items() if tries >= MOST_TRIES]:
        yield f"only the first {MOST_TRIES} tries and the last were examined for {some_of(spent)}"
    counts = [cell.ran_as for cell in run.cells if cell.ran_as]
    if counts != sorted(counts) and any(each.grade == WRONG for each in run.marks.values()):
        yield "the student ran its cells in another order than from the top"


def _account_for_the_files(row: Row, used: set[object], syllabus: Syllabus) -> None:
    """Whatever was not opened may hold the answer."""
    hand_in = row.hand_in
    rest = {
        file.place: f"{shown(name)} ({file.fault})"
        for name, file in hand_in.files.items()
        if file.fault and file.place not in used
        if not (name.suffix == ".json" and syllabus.exercise(name.name))  # it was handed out
    }
    row.not_opened = list(rest.values())
    if rest:
        row.notes.append(f"not opened: {some_of(row.not_opened)}")
    if hand_in.older:
        older = some_of([shown(file.place) for file in hand_in.older])
        marked = f"marked {some_of(row.files)}" if row.files else "marked nothing"
        row.notes.append(f"{marked}; not opened, as an older version or a draft: {older}")


def _reasons(row: Row) -> list[str]:
    reasons = [shortened(each, 200) for each in row.troubles[:_MOST_TROUBLES]]
    if others := row.troubles[_MOST_TROUBLES:]:
        reasons.append(f"{len(others)} more failed")
    for name, mark in row.marks.items():
        if mark.verdict.kind in _WORTH_A_NOTE or mark.verdict.error in _SOMETHING_IS_MISSING:
            reasons.append(f"{name}: {shortened(mark.summary, 300).rstrip('.')}")
    return reasons

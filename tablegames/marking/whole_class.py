"""`tablegames mark`: from what was handed in to the marks, the feedback and the gradebook."""

import argparse
from functools import partial

from tablegames.core.errors import UnreadableError
from tablegames.core.words import counted
from tablegames.execution import most_runners
from tablegames.execution.scheduler import side_by_side
from tablegames.marking import report
from tablegames.marking.asked import Syllabus
from tablegames.marking.feedback import check_feedback_place, write_feedback
from tablegames.marking.files import read_files, some_of, without_a_row
from tablegames.marking.gradebook import Gradebook
from tablegames.marking.hand_ins import by_student
from tablegames.marking.one_student import mark_student
from tablegames.marking.report import Row
from tablegames.marking.sheets import beside_the_earlier, check_place, save, write_sheet
from tablegames.pyodide.guest import most_guests, sandbox

_UNMARKED = "not marked: interrupted"


def mark_class(options: argparse.Namespace) -> None:
    """All that can be refused is refused before the work."""
    csv, feedback, gradebook = options.csv, options.feedback, options.gradebook
    if options.column is not None and not gradebook:
        raise UnreadableError("--column chooses a column of the sheet that --gradebook names.")
    syllabus = Syllabus(options.exercises, options.only)
    book = gradebook and Gradebook(gradebook, options.column)
    written = [each for each in (csv, book and book.copy) if each]
    for place in written:
        check_place(place)
    if csv and gradebook and csv.resolve() in (gradebook.resolve(), written[-1].resolve()):
        raise UnreadableError(f"--csv would replace the gradebook {csv}. Give it another name.")
    teachers = [each for each in (options.exercises, feedback, gradebook, *written) if each]
    files, passed_over = read_files(options.path, teachers)
    hand_ins = by_student(files, passed_over)
    if book and not any(map(book.has_a_row_for, hand_ins)):
        raise UnreadableError(
            f"No file in {options.path} has the id of a student in {gradebook}. "
            f"Mark the download from {book.platform}, with its files' names unchanged."
        )
    if feedback:
        check_feedback_place(feedback)
    bundle = None if options.no_sandbox else sandbox()
    work = partial(mark_student, syllabus=syllabus, sandbox=bundle)
    done = side_by_side(work, hand_ins, min(most_runners(), most_guests()), "student")
    rows = [done.get(n) or Row(each, notes=[_UNMARKED]) for n, each in enumerate(hand_ins)]
    report.note_the_alike(rows, syllabus)
    names = [name for name in syllabus.exercises if any(name in row.marks for row in rows)]
    lines = [*report.table(rows, names), *without_a_row(passed_over), ""]
    cut_short = ""
    if len(done) < len(rows):
        cut_short = f"PARTIAL: interrupted after {len(done)} of {counted(len(rows), 'student')}"
        lines.append(f"{cut_short}.")
    elif not names:
        lines.append("Nothing was marked. For exercises of your own, give --exercises FOLDER.")
    is_whole = bool(names) and not cut_short  # only then may it replace earlier results
    try:  # the files come first, since the terminal may have gone
        if csv:
            csv = csv if is_whole else beside_the_earlier(csv)
            write_sheet(csv, report.sheet(rows, names, cut_short))
            lines.append(f"The marks are in {csv}.")
        if feedback:
            feedback = feedback if is_whole else beside_the_earlier(feedback)
            write_feedback(list(done.values()), feedback)
            lines.append(f"The feedback is in {feedback}: {counted(len(done), 'page')}.")
        if book and not cut_short:
            lines += _fill_in(book, rows)
    finally:
        print("\n".join(lines))
    if cut_short:
        raise KeyboardInterrupt


def _fill_in(book: Gradebook, rows: list[Row]) -> list[str]:
    listed = [row for row in rows if book.has_a_row_for(row.hand_in)]
    unlisted = [row for row in rows if not book.has_a_row_for(row.hand_in)]
    marked = [row for row in listed if row.marks]
    if len({frozenset(row.marks) for row in marked}) != 1:
        cause = "They handed in different notebooks, so name the exercises that count with --only."
        raise UnreadableError(
            f"The gradebook was not filled in. {cause if marked else 'Nobody in it was marked.'}"
        )
    save(book.copy, book.filled_in(marked))
    lines = [f"Import {book.copy}: it has {counted(len(marked), 'mark')} under {book.column}."]
    if not book.maximum:
        lines.append("That column has no maximum, so they are plain points.")
    for fault, students in (
        ("Not marked, and so left as they were", [row for row in listed if not row.marks]),
        ("Handed in, but with no row in it", unlisted),
    ):
        if students:
            lines.append(f"{fault}: {some_of([row.hand_in.student for row in students], 1000)}.")
    return lines

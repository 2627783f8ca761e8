"""The worksheet for a table that was watched, with only its base cases filled in."""

from collections.abc import Iterable
from html import escape
from itertools import combinations, product, takewhile
from textwrap import wrap

from tablegames.core.errors import UnreadableError
from tablegames.core.reading import plain, tidy
from tablegames.core.words import shortened
from tablegames.lessons.sheet import Worksheet, blank, table, task
from tablegames.stepper.looks import plain_text
from tablegames.stepper.watch.filling import Cell, is_same
from tablegames.stepper.watch.grid import Axis, CellGrid, filler, value_text
from tablegames.stepper.watch.watched import WatchedRun

_MOST_ROWS, _MOST_COLUMNS, _MOST_LINES = 36, 31, 12
_NEEDLESS = '<td class="tg-needless"><small>·</small></td>'


def grid_sheet(run: WatchedRun, grid: CellGrid, is_key: bool, question: str) -> Worksheet:
    rows, columns, filling = grid.rows.keys, grid.columns.keys, run.filling
    if run.error:
        raise UnreadableError(f"There is no whole table for a sheet: {run.error}")
    if filling.takes_turns or len(grid.panes) > 1:
        raise UnreadableError("A sheet needs one table that keeps all its rows.")
    call = f"{run.name}({', '.join(map(_in_full, run.arguments))})"
    paragraphs = [*tidy(question, "The question", 1000).splitlines(), call]
    lines = [line for paragraph in paragraphs for line in wrap(paragraph, 80)]
    if len(rows) > _MOST_ROWS or len(columns) > _MOST_COLUMNS or len(lines) > _MOST_LINES:
        raise UnreadableError(
            f"A sheet has room for {_MOST_ROWS} rows, {_MOST_COLUMNS} columns and {_MOST_LINES} "
            f"lines of question and input. This needs {len(rows):,}, {len(columns):,} and "
            f"{len(lines):,}. Try a smaller input."
        )
    given, needless = _base_cases(run, grid)
    cells = {}
    for cell in set(filling.in_use()) - needless:
        text = escape(value_text(filling.cells[cell]))
        cells[grid.place(cell)] = (
            f"<td>{text}</td>" if cell in given else f"<td><ins>{text}</ins></td>"
        )
    body = [
        (_head(grid.rows, row, " "), [cells.get(("", row, key), _NEEDLESS) for key in columns])
        for row in rows
    ]
    parts = [
        task("Fill in the empty white cells", *paragraphs),
        table([_head(grid.columns, key, "<br/>") for key in columns], body),
        f"<div>{blank('It returns', shortened(plain_text(plain(run.result)), 70))}</div>",
    ]
    return Worksheet("Key to the worksheet" if is_key else "Worksheet", parts, "worksheet", is_key)


def _head(axis: Axis, key: object, between: str) -> str:
    label, index = map(escape, axis.texts(key))
    return f"{label}{between}<small>{index}</small>"


def _in_full(value: object) -> str:
    try:
        text = repr(plain(value))
    except Exception:  # a student's own `__repr__` may raise anything
        text = " at 0x"
    if " at 0x" in text:
        raise UnreadableError("A sheet prints the whole input, so give numbers, texts or lists.")
    return text


def _base_cases(run: WatchedRun, grid: CellGrid) -> tuple[set[Cell], set[Cell]]:
    """The cells that are given, and those that are never needed.

    A cell that came from no other may still be an answer, as where a maximum is of nothing. So a
    base case also lies at an edge, and is written by no line that works out other cells.
    """
    filling, usual = run.filling, filler(run.filling)
    lines = {}  # each branch of `a if b else c` is a line of its own
    for step in filling.steps:
        site = step.touch.made_at or step.touch.site
        lines[step] = site, *(part for part in step.touch.noted or () if site.parts[part])
    working = {lines[step] for step in filling.steps if filling.is_worked_out(step)}
    answers = {cell for step in filling.steps if lines[step] in working for cell in step.changed}
    read = {cell for step in filling.steps for cell in step.read}
    rows, columns = grid.rows.keys, grid.columns.keys
    cells = {grid.place(cell)[1:]: cell for cell in filling.in_use()}

    def lying(places: Iterable[tuple[object, ...]]) -> list[Cell]:
        return [cells[place] for place in places if place in cells]

    def is_set_apart(cell: Cell) -> bool:
        is_usual = cell not in filling.written and is_same(filling.cells[cell], usual)
        return cell not in answers and not (is_usual and answers & filling.start.keys())

    top, bottom = (lying(product(edge, columns)) for edge in (rows[:1], rows[-1:]))
    left, right = (lying(product(rows, edge)) for edge in (columns[:1], columns[-1:]))
    ends = ([*takewhile(is_set_apart, end)] for end in (top, top[::-1], bottom, bottom[::-1]))
    given = {cell for end in ends if not read.isdisjoint(end) for cell in end}
    if grid.is_one_row:
        return given or ({*left, *right} & read) - answers, set()
    halves = lying(combinations(rows[::-1], 2)), lying(combinations(rows, 2))
    is_over_intervals = rows == columns and any(map(read.isdisjoint, halves))
    diagonal = lying((row, row) for row in rows if is_over_intervals)
    for edge in (diagonal, top, left, bottom, right):
        if answers.isdisjoint(edge) and not read.isdisjoint(set(edge) - given):
            given.update(edge)
    used = read | filling.written | given
    spare = (top, left, halves[0]) if is_over_intervals else ()
    return given, {cell for part in spare if used.isdisjoint(part) for cell in part}

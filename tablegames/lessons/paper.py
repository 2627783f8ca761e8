"""A sheet of A4 to print in black and white, and its key."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from random import Random
from textwrap import wrap
from typing import Any

from tablegames.core.chance import Seed, pick, seeded, shuffled
from tablegames.core.errors import UnreadableError
from tablegames.core.reading import as_int, quoted, switch, tidy
from tablegames.core.table import Choices, best_ending, fill_table, way_back
from tablegames.core.words import shortened, spelt
from tablegames.drawing.shapes import Path, Rect, Scene, Shape, Text, circle, polyline
from tablegames.drawing.svg import to_svg
from tablegames.hamsters.random_hands import numbered_hand, random_hand
from tablegames.scoring import Meld, arrange, score
from tablegames.scoring.greedy import points, runs_first
from tablegames.scoring.rules import FOOD_NUMBERS, SHORTEST_RUN, SMALLEST_SET, WILD
from tablegames.stepper.watch.filling import Cell, is_same
from tablegames.stepper.watch.grid import CellGrid, Place, filler, plain, value_text
from tablegames.stepper.watch.watched import WatchedRun

_WIDTH, _HEIGHT, _LEFT, _RIGHT = 720, 1030, 10, 710  # A4 within margins of 10 mm
_BLACK, _WHITE, _PLATE = "#000", "#fff", 30
_MOST_ROWS, _MOST_COLUMNS, _MOST_LINES = 36, 31, 12


@dataclass(frozen=True, repr=False)
class Worksheet:
    """A sheet that shows itself, with a link that saves it as a page to print."""

    _scene: Scene
    _file_name: str

    def __repr__(self) -> str:
        return self._scene.description

    def _repr_html_(self) -> str:
        sheet = to_svg(self._scene)
        page = (
            '<!doctype html><html lang="en"><meta charset="utf-8"><title>Worksheet</title><style>'
            "@page { size: A4; margin: 10mm } body { margin: 0 } "
            "svg { display: block; margin: auto }"
            f"</style>{sheet}</html>"
        )
        address = f"data:text/html;base64,{b64encode(page.encode()).decode()}"
        return (
            f'<p><a download="{self._file_name}" href="{address}">Save this sheet</a>, then open '
            f"the file and print it.</p>{sheet}"
        )


def worksheet(*, seed: Seed = None, key: bool = False) -> Worksheet:
    """A sheet to save and print. With `key=True`, the same seed gives its answers."""
    if seed is None:
        seed = pick(range(1, 10_000), seeded(None))  # one that can be read off the sheet
    rng, number = seeded(seed), as_int(seed)
    sheet = _Sheet(switch(key, "key"))
    label = quoted(seed if number is None else number)
    sheet.title(f"{'Key to worksheet' if key else 'Worksheet'} {label}")
    _hands_to_lay_out(sheet, rng)
    _greedy_fails(sheet, rng)
    _row_of_plates(sheet, rng)
    _one_run_at_a_time(sheet, rng)
    name = f"worksheet{f'-{label}' if label.isdecimal() else ''}{'-key' if key else ''}.html"
    return Worksheet(Scene(_WIDTH, _HEIGHT, sheet.shapes, "\n".join(sheet.words)), name)


def grid_sheet(run: WatchedRun, grid: CellGrid, is_key: bool, question: str) -> Worksheet:
    """A watched table, under the question and the whole input."""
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
    texts = {
        grid.place(cell): value_text(filling.cells[cell]) if is_key or cell in given else ""
        for cell in filling.in_use()
        if cell not in needless
    }
    sheet = _Sheet(is_key)
    sheet.title("Key to the worksheet" if is_key else "Worksheet")
    sheet.task("Fill in the empty white cells", *lines)
    sheet.words += lines
    sheet.grid(grid, texts, shortened(_in_full(run.result, strictly=False), 70))
    name = f"worksheet{'-key' if is_key else ''}.html"
    return Worksheet(Scene(_WIDTH, _HEIGHT, sheet.shapes, "\n".join(sheet.words)), name)


def _in_full(value: object, strictly: bool = True) -> str:
    try:
        text = repr(plain(value))
    except Exception:  # a student's own `__repr__` may raise anything
        text = " at 0x"
    if " at 0x" in text and strictly:
        raise UnreadableError("A sheet prints the whole input, so give numbers, texts or lists.")
    return quoted(value) if " at 0x" in text else text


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
    spots = {
        cell: (grid.rows.keys.index(row), grid.columns.keys.index(column))
        for cell, (_, row, column) in ((cell, grid.place(cell)) for cell in filling.in_use())
    }

    def lying(test: Callable[[int, int], bool]) -> list[Cell]:
        return sorted((cell for cell in spots if test(*spots[cell])), key=spots.__getitem__)

    def is_set_apart(cell: Cell) -> bool:
        is_usual = cell not in filling.written and is_same(filling.cells[cell], usual)
        return cell not in answers and not (is_usual and answers & filling.start.keys())

    last_row, last_column = len(grid.rows.keys) - 1, len(grid.columns.keys) - 1
    top, bottom = lying(lambda r, _: r == 0), lying(lambda r, _: r == last_row)
    left, right = lying(lambda _, c: c == 0), lying(lambda _, c: c == last_column)
    ends = ([*takewhile(is_set_apart, end)] for end in (top, top[::-1], bottom, bottom[::-1]))
    given = {cell for end in ends if not read.isdisjoint(end) for cell in end}
    if grid.is_one_row:
        return given or ({*left, *right} & read) - answers, set()
    halves = lying(lambda r, c: r > c), lying(lambda r, c: r < c)
    is_over_intervals = last_row == last_column and any(map(read.isdisjoint, halves))
    for edge in (lying(lambda r, c: r == c and is_over_intervals), top, left, bottom, right):
        if answers.isdisjoint(edge) and not read.isdisjoint(set(edge) - given):
            given.update(edge)
    used = read | filling.written | given
    spare = (top, left, halves[0]) if is_over_intervals else ()
    return given, {cell for part in spare if used.isdisjoint(part) for cell in part}


class _Sheet:
    """Is written from the top down. An answer is written only on the key."""

    def __init__(self, is_key: bool) -> None:
        self._is_key, self._y = is_key, 24.0
        self.shapes: list[Shape] = [Rect(0, 0, _WIDTH, _HEIGHT, _WHITE)]
        self.words: list[str] = []

    def _write(self, text: str, x: float, y: float, size: float = 14, bold: bool = False) -> None:
        self.shapes.append(Text(text, x, y, size, _BLACK, "left", bold))

    def _blank(self, label: str, x: float, end: float, answer: object = "") -> None:
        self._write(label, x, self._y)
        start = x + 6.6 * len(label) + 16
        self.shapes.append(
            Path(polyline([(start, self._y + 9), (end, self._y + 9)]), "", _BLACK, 0.7)
        )
        if self._is_key and answer != "":
            self.shapes.append(Text(str(answer), start + 4, self._y - 1, 15, _BLACK, "left"))
            self.words.append(f"{label} {answer}")

    def _plates(self, plates: Iterable[object], x: float, y: float) -> None:
        for place, plate in enumerate(plates):
            middle = x + (place + 0.5) * _PLATE
            self.shapes.append(circle(middle, y, _PLATE / 2 - 2, _WHITE, _BLACK, 1.3))
            self.shapes.append(Text(str(plate), middle, y, 17, _BLACK))

    def title(self, text: str) -> None:
        self.shapes.append(Text(text, _LEFT, self._y, 22, _BLACK, "left", room=400))
        self.words.append(text)
        if not self._is_key:
            self._blank("Name", 430, _RIGHT)

    def task(self, heading: str, *lines: str) -> None:
        self._y += 58
        self._write(heading, _LEFT, self._y, 17, bold=True)
        self.words.append(heading)
        for line in lines:
            self._y += 20
            self._write(line, _LEFT, self._y)

    def hand(self, plates: Sequence[object], label: str, melds: Sequence[Meld]) -> None:
        """The plates, if any, and room for their melds and score."""
        self._y += 44
        if plates:
            self._plates(plates, _LEFT, self._y)
            self.words.append(" ".join(map(str, plates)))
        laid = " | ".join(str(meld).removeprefix(f"{meld.kind} ") for meld in melds)
        self._blank(label, 270, 600, laid or "nothing")
        self._blank("Score", 612, _RIGHT, points(list(melds)))

    def table(
        self,
        choices: Choices,
        names: dict[Any, str],
        endings: Sequence[object],
        stages: Sequence[tuple[Any, Sequence[int]]],
    ) -> None:
        """A row for each state, and a column under each stage's plates. The first is filled in."""
        table = fill_table(choices, next(iter(names)), [stage for stage, _ in stages])
        end = best_ending(table, endings.__contains__)
        path, left, top = way_back(table, end), 130, self._y + 52
        width = (_RIGHT - left) / len(table)
        self._write("start", left + width / 2 - 15, top - 19)
        for column, (_, plates) in enumerate(stages, start=1):
            self._plates(plates, left + (column + 0.5) * width - len(plates) * _PLATE / 2, top - 19)
        self.words.append(" | ".join(" ".join(map(str, plates)) for _, plates in stages))
        for row, (state, name) in enumerate(names.items()):
            y = top + 36 * row
            self._write(name, _LEFT, y + 18)
            totals = [str(boxes[state][0]) if state in boxes else "–" for boxes in table]
            for column, total in enumerate(totals):
                x = left + column * width
                self.shapes.append(Rect(x, y, width, 36, "", _BLACK, 1))
                if self._is_key or column == 0:
                    self.shapes.append(Text(total, x + width / 2, y + 18, 17, _BLACK))
                if self._is_key and path[column] == state:
                    self.shapes.append(circle(x + width / 2, y + 18, 15, "", _BLACK, 2))
            if self._is_key:
                self.words.append(f"{name}: {' '.join(totals)}")
        self._y = top + 36 * len(names) + 22
        self._blank("Best total", 570, _RIGHT, table[-1][end][0])
        self._y -= 22

    def grid(self, layout: CellGrid, texts: dict[Place, str], result: str) -> None:
        """A cell that has no text, not even an empty one, is never needed, and so is grey."""
        rows, columns = layout.rows.keys, layout.columns.keys
        heads = {row: "  ".join(layout.rows.texts(row)).strip() for row in rows}
        left, top = _LEFT + 12 + 8 * max(map(len, heads.values()), default=0), self._y + 70
        width = min(70, (_RIGHT - left) / max(1, len(columns)))
        height = min(46, width, (_HEIGHT - 70 - top) / max(1, len(rows)))

        def write(text: str, column: int, y: float) -> None:
            x, size = left + (column + 0.5) * width, min(18, 0.6 * height)
            self.shapes.append(Text(text, x, y, size, _BLACK, room=width - 3))

        for place, column in enumerate(columns):
            label, index = layout.columns.texts(column)
            write(label, place, top - 36)
            self.shapes.append(Text(index, left + (place + 0.5) * width, top - 12, 12, bold=False))
        for number, row in enumerate(rows):
            y = top + number * height
            self.shapes.append(Text(heads[row], left - 8, y + height / 2, 14, _BLACK, "right"))
            line = [texts.get(("", row, column)) for column in columns]
            for place, text in enumerate(line):
                fill = "#ddd" if text is None else ""
                self.shapes.append(Rect(left + place * width, y, width, height, fill, _BLACK, 1))
                write(text or "", place, y + height / 2)
            self.words.append(" ".join("·" if text is None else text or "_" for text in line))
        self._y = top + len(rows) * height + 40
        self._blank("It returns", _LEFT, _RIGHT, result)


def _hands_to_lay_out(sheet: _Sheet, rng: Random) -> None:
    sheet.task(
        "1. Lay it out",
        f"A set is {spelt(SMALLEST_SET)} or more of one number, and a run {spelt(SHORTEST_RUN)} or "
        "more numbers in a row. Each scores its sum.",
        "A plate is used once, and ? stands for any number. Find the highest score.",
    )
    for size, wilds in ((6, []), (8, []), (6, [WILD])):
        hand = [*random_hand(size, seed=pick(range(10**9), rng)).split(), *wilds]
        sheet.hand(hand, "Sets, runs", arrange(hand).melds)


def _greedy_fails(sheet: _Sheet, rng: Random) -> None:
    sheet.task(
        "2. Greedy fails",
        "A greedy player lays the richest run for as long as there is one, and then the sets. "
        "Do better.",
    )
    hand = numbered_hand(7, rng)
    while points(runs_first(hand)) == score(hand):
        hand = numbered_hand(7, rng)
    sheet.hand(hand, "Greedy", runs_first(hand))
    sheet.hand([], "Best", arrange(hand).melds)


def _no_neighbours(last: str, plate: int) -> Iterator[tuple[str, int]]:
    yield "skipped", 0
    if last == "skipped":
        yield "took", plate


def _row_of_plates(sheet: _Sheet, rng: Random) -> None:
    sheet.task(
        "3. No two neighbours",
        "Take plates from this row, but never two that lie side by side. In each box write the "
        "best total that",
        "reaches it. Then walk back from the best ending, and ring the boxes on the way.",
    )
    row = shuffled(FOOD_NUMBERS, rng)[:7]
    names = {"skipped": "skipped it", "took": "took it"}
    sheet.table(_no_neighbours, names, list(names), [(plate, [plate]) for plate in row])


def _one_run(length: int, stage: tuple[int, int]) -> Iterator[tuple[int, int]]:
    number, count = stage

    def as_set(plates: int) -> int:
        return number * plates if plates >= SMALLEST_SET else 0

    if length in (0, SHORTEST_RUN):
        yield 0, as_set(count)
    yield min(length + 1, SHORTEST_RUN), number + as_set(count - 1)


def _one_run_at_a_time(sheet: _Sheet, rng: Random) -> None:
    sheet.task(
        "4. Sets, and one run at a time",
        "At each number, one plate may extend the run, or start one if there is none. The others "
        "make a set if they can.",
        "A plate scores as it joins the run, so a short run must go on, and cannot be the ending.",
        "Write – where no way leads. Then walk back, as above.",
    )
    lowest = pick(FOOD_NUMBERS[:-4], rng)
    counts = shuffled((1, 1, 2, 2, 3), rng)
    names = {0: "no run", **{length: f"a run of {length}" for length in range(1, SHORTEST_RUN + 1)}}
    names[SHORTEST_RUN] += " or more"
    stages = [((number, count), [number] * count) for number, count in enumerate(counts, lowest)]
    sheet.table(_one_run, names, (0, SHORTEST_RUN), stages)

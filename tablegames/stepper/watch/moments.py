"""Cuts a watched run into moments, each with its words, its picture and its line."""

from itertools import groupby
from numbers import Number
from typing import Any, NamedTuple

import numpy as np

from tablegames.core.reading import quoted
from tablegames.core.words import counted, listed, shortened
from tablegames.stepper.looks import number_text
from tablegames.stepper.watch.faults import Classic, Wrong, classics
from tablegames.stepper.watch.filling import Read, Step, is_same
from tablegames.stepper.watch.finding import Cell
from tablegames.stepper.watch.grid import Layout, Shot
from tablegames.stepper.watch.recording import Recording
from tablegames.stepper.watch.rewriting import GAP, Site

_MOST_LISTED = 5


class Moment(NamedTuple):
    text: str
    shot: Shot
    site: Site | None = None
    answer: Any = None  # if the text is a question


class Moments:
    """Moment 0 is the table as it was made. Then come the steps, the walk back and the result."""

    def __init__(self, recording: Recording, layout: Layout, wrong: Wrong | None) -> None:
        self._recording, self._layout, self._wrong = recording, layout, wrong
        self._filling, self._steps = recording.filling, recording.filling.steps
        self._table = recording.filling.table
        self.classics = classics(self._filling)
        self.cut(by_rows=False)

    def cut(self, by_rows: bool) -> None:
        def row_of(number: int) -> object:
            step = self._steps[number]
            if not by_rows:
                return number
            if self._layout.is_one_row:
                return step.lap if step.site.loops else step.cell
            return self._layout.place(step.cell)[0]

        numbers = range(len(self._steps))
        self._spans = [list(span) for _, span in groupby(numbers, row_of)]
        self._walk = [] if by_rows else self._filling.walk
        self.last = len(self._spans) + len(self._walk) + 1

    def position_of(self, step: int | None) -> int:
        spans = enumerate(self._spans, start=1)
        return next((position for position, span in spans if step in span), self.last)

    def at(self, position: int) -> Moment:
        if not position:
            return Moment(self._opening(), self._shot(0))
        if position <= len(self._spans):
            return self._write(self._spans[position - 1])
        if position < self.last:
            return self._walk_back(position - len(self._spans) - 1)
        return self._ending()

    def question(self, position: int) -> Moment | None:
        """What Predict asks before it shows a step, or the last step of a row."""
        if not 0 < position <= len(self._spans):
            return None
        number = self._spans[position - 1][-1]
        step, shot = self._steps[number], self._shot(number)
        if step.value is None:
            return None
        text = f"What does the marked line put in {self._name(step.cell)}?"
        if step.reads:
            text += f" It reads {self._reads(step.reads)}."
        shot.marks, shot.focus = {"read": step.read, "asked": [step.cell]}, step.cell
        return Moment(text, shot, step.site, _plain(step.value))

    def _shot(self, count: int) -> Shot:
        written = {step.cell for step in self._steps[:count]}
        return Shot(self._filling.values_after(count), written)

    def _name(self, cell: Cell) -> str:
        index = [quoted(_plain(part)) for part in self._layout.index(cell)]
        if self._table.is_cache:
            return f"{self._table.name}({', '.join(index)})"
        return f"{self._table.name}[{('][' if self._table.depth > 1 else ', ').join(index)}]"

    def _reads(self, reads: tuple[Read, ...] | list[Read]) -> str:
        texts = [f"`{self._name(r.cell)} = {_text(r.value)}`" for r in reads[: _MOST_LISTED + 1]]
        if len(reads) > _MOST_LISTED:
            texts[_MOST_LISTED - 1 :] = [f"{len(reads) - _MOST_LISTED + 1:,} more cells"]
        return listed(texts)

    def _opening(self) -> str:
        rows, columns = len(self._layout.rows.keys), len(self._layout.columns.keys)
        size = f"{counted(rows, 'row')} and {counted(columns, 'column')}"
        if self._layout.is_one_row:
            size = counted(columns, "cell")
        which = "the cache of " if self._table.is_cache else ""
        text = f"The table is {which}“{self._table.name}”, with {size}."
        if self._filling.start:
            text += " Grey values were there when it was made."
        candidates = self._recording.candidates
        others = [c.name for c in candidates if c.name not in self._table.names and c.promise()[0]]
        return f'{text} To watch “{others[0]}”, add table="{others[0]}".' if others else text

    def _write(self, span: list[int]) -> Moment:
        steps, shot = [self._steps[number] for number in span], self._shot(span[-1] + 1)
        step = steps[-1]
        text = f"`{self._name(step.cell)} = {_working(step)}.`"
        if step.reads:
            text += f" It read {self._reads(step.reads)}."
        if len(steps) > 1:
            first = self._name(steps[0].cell)
            text = f"{counted(len(steps), 'write')}, beginning with {first}. The last: {text}"
        shot.focus = step.cell
        shot.marks = {
            "twin": step.changed,
            "read": [cell for each in steps for cell in each.read],
            "written": [each.cell for each in steps],
        }
        if self._wrong and self._wrong.step in span:
            shot.marks["wrong"], shot.focus = [self._wrong.cell], self._wrong.cell
        return Moment(text, shot, step.site)

    def _walk_back(self, number: int) -> Moment:
        stop, shot = self._walk[number], self._full()
        shot.path, shot.focus = [each.cell for each in self._walk[: number + 1]], stop.cell
        reads = [read.cell for read in stop.reads]
        shot.marks = {"walked": shot.path, "read": reads, "here": [stop.cell]}
        text = f"Walk back: it is at {self._name(stop.cell)}"
        text += f", and reads {self._reads(stop.reads)}." if stop.reads else "."
        return Moment(text, shot, stop.reads[-1].site if stop.reads else stop.site)

    def _full(self) -> Shot:
        cells = self._filling.cells
        written = self._shot(len(self._steps)).written if self._filling.is_top_down else set(cells)
        return Shot(cells, written)

    def _ending(self) -> Moment:
        recording, filling, shot = self._recording, self._filling, self._full()
        if recording.error:
            shot = self._shot(len(self._steps))
            shot.focus = self._steps[-1].cell if self._steps else None
            return Moment(recording.error, shot, recording.error_site)
        text, site = f"`{recording.name}` returns {quoted(_plain(recording.result))}.", None
        if filling.walk:
            shot.path = [stop.cell for stop in filling.walk]
            shot.marks = {"walked": shot.path}
            ends = f"from {self._name(shot.path[0])} to {self._name(shot.path[-1])}"
            text += f" The green path is its walk back, {ends}."
        elif reads := list({read.cell: read for read in filling.last_reads}.values()):
            shot.marks, shot.focus = {"read": [read.cell for read in reads]}, reads[-1].cell
            text, site = f"{text} Last it read {self._reads(reads)}.", reads[-1].site
        size = len(self._layout.rows.keys) * len(self._layout.columns.keys)
        if filling.is_top_down and len(filling.in_use()) < size:
            text += f" It wrote only {len(shot.written):,} of the {size:,} cells."
        if self._wrong:
            shot.marks["wrong"], shot.focus = [self._wrong.cell], self._wrong.cell
        return Moment(text, shot, site)

    def wrong_cell(self, wrong: Wrong) -> str:
        name, value = self._name(wrong.cell), self._filling.cells[wrong.cell]
        text = f"ends as {_text(value)}, but should be {_text(wrong.right[wrong.cell])}."
        if wrong.step is None:
            return f"The first wrong cell is never written: {name} {text}"
        deciding = self._steps[wrong.step]
        if not is_same(deciding.value, value):  # as when the rows are one list
            text = f"gets {_text(deciding.value)} there, but changes later. It {text}"
        for read in deciding.reads:
            ending = self._filling.cells.get(read.cell)
            if read.cell != wrong.cell and not is_same(ending, wrong.right.get(read.cell, ending)):
                is_written = any(read.cell in step.changed for step in self._steps)
                fault = f"ends as {_text(ending)}" if is_written else "is never written"
                text += (
                    f" It reads {self._name(read.cell)}, which {fault}, and should be "
                    f"{_text(wrong.right[read.cell])}."
                )
                break
        return f"Step {self.position_of(wrong.step)} has the first wrong cell: {name} {text}"

    def classic(self, classic: Classic) -> str:
        at, name = f"At step {self.position_of(classic.step)},", self._name(classic.cell)
        if classic.kind == "shared rows":
            return (
                f"{at} writing {name} changes {len(self._steps[classic.step].rows)} rows, because "
                "they are all one list. Make a new list for each row, as in "
                "`[[0] * n for _ in range(m)]`."
            )
        if classic.kind == "wrapped":
            return (
                f"{at} an index is {number_text(classic.wrapped)}. Python counts that from the "
                f"end, so it uses {name}. Is a base case missing, or an “if”?"
            )
        if classic.cell not in self._steps[classic.step].read:
            at = f"Before step {self.position_of(classic.step)},"
        return (
            f"{at} {name} is read before its turn: it gets its value only later. If you need "
            "that value, look at the indexes, and at the order of the loops."
        )

    def remarks(self) -> list[str]:
        """What the picture leaves out."""
        table, remarks = self._table, list(self._layout.misfits)
        alike = [each for each in self._recording.candidates if each.depth >= table.depth]
        namesakes = sum(table.name in each.names for each in alike)  # not rows that it once had
        if namesakes > 1:
            advice = "If they are rows, keep them all in one list to see them all."
            if self._filling.is_top_down:
                advice = "A memo helps only if all calls share it: make it once, outside them."
            remarks.append(
                f"{namesakes} different tables are called “{table.name}”, and this is just one. "
                + advice
            )
        if self._recording.is_warm:
            remarks.append(
                f"“{table.name}” had {counted(len(self._filling.start), 'answer')} in it already. "
                "If those are from an earlier call, run the cell that makes it again."
            )
        if self._filling.has_unseen_changes():
            remarks.append(
                f"“{table.name}” is also changed in a way that has no step, such as `pop` or "
                "`sort`. The last picture shows how it really ends."
            )
        return remarks


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else value


def _text(value: Any) -> str:
    value = _plain(value)
    return shortened(number_text(value) if isinstance(value, Number) else quoted(value), 40)


def _working(step: Step) -> str:
    """The formula with its values put in, and what it comes to."""
    value, working = _text(step.value), shortened(_filled_in(step.site.formula, step), 120)
    return f"{working} = {value}" if step.noted and working != value else value


def _filled_in(formula: str, step: Step) -> str:
    pieces = formula.split(GAP)
    for place in range(1, len(pieces), 2):
        part = int(pieces[place])
        values = step.noted.get(part, [])
        if part in step.site.branches:
            pieces[place] = _filled_in(step.site.branches[part], step) if values else ""
        else:
            texts = [*map(_text, values[:8]), *(["…"] if len(values) > 8 else [])]
            pieces[place] = ", ".join(texts) or "…"
    for place in range(1, len(pieces), 2):
        follows_a_sign = "".join(pieces[:place]).rstrip().endswith(("+", "-", "*", "/", "%"))
        is_raised = "".join(pieces[place + 1 :]).startswith(" **")
        if pieces[place].startswith(("−", "-")) and (follows_a_sign or is_raised):
            pieces[place] = f"({pieces[place]})"
    return "".join(pieces)

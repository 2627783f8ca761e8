"""Reads a table's story from the log: each write with the cells that it used, and the walk back."""

import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from tablegames.stepper.watch.finding import Candidate, Cell, cell_of
from tablegames.stepper.watch.hooks import MOST_CELLS, MOST_STEPS, TooMuch
from tablegames.stepper.watch.log import Mark, Noted, Touch
from tablegames.stepper.watch.rewriting import Site


class Read(NamedTuple):
    cell: Cell
    value: Any
    site: Site
    wrapped: int = 0  # an index that came out negative


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Step:
    """One write: of `value` to `cell`, by the line with this number, from the cells in `read`."""

    cell: Cell
    value: Any
    site: Site
    reads: tuple[Read, ...]
    noted: Noted
    wrapped: int
    rows: tuple[Cell, ...]  # all places of the list that was written, which should be just one
    lap: int  # the round of the outermost loop

    @property
    def read(self) -> tuple[Cell, ...]:
        return tuple(read.cell for read in self.reads)

    @property
    def changed(self) -> list[Cell]:
        """The cell, in each row that is the same list."""
        return [row + self.cell[len(row) :] for row in self.rows]

    @property
    def line(self) -> int:
        return self.site.line

    def __repr__(self) -> str:
        return f"Step(cell={self.cell}, value={self.value!r}, read={self.read}, line={self.line})"


class Stop(NamedTuple):
    """One round of the walk back: where its variables point, and what it reads there."""

    cell: Cell
    site: Site
    reads: list[Read]


@dataclass
class _Frame:
    """A call of a recursive function, or else the whole run."""

    reads: list[Read] = field(default_factory=list)  # since its last write
    rounds: dict[Site, int] = field(default_factory=dict)  # how many, as each loop's round began
    written: Read | None = None


class Filling:
    def __init__(self, table: Candidate) -> None:
        self.table, self.start = table, table.cells(is_before=True)
        self.steps: list[Step] = []
        self.first_reads: dict[Cell, tuple[int, Read]] = {}  # each after so many steps
        self.is_top_down = table.is_cache
        self.is_past_its_loops = False  # those around the last write have all ended
        self._now = dict(self.start)
        self._written: set[Cell] = set()
        self._frames, self._lap = [_Frame()], 0
        self._kept: dict[str, Read] = {}  # cells that were put into variables
        self._rows: dict[Cell, int] = {}  # which list lies where
        self._places: dict[int | None, tuple[Cell, ...]] = {}  # and where each list lies
        self._note_rows(table.holder.thing, ())
        self._begun: set[int] = set()  # rows that were worked on before they joined the table
        self._since: list[Read | Mark] = []  # since the last write, and the loops around it
        for place, event in enumerate(table.log.events):
            if isinstance(event, Mark):
                self._mark(event)
            elif touch := table.touches.get(place):
                (self._read if touch.noted is None else self._write)(touch)
        self.cells = self._now if table.is_cache else table.cells()
        self.last_reads = [each for each in self._since if isinstance(each, Read)]
        self.walk = self._walk()

    def has_unseen_changes(self) -> bool:
        """Whether something other than the steps has changed the table, as `sort` would."""
        by_steps = self.values_after(len(self.steps))
        return by_steps.keys() != self.cells.keys() or not all(
            is_same(value, by_steps[cell]) for cell, value in self.cells.items()
        )

    def in_use(self) -> list[Cell]:
        """All cells, but of a memo only those that the recursion came to."""
        used = {cell for step in self.steps for cell in (step.cell, *step.read)}
        return [cell for cell in self.cells if cell in used or not self.is_top_down]

    def values_after(self, count: int) -> dict[Cell, Any]:
        """The table after so many steps."""
        latest: dict[tuple[tuple[Cell, ...], Cell], Any] = {}
        for step in self.steps[:count]:
            key = step.rows, step.cell[len(step.rows[0]) :]
            latest.pop(key, None)  # so that they stay in order
            latest[key] = step.value
        written = {row + rest: value for (rows, rest), value in latest.items() for row in rows}
        return self.start | written

    def _mark(self, mark: Mark) -> None:
        frame, site = self._frames[-1], mark.site
        self._since.append(mark)
        if mark.kind == "round":
            frame.rounds[site] = len(frame.reads)
            if self.steps and self.steps[-1].site.loops[:1] == (site,):
                self._lap += 1
        elif mark.kind == "done" and self.steps and site in self.steps[-1].site.loops:
            self._since.clear()  # what it read last was to see whether to write
            self.is_past_its_loops = site is self.steps[-1].site.loops[0]
        elif mark.kind == "call" and site in self.table.log.recursive:
            self._frames.append(_Frame())
        elif mark.kind == "return" and site in self.table.log.recursive:
            self._frames.pop()
            self._frames[-1].reads += self._answer(frame, mark.value)

    def _answer(self, frame: _Frame, result: Any) -> list[Read]:
        """The cells that a recursive call stands for, in the formula of its caller."""
        if frame.written:
            return [frame.written] if result is not None or self.table.is_cache else []
        match frame.reads:
            case [only] if only.cell not in self._written and not is_same(only.value, result):
                return []  # a base case, which first looked into the memo in vain
        return frame.reads

    def _read(self, touch: Touch) -> None:
        cell = cell_of(touch.path)
        if len(touch.path) < self.table.depth or (self.table.is_cache and cell not in self._now):
            return
        if cell not in self._now:  # a defaultdict has just made it
            self.start[cell] = self._now[cell] = touch.value
        value = self._now[cell] if self.table.is_cache else touch.value
        read = Read(cell, value, touch.site, touch.wrapped)
        self.first_reads.setdefault(cell, (len(self.steps), read))
        self._frames[-1].reads.append(read)
        self._since.append(read)
        self._kept[touch.site.kept_as] = read

    def _write(self, touch: Touch) -> None:
        if touch.holder is not self.table.holder:
            self._begun.add(id(touch.holder.thing))
        if len(touch.path) == self.table.depth:
            self._step(touch, cell_of(touch.path), touch.value, self._reads_for(touch))
            return
        self._note_rows(touch.row, touch.path)
        found = self.table.within(touch.row, touch.path, self.table.depth)
        cells = dict(islice(found, MOST_CELLS + 1))
        is_being_made = not self.steps and not self._kept
        if is_being_made or id(touch.row) in self._begun:
            self.start |= cells
            self._now |= {cell: cells[cell] for cell in cells.keys() - self._written}
            self._check_size(touch.site)
            return
        cells = dict(self.table.within(touch.value, touch.path, self.table.depth))
        for (cell, value), reads in zip(
            cells.items(), self._shares(len(cells), touch), strict=True
        ):
            self._step(touch._replace(noted={}), cell, value, reads)

    def _note_rows(self, part: Any, path: tuple[Any, ...]) -> None:
        found = self.table.within(part, path, self.table.depth - 1)
        for place, row in islice(found, MOST_CELLS):
            if place in self._rows:
                old = self._rows[place]
                self._places[old] = tuple(each for each in self._places[old] if each != place)
            self._rows[place] = id(row)
            self._places[id(row)] = (*self._places.get(id(row), ()), place)

    def _shares(self, cells: int, touch: Touch) -> list[tuple[Read, ...]]:
        """What each cell of a new row has read, if a comprehension made it; or else all reads."""
        rounds = Counter(each.site for each in self._since if isinstance(each, Mark))
        loop = next(
            (s for s, n in rounds.items() if n == cells and s not in touch.site.loops), None
        )
        shares: list[list[Read]] = []
        for each in self._since:
            if isinstance(each, Read) and shares:
                shares[-1].append(each)
            elif each.site is loop:
                shares.append([])
        reads = self._reads_for(touch)
        return [_distinct(share) for share in shares] or [reads] * cells

    def _reads_for(self, touch: Touch) -> tuple[Read, ...]:
        """Those of this round of the loop, and cells that variables in the formula stand for."""
        frame, site, cell = self._frames[-1], touch.site, cell_of(touch.path)
        if self.steps and not self._since:
            before = self.steps[-1]
            if before.site is site or (before.line == site.line and not site.formula):
                return before.reads  # one statement writes several cells
        reads = frame.reads[frame.rounds.get(site.loops[-1], 0) if site.loops else 0 :]
        frame.reads, frame.rounds = [], {}
        for part, values in (touch.noted or {}).items():
            kept = self._kept.get(site.parts[part]) if site.parts[part] else None
            if kept and is_same(kept.value, values[0]) and is_same(self._now[kept.cell], values[0]):
                reads.insert(0, kept)
        if len(self._frames) > 1:
            self.is_top_down = True
            if cell not in self._written:  # that was the look into the memo
                reads = [read for read in reads if read.cell != cell]
        return _distinct(reads)

    def _step(self, touch: Touch, cell: Cell, value: Any, reads: tuple[Read, ...]) -> None:
        row = cell_of(touch.path[: self.table.depth - 1])
        is_whole_row = len(touch.path) < self.table.depth
        rows = (row,) if is_whole_row else self._places.get(self._rows.get(row), (row,))
        noted = touch.noted or {}
        self.steps.append(
            Step(cell, value, touch.site, reads, noted, touch.wrapped, rows, self._lap)
        )
        self._now[cell] = value
        self._written.add(cell)
        self.is_past_its_loops = False
        self._frames[-1].written = Read(cell, value, touch.site)
        self._since.clear()
        self._check_size(touch.site)

    def _check_size(self, site: Site) -> None:
        if len(self._now) > MOST_CELLS:
            raise TooMuch("cells", site)
        if len(self.steps) > MOST_STEPS:
            raise TooMuch("steps", site)

    def _walk(self) -> list[Stop]:
        """The rounds of the loop or the recursion that reads the table when it is full."""
        seen = dict.fromkeys(read.cell for read in self.last_reads)
        is_in_order = [*seen] == [cell for cell in self.cells if cell in seen]
        if not self.steps or (is_in_order and self._written <= seen.keys()):
            return []  # it only goes through every cell, to print them or to find the best
        marks = [each for each in self._since if isinstance(each, Mark)]
        walkers = dict.fromkeys(mark.site for mark in marks if mark.kind in ("round", "call"))
        for site in dict.fromkeys(read.site for read in self.last_reads):
            for walker in walkers:
                if site.variables and {*site.variables} <= {*walker.variables} - {""}:
                    stops = self._stops(walker, site.variables)
                    if len({stop.cell for stop in stops}) > 1:
                        return stops
        if len(seen) < 3:
            return []
        return [Stop(read.cell, read.site, [read]) for read in _distinct(self.last_reads)]

    def _stops(self, walker: Site, variables: list[str]) -> list[Stop]:
        stops: list[Stop] = []
        for each in self._since:
            if isinstance(each, Read):
                if stops and each.cell not in (read.cell for read in stops[-1].reads):
                    stops[-1].reads.append(each)
            elif each.site is walker and each.kind == "done":
                break
            elif each.site is walker and each.kind != "return":
                values = dict(zip(walker.variables, each.value, strict=True))
                cell = tuple(values[name] for name in variables)
                if all(isinstance(part, int | str | np.integer) for part in cell):
                    stops.append(Stop(cell, walker, []))
        return [stop for stop in stops if stop.reads or stop.cell in self.cells]


def _distinct(reads: list[Read]) -> tuple[Read, ...]:
    return tuple({read.cell: read for read in reads}.values())


def is_same(one: Any, other: Any) -> bool:
    if one is other:
        return True
    try:
        if isinstance(one, float) or isinstance(other, float):
            return math.isclose(one, other, abs_tol=1e-12) or (one != one and other != other)
        return bool(np.all(one == other))
    except (TypeError, ValueError, OverflowError):
        return False

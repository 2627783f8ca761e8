"""Facts about what may have gone wrong in a table, by itself or beside a right function's."""

from itertools import groupby
from typing import Any, NamedTuple

from tablegames.stepper.watch.filling import Cell, Filling, Read, is_same
from tablegames.stepper.watch.grid import CellGrid, filler


class Oddity(NamedTuple):
    kind: str  # "shared rows", "wrapped" or "unwritten"
    step: int  # at or before which it first happens, counted from 0
    cell: Cell
    detail: Any  # how many rows, the index that wrapped round, or the value that was read


def oddities(filling: Filling) -> list[Oddity]:
    """The first case of each kind. Only shared rows are a fault for certain."""
    steps, reads = filling.steps, [*filter(None, filling.reads.values())]
    found = [Oddity("wrapped", r.after, r.cell, r.wrapped) for r in reads if r.wrapped]
    for number, step in enumerate(steps):
        if len(step.changed) > 1:
            found.append(Oddity("shared rows", number, step.cell, len(step.changed)))
        if step.touch.wrapped:
            found.append(Oddity("wrapped", number, step.cell, step.touch.wrapped))
    # Where cells are gone over again and again, or rows are used again, old values are the point.
    is_once = len([*groupby(step.cell for step in steps)]) == len(filling.writes)
    if is_once and not (found or filling.is_top_down or len({c[:-1] for c in filling.now}) == 2):
        for read in (read for read in reads if not read.version and read.cell in filling.writes):
            first, last = filling.writes[read.cell][0], filling.cells.get(read.cell)
            is_early = first > read.after and read.cell not in steps[first].read
            if is_early and not is_same(read.value, last):
                return [Oddity("unwritten", read.after, read.cell, read.value)]
    firsts = {each.kind: each for each in sorted(found, key=lambda each: -each.step)}
    return sorted(firsts.values(), key=lambda each: each.kind)


class Comparison:
    """The cells that both tables have. `differing` are in the order in which they were written."""

    def __init__(self, ours: Filling, theirs: Filling, is_finished: bool) -> None:
        self._ours, self._theirs = ours, theirs
        index, their_index = CellGrid(ours).index, CellGrid(theirs).index
        by_index = {their_index(cell): cell for cell in theirs.in_use()}
        self.twins = {c: by_index[index(c)] for c in ours.in_use() if index(c) in by_index}
        self._fillers = filler(ours), filler(theirs)
        self.unlike = [c for c in self.twins if not is_same(ours.cells[c], self.right(c))]
        self.differing = [
            cell
            for cell in sorted(self.unlike, key=lambda c: self.twins[c] not in theirs.writes)
            if not self._agree(ours.cells[cell], self.right(cell))
            # An error may have come before the cell's last write.
            if is_finished or len(self._steps(cell)[0]) >= max(1, len(self._steps(cell)[1]))
        ]
        self.differing.sort(key=self._first_of_substance)

    def right(self, cell: Cell) -> Any:
        return self._theirs.cells[self.twins[cell]]

    def _agree(self, ours: Any, theirs: Any) -> bool:
        """What each table is filled with at first is its way to say "nothing yet"."""
        return is_same(ours, theirs) or is_same((ours, theirs), self._fillers)

    def _steps(self, cell: Cell) -> tuple[list[int], list[int]]:
        return self._ours.writes.get(cell, []), self._theirs.writes.get(self.twins[cell], [])

    def _first_of_substance(self, cell: Cell) -> int:
        """A value that only holds a cell's place does not count for the order."""
        steps, numbers = self._ours.steps, self._steps(cell)[0]
        return next((n for n in numbers if n == numbers[-1] or steps[n].reads), len(steps))

    def first_slip(self) -> tuple[int, int | None] | None:
        """The first step after which a cell is never right again, and the step that matches it."""
        slips = []
        for ours, theirs in map(self._steps, self.differing[:1000]):
            pairs: list[Any] = [(each, theirs[-1] if theirs else None) for each in ours[-1:]]
            if len(ours) == len(theirs):
                pairs = list(zip(ours, theirs, strict=True))
            slip = pairs[-1:]
            for one, other in reversed(pairs[:-1]):
                step = self._ours.steps[one]
                if not step.reads or self._agree(step.value, self._theirs.steps[other].value):
                    break
                slip = [(one, other)]
            slips += slip
        return min(slips, key=lambda slip: slip[0], default=None)

    def cause(self, number: int, matching: int | None) -> tuple[str, Read, Any] | None:
        """A cell that this step read with another value than the right function's step did."""
        step = self._ours.steps[number]
        theirs = {} if matching is None else {r.cell: r for r in self._theirs.steps[matching].reads}
        for read in step.reads:
            other = theirs.get(self.twins.get(read.cell, ()))
            if other and read.cell != step.cell and not is_same(read.value, other.value):
                mine, right = map(len, self._steps(read.cell))
                if read.version < min(mine, other.version) and mine == right:
                    return "too early", read, other.value
                if read.version > other.version and mine == right:
                    return "too late", read, other.value
                return "differs" if read.cell in self._ours.written else "never", read, other.value
        return None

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


def _last_values(filling: Filling) -> dict[Any, tuple[Cell, Any]]:
    """Each cell and its last value, under a key that its twin in another run has too."""
    if filling.takes_turns:  # names move from row to row, so only the writes can be matched
        return {
            (cell[1:], len(numbers), None): (cell, filling.steps[numbers[-1]].value)
            for cell, numbers in filling.writes.items()
        }
    index = CellGrid(filling).index
    return {index(cell): (cell, filling.cells[cell]) for cell in filling.in_use()}


class Comparison:
    """The cells that both tables have. `differing` are in the order in which they were written."""

    def __init__(self, ours: Filling, theirs: Filling, is_finished: bool) -> None:
        self._ours, self._theirs, self._fillers = ours, theirs, (filler(ours), filler(theirs))
        mine, right = _last_values(ours), _last_values(theirs)
        pairs = [(*mine[key], *right[key]) for key in mine if key in right]
        self.twins = {cell: twin for cell, _, twin, _ in pairs}
        self.unlike = {cell: (a, b) for cell, a, _, b in pairs if not is_same(a, b)}
        self.differing = [
            cell
            for cell in sorted(self.unlike, key=lambda c: self.twins[c] not in theirs.writes)
            if not self._agree(cell, *self.unlike[cell])
            # An error may have come before the cell's last write.
            if is_finished or len(self._steps(cell)[0]) >= max(1, len(self._steps(cell)[1]))
        ]
        self.differing.sort(
            key=lambda cell: min(ours.writes.get(cell, ()), default=len(ours.steps))
        )

    def _agree(self, cell: Cell, ours: Any, theirs: Any) -> bool:
        """What each table is filled with at first is its way to say "nothing yet"."""
        is_as_made = is_same(ours, self._ours.start.get(cell))
        return is_same(ours, theirs) or (is_as_made and is_same((ours, theirs), self._fillers))

    def _steps(self, cell: Cell) -> tuple[list[int], list[int]]:
        return self._ours.writes.get(cell, []), self._theirs.writes.get(self.twins[cell], [])

    def first_slip(self) -> tuple[int, int | None] | None:
        """The first step after which a cell is never right again, and the step that matches it."""
        slips, used = [], {(r.cell, r.version) for r in self._ours.reads.values() if r}
        for cell in filter(self._ours.writes.get, self.differing[:1000]):
            ours, theirs = self._steps(cell)
            slip = ours[-1], theirs[-1] if theirs else None
            for n in reversed(range(len(ours) - 1 if len(ours) == len(theirs) else 0)):
                step, right = self._ours.steps[ours[n]], self._theirs.steps[theirs[n]]
                is_used = (cell, n + 1) in used or self._ours.takes_turns
                if not (step.reads and is_used) or self._agree(cell, step.value, right.value):
                    break
                slip = ours[n], theirs[n]
            slips.append(slip)
        return min(slips, key=lambda slip: slip[0], default=None)

    def cause(self, number: int, matching: int | None) -> tuple[Read, Any, bool] | None:
        """A cell that this step read with another value than the right function's step did."""
        step = self._ours.steps[number]
        theirs = {} if matching is None else {r.cell: r for r in self._theirs.steps[matching].reads}
        for read in step.reads:
            other = theirs.get(self.twins.get(read.cell, ()))
            if other and read.cell != step.cell and not is_same(read.value, other.value):
                mine, right = map(len, self._steps(read.cell))
                is_too_early = read.version < min(mine, other.version) and mine == right
                return read, other.value, is_too_early
        return None

"""Facts about what has gone wrong in a table: a beginner's classics, and the first wrong cell."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from tablegames.stepper.watch.filling import Filling, Read, is_same
from tablegames.stepper.watch.finding import Cell
from tablegames.stepper.watch.grid import Layout


class Classic(NamedTuple):
    kind: str  # "shared rows", "wrapped" or "too early"
    step: int  # at which it first happens, counted from 0
    cell: Cell
    wrapped: int = 0  # the index that wrapped round


class Wrong(NamedTuple):
    cell: Cell
    step: int | None  # the write that gave it its value, if there is one
    right: dict[Cell, Any]  # what it should hold, and the cells that it read


def classics(filling: Filling) -> list[Classic]:
    """The first case of each kind."""
    found: dict[str, Classic] = {}
    for number, step in enumerate(filling.steps):
        if len(step.rows) > 1:
            found.setdefault("shared rows", Classic("shared rows", number, step.cell))
        for touch in (*step.reads, Read(step.cell, step.value, step.site, step.wrapped)):
            if touch.wrapped:
                found.setdefault("wrapped", Classic("wrapped", number, touch.cell, touch.wrapped))
    # With shared rows, every cell seems to be read too early.
    if "shared rows" not in found and not filling.is_top_down:
        for number, read in _early_reads(filling):
            if not any(each.wrapped for each in (read, *filling.steps[number].reads)):
                found.setdefault("too early", Classic("too early", number, read.cell))
    return list(found.values())


def _early_reads(filling: Filling) -> Iterator[tuple[int, Read]]:
    """Reads of cells whose turn is still to come. A turn is a cell's last run of writes."""
    steps = filling.steps
    turns = {cell: next(run) for cell, run in groupby(range(len(steps)), lambda n: steps[n].cell)}
    if any(step.reads and number < turns[step.cell] for number, step in enumerate(steps)):
        return  # it goes over its cells again and again, so an old value may be just what it wants
    has_two_rows = len({cell[:-1] for cell in filling.cells}) == 2

    def is_early(number: int, read: Read) -> bool:
        """A cell that is improved from its own value, as in a knapsack's one row, has no turn."""
        if turns.get(read.cell, -1) < number:
            return False
        turn = steps[turns[read.cell]]
        if turn.site.goes_round or read.cell in turn.read:
            return False
        if has_two_rows and read.cell[:-1] != steps[number].cell[:-1]:  # they take turns
            return False
        return not is_same(read.value, filling.cells.get(read.cell))

    for number, step in enumerate(steps):
        if number >= turns[step.cell]:
            yield from ((number, read) for read in step.reads if is_early(number, read))
    # A read that leads to no write counts where the loops come to each cell of a grid just once.
    for number, read in filling.first_reads.values():
        if is_early(number, read):
            loops = steps[turns[read.cell]].site.loops
            if loops == read.site.loops and len(loops) == len(read.cell) > 1:
                yield number, read


def right_values(filling: Filling, against: Filling) -> dict[Cell, Any]:
    """What the other table ends with, for each cell that both have and neither has passed over."""
    ours, theirs = Layout(filling), Layout(against)
    right = {theirs.place(cell): against.cells[cell] for cell in against.in_use()}
    return {cell: right[ours.place(cell)] for cell in filling.in_use() if ours.place(cell) in right}


def first_wrong(filling: Filling, against: Filling, is_finished: bool) -> Wrong | None:
    right = right_values(filling, against)
    last = {step.cell: step for step in filling.steps}
    # A value that only holds a cell's place until its turn does not count for the order.
    order = [step.cell for step in filling.steps if step.reads or step is last[step.cell]]
    if is_finished:  # a cell may also be wrong because it was never written
        order += [step.cell for step in against.steps]
        order += [cell for step in against.steps for cell in step.read]
    else:  # a value that only holds a cell's place might still have been worked out
        waiting = _turns_taken(against).keys() - _turns_taken(filling).keys()
        order = [cell for cell in order if cell not in waiting]
    for cell in order:
        if cell in right and not is_same(filling.cells[cell], right[cell]):
            if is_finished or _is_done_with(cell, filling, against):
                return Wrong(cell, _deciding_step(filling, cell), right)
            break  # any later cell may differ only because this one does
    return None


def _turns_taken(filling: Filling) -> Counter[Cell]:
    """How often the code comes to each cell to work it out."""
    return Counter(cell for cell, _ in groupby(step.cell for step in filling.steps if step.reads))


def _is_done_with(cell: Cell, filling: Filling, against: Filling) -> bool:
    """Whether a run that an error cut short would have left this cell as it is."""
    if _turns_taken(filling)[cell] < _turns_taken(against)[cell]:
        return False
    first = next((step for step in filling.steps if step.cell == cell and step.reads), None)
    is_being_improved = first is not None and cell in first.read
    return filling.is_past_its_loops or not (is_being_improved or cell == filling.steps[-1].cell)


def _deciding_step(filling: Filling, cell: Cell) -> int | None:
    """The write that works out a cell's last value. Those after it only keep that value."""
    steps = filling.steps
    writes = [number for number, step in enumerate(steps) if step.cell == cell]
    while len(writes) > 1:
        before = steps[writes[-2]]
        if not before.reads or not is_same(before.value, steps[writes[-1]].value):
            break
        writes.pop()
    return writes[-1] if writes else None

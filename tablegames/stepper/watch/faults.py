"""Facts about what has gone wrong in a table: a beginner's classics, and the first wrong cell."""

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
    step: int | None  # its last write, if it has one
    right: dict[Cell, Any]  # what it should hold, and the cells that it read


def classics(filling: Filling) -> list[Classic]:
    """The first case of each kind."""
    found: dict[str, Classic] = {}
    last = {step.cell: step for step in filling.steps}
    worked_out: set[Cell] = set()

    def is_too_early(read: Read) -> bool:
        """A cell that is improved from its own value, as in a knapsack's one row, has no turn."""
        turn = last.get(read.cell)
        if not turn or turn.site.goes_round or read.cell in worked_out or read.cell in turn.read:
            return False
        return not is_same(read.value, turn.value)

    for number, step in enumerate(filling.steps):
        cases = [Classic("shared rows", number, step.cell)] if len(step.rows) > 1 else []
        for touch in (*step.reads, Read(step.cell, step.value, step.site, step.wrapped)):
            if touch.wrapped:
                cases.append(Classic("wrapped", number, touch.cell, touch.wrapped))
        if step is last[step.cell] and not cases and not filling.is_top_down:
            early = filter(is_too_early, step.reads)
            cases += [Classic("too early", number, read.cell) for read in early]
        for case in cases:
            found.setdefault(case.kind, case)
        if step.reads or step is last[step.cell]:
            worked_out.add(step.cell)
    if "shared rows" in found:  # then every cell seems to be read too early
        found.pop("too early", None)
    return list(found.values())


def right_values(filling: Filling, against: Filling) -> dict[Cell, Any]:
    """What the other table ends with, for each cell that both have and neither has passed over."""
    ours, theirs = Layout(filling), Layout(against)
    right = {theirs.place(cell): against.cells[cell] for cell in against.in_use()}
    return {cell: right[ours.place(cell)] for cell in filling.in_use() if ours.place(cell) in right}


def first_wrong(filling: Filling, against: Filling, is_finished: bool) -> Wrong | None:
    right = right_values(filling, against)
    last = {step.cell: number for number, step in enumerate(filling.steps)}
    # A value that only holds a cell's place until its turn does not count for the order.
    order = [s.cell for number, s in enumerate(filling.steps) if s.reads or last[s.cell] == number]
    if is_finished:  # a cell may also be wrong because it was never written
        order += [step.cell for step in against.steps]
        order += [cell for step in against.steps for cell in step.read]
    for cell in order:
        if cell in right and not is_same(filling.cells[cell], right[cell]):
            return Wrong(cell, last.get(cell), right)
    return None

"""Records the game's own solver at work, line by line, as a debugger would."""

import inspect
import sys
from dataclasses import dataclass
from functools import cache
from types import FrameType
from typing import Any, NamedTuple

from tablegames.scoring.layout import Way, way_back
from tablegames.scoring.solver import HIGHEST, State, Table, fill_table, tally

# Each phase is found by what its line says, so no line number is written down.
_PHASES = {
    "start": "table = [",
    "open": "column: dict",
    "dead end": "continue",
    "lose": "if total >",
    "keep": "column[after] =",
    "close": "table.append",
    "finish": "return table",
}


class Try(NamedTuple):
    """One choice that the solver considered."""

    number: int
    state: State
    after: State
    laid: int
    total: int
    held: int | None  # what the column had for `after` until then
    phase: str  # "dead end", "lose" or "keep"


@dataclass(frozen=True)
class Trace:
    plates: str
    table: Table
    tries: list[Try]
    way: Way

    @property
    def path(self) -> list[State]:
        """The winning state in each column."""
        return [*self.table[0], *(state for state, _ in self.way)]

    def shown(self, most: int) -> list[list[State]]:
        """Each column's states; of too many, the winner and those that end nearest to it."""
        to_come = {(HIGHEST, state): 0 for state in self.table[-1]}
        for each in reversed(self.tries):
            if each.phase != "dead end" and (each.number, each.after) in to_come:
                gain = each.laid * each.number + to_come[each.number, each.after]
                source = each.number - 1, each.state
                to_come[source] = max(gain, to_come.get(source, 0))
        columns = []
        for number, (column, winner) in enumerate(zip(self.table, self.path, strict=True)):
            ends = {s: (s is winner, p + to_come.get((number, s), -p)) for s, p in column.items()}
            best = sorted(column, key=ends.__getitem__, reverse=True)[:most]
            columns.append([state for state in column if state in best])
        return columns


@cache
def source_lines() -> list[str]:
    return inspect.getsource(fill_table).splitlines()


def line_of(phase: str) -> int:
    """The index in `source_lines` of a phase."""
    [index] = [index for index, line in enumerate(source_lines()) if _PHASES[phase] in line]
    return index


def trace_solver(plates: str) -> Trace:
    code, tries = fill_table.__code__, list[Try]()
    phases = {code.co_firstlineno + line_of(phase): phase for phase in ("dead end", "lose", "keep")}

    def on_line(frame: FrameType, event: str, _: object) -> Any:
        phase = phases.get(frame.f_lineno) if event == "line" else None
        if phase == "keep":  # the comparison on the line before has come out true
            tries[-1] = tries[-1]._replace(phase=phase)
        elif phase:
            now = frame.f_locals
            number, after, laid = now["number"], now["after"], now["laid"]
            total = 0 if phase == "dead end" else now["total"]
            tries.append(
                Try(number, now["state"], after, laid, total, now["column"].get(after), phase)
            )
        return on_line

    counts, wilds = tally(plates)
    previous = sys.gettrace()
    sys.settrace(lambda frame, *_: on_line if frame.f_code is code else None)
    try:
        table = fill_table(counts, wilds)
    finally:
        sys.settrace(previous)
    return Trace(plates, table, tries, way_back(table, counts))

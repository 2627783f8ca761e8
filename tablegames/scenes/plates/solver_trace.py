"""Records `fill_table` at work on a catch: each choice that it tries, and the line it came from."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from tablegames.core.table import best_ending, fill_table, way_back
from tablegames.scoring import speedups
from tablegames.scoring.choices import Stage, State, choices, may_stop, start_of
from tablegames.scoring.rules import HIGHEST
from tablegames.scoring.solver import POINT, untidiness


class Try(NamedTuple):
    """One choice that the solver considered."""

    number: int
    state: State
    after: State
    laid: int
    total: int
    held: int | None  # what the column had for `after` until then
    fate: str  # "dead end", "lose" or "keep"
    line: int  # of `choices`, counted from its first


@dataclass(frozen=True)
class Trace:
    plates: str
    table: list[dict[State, int]]
    tries: list[Try]
    path: list[State]  # the winning state in each column

    def shown(self, most: int) -> list[list[State]]:
        """Each column's states; of too many, the winner and those that end nearest to it."""
        to_come = {(HIGHEST, state): 0 for state in self.table[-1]}
        for each in reversed(self.tries):
            if each.fate != "dead end" and (each.number, each.after) in to_come:
                gain = each.laid * each.number + to_come[each.number, each.after]
                source = each.number - 1, each.state
                to_come[source] = max(gain, to_come.get(source, 0))
        columns = []
        for number, (column, winner) in enumerate(zip(self.table, self.path, strict=True)):
            ends = {s: (s == winner, p + to_come.get((number, s), -p)) for s, p in column.items()}
            best = sorted(column, key=ends.__getitem__, reverse=True)[:most]
            columns.append([state for state in column if state in best])
        return columns


def trace_solver(plates: str) -> Trace:
    offers = []

    def watched(state: State, quick_stage: tuple[Stage, speedups.Ahead]) -> Iterator[Any]:
        stage, ahead = quick_stage
        generator: Any = choices(state, stage)
        for after, points in speedups.worth_trying(state, stage, generator):
            # A generator that is waiting knows at which line it stopped.
            line = generator.gi_frame.f_lineno - generator.gi_code.co_firstlineno
            is_dead = speedups.is_dead_end(after, ahead)
            worth = points * POINT - untidiness(stage, after, points)
            offers.append((stage[0], state, after, points, worth, is_dead, line))
            if not is_dead:
                yield after, worth

    fewer_wilds = speedups.spare_wilds_as_eights(plates)
    table = fill_table(watched, start_of(fewer_wilds), speedups.quick_stages(fewer_wilds))
    tries, held = [], dict[tuple[int, State], int]()
    for number, state, after, points, worth, is_dead, line in offers:
        total, before = table[number - 1][state][0] + worth, held.get((number, after))
        fate = "dead end" if is_dead else "keep" if before is None or total > before else "lose"
        if fate == "keep":
            held[number, after] = total
        had = None if before is None else _points(before)
        tries.append(Try(number, state, after, points // number, _points(total), had, fate, line))
    columns = [{state: _points(way[0]) for state, way in column.items()} for column in table]
    return Trace(plates, columns, tries, way_back(table, best_ending(table, may_stop)))


def _points(total: int) -> int:
    return round(total / POINT)

"""Dynamic programming, for any problem that can be decided one stage at a time.

state    all that the later stages need to know about the earlier ones
choices  the problem: `choices(state, stage)` yields (next state, points), and perhaps a few words
column   for each state, the best way into it: (total, the state before, the choice made there)
table    one column to start from, and one more after each stage
"""

from collections.abc import Callable, Iterable
from typing import Any

Choice = tuple[Any, ...]
Choices = Callable[[Any, Any], Iterable[Choice]]
Table = list[dict[Any, tuple[Any, Any, Choice]]]


def fill_table(choices: Choices, start: object, stages: Iterable[object]) -> Table:
    """For each stage, each state's highest total and the way that it was reached."""
    table: Table = [{start: (0, None, ())}]
    for stage in stages:
        column: dict[Any, Any] = {}
        for state, (so_far, _, _) in table[-1].items():
            for choice in choices(state, stage):
                after, total = choice[0], so_far + choice[1]
                if after not in column or total > column[after][0]:
                    column[after] = (total, state, choice)  # the best way here so far
        table.append(column)
    return table


def best_ending(table: Table, may_stop: Callable[[Any], object]) -> Any:
    """Of the last column's states in which a path may stop, the one with the highest total."""
    return max(filter(may_stop, table[-1]), key=lambda state: table[-1][state][0])


def way_back(table: Table, end: object) -> list[Any]:
    """The states that lead to `end`, from the start."""
    path = [end]
    for column in reversed(table[1:]):
        _, before, _ = column[path[-1]]
        path.append(before)
    return path[::-1]

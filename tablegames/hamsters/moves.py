"""Hamster Table's moves, their notation, and the cells that a push slides."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from tablegames.core.errors import UnreadableError
from tablegames.core.reading import LONGEST_MOVE, quoted, tidy

_PUSH = re.compile(r"(right|left|down|up)\s*([0-9]{1,3})")


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A move.

    kind       "push", "hop", "spend" or "end"
    direction  for a push, the way the plates travel: "right", "left", "down" or "up"
    line       for a push, the row or column, from 1
    """

    kind: Literal["push", "hop", "spend", "end"]
    direction: str = ""
    line: int = 0

    def __str__(self) -> str:
        return f"{self.direction} {self.line}" if self.kind == "push" else self.kind

    def __repr__(self) -> str:
        return f"<Move {self}>"


HOP, SPEND, END = Move("hop"), Move("spend"), Move("end")


def read_move(move: object) -> Move:
    text = tidy(str(move) if isinstance(move, Move) else move, "A move", LONGEST_MOVE).lower()
    for simple in (HOP, SPEND, END):
        if text == simple.kind:
            return simple
    if push := _PUSH.fullmatch(text):
        return Move("push", push[1], int(push[2]))
    raise UnreadableError(
        f"{quoted(move)} is not a move. Write right, left, down or up with a row or column, "
        "as in 'right 3', or hop, spend or end."
    )


def line_name(move: Move) -> str:
    return f"{'row' if move.direction in ('right', 'left') else 'column'} {move.line}"


@cache
def lines(size: int) -> dict[tuple[str, int], range]:
    """For each direction and line, its cells in the order that the plates travel."""
    rows = [range(row * size, (row + 1) * size) for row in range(size)]
    columns = [range(column, size * size, size) for column in range(size)]
    return {
        (direction, line): cells[::step]
        for direction, all_cells, step in (
            ("right", rows, 1),
            ("left", rows, -1),
            ("down", columns, 1),
            ("up", columns, -1),
        )
        for line, cells in enumerate(all_cells, start=1)
    }

"""Mole and Gardener's moves, and their notation."""

import re
from dataclasses import dataclass

from tablegames.core.errors import UnreadableError
from tablegames.core.reading import LONGEST_MOVE, as_int, quoted, tidy

_FIELD = r"([a-z])\s*([0-9]{1,2})"
_MOVE = re.compile(rf"{_FIELD}(?:[\s,\u2010-\u2015\u2212-]*{_FIELD})?")


@dataclass(frozen=True, slots=True, order=True, repr=False)
class Field:
    """A field, and the mole's move to it. `row` and `column` count from 0 at the top left."""

    row: int
    column: int

    def __post_init__(self) -> None:
        row, column = as_int(self.row), as_int(self.column)
        if row is None or column is None:
            given = f"{quoted(self.row)} and {quoted(self.column)}"
            raise UnreadableError(f"A Field takes a row and a column as numbers, not {given}.")
        object.__setattr__(self, "row", row)
        object.__setattr__(self, "column", column)

    def __str__(self) -> str:
        return f"{chr(ord('a') + self.column)}{self.row + 1}"

    def __repr__(self) -> str:
        return f"<Field {self}>"


@dataclass(frozen=True, slots=True, repr=False)
class Stick:
    """The gardener's move: a stick between two fields. `first` is the upper or left one."""

    first: Field
    second: Field

    def __post_init__(self) -> None:
        if not (isinstance(self.first, Field) and isinstance(self.second, Field)):
            raise UnreadableError("A Stick takes two Fields. As text, write it like 'e4-e5'.")
        first, second = sorted((self.first, self.second))
        object.__setattr__(self, "first", first)
        object.__setattr__(self, "second", second)

    def __str__(self) -> str:
        return f"{self.first}-{self.second}"

    def __repr__(self) -> str:
        return f"<Stick {self}>"


Move = Field | Stick


def distance(one: Field, other: Field) -> int:
    """In steps, a diagonal counting as one."""
    return max(abs(one.row - other.row), abs(one.column - other.column))


def read_move(move: object) -> Move:
    if isinstance(move, (Field, Stick)):
        return move
    found = _MOVE.fullmatch(tidy(move, "A move", LONGEST_MOVE).lower())
    if not found:
        raise UnreadableError(
            f"{quoted(move)} is not a move. The mole's move is a field, as in 'e4', and a stick "
            "is two fields, as in 'e4-e5'."
        )
    first, *second = [
        Field(int(row) - 1, ord(column) - ord("a"))
        for column, row in (found.group(1, 2), found.group(3, 4))
        if column
    ]
    return Stick(first, second[0]) if second else first

"""A lawn: reading its drawing, and which sticks bar which steps.

Fields and edges are numbered, and a set of either is an int with one bit for each.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from tablegames.core.errors import UnreadableError
from tablegames.core.reading import numbered_lines, quoted
from tablegames.mole.moves import Field, Stick, distance

STANDARD = """
. . . . R . . . .
. W . . . . . W .
. . . . . . . . .
R . . . O . . . R
. . . . . . . . .
. W . . . . . W .
. . . . R . . . .
"""
CENTRE = "O"
FLOWER_POINTS = {"W": 1, "R": 2}
DIAGONALS = ("all_clear", "one_side")
LIGHT_MARKERS, MARKERS = 10, 22
_SIDES = range(3, 16)


def read_lawn(drawing: str) -> tuple[str, ...]:
    rows: list[str] = []
    for number, line in numbered_lines(drawing, "A lawn"):
        row, where = "".join(line.upper().split()), f"Line {number} of the lawn"
        if strange := [mark for mark in row if mark not in (".", CENTRE, *FLOWER_POINTS)]:
            raise UnreadableError(
                f"{where} has {quoted(strange[0])}. A field is . (grass), R (red flowers), "
                "W (white flowers) or the letter O (the centre)."
            )
        if len(row) not in _SIDES or (rows and len(row) != len(rows[0])):
            wanted = f"line 1 has {len(rows[0])}" if rows else "a row needs 3 to 15"
            raise UnreadableError(f"{where} has {len(row)} fields, but {wanted}.")
        rows.append(row)
        if "".join(rows).count(CENTRE) > 1:
            raise UnreadableError(f"{where} has a second centre. A lawn has exactly one O.")
    if len(rows) not in _SIDES:
        raise UnreadableError(f"A lawn has 3 to 15 lines, and this has {len(rows)}.")
    if CENTRE not in "".join(rows):
        raise UnreadableError("No line of the lawn has a centre. Mark one field with the letter O.")
    return tuple(rows)


@dataclass(unsafe_hash=True)
class Lawn:
    """What never changes in a game, worked out once. Get one from `lawn_of`."""

    rows: tuple[str, ...]
    diagonal: str

    def __post_init__(self) -> None:
        height, width, marks = len(self.rows), len(self.rows[0]), "".join(self.rows)
        self.fields = tuple(Field(*spot) for spot in product(range(height), range(width)))
        self.field_numbers = {field: number for number, field in enumerate(self.fields)}
        self.sticks = tuple(
            Stick(field, beside)
            for field in self.fields
            for beside in (Field(field.row, field.column + 1), Field(field.row + 1, field.column))
            if beside in self.field_numbers
        )
        self.stick_numbers = {stick: number for number, stick in enumerate(self.sticks)}
        self.centre = marks.index(CENTRE)
        self.flowers = tuple(FLOWER_POINTS.get(mark, 0) for mark in marks)
        corners = (0, width - 1, len(marks) - width, len(marks) - 1)
        self.starts = [n for n in range(len(marks)) if n not in (*corners, self.centre)]
        # For each field: (where to, its bit, two sets of edges). A step is open if either is free.
        self.steps = [self._steps_from(number) for number in range(len(marks))]

    def _steps_from(self, origin: int) -> list[tuple[int, int, int, int]]:
        steps, here = [], self.fields[origin]
        for number, there in enumerate(self.fields):
            is_open_ground = number != origin and not self.flowers[number]
            if origin == self.centre and is_open_ground:
                steps.append((number, 1 << number, 0, 0))
            elif distance(here, there) == 1:
                steps.append((number, 1 << number, *self._ways_round(here, there)))
        return steps

    def _ways_round(self, here: Field, there: Field) -> tuple[int, int]:
        if here.row == there.row or here.column == there.column:
            return (self.blocked([Stick(here, there)]),) * 2
        one, other = (
            self.blocked([Stick(here, corner), Stick(corner, there)])
            for corner in (Field(here.row, there.column), Field(there.row, here.column))
        )
        return (one, other) if self.diagonal == "one_side" else (one | other, one | other)

    def ways(self, origin: int, visited: int, sticks: int) -> list[int]:
        """The fields that the mole can move to."""
        return [
            field
            for field, bit, one, other in self.steps[origin]
            if not (visited & bit or (sticks & one and sticks & other))
        ]

    def visited(self, trail: Iterable[Field]) -> int:
        return bits(self.field_numbers[field] for field in trail)

    def blocked(self, sticks: Iterable[Stick]) -> int:
        return bits(self.stick_numbers[stick] for stick in sticks)

    def is_tunnel(self, origin: Field, field: Field, sticks: Sequence[Stick]) -> bool:
        """Whether a move that was made could only have been made underground."""
        if distance(origin, field) > 1:
            return True
        return all(self.blocked(sticks) & edges for edges in self._ways_round(origin, field))

    def points(self, trail: Sequence[Field]) -> int:
        flowers = sum(self.flowers[self.field_numbers[field]] for field in trail)
        return flowers + max(0, len(trail) - LIGHT_MARKERS)

    def __reduce__(self) -> tuple[object, tuple[tuple[str, ...], str]]:
        return lawn_of, (self.rows, self.diagonal)


@lru_cache(maxsize=16)
def lawn_of(rows: tuple[str, ...], diagonal: str) -> Lawn:
    return Lawn(rows, diagonal)


def bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)


def numbers_in(members: int) -> Iterator[int]:
    while members:
        lowest = members & -members
        yield lowest.bit_length() - 1
        members ^= lowest

"""Draws any arguments, and the right answer for them, as rows and grids of boxes."""

from collections.abc import Sequence
from typing import Any

from tablegames.checks.values import as_code
from tablegames.core.words import shortened
from tablegames.drawing import palette
from tablegames.drawing.shapes import Rect, Scene, Shape, Text
from tablegames.scenes.sizes import paper

_WIDTH, _MARGIN, _LEFT = 600, 14, 130
_ROOM = _WIDTH - _LEFT - _MARGIN
_HEIGHT = 32  # of a box
_MOST_COLUMNS, _MOST_ROWS = 16, 12
_LETTER = 10  # its width


def values_picture(title: str, arguments: Sequence[tuple[str, Any]], answer: object) -> Scene:
    shapes: list[Shape] = []
    top: float = _MARGIN
    for name, value in arguments:
        top = _draw(name, value, top, palette.WHITE, shapes)
    shapes.append(Text(f"{title}:", _MARGIN, top + 12, 18, align="left", room=_WIDTH - 2 * _MARGIN))
    bottom = _draw("", answer, top + 30, palette.PALE_GOLD, shapes)
    given = " ".join(f"{name} is {shortened(as_code(value), 200)}." for name, value in arguments)
    words = f"{given} {title}: {shortened(as_code(answer), 200)}."
    return Scene(_WIDTH, bottom, [paper(_WIDTH, bottom), *shapes], words)


def _rows(value: Any) -> list[list[str]]:
    """The texts of its boxes. The first row is their headings, and may be empty."""
    if not isinstance(value, str | list | tuple | dict) or not value:
        return [[], [_cell(value)]]
    if isinstance(value, dict):
        return [[*map(_cell, value)], [*map(_cell, value.values())]]
    if isinstance(value, str):
        rows = [[repr(letter)[1:-1] for letter in value]]
    else:
        is_a_grid = all(isinstance(row, list) and row for row in value)
        rows = [[*map(_cell, row)] for row in (value if is_a_grid else [value])]
    return [[str(place) for place in range(max(map(len, rows)))], *rows]


def _cell(value: object) -> str:
    return str(value).replace("inf", "∞") if isinstance(value, float) else as_code(value)


def _draw(name: str, value: object, top: float, fill: str, shapes: list[Shape]) -> float:
    """Adds a value's shapes, and gives the top of what comes next. A "…" stands for the rest."""
    headings, *rows = _rows(value)
    longest = max(len(text) for row in [*rows, headings] for text in row)
    is_alone = len(rows) == len(rows[0]) == 1
    longest = min(longest, 44 if is_alone else 14)
    width = max(_ROOM / _MOST_COLUMNS, longest * _LETTER + 14)
    columns = int(_ROOM // width)
    if max(map(len, rows)) > columns:
        columns -= 1
    for column, heading in enumerate(headings[:columns]):
        x = _LEFT + (column + 0.5) * width
        shapes.append(
            Text(shortened(heading, longest), x, top + 6, 13, palette.SOFT_INK, bold=False)
        )
    top += 16 if headings else 0
    shapes.append(Text(name, _LEFT - 24, top + _HEIGHT / 2, 16, align="right", room=_LEFT - 34))
    for number, row in enumerate(rows[:_MOST_ROWS]):
        middle = top + _HEIGHT / 2
        if len(rows) > 1:
            shapes.append(Text(str(number), _LEFT - 11, middle, 13, palette.SOFT_INK, bold=False))
        for column, text in enumerate(row[:columns]):
            x = _LEFT + column * width
            shapes.append(Rect(x, top, width, _HEIGHT, fill, palette.LINE, 1.5))
            shapes.append(Text(shortened(text, longest), x + width / 2, middle, 16))
        if len(row) > columns:
            shapes.append(Text("…", _LEFT + (columns + 0.5) * width, middle, 16))
        top += _HEIGHT
    if len(rows) > _MOST_ROWS:
        shapes.append(Text("…", _LEFT + width / 2, top + 4, 16))
    return top + _MARGIN

"""Gives each cell its row and its column, and draws the table as HTML."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

import numpy as np

from tablegames.core.reading import as_int, quoted
from tablegames.core.words import counted, shortened
from tablegames.stepper.looks import number_text, plain_text
from tablegames.stepper.problem import StudentCodeError
from tablegames.stepper.watch.filling import Filling
from tablegames.stepper.watch.finding import Cell

Place = tuple[Any, Any]  # the key of a row, and that of a column
_MOST_DRAWN, _MOST_ROWS_DRAWN = 15_000, 120
_LONGEST_VALUE, _LONGEST_LABEL = 12, 16  # letters


def value_text(value: Any) -> str:
    """A value as a textbook prints it in a cell."""
    value = value.item() if isinstance(value, np.generic) else value
    if value is None:
        return "–"
    if isinstance(value, bool):
        return "T" if value else "F"
    is_long = isinstance(value, int) and 10**_LONGEST_VALUE <= abs(value) < 10**300
    if is_long or (isinstance(value, float) and math.isfinite(value) and value % 1):
        return f"{value:.4g}".replace("-", "−")
    if isinstance(value, int | float):
        return number_text(value)
    return shortened(plain_text(value), _LONGEST_VALUE)


class Axis:
    def __init__(self, keys: Iterable[Any]) -> None:
        self.keys = list(dict.fromkeys(keys))
        self.labels: dict[Any, str] = {}
        if all(as_int(key) is not None for key in self.keys):
            whole = range(min([0, *self.keys]), max(self.keys, default=-1) + 1)
            # With the gaps, so that a class sees which cells a memo never needs.
            is_dense = whole.stop - whole.start <= max(200, 4 * len(self.keys))
            self.keys = list(whole) if is_dense else sorted(self.keys)
        else:
            with_lengths = all(isinstance(key, str | tuple) for key in self.keys)
            try:
                self.keys.sort(key=lambda key: (len(key), key) if with_lengths else key)
            except TypeError:
                self.keys.sort(key=plain_text)

    def label(self, labels: Sequence[Any], is_backwards: bool, may_grow: bool) -> bool:
        """Whether they fit. With one too few, the base cases' end of the axis goes without."""
        if may_grow and self.keys == list(range(len(self.keys))):
            self.keys += range(len(self.keys), len(labels))
        spare = len(self.keys) - len(labels)
        if spare in (0, 1):
            texts = [" " if label in ("", " ") else plain_text(label) for label in labels]
            self.labels = dict(zip(self.keys[0 if is_backwards else spare :], texts, strict=False))
        return spare in (0, 1)

    def texts(self, key: Any) -> tuple[str, str]:
        """The label and the index."""
        label, index = self.labels.get(key, ""), "" if key == () else number_text(key)
        return shortened(label, _LONGEST_LABEL), shortened(index, _LONGEST_LABEL)


class Layout:
    """The last index is the column, and the others are the row."""

    def __init__(self, filling: Filling) -> None:
        self._filling = filling
        cells = [*{**filling.start, **filling.cells}, *(step.cell for step in filling.steps)]
        self.parts = _parts_that_matter(cells, filling)
        self.rows = Axis(self.place(cell)[0] for cell in cells)
        self.columns = Axis(self.place(cell)[1] for cell in cells)
        self.is_one_row = self.rows.keys in ([], [()])
        self.misfits: list[str] = []
        values = [*filling.start.values(), *(step.value for step in filling.steps)]
        self._letters = max((len(value_text(value)) for value in values), default=1)

    def shape(self) -> float:
        """How many times wider than tall a cell must be, for the longest value or heading."""
        heads = (len(text) for key in self.columns.keys for text in self.columns.texts(key))
        return max(1, 0.36 * max(self._letters, 0.8 * max(heads, default=0)) + 0.28)

    def index(self, cell: Cell) -> Cell:
        return (cell,) if self.parts is None else tuple(cell[part] for part in self.parts)

    def place(self, cell: Cell) -> Place:
        *row, column = self.index(cell) or ((),)
        return row[0] if len(row) == 1 else tuple(row), column

    def label(self, rows: object, columns: object) -> None:
        if self.is_one_row and columns is None:
            rows, columns = None, rows
        for side, (name, labels) in enumerate({"rows": rows, "columns": columns}.items()):
            if labels is None:
                continue
            if not isinstance(labels, Sequence | np.ndarray):
                raise StudentCodeError(f"For {name}=, give a text or a list, not {quoted(labels)}.")
            axis = self.columns if side else self.rows
            may_grow = not self._filling.start or self._filling.is_top_down
            if not axis.label(list(labels[:_MOST_DRAWN]), self._is_backwards(side), may_grow):
                self.misfits.append(
                    f"The table has {counted(len(axis.keys), name[:-1])}, so the "
                    f"{counted(len(labels), 'label')} in {name}= cannot be shown."
                )

    def _is_backwards(self, side: int) -> bool:
        """Whether cells are worked out from those after them, so that the base cases come last."""
        lean = 0
        for step in self._filling.steps[:1000]:
            here = self.place(step.cell)[side]
            for there in (self.place(read.cell)[side] for read in step.reads if not read.wrapped):
                if isinstance(here, int) and isinstance(there, int):
                    lean += (there > here) - (there < here)
        return lean > 0

    def html(self, shot: "Shot", title: str) -> str:
        values = {self.place(cell): value for cell, value in shot.values.items()}
        looks = {self.place(cell): "" for cell in shot.written}
        for look, cells in shot.marks.items():
            looks |= {self.place(cell): f"tg-{look}" for cell in cells}
        focus = self.place(shot.focus) if shot.focus is not None else (None, None)
        rows = _around(self.rows.keys, focus[0], _MOST_ROWS_DRAWN)
        columns = _around(self.columns.keys, focus[1], _MOST_DRAWN // max(1, len(rows)))
        hidden = {self.place(cell) for cell in shot.marks.get("asked", ())}

        def box(place: Place) -> str:
            text = "?" if place in hidden else value_text(values[place]) if place in values else ""
            look = looks.get(place, "tg-made") + (" tg-focus" if place == focus else "")
            path = self._path(shot, rows, columns) if place == (rows[0], columns[0]) else ""
            return f'<td class="{look}">{escape(text)}{path}</td>'

        lines = ["<td></td>" + "".join(_head(self.columns, key, "col") for key in columns)]
        for row in rows:
            lines.append(_head(self.rows, row, "row") + "".join(box((row, c)) for c in columns))
        texts = map(self.rows.texts, rows)
        head = max((len(label) + max(2, len(index)) for label, index in texts), default=0)
        sizes = f"--tg-rows: {len(rows)}; --tg-columns: {len(columns)}; "
        sizes += f"--tg-shape: {self.shape():.2f}; --tg-head: {head}"
        is_part = len(rows) < len(self.rows.keys) or len(columns) < len(self.columns.keys)
        part = "<caption>Only the part near this step is drawn.</caption>" if is_part else ""
        body = "".join(f"<tr>{line}</tr>" for line in lines)
        return f'<table aria-label="{escape(title)}" style="{sizes}">{part}{body}</table>'

    def _path(self, shot: "Shot", rows: list[Any], columns: list[Any]) -> str:
        """It lies in the first cell, and reaches over all of them."""
        places = [self.place(cell) for cell in shot.path]
        points = [
            f"{columns.index(column) + 0.5},{rows.index(row) + 0.5}"
            for row, column in places
            if row in rows and column in columns
        ]
        if len(points) < 2:
            return ""
        return (
            f'<svg aria-hidden="true" viewBox="0 0 {len(columns)} {len(rows)}" '
            f'preserveAspectRatio="none"><polyline points="{" ".join(points)}"/></svg>'
        )


@dataclass
class Shot:
    """The table at one moment."""

    values: dict[Cell, Any]
    written: set[Cell]  # the others are as the table was made
    marks: dict[str, Sequence[Cell]] = field(default_factory=dict)  # a later look covers an earlier
    focus: Cell | None = None  # it is kept in view
    path: Sequence[Cell] = ()


def _parts_that_matter(cells: list[Cell], filling: Filling) -> list[int] | None:
    """Which indexes are drawn: not the texts that a recursion only hands on. None is all as one."""
    lengths = {len(cell) for cell in cells}
    if len(lengths) != 1:
        return None
    parts = list(range(lengths.pop()))
    if not isinstance(filling.table.holder.thing, list | np.ndarray):
        same = [part for part in parts if len({cell[part] for cell in cells}) == 1]
        for part in sorted(same, key=lambda part: (isinstance(cells[0][part], int), -part)):
            if len(parts) > (2 if isinstance(cells[0][part], int) else 1):
                parts.remove(part)
    return parts


def _around(keys: list[Any], focus: object, most: int) -> list[Any]:
    if len(keys) <= most:
        return keys
    at = keys.index(focus) if focus in keys else 0
    first = max(0, min(len(keys) - most, (at - most // 4) // (most // 2) * (most // 2)))
    return keys[first : first + most]


def _head(axis: Axis, key: Any, scope: str) -> str:
    label, index = map(escape, axis.texts(key))
    label = f"<b>{label or '&nbsp;'}</b> " if axis.labels else ""
    return f'<th scope="{scope}">{label}<small>{index}</small></th>'

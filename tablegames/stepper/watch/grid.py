"""Gives each cell its row and its column, and draws the table as HTML."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

import numpy as np

from tablegames.core.reading import as_int, plain, quoted
from tablegames.core.words import counted, shortened
from tablegames.stepper.looks import number_text, plain_text
from tablegames.stepper.problem import StudentCodeError
from tablegames.stepper.stepping import around
from tablegames.stepper.watch.filling import Cell, Filling

Place = tuple[str, Any, Any]  # the name of a pane, and the keys of a row and of a column
_MOST_DRAWN, _MOST_ROWS_DRAWN, _FEW_ROWS = 15_000, 120, 6
_LONGEST_VALUE, _LONGEST_LABEL = 12, 16  # letters


def value_text(value: Any) -> str:
    """A value as a textbook prints it in a cell."""
    if type(value) is int and 0 <= value < 10**_LONGEST_VALUE:  # nearly all, so it is kept quick
        return str(value)
    value = plain(value)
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


def filler(filling: Filling) -> Any:
    counts = Counter(map(value_text, filling.start.values()))
    return max(filling.start.values(), key=lambda value: counts[value_text(value)], default=None)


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
        label, index = self.labels.get(key, ""), "" if key == () else number_text(key)
        return shortened(label, _LONGEST_LABEL), shortened(index, _LONGEST_LABEL)


@dataclass
class Shot:
    values: dict[Cell, Any]
    written: set[Cell]  # the others are as the table was made
    marks: dict[str, Sequence[Cell]] = field(default_factory=dict)  # a later look covers an earlier
    focus: Cell | None = None  # it is kept in view
    path: Sequence[Cell] = ()
    arrows: Sequence[tuple[Cell, Cell]] = ()


class CellGrid:
    """The last index is the column, and the others are the row.

    Two tables of one row each lie one above the other. Larger ones have a pane each.
    """

    def __init__(self, filling: Filling, rows: object = None, columns: object = None) -> None:
        self._filling, self._lead = filling, int(len(filling.names) > 1)
        cells = [*filling.now | filling.cells]
        self._parts = _parts_that_matter(cells, filling)
        self._is_stacked = all(len(self.index(cell)) == 2 for cell in cells)
        keys: dict[str, list[Place]] = {}
        for place in map(self.place, cells):
            keys.setdefault(place[0], []).append(place)
        self.panes = {
            name: (Axis(place[1] for place in keys[name]), Axis(place[2] for place in keys[name]))
            for name in ("", *filling.names)
            if name in keys
        } or {"": (Axis(()), Axis(()))}
        self.rows, self.columns = next(iter(self.panes.values()))
        self.is_one_row = self.rows.keys in ([], [()]) or bool(self._lead and self._is_stacked)
        if self._lead and self._is_stacked:
            self.rows.keys = filling.names
        self.misfits: list[str] = []
        self._label(rows, columns)
        values = [*filling.start.values(), *(step.value for step in filling.steps)]
        letters = max((len(value_text(value)) for value in values), default=1)
        heads = (len(text) for key in self.columns.keys for text in self.columns.texts(key))
        # How many times wider than tall a cell must be, for the longest value or heading.
        self._shape = max(1, 0.36 * max(letters, 0.8 * max(heads, default=0)) + 0.28)

    def panel_shape(self) -> str:
        """Words lie below a grid that is low or wide, and beside any other."""
        rows, width = len(self.rows.keys), len(self.columns.keys) * self._shape * len(self.panes)
        if rows <= _FEW_ROWS:
            return "tg-flat"
        return "tg-flat tg-tall" if rows <= 14 and width > 16 else ""

    def index(self, cell: Cell) -> Cell:
        if self._parts is None:
            return cell if self._lead else (cell,)
        return tuple(cell[part] for part in self._parts)

    def name(self, cell: Cell) -> str:
        name = cell[0] if self._lead else self._filling.name
        index = [quoted(plain(part)) for part in self.index(cell)[self._lead :]]
        if (table := self._filling.tables[name]).is_cache:
            return f"{name}({', '.join(index)})"
        return f"{name}[{('][' if table.depth > 1 else ', ').join(index)}]"

    def place(self, cell: Cell) -> Place:
        *row, column = self.index(cell) or ((),)
        pane = row.pop(0) if self._lead and not self._is_stacked else ""
        return pane, row[0] if len(row) == 1 else tuple(row), column

    def _label(self, rows: object, columns: object) -> None:
        if self.is_one_row:
            rows, columns = None, rows if columns is None else columns
        may_grow = not self._filling.start or self._filling.is_top_down
        for side, (name, labels) in enumerate({"rows": rows, "columns": columns}.items()):
            if labels is None:
                continue
            if not isinstance(labels, Sequence | np.ndarray):
                raise StudentCodeError(f"For {name}=, give a text or a list, not {quoted(labels)}.")
            axes, given = [pane[side] for pane in self.panes.values()], list(labels[:_MOST_DRAWN])
            if not any([axis.label(given, self._is_backwards(side), may_grow) for axis in axes]):  # noqa: C419
                self.misfits.append(
                    f"The table has {counted(len(axes[0].keys), name[:-1])}, so the "
                    f"{counted(len(labels), 'label')} in {name}= cannot be shown."
                )

    def _is_backwards(self, side: int) -> bool:
        """Whether cells are worked out from those after them, so that the base cases come last."""
        lean = 0
        for step in self._filling.steps[:500]:
            here = self.place(step.cell)[side + 1]
            for there in (self.place(r.cell)[side + 1] for r in step.reads if not r.wrapped):
                if isinstance(here, int) and isinstance(there, int):
                    lean += (there > here) - (there < here)
        return lean > 0

    def html(self, shot: Shot) -> str:
        texts = {self.place(cell): value_text(value) for cell, value in shot.values.items()}
        texts |= {self.place(cell): "?" for cell in shot.marks.get("asked", ())}
        marks = {self.place(cell): f"tg-{look}" for look in shot.marks for cell in shot.marks[look]}
        turns = [*map(self.place, shot.marks.get("appearing", ()))]  # one after another
        delays = {place: turn * min(0.15, 4 / len(turns)) for turn, place in enumerate(turns)}
        written = set(map(self.place, shot.written))
        focus = self.place(shot.focus) if shot.focus is not None else ("", None, None)

        def box(place: Place, inside: str) -> str:
            look = f"{'' if place in written else 'tg-made '}{marks.get(place, '')}"
            look += " tg-focus" if place == focus else ""
            delay = f' style="animation-delay: {delays[place]:.2f}s"' if place in delays else ""
            return f'<td class="{look}"{delay}>{escape(texts.get(place, ""))}{inside}</td>'

        tables = ""
        for pane, (down, across) in self.panes.items():
            rows = around(down.keys, focus[1], _MOST_ROWS_DRAWN)
            columns = around(across.keys, focus[2], _MOST_DRAWN // max(1, len(rows)))
            lines = ["<td></td>" + "".join(_head(across, key, "col") for key in columns)]
            drawn = [self._lines(shot, pane, rows, columns)]  # the first cell holds them
            for row in rows:
                boxes = (box((pane, row, c), drawn.pop() if drawn else "") for c in columns)
                lines.append(_head(down, row, "row") + "".join(boxes))
            head = max((len(a) + max(2, len(b)) for a, b in map(down.texts, rows)), default=0)
            sizes = f"--tg-rows: {len(rows)}; --tg-columns: {len(columns)}; --tg-head: {head}; "
            sizes += f"--tg-shape: {self._shape:.2f}; --tg-panes: {len(self.panes)}"
            is_part = len(rows) < len(down.keys) or len(columns) < len(across.keys)
            caption = f"{pane} {'Only the part near this step is drawn.' * is_part}".strip()
            body = f"<caption>{escape(caption)}</caption>" if caption else ""
            body += "".join(f"<tr>{line}</tr>" for line in lines)
            title = escape(pane or self._filling.name)
            tables += f'<table aria-label="{title}" style="{sizes}">{body}</table>'
        return f"<div>{tables}</div>"

    def _lines(self, shot: Shot, pane: str, rows: list[Any], columns: list[Any]) -> str:
        """The path and the arrows. A point is a complex number, which is easy to turn."""
        shape, lines = self._shape, ""

        def points(cells: Iterable[Cell]) -> list[complex]:
            return [
                complex((columns.index(column) + 0.5) * shape, rows.index(row) + 0.5)
                for name, row, column in map(self.place, cells)
                if name == pane and row in rows and column in columns
            ]

        strokes = [("tg-path", points(shot.path))]
        for tail, tip in (ends for ends in map(points, shot.arrows) if len({*ends}) == 2):
            way = (tip - tail) / abs(tip - tail)
            tail, tip = tail + 0.25 * way, tip - 0.28 * way
            barbs = tip - (0.16 + 0.1j) * way, tip, tip - (0.16 - 0.1j) * way
            strokes.append(("tg-arrow", [tail, tip, *barbs]))
        for look, stroke in strokes:
            corners = " ".join(f"{point.real:.2f},{point.imag:.2f}" for point in stroke)
            lines += f'<polyline class="{look}" points="{corners}"/>' if stroke[1:] else ""
        box = f'viewBox="0 0 {len(columns) * shape:.2f} {len(rows)}" preserveAspectRatio="none"'
        return lines and f'<svg aria-hidden="true" {box}>{lines}</svg>'


def _parts_that_matter(cells: list[Cell], filling: Filling) -> list[int] | None:
    """Which indexes are drawn: not the texts that a recursion only hands on. None is all as one."""
    lengths = {len(cell) for cell in cells}
    if len(lengths) != 1:
        return None
    parts = list(range(lengths.pop()))
    if len(filling.names) == 1 and not isinstance(filling.table.holder.thing, list | np.ndarray):
        same = [part for part in parts if len({cell[part] for cell in cells}) == 1]
        for part in sorted(same, key=lambda part: (isinstance(cells[0][part], int), -part)):
            if len(parts) > (2 if isinstance(cells[0][part], int) else 1):
                parts.remove(part)
    return parts


def _head(axis: Axis, key: Any, scope: str) -> str:
    label, index = map(escape, axis.texts(key))
    label = f"<b>{label or '&nbsp;'}</b> " if axis.labels else ""
    return f'<th scope="{scope}">{label}<small>{index}</small></th>'

"""Shows any arguments, and the right answer for them, as HTML tables of numbered boxes."""

from collections.abc import Sequence
from html import escape
from typing import Any

from tablegames.checks.values import as_code
from tablegames.core.words import shortened
from tablegames.drawing import palette

_MOST_COLUMNS, _MOST_ROWS, _LONGEST = 16, 12, 44
_BOX = f"border:1px solid {palette.LINE};padding:4px 6px;text-align:center;font-weight:bold"
_TABLE = "margin:2px;border-collapse:collapse;white-space:pre"
_NUMBER = "text-align:center;font-weight:normal;font-size:smaller;padding:0 4px"


def boxes(name: str, value: object) -> str:
    """A "…" stands for what there is no room for."""
    headings, *rows = _rows(value)
    lines = [_line("", headings, "th", _NUMBER)]
    for number, row in enumerate(rows[:_MOST_ROWS]):
        lines.append(_line(str(number) if rows[1:] else "", row, "td", _BOX))
    if rows[_MOST_ROWS:]:
        lines.append(_line("…", [], "td", _BOX))
    table = f'<table style="{_TABLE}">{"".join(lines)}</table>'
    return f'<p style="margin:8px 0 0">{escape(name)}:</p><div style="overflow:auto">{table}</div>'


def _line(heading: str, texts: Sequence[str], tag: str, style: str) -> str:
    shown = [*texts[:_MOST_COLUMNS], "…"] if texts[_MOST_COLUMNS:] else texts
    cells = (f'<{tag} style="{style}">{escape(shortened(t, _LONGEST))}</{tag}>' for t in shown)
    return f'<tr style="background:none"><th style="{_NUMBER}">{heading}</th>{"".join(cells)}</tr>'


def _rows(value: Any) -> list[list[str]]:
    """The texts of its boxes. The first row is their headings, and may be empty."""
    if not isinstance(value, str | list | tuple | dict) or not value:
        return [[], [as_code(value)]]
    if isinstance(value, dict):
        return [[*map(as_code, value)], [*map(as_code, value.values())]]
    if isinstance(value, str):
        rows = [[repr(letter)[1:-1] for letter in value]]
    else:
        is_a_grid = all(isinstance(row, list) and row for row in value)
        rows = [[*map(as_code, row)] for row in (value if is_a_grid else [value])]
    return [[str(place) for place in range(max(map(len, rows)))], *rows]

"""Fills in a copy of the sheet that Canvas or Moodle exported. No cell changes but the marks."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

from tablegames.core.errors import UnreadableError
from tablegames.marking.files import printable
from tablegames.marking.hand_ins import HandIn
from tablegames.marking.report import Row

_LARGEST_MB = 20
_NUMBER = re.compile(r"\d+(?:[.,]\d\d?|[.,]\d{4,})?")  # "1,000" could be either
_THOUSANDS = re.compile(r"[\s,.'](?=\d{3}[.,]\d)")
_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")  # a heading in Canvas
_PARTICIPANT = re.compile(r"[^\d]+(\d+)")  # a first cell in Moodle, in any language
# Bytes that are no UTF-8 go through unchanged, so it does not matter what a spreadsheet made.
_AS_IT_IS = "utf-8", "surrogateescape"


class Gradebook:
    def __init__(self, path: Path, column: str | None) -> None:
        self.path, self.copy = path, path.with_stem(f"{path.stem} marked")
        self._read()
        top = next((n for n, row in enumerate(self._rows) if sum(map(bool, row)) > 2), 0)
        self._headings = self._rows[top] if self._rows else []
        self._below = below = [row for row in self._rows[top + 1 :] if any(row)]
        is_canvas = [each.strip().lower() for each in self._headings[1:2]] == ["id"]
        self.platform = "Canvas" if is_canvas else "Moodle"
        self._students = {id_: row for row in below if (id_ := self._id_in(row))}
        if not self._students or "\0" in self._headings[0]:
            raise UnreadableError(
                f"{path} is neither Canvas's gradebook nor Moodle's grading worksheet. "
                "Export it again; a spreadsheet must save it as CSV."
            )
        self._place = self._chosen(column)
        self.column = printable(self._headings[self._place]).strip()
        self.maximum = self._maximum(self._place)
        written = [cell for cell in self._maxima(self._place) if cell.strip("0.,")]
        if not self.maximum and any(cell[0].isdigit() or "\n" in cell for cell in written):
            raise UnreadableError(
                f"{self.column} in {path} has no one plain number as its maximum."
            )

    def _read(self) -> None:
        with self.path.open("rb") as file:
            text = file.read(_LARGEST_MB * 2**20 + 1).decode(*_AS_IT_IS)
        if len(text) > _LARGEST_MB * 2**20:
            raise UnreadableError(f"{self.path} is larger than {_LARGEST_MB} MB, and so no sheet.")
        self._start = "\ufeff" if text.startswith("\ufeff") else ""
        self._line_end, text = "\r\n" if "\r" in text else "\n", text.removeprefix(self._start)
        try:
            lines = list(io.StringIO(text, newline=""))
            readings = {each: list(csv.reader(lines, delimiter=each)) for each in ",;\t"}
        except csv.Error as error:
            raise UnreadableError(f"{self.path} cannot be read as CSV: {error}.") from None
        # Only the right one gives most rows as many cells as the headings have.
        self._delimiter = max(readings, key=lambda each: _usual_width(readings[each]))
        self._rows: list[list[str]] = readings[self._delimiter]

    def _id_in(self, row: list[str]) -> str:
        if self.platform == "Canvas":
            return id_ if (id_ := _cell(row, 1)).isdecimal() else ""
        found = _PARTICIPANT.fullmatch(_cell(row, 0))
        return found[1] if found else ""

    def _chosen(self, start: str | None) -> int:
        headings = {n: each.strip() for n, each in enumerate(self._headings)}
        if self.platform == "Canvas":
            usual = choices = {n: h for n, h in headings.items() if _ASSIGNMENT.fullmatch(h)}
        else:  # in any language, the grade stands just before its maximum
            usual = dict([(n, h) for n, h in headings.items() if self._maximum(n)][-1:])
            choices = usual or {n: h for n, h in headings.items() if n > 1}
        matching = usual
        if start is not None:
            wanted = start.strip().casefold()
            matching = {n: h for n, h in choices.items() if h.casefold().startswith(wanted)}
            whole = {n: h for n, h in matching.items() if _title(h).casefold() == wanted}
            matching = whole or matching
        if len(matching) != 1:
            names = [printable(each) for each in (matching or choices).values()] or ["(none)"]
            lead = f"Choose one column of {self.path}, with --column and the start of its name:"
            raise UnreadableError("\n    ".join([lead, *names]))
        return next(iter(matching))

    def _maxima(self, place: int) -> set[str]:
        """What stands where that column's maximum does."""
        if self.platform == "Moodle":
            return {_cell(row, place + 1) for row in self._students.values()}
        return {_cell(row, place) for row in self._below if not self._id_in(row)}

    def _maximum(self, place: int) -> str:
        """As it is written, or "" if the sheet has none for that column."""
        cells = self._maxima(place)
        if self.platform == "Canvas":  # a row of words may stand beside it
            cells = {*filter(_NUMBER.fullmatch, cells)}
        elif any(_cell(row, place)[:1].isalpha() for row in self._students.values()):
            return ""
        return cells.pop() if len(cells) == 1 and _number(min(cells)) else ""

    def has_a_row_for(self, hand_in: HandIn) -> bool:
        return hand_in.platform == self.platform and hand_in.id in self._students

    def filled_in(self, rows: Sequence[Row]) -> bytes:
        maximum = self.maximum
        has_commas = "," in maximum or ("." not in maximum and self._delimiter == ";")
        for row in rows:
            points = row.points * _number(maximum) / row.out_of if maximum else row.points
            cells = self._students[row.hand_in.id]
            cells += [""] * (self._place + 1 - len(cells))
            cells[self._place] = f"{points:.2f}".replace(".", "," if has_commas else ".")
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self._delimiter, lineterminator=self._line_end)
        writer.writerows(self._rows)
        return (self._start + text.getvalue()).encode(*_AS_IT_IS)


def _usual_width(rows: list[list[str]]) -> int:
    widths = sorted(len(row) for row in rows if any(row))
    return widths[(len(widths) - 1) // 2] if widths else 0


def _cell(row: list[str], place: int) -> str:
    return _THOUSANDS.sub("", row[place].strip()) if place < len(row) else ""


def _title(heading: str) -> str:
    return found[1] if (found := _ASSIGNMENT.fullmatch(heading)) else heading


def _number(cell: str) -> float:
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else 0

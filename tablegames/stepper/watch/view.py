"""The widget that `lessons.watch` gives: the grid, a sentence, the code and the controls."""

from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from tablegames.core.reading import quoted
from tablegames.core.words import with_code
from tablegames.stepper.stepping import Stepping
from tablegames.stepper.watch.faults import first_wrong, right_values
from tablegames.stepper.watch.filling import Step, is_same
from tablegames.stepper.watch.finding import Cell
from tablegames.stepper.watch.grid import Layout
from tablegames.stepper.watch.moments import Moment, Moments
from tablegames.stepper.watch.recording import Recording
from tablegames.widgets.controls import box, html, style_sheet

_LINES_OF_CODE, _FEW_ROWS = 12, 6


class _Grid(anywidget.AnyWidget):
    _esm = files(__package__).joinpath("grid.js").read_text(encoding="utf-8")
    value = traitlets.Unicode().tag(sync=True)


class WatchView(Stepping[Moment]):
    _title = "The table, cell by cell"

    def __init__(
        self, recording: Recording, layout: Layout, against: Recording | None, predict: bool
    ) -> None:
        self._recording, self._layout, self._against = recording, layout, against
        self._wrong = None
        if against:
            self._wrong = first_wrong(recording.filling, against.filling, not recording.error)
        self._moments = Moments(recording, layout, self._wrong)
        self._writing_lines = {step.line for step in recording.filling.steps}
        self._remarks = self._moments.remarks()
        super().__init__("Whole rows", coarse=False, predict=predict)
        self._grid, self._notes = _Grid(_dom_classes=["tg-grid"]), html("tg-notes")
        beside = box("tg-column", self._caption, self._quiz.widget, self._notes, self._code)
        # The words lie below a grid that is low or wide, and beside any other.
        rows, width = len(layout.rows.keys), len(layout.columns.keys) * layout.shape()
        self._is_flat = rows <= _FEW_ROWS or (rows <= 14 and width > 16)
        self._lines = _LINES_OF_CODE
        pair = box("tg-pair", self._grid, beside)
        if self._is_flat:
            pair.add_class("tg-flat")
            self._lines = 4 if rows > _FEW_ROWS else min(_LINES_OF_CODE, 18 - 2 * rows)
        if rows > _FEW_ROWS:
            pair.add_class("tg-tall")
        body = box("tg-column tg-stepping tg-watching", self._controls, pair)
        self._build(style_sheet("tablegames.stepper", "solver.css"), self._messages.widget, body)
        self._cut_again()

    @property
    def result(self) -> Any:
        """What the function returned, or None if it raised."""
        return self._recording.result

    @property
    def cells(self) -> dict[Cell, Any]:
        """Each cell's last value, by its index."""
        return dict(self._recording.filling.cells)

    @property
    def steps(self) -> list[Step]:
        """One for each write."""
        return list(self._recording.filling.steps)

    @property
    def first_wrong(self) -> Cell | None:
        """The first cell, in the order written, that ends otherwise than it does in `against`."""
        return self._wrong.cell if self._wrong else None

    def _cut_again(self) -> None:
        moments, position = self._moments, 0
        moments.cut(by_rows=self._coarse.value)
        notes = [("plain", remark) for remark in self._remarks]
        notes[:0] = [("warning", moments.classic(classic)) for classic in moments.classics]
        if self._wrong:
            position = moments.position_of(self._wrong.step)
            notes.insert(0, ("refusal", moments.wrong_cell(self._wrong) + self._doubt()))
        elif self._recording.error:
            position = moments.last
        elif self._against:
            notes.insert(0, self._agreement(self._against))
        if self._recording.error and self._wrong:
            notes.append(("refusal", f"In the end, {self._recording.error}"))
        self._notes.value = "".join(
            f'<p class="tg-{tone}">{with_code(text)}</p>' for tone, text in notes
        )
        self._room = max(4, self._lines - 2 * len(notes))
        self._begin(moments.last, position)

    def _doubt(self) -> str:
        """Two right functions may keep different things in their cells."""
        ours, against = self._recording, self._against
        if not against or ours.error or not is_same(ours.result, against.result):
            return ""
        if any(classic.kind == "shared rows" for classic in self._moments.classics):
            return ""
        return (
            f" Yet both return the same. If the cells of `{against.name}` mean something else, "
            "yours may be right."
        )

    def _agreement(self, against: Recording) -> tuple[str, str]:
        ours = self._recording
        compared = len(right_values(ours.filling, against.filling))
        text = f"The cells that `{against.name}` has too are right: {compared:,} were compared."
        if not compared:
            text = f"The table of `{against.name}` has other indexes, so no cell was compared."
        if not is_same(ours.result, against.result):
            results = f"`{against.name}` returns {quoted(against.result)}, and not "
            return "refusal", f"{text} But {results}{quoted(ours.result)}."
        return "praise" if compared else "plain", f"{text} Both return the same."

    def _step(self, position: int) -> Moment:
        return self._moments.at(position)

    def _question(self, position: int) -> Moment | None:
        return self._moments.question(position)

    def _show(self, step: Moment, animate: bool = False) -> None:
        self._grid.value = self._layout.html(step.shot, self._recording.filling.table.name)
        source, line = self._recording.source(step.site), step.site.line if step.site else None
        if not self._is_flat:  # in a narrow column, half the indentation is enough
            source = {
                n: text[(len(text) - len(text.lstrip())) // 2 :] for n, text in source.items()
            }
        # While the table fills, the lines that fill it come before those that follow them.
        end = max([line or 0, *self._writing_lines & source.keys()]) + 1
        if sum(number <= end for number in source) < self._room:
            end = min(source, default=0) + self._room - 1
        source = {number: text for number, text in source.items() if number <= end}
        self._tell(step.text, source, line, self._room)

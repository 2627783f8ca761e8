"""The widget that `lessons.watch` gives: the grid, a sentence, the code and the controls."""

from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from tablegames.core.words import with_code
from tablegames.stepper.stepping import Stepping, caption_html
from tablegames.stepper.watch.filling import Cell, Step
from tablegames.stepper.watch.grid import CellGrid, Shot
from tablegames.stepper.watch.slides import Slide, Slides
from tablegames.stepper.watch.watched import WatchedRun
from tablegames.widgets.controls import Widget, box, html, style_sheet

_LINES_OF_CODE, _FEW_ROWS = 12, 6


class _Table(anywidget.AnyWidget):
    _esm = files(__package__).joinpath("grid.js").read_text(encoding="utf-8")
    value = traitlets.Unicode().tag(sync=True)


class GridPanel:
    """A grid and words. They lie below a grid that is low or wide, and beside any other."""

    def __init__(self, grid: CellGrid, *more: Widget, caption: Widget = None) -> None:
        self._grid, self.table = grid, _Table(_dom_classes=["tg-grid"])
        self._caption = caption or html("tg-caption")
        rows, width = len(grid.rows.keys), len(grid.columns.keys) * grid.shape() * len(grid.panes)
        self.is_flat = rows <= _FEW_ROWS or (rows <= 14 and width > 16)
        shape = " tg-flat" * self.is_flat + " tg-tall" * (rows > _FEW_ROWS)
        styles = style_sheet("tablegames.stepper", "solver.css")
        words = box("tg-column", self._caption, *more)
        self.widget = box(f"tg-pair tg-watching{shape}", styles, self.table, words)

    def show(self, shot: Shot, sentence: str) -> None:
        self.table.value, self._caption.value = self._grid.html(shot), caption_html(sentence)


class WatchView(Stepping):
    _title = "The table, cell by cell"
    _steps: Slides

    def __init__(
        self, run: WatchedRun, grid: CellGrid, against: WatchedRun | None, predict: bool
    ) -> None:
        self._run, self._grid, self._steps = run, grid, Slides(run, grid, against)
        self._writing_lines = {step.line for step in run.filling.steps}
        super().__init__("Whole rows", coarse=False, predict=predict)
        self._notes = html("tg-notes")
        beside = self._quiz.widget, self._notes, self._code
        self._panel = GridPanel(grid, *beside, caption=self._caption)
        body = box("tg-column tg-stepping", self._controls, self._panel.widget)
        self._build(self._messages.widget, body)
        self._cut_again()

    @property
    def result(self) -> Any:
        """What the function returned, or None if it raised."""
        return self._run.result

    @property
    def cells(self) -> dict[Cell, Any]:
        """Each cell's last value, by its index."""
        return dict(self._run.filling.cells)

    @property
    def steps(self) -> list[Step]:
        """One for each write."""
        return list(self._run.filling.steps)

    @property
    def walk(self) -> list[Cell]:
        """The cells of the walk back, from its start; empty if there is none."""
        return [stop.cell for stop in self._steps.walk]

    @property
    def first_wrong(self) -> Cell | None:
        """If the result is wrong, the first cell that ends otherwise than it does in `against`."""
        return self._steps.first_wrong

    def _cut_again(self) -> None:
        self._steps.cut(by_rows=self._coarse.value)
        notes, rows = self._steps.notes(), len(self._grid.rows.keys)
        self._notes.value = "".join(f'<p class="tg-{n[0]}">{with_code(n[1])}</p>' for n in notes)
        lines = min(_LINES_OF_CODE, 18 - 2 * rows) if self._panel.is_flat else _LINES_OF_CODE
        self._room = max(4, lines - 2 * len(notes))
        self._begin(self._steps.last, self._steps.first)

    def _show(self, step: Slide, animate: bool) -> None:
        self._panel.show(step.shot, step.text)
        source, line = self._run.source(step.site), step.site.line if step.site else None
        if not self._panel.is_flat:  # in a narrow column, half the indentation is enough
            source = {n: s[(len(s) - len(s.lstrip())) // 2 :] for n, s in source.items()}
        # While the table fills, the lines that fill it come before those that follow them.
        end = max([line or 0, *self._writing_lines & source.keys()]) + 1
        end = max(end, min(source, default=0) + self._room - 1)
        source = {number: text for number, text in source.items() if number <= end}
        self._tell(step.text, source, line, self._room)

"""`watch`: any dynamic programme as a grid that fills, on the screen and on paper."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from tablegames.core.reading import switch
from tablegames.core.words import with_code
from tablegames.lessons.grid_sheet import grid_sheet
from tablegames.lessons.sheet import Worksheet
from tablegames.stepper.problem import StudentCodeError, require_function
from tablegames.stepper.stepping import Stepping, marked
from tablegames.stepper.watch.grid import CellGrid
from tablegames.stepper.watch.running import replayable
from tablegames.stepper.watch.slides import Slide, Slides
from tablegames.stepper.watch.watched import WatchedRun

_LINES_OF_CODE = 12


class WatchedTable(Stepping):
    """A table that fills.

    `result` is what the function returned, or None if it raised. `cells` has each cell's last
    value by its index, and `steps` an entry for each write. `walk` has the cells of the walk back,
    if there is one. If the result is wrong, `first_wrong` is the first cell that ends otherwise
    than it does in `against`.
    """

    _title = "The table, cell by cell"
    _steps: Slides

    def __init__(
        self, run: WatchedRun, grid: CellGrid, against: WatchedRun | None, predict: bool
    ) -> None:
        self._run, self._grid, self._steps = run, grid, Slides(run, grid, against)
        self.result, self.first_wrong = run.result, self._steps.first_wrong
        self.cells, self.steps = dict(run.filling.cells), list(run.filling.steps)
        self.walk = [stop.cell for stop in self._steps.walk]
        self._shape = grid.panel_shape()
        super().__init__(self._shape, "Whole rows", coarse=False, predict=predict)

    def worksheet(self, key: bool = False, *, question: str = "") -> Worksheet:
        """The grid with only its base cases, to save and print. With `key=True` it is filled."""
        return grid_sheet(self._run, self._grid, switch(key, "key"), question)

    def _cut_again(self) -> None:
        self._steps.cut(by_rows=self._coarse.value)
        notes, rows = self._steps.notes(), len(self._grid.rows.keys)
        self._notes.value = "".join(f'<p class="tg-{n[0]}">{with_code(n[1])}</p>' for n in notes)
        lines = min(_LINES_OF_CODE, 18 - 2 * rows) if self._shape else _LINES_OF_CODE
        self._room = max(4, lines - 2 * len(notes))
        self._begin(self._steps.first)

    def _show(self, step: Slide) -> None:
        self._panel.show(self._grid.html(step.shot), step.text)
        source, line = self._run.source(step.site), step.site.line if step.site else None
        if not self._shape:  # in a narrow column, half the indentation is enough
            source = {n: s[(len(s) - len(s.lstrip())) // 2 :] for n, s in source.items()}
        self._code.value = marked(source, line, self._room)


def watch(
    function: Callable[..., object],
    *arguments: Any,
    table: str | Sequence[str] | None = None,
    rows: Sequence[object] | None = None,
    columns: Sequence[object] | None = None,
    against: Callable[..., object] | None = None,
    predict: bool = False,
) -> WatchedTable:
    """A widget in which `function(*arguments)` fills its table: `watch(distance, "cat", "cut")`.

    The table is a list, a list of lists, an array, a dictionary or a `@cache`; `table="name"` says
    which, and a list of two names shows both. `rows` and `columns` label it. With `against`, a
    function that is right, it opens where things first go wrong. `predict` asks for each value.
    """
    require_function(function, "function")
    arguments = replayable(arguments)
    run, right = WatchedRun(function, arguments, table), None
    if against is not None:
        require_function(against, "against")
        right = WatchedRun(against, arguments, preferred=run.chosen)
        if right.error:
            raise StudentCodeError(f"There is nothing to compare with: {right.error}")
        if isinstance(right.result, Iterator):
            raise StudentCodeError("An iterator cannot be compared. Return a list.")
    grid = CellGrid(run.filling, rows, columns)
    print(run.printed, end="")
    return WatchedTable(run, grid, right, bool(predict))

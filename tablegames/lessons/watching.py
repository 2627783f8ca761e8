"""`watch`: any dynamic programme as a grid that fills, on the screen and on paper."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from tablegames.core.reading import switch
from tablegames.lessons.grid_sheet import grid_sheet
from tablegames.lessons.sheet import Worksheet
from tablegames.stepper.problem import StudentCodeError, require_function
from tablegames.stepper.watch.running import replayable
from tablegames.stepper.watch.view import WatchView
from tablegames.stepper.watch.watched import WatchedRun


class WatchedTable(WatchView):
    """A table that fills. It has `result`, `cells`, `steps`, `walk` and `first_wrong`."""

    def worksheet(self, key: bool = False, *, question: str = "") -> Worksheet:
        """The grid with only its base cases, to save and print. With `key=True` it is filled."""
        return grid_sheet(self._run, self._grid, switch(key, "key"), question)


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
        right = WatchedRun(against, arguments, like=run)
        if right.error:
            raise StudentCodeError(f"There is nothing to compare with: {right.error}")
        if isinstance(right.result, Iterator):
            raise StudentCodeError("An iterator cannot be compared. Return a list.")
    grid = run.grid(rows, columns)
    print(run.printed, end="")
    return WatchedTable(run, grid, right, bool(predict))

"""`watch`: any dynamic programme as a grid that fills, on the screen and on paper."""

from collections.abc import Callable, Sequence
from typing import Any

from tablegames.core.reading import switch
from tablegames.lessons.paper import Worksheet, grid_sheet
from tablegames.stepper.problem import StudentCodeError, require_function
from tablegames.stepper.watch.grid import Layout
from tablegames.stepper.watch.recording import Recording
from tablegames.stepper.watch.view import WatchView


class Watch(WatchView):
    """A table that fills cell by cell. It has `result`, `cells`, `steps` and `first_wrong`."""

    def worksheet(self, key: bool = False) -> Worksheet:
        """The grid with only its base cases, to save and print. With `key=True` it is filled."""
        return grid_sheet(self._recording, self._layout, switch(key, "key"))


def watch(
    function: Callable[..., object],
    *arguments: Any,
    table: str | None = None,
    rows: Sequence[object] | None = None,
    columns: Sequence[object] | None = None,
    against: Callable[..., object] | None = None,
    predict: bool = False,
) -> Watch:
    """A widget in which `function(*arguments)` fills its table: `watch(distance, "cat", "cut")`.

    The table is a list, a list of lists, an array, a dictionary or a `@cache`; `table="name"` says
    which. `rows` and `columns` label it. With `against`, a function that is right, it stops at the
    first wrong cell. With `predict` it asks for each value first.
    """
    require_function(function, "function")
    recording, right = Recording(function, arguments, table), None
    if against is not None:
        require_function(against, "against")
        right = Recording(against, arguments, None, rather=recording.filling.table.name)
        if right.error:
            raise StudentCodeError(f"There is nothing to compare with: {right.error}")
    layout = Layout(recording.filling)
    layout.label(rows, columns)
    print(recording.printed, end="")
    return Watch(recording, layout, right, bool(predict))

"""A whole widget, which shows itself when it ends a cell, and is closed when that is run again."""

from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython

from tablegames.execution import call_now
from tablegames.widgets.controls import (
    Messages,
    Widget,
    box,
    close_all,
    style_sheet,
)
from tablegames.widgets.page import Page


class Component:
    _title = ""

    def __init__(self) -> None:
        self._messages = Messages()
        self.widget = box("tg", style_sheet(__package__, "style.css"))
        self._page = Page(self._messages, self.widget)
        self._build(self._page.widget)
        close_with_the_cell(self.close)

    def _build(self, *children: Widget) -> None:
        self.widget.children += children

    def close(self) -> None:
        """Stop the widget and free what it holds."""
        call_now(self._close)

    def _close(self) -> None:
        if self.widget.comm:
            self._stop()
            close_all(self.widget)

    def _stop(self) -> None:
        """Stop timers and processes."""

    def __repr__(self) -> str:
        return f"<{self._title}: run the cells down to here to use it>"

    def _repr_mimebundle_(self, **options: object) -> dict[str, object]:
        bundle = self.widget._repr_mimebundle_(**options) if self.widget.comm else {}
        return {**bundle, "text/plain": repr(self)}


_closers: dict[str, list[Callable[[], None]]] = {}


def running_cell() -> str:
    """The id of the cell that is running; its code if it has none; and outside a cell, nothing."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = (kernel and kernel.get_parent()) or {}  # the message that it is answering
    code = request.get("content", {}).get("code", "")
    return str(request.get("metadata", {}).get("cellId") or code)


def close_with_the_cell(close: Callable[[], None]) -> None:
    shell: Any = get_ipython()
    if cell := running_cell():
        shell.events.register("pre_run_cell", _before_a_cell)
        _closers.setdefault(cell, []).append(close)


def _before_a_cell(_: object) -> None:
    for close in _closers.pop(running_cell(), ()):
        close()

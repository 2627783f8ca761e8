"""Closes a cell's widgets when that cell is run again. Nobody can see them then.

A cell that is deleted keeps them, since it may have been cut, and Paste or Undo brings it back.
"""

from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython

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

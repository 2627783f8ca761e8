"""Stops a cell that prints without end. Only the site's Python, with no interrupt, uses it."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

_MOST_PRINTED = 200_000  # characters, by one cell
_MOST_SWITCHES = 1_000  # between stdout and stderr: each is one more output for the page to draw


class TooMuchPrinted(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""


class CellPrinting:
    def __init__(self, shell: Any) -> None:
        self._is_in_a_cell, self._printed, self._switches = False, 0, 0
        self._last: object = None
        streams: list[Any] = [sys.stdout, sys.stderr]
        for stream in streams:
            stream.write = partial(self._write, stream.write)
        shell.events.register("pre_run_cell", self._begin)
        shell.events.register("post_run_cell", self._end)

    def _begin(self, _: object) -> None:
        self._is_in_a_cell, self._printed, self._switches, self._last = True, 0, 0, None

    def _end(self, _: object) -> None:
        self._is_in_a_cell = False

    def _write(self, send: Callable[[str], object], text: str) -> None:
        if not self._is_in_a_cell:
            send(text)
            return
        self._switches += self._last not in (None, send)
        if self._switches > _MOST_SWITCHES:
            raise _stop(f"switched between stdout and stderr more than {_MOST_SWITCHES:,} times")
        if shown := text[: max(0, _MOST_PRINTED - self._printed)]:
            send(shown)
        self._last, self._printed = send, self._printed + len(text)
        if self._printed > _MOST_PRINTED:
            raise _stop(f"printed more than {_MOST_PRINTED:,} characters")


def _stop(why: str) -> TooMuchPrinted:
    return TooMuchPrinted(f"This cell has {why}, so it was stopped. Does a loop never end?")

"""Stops a cell that prints without end. Only the site's Python, with no interrupt, uses it."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

_MOST_PRINTED = 200_000  # characters, by one cell
_COST_OF_A_SWITCH = 200  # between stdout and stderr: each is one more output for the page to draw


class TooMuchPrinted(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""


def limit_printing(shell: Any) -> None:
    room, last = sys.maxsize, None

    def allow(characters: int) -> None:
        nonlocal room
        room = characters

    def write(send: Callable[[str], object], text: str) -> None:
        nonlocal room, last
        if shown := text[: max(0, room)]:
            send(shown)
        room, last = room - len(text) - (0 if send is last else _COST_OF_A_SWITCH), send
        if room < 0:
            raise TooMuchPrinted("This cell has printed too much. Does a loop never end?")

    streams: list[Any] = [sys.stdout, sys.stderr]
    for stream in streams:
        stream.write = partial(write, stream.write)
    shell.events.register("pre_run_cell", lambda _: allow(_MOST_PRINTED))
    shell.events.register("post_run_cell", lambda _: allow(sys.maxsize))

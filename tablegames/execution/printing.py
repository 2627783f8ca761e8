"""Keeps a cell that prints without end from freezing the page. Only the site's Python uses it.

There each write is a message of its own, and the page can draw only so many.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

MOST_PRINTED = 200_000  # characters, by one cell
_SENT_SINGLY = 200  # writes; the later ones go in bundles
_SECONDS_A_BUNDLE = 0.2


class CellPrinting:
    def __init__(self, shell: Any) -> None:
        self._waiting: list[tuple[Callable[[str], object], str]] = []
        self._is_in_a_cell, self._writes, self._printed, self._due = False, 0, 0, 0.0
        streams: list[Any] = [sys.stdout, sys.stderr]
        for stream in streams:
            stream.write = partial(self._write, stream.write)
        shell.events.register("pre_run_cell", self._begin)
        shell.events.register("post_run_cell", self._end)
        # What was printed first must be shown first.
        for shower, method in (shell.display_pub, "publish"), (shell.displayhook, "log_output"):
            setattr(shower, method, partial(self._after_sending, getattr(shower, method)))

    def _begin(self, _: object) -> None:
        self._is_in_a_cell, self._writes, self._printed = True, 0, 0

    def _end(self, _: object) -> None:
        self._is_in_a_cell = False
        self._send()

    def _write(self, send: Callable[[str], object], text: str) -> None:
        if not self._is_in_a_cell:
            send(text)
            return
        if (room := MOST_PRINTED - self._printed) > 0:
            self._waiting.append((send, text[:room]))
        self._writes += 1
        self._printed += len(text)
        if self._writes <= _SENT_SINGLY or time.monotonic() > self._due:
            self._send()
        if self._printed > MOST_PRINTED:
            raise RuntimeError(
                f"This cell has printed more than {MOST_PRINTED:,} characters, so it was stopped. "
                "Does a loop never end?"
            )

    def _send(self) -> None:
        waiting, self._waiting = self._waiting, []
        for send, writes in groupby(waiting, lambda write: write[0]):
            send("".join(text for _, text in writes))
        self._due = time.monotonic() + _SECONDS_A_BUNDLE

    def _after_sending(self, show: Callable[..., object], *given: Any, **more: Any) -> object:
        self._send()
        return show(*given, **more)

"""Long work, done a little at a time, so that taps and frames get in between."""

import time
from collections.abc import Callable, Iterable
from typing import TypeVar

from tablegames.execution import Timer
from tablegames.widgets.controls import Messages

T = TypeVar("T")

_SECONDS_AHEAD = 0.05  # for a move's first frames
_SECONDS_A_SLICE = 0.02
_SECONDS_BETWEEN = 0.005


class Slices:
    def __init__(self, messages: Messages) -> None:
        self._messages, self._timer = messages, Timer()

    @property
    def is_running(self) -> bool:
        return self._timer.is_running

    def start(self, work: Iterable[T], on_done: Callable[[list[T]], object]) -> None:
        """Go through `work`, in place of any that is unfinished."""
        items, results = iter(work), []

        def carry_on() -> None:
            deadline = time.monotonic() + _SECONDS_A_SLICE
            for result in items:
                results.append(result)
                if time.monotonic() > deadline:
                    self._timer.start(_SECONDS_BETWEEN, self._messages.guard(carry_on))
                    return
            on_done(results)

        self._timer.start(_SECONDS_AHEAD, self._messages.guard(carry_on))

    def stop(self) -> None:
        self._timer.stop()

"""Long work, done a little at a time, so that taps and frames get in between."""

import time
from collections.abc import Callable
from typing import TypeVar

from tablegames.core.budget import Work
from tablegames.execution import Timer

T = TypeVar("T")
Guard = Callable[[Callable[..., object]], Callable[..., object]]  # shows a callback's errors

_SECONDS_AHEAD = 0.05  # for a move's first frames
_SECONDS_A_SLICE = 0.02
_SECONDS_BETWEEN = 0.005


class Slices:
    def __init__(self) -> None:
        self._timer = Timer()

    def start(self, work: Work[T], on_done: Callable[[T], object], guard: Guard) -> None:
        """Go through `work`, in place of any that is unfinished."""

        def carry_on() -> None:
            deadline = time.monotonic() + _SECONDS_A_SLICE
            try:
                while time.monotonic() < deadline:
                    next(work)
            except StopIteration as end:
                on_done(end.value)
            else:
                self._timer.start(_SECONDS_BETWEEN, guard(carry_on))

        self._timer.start(_SECONDS_AHEAD, guard(carry_on))

    def stop(self) -> None:
        self._timer.stop()

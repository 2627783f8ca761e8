"""Long work, done a little at a time, so that taps and frames get in between."""

import time
from collections.abc import Callable, Iterable
from typing import TypeVar

from tablegames.execution import Timer

T = TypeVar("T")
Guard = Callable[[Callable[..., object]], Callable[..., object]]  # shows a callback's errors

_SECONDS_AHEAD = 0.05  # for a move's first frames
_SECONDS_A_SLICE = 0.02
_SECONDS_BETWEEN = 0.005


class Slices:
    def __init__(self) -> None:
        self._timer = Timer()

    def start(
        self, work: Iterable[T | None], on_done: Callable[[list[T]], object], guard: Guard
    ) -> None:
        """Go through `work`, in place of any that is unfinished. A None only gives time back."""
        items, results = iter(work), []

        def carry_on() -> None:
            deadline = time.monotonic() + _SECONDS_A_SLICE
            for result in items:
                if result is not None:
                    results.append(result)
                if time.monotonic() > deadline:
                    self._timer.start(_SECONDS_BETWEEN, guard(carry_on))
                    return
            on_done(results)

        self._timer.start(_SECONDS_AHEAD, guard(carry_on))

    def stop(self) -> None:
        self._timer.stop()

"""Work that goes on while the controls stay alive: in slices, or in another process."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

from tablegames.core.bots import Work
from tablegames.execution import Outcome, StoppedError, Timer, new_runner
from tablegames.execution.threads import meanwhile

T = TypeVar("T")

_SECONDS_AHEAD = 0.04  # for a move's first frames, and between two looks at a bot
_SECONDS_A_SLICE, _SECONDS_BETWEEN = 0.02, 0.005
_SECONDS_TO_THINK = 10
_SECONDS_IDLE = 300  # then the process ends, so that a table that is left costs little


class Background:
    """One job at a time. Each takes the place of the one before."""

    def __init__(self) -> None:
        # Whoever shows errors may wrap the calls that come later.
        self.guard: Callable[[Callable[[], object]], Callable[[], object]] = lambda call: call
        self._runner, self._timer, self._is_busy = new_runner(), Timer(), False

    def later(self, seconds: float, call: Callable[[], object]) -> None:
        self._timer.start(seconds, self.guard(call))

    def in_slices(self, work: Work[T], on_done: Callable[[T], object]) -> None:
        """Go through `work` a little at a time, so that taps and frames get in between."""

        def carry_on() -> None:
            deadline = time.monotonic() + _SECONDS_A_SLICE
            try:
                while time.monotonic() < deadline:
                    next(work)
            except StopIteration as end:
                on_done(end.value)
            else:
                self.later(_SECONDS_BETWEEN, carry_on)

        self.later(_SECONDS_AHEAD, carry_on)

    def ask(
        self, call: tuple[Any, ...], on_answer: Callable[[Outcome], object], not_before: float
    ) -> None:
        """Run `(function, *arguments)` where it can be stopped."""
        due = time.monotonic() + not_before

        def start() -> None:
            try:
                thinking = meanwhile(self._runner.start(*call, seconds=_SECONDS_TO_THINK))
            except StoppedError as stopped:
                on_answer(Outcome(stopped=stopped))
            except Exception as error:  # no process could be started, say
                on_answer(Outcome(stopped=StoppedError(f"could not be run ({error!r})")))
            else:
                look(thinking)

        def look(thinking: Any) -> None:
            self._is_busy = not thinking.done()
            if self._is_busy:
                self.later(_SECONDS_AHEAD, lambda: look(thinking))
            else:
                self.later(max(0, due - time.monotonic()), lambda: on_answer(thinking.result()))

        self.later(_SECONDS_AHEAD, start)

    def forget(self) -> None:
        """Drop the job, and stop a bot that is still thinking."""
        self._timer.start(_SECONDS_IDLE, self._runner.close)
        if self._is_busy:
            self.close()

    def close(self) -> None:
        self._timer.stop()
        self._is_busy = False
        self._runner.close()

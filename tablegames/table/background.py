"""Asks a bot or a hint for its move, while the controls stay alive."""

import time
from collections.abc import Callable
from typing import Any

from tablegames.execution import Outcome, StoppedError, Timer, new_runner

_SECONDS_TO_THINK = 10
_SECONDS_BETWEEN_LOOKS = 0.04
_SECONDS_IDLE = 300  # then the process ends, so that a table that is left costs little


class Background:
    def __init__(self) -> None:
        self._runner, self._timer, self._is_busy = new_runner(), Timer(), False

    def ask(
        self, call: tuple[Any, ...], on_answer: Callable[[Outcome], object], not_before: float = 0
    ) -> None:
        """Run `(function, *arguments)`, in place of any earlier question."""
        self.forget()
        due = time.monotonic() + not_before

        def start() -> None:
            try:
                self._runner.start(*call, seconds=_SECONDS_TO_THINK)
            except StoppedError as stopped:
                answer(Outcome(stopped=stopped))
            except Exception as error:  # no process could be started, say
                answer(Outcome(stopped=StoppedError(f"could not be run ({error!r})")))
            else:
                self._is_busy = True
                look()

        def look() -> None:
            if (outcome := self._runner.outcome()) is None:
                self._timer.start(_SECONDS_BETWEEN_LOOKS, look)
            else:
                answer(outcome)

        def answer(outcome: Outcome) -> None:
            self._is_busy = False
            self._timer.start(max(0, due - time.monotonic()), lambda: on_answer(outcome))

        self._timer.start(_SECONDS_BETWEEN_LOOKS, start)

    def forget(self) -> None:
        """Drop the last question, and stop a bot that is still thinking about it."""
        self._timer.start(_SECONDS_IDLE, self._runner.close)
        if self._is_busy:
            self.close()

    def close(self) -> None:
        self._timer.stop()
        self._is_busy = False
        self._runner.close()

"""Runs bots and hints in another process, so that the controls stay alive while they think."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from tablegames.runner import Runner, StoppedError
from tablegames.widgets.clock import LOCK, Timer

_SECONDS_TO_THINK = 10


class Thinker:
    def __init__(self) -> None:
        self._runner, self._thread = Runner(), ThreadPoolExecutor(1, "tablegames thinker")
        self._timer = Timer()
        self._question: object = None

    def ask(
        self, call: tuple[Any, ...], on_answer: Callable[[Any], object], not_before: float = 0
    ) -> None:
        """Run `(function, *arguments)`. The answer is its result or a StoppedError."""
        self.forget()
        question = self._question = object()
        due = time.monotonic() + not_before

        def think() -> None:
            if self._question is not question:
                return
            try:
                answer = self._runner.call(*call, seconds=_SECONDS_TO_THINK)
            except StoppedError as stopped:
                answer = stopped
            except Exception as error:  # no process could be started, say
                answer = StoppedError(f"could not be run ({error!r})")
            with LOCK:
                if self._question is question:
                    self._timer.start(max(0, due - time.monotonic()), lambda: on_answer(answer))

        self._thread.submit(think)

    def forget(self) -> None:
        """Drop the answer to the last question, whenever it comes."""
        self._question = None
        self._timer.stop()

    def close(self) -> None:
        self.forget()
        self._thread.submit(self._runner.close)
        self._thread.shutdown(wait=False)

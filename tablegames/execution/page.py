"""The runner for Pyodide, which has no processes: the call runs in the kernel, under a deadline.

Python tells us of each call and each round of a loop in the student's code, and that is where we
look at the clock. The library's own code is not watched, so it runs at full speed.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from types import CodeType
from typing import Any

from tablegames.core import bots
from tablegames.execution import guarded
from tablegames.execution.frames import is_students
from tablegames.execution.pickling import pickled
from tablegames.execution.runner import Finish, Outcome, Runner, too_slow

_TOOL = 4  # one of the two places in sys.monitoring that no debugger or profiler claims


def most_runners() -> int:
    return 1


class PageRunner(Runner):
    """Nothing else runs while a call is made."""

    def start(self, function: Callable[..., object], *arguments: object, seconds: float) -> Finish:
        # A copy, as another process would get, so that the call changes nothing in the notebook.
        self._call, self._seconds = pickled((function, arguments)), seconds
        return self._finish

    def _finish(self) -> Outcome:
        outcome, self._deadline = Outcome(), inf  # until it has been unpacked

        def record(message: list[Any]) -> None:
            outcome.record(message)
            if message[0] == "checkpoint":
                self._deadline = time.monotonic() + (message[2] or self._seconds)

        with _watched(self._look_at_the_clock):
            record(guarded.run(self._call, record))
        return outcome

    def _look_at_the_clock(self, seconds_ahead: float) -> None:
        if time.monotonic() + seconds_ahead > self._deadline:
            guarded.give_up(too_slow(self._seconds))

    def close(self) -> None:
        self._call = b""


@contextmanager
def _watched(look_at_the_clock: Callable[[float], None]) -> Iterator[None]:
    monitoring: Any = vars(sys)["monitoring"]  # new in Python 3.12, and a browser's is newer
    real_sleep = time.sleep

    def on_event(code: CodeType, *_: object) -> object:
        # A strong bot spends its budget as it goes, so one with a huge budget is stopped too.
        if not is_students(code.co_filename) and code.co_filename != bots.__file__:
            return monitoring.DISABLE
        look_at_the_clock(0)
        return None

    def sleep(seconds: float) -> None:
        look_at_the_clock(seconds)
        real_sleep(seconds)

    # A generator is resumed by a loop that may be Python's own, as in sum(...).
    events = monitoring.events.JUMP, monitoring.events.PY_START, monitoring.events.PY_RESUME
    monitoring.use_tool_id(_TOOL, "tablegames")
    try:
        for event in events:
            monitoring.register_callback(_TOOL, event, on_event)
        monitoring.set_events(_TOOL, sum(events))
        with (
            guarded.replaced(vars(time), sleep=sleep),
            guarded.replaced(vars(sys), setrecursionlimit=lambda _: None),
        ):
            yield
    finally:
        monitoring.set_events(_TOOL, 0)
        monitoring.free_tool_id(_TOOL)

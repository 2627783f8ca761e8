"""The runner for Pyodide, which has no processes: the call runs in the kernel, under a deadline.

Python tells us of each call and each round of a loop in the student's code, and that is where we
look at the clock. The library's own code is not watched, so it runs at full speed.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any

from tablegames.core import budget
from tablegames.execution import guarded
from tablegames.execution.frames import is_students
from tablegames.execution.journal import Journal, too_slow
from tablegames.execution.pickling import pickled
from tablegames.execution.runner import Failure, Outcome, Runner

_TOOL = 4  # one of the two places in sys.monitoring that no debugger or profiler claims


def most_runners() -> int:
    return 1


class PageRunner(Runner):
    """The call is made when its outcome is first asked for, and nothing else runs meanwhile."""

    def start(self, function: Callable[..., object], *arguments: object, seconds: float) -> None:
        # A copy, as another process would get, so that the call changes nothing in the notebook.
        self._call, self._seconds = pickled((function, arguments)), seconds

    def outcome(self, wait: float = 0) -> Outcome:
        journal = Journal(self._seconds)
        with _deadline(journal):
            result = guarded.run(self._call, journal.record)
        if isinstance(result, Failure):
            return journal.stopped(result)
        return journal.finished(result)

    def close(self) -> None:
        self._call = b""


@contextmanager
def _deadline(journal: Journal) -> Iterator[None]:
    monitoring: Any = vars(sys)["monitoring"]  # new in Python 3.12, and a browser's is newer
    real_sleep = time.sleep

    def look_at_the_clock(code: CodeType, *_: object) -> object:
        # A strong bot spends its budget as it goes, so one with a huge budget is stopped too.
        if not is_students(code.co_filename) and code.co_filename != budget.__file__:
            return monitoring.DISABLE
        if time.monotonic() > journal.deadline:
            guarded.give_up(too_slow(journal.seconds))
        return None

    def sleep(seconds: float) -> None:
        if time.monotonic() + seconds > journal.deadline:
            guarded.give_up(too_slow(journal.seconds))
        real_sleep(seconds)

    # A generator is resumed by a loop that may be Python's own, as in sum(...).
    events = monitoring.events.JUMP, monitoring.events.PY_START, monitoring.events.PY_RESUME
    monitoring.use_tool_id(_TOOL, "tablegames")
    try:
        for event in events:
            monitoring.register_callback(_TOOL, event, look_at_the_clock)
        monitoring.set_events(_TOOL, sum(events))
        with (
            guarded.replaced(vars(time), sleep=sleep),
            guarded.replaced(vars(sys), setrecursionlimit=lambda _: None),
        ):
            yield
    finally:
        monitoring.set_events(_TOOL, 0)
        monitoring.free_tool_id(_TOOL)

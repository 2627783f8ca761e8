"""What is known about a call while it runs, and so is still known when it has been stopped."""

import linecache
import time
from typing import Any

from tablegames.core.words import shortened
from tablegames.execution.runner import Cause, Failure, Outcome, StoppedError

_SECONDS_TO_START = 60
_LONGEST_LINE = 120


class Journal:
    def __init__(self, seconds: float) -> None:
        self.seconds, self.deadline = seconds, time.monotonic() + _SECONDS_TO_START
        self._notes: list[str] = []
        self._printed = ""
        self._source: tuple[str, int] | None = None

    def record(self, kind: str, *details: Any) -> None:
        if kind == "printed":
            self._printed += details[0]
        elif kind == "line":
            self._source = details[0], details[1]
        else:
            note, seconds = details
            self.deadline = time.monotonic() + (seconds or self.seconds)
            self._printed, self._source = "", None
            if note is not None:
                self._notes.append(note)

    def too_slow(self) -> Failure:
        return Failure(
            f"was stopped after {self.seconds:g} s: too slow, or endless", Cause.TOO_SLOW
        )

    def finished(self, result: object) -> Outcome:
        return Outcome(result, printed=self._printed)

    def stopped(self, failure: Failure) -> Outcome:
        if self._source and (line := linecache.getline(*self._source).strip()):
            reason = (
                f"{failure.reason}, at `{shortened(line, _LONGEST_LINE)}` (line {self._source[1]})"
            )
            failure = failure._replace(reason=reason)
        return Outcome(None, StoppedError(failure, self._notes, self._printed), self._printed)

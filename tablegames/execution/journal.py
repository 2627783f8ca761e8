"""What is known about a call while it runs, and so is still known when it has been stopped."""

import linecache
import time
from typing import Any

from tablegames.core.words import shortened
from tablegames.execution.runner import Cause, Failure, Outcome, StoppedError

_SECONDS_TO_START = 60
_LONGEST_LINE = 120


def too_slow(seconds: float) -> Failure:
    return Failure(f"was stopped after {seconds:g} s: too slow, or endless", Cause.TOO_SLOW)


class Journal:
    def __init__(self, seconds: float) -> None:
        self.seconds, self.deadline = seconds, time.monotonic() + _SECONDS_TO_START
        self._notes: list[str] = []
        self._printed = ""
        self._source: tuple[int, str] | None = None

    def record(self, kind: str, *details: Any) -> None:
        if kind == "printed":
            self._printed += details[0]
        elif kind == "line":
            file, number, *text = details  # a guest has cells of its own, and sends the text
            self._source = number, "".join(text) or linecache.getline(file, number)
        else:
            note, seconds = details
            self.deadline = time.monotonic() + (seconds or self.seconds)
            self._printed, self._source = "", None
            if note is not None:
                self._notes.append(note)

    def finished(self, result: object) -> Outcome:
        return Outcome(result, printed=self._printed)

    def stopped(self, failure: Failure) -> Outcome:
        if self._source and (line := self._source[1].strip()):
            reason = (
                f"{failure.reason}, at `{shortened(line, _LONGEST_LINE)}` (line {self._source[0]})"
            )
            failure = failure._replace(reason=reason)
        return Outcome(None, StoppedError(failure, self._notes, self._printed), self._printed)

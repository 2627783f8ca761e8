"""Run this code, and stop it if need be."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, TypeVar

from tablegames.core.words import shortened

T = TypeVar("T")

_LONGEST_LINE = 120


class Cause(StrEnum):
    RAISED = auto()
    TOO_SLOW = auto()
    TOO_MUCH_MEMORY = auto()
    OTHER = auto()


class StoppedError(Exception):
    """A call that gave no result. `reason` completes "It ...", and `error` names what it raised."""

    notes: Sequence[str] = ()  # these two are its outcome's
    printed = ""

    def __init__(self, reason: str, cause: str = Cause.OTHER, error: str = "") -> None:
        super().__init__(reason)
        self.reason, self.cause, self.error = reason, cause, error


def too_slow(seconds: float) -> StoppedError:
    return StoppedError(f"was stopped after {seconds:g} s: too slow, or endless", Cause.TOO_SLOW)


@dataclass
class Outcome:
    """How a call ended. It is filled in as the call runs, and so outlives one that is stopped."""

    result: Any = None
    stopped: StoppedError | None = None
    printed: str = ""  # the start of its output since the last checkpoint
    notes: list[str] = field(default_factory=list, compare=False)  # of its checkpoints
    where: str = field(default="", compare=False)  # the student's line at which it was last seen

    def record(self, message: object) -> None:
        """Take a message from `guarded.run`. One from a guest may be anything."""
        match message:
            case ["checkpoint", str() | None as note, _]:
                self.printed = self.where = ""
                if note is not None:
                    self.notes.append(note)
            case ["printed", str(text)]:
                self.printed += text
            case ["line", int(number), str(text)]:
                line = shortened(text.strip(), _LONGEST_LINE)
                self.where = f", at `{line}` (line {number})" if line else ""
            case ["result", result]:
                self.result = result
            case ["failure", str(reason), str(cause), str(error)]:
                self.stop(StoppedError(reason[:500], cause, error[:100]))

    def stop(self, why: StoppedError) -> None:
        self.stopped = StoppedError(why.reason + self.where, why.cause, why.error)
        self.stopped.notes, self.stopped.printed = self.notes, self.printed


Finish = Callable[[], Outcome]  # makes a call that is ready, and waits for its end


class Runner(ABC):
    most_gigabytes: float = 2  # of memory, with all that the call starts; a browser has its own
    hash_seed = 0  # gives a set of texts one order in every process

    @abstractmethod
    def start(self, function: Callable[..., object], *arguments: object, seconds: float) -> Finish:
        """Get a call ready, which has `seconds` from each checkpoint to the next."""

    @abstractmethod
    def close(self) -> None:
        """Stop the call, whatever it is doing, and free all. Another may be started afterwards."""

    def made(self, function: Callable[..., object], *arguments: object, seconds: float) -> Outcome:
        return self.start(function, *arguments, seconds=seconds)()

    def call(self, function: Callable[..., T], *arguments: object, seconds: float) -> T:
        outcome = self.made(function, *arguments, seconds=seconds)
        if outcome.stopped:
            raise outcome.stopped
        result: T = outcome.result
        return result


class Runners:
    """Keeps each owner's runners from job to job, since starting one takes longer than a job."""

    def __init__(
        self, new_runner: Callable[[str], Runner], has_room: Callable[[], bool] = lambda: True
    ) -> None:
        self._new_runner, self._has_room = new_runner, has_room
        self._idle: dict[Runner, str] = {}  # with their owners, the longest idle first
        self._lock = threading.Lock()

    @contextmanager
    def borrowed(self, owner: str = "") -> Iterator[Runner]:
        with self._lock:
            own = [runner for runner, whose in self._idle.items() if whose == owner]
            runner = own[-1] if own else self._new_runner(owner)
            self._idle.pop(runner, None)
            while not own and self._idle and not self._has_room():
                oldest = next(iter(self._idle))
                del self._idle[oldest]
                oldest.close()
        try:
            yield runner
        except BaseException:
            runner.close()  # an interrupt leaves it in the middle of a call
            raise
        finally:
            with self._lock:
                self._idle[runner] = owner

    def close(self) -> None:
        for runner in self._idle:
            runner.close()

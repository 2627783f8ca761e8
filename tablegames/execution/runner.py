"""Run this code, and stop it if need be."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from tablegames.execution.threads import stop_signal

T = TypeVar("T")


class Cause(Enum):
    RAISED = auto()
    TOO_SLOW = auto()
    TOO_MUCH_MEMORY = auto()
    CRASHED = auto()
    OTHER = auto()


class Failure(NamedTuple):
    reason: str  # completes "It ...": "raised KeyError: 3"
    cause: Cause = Cause.OTHER
    error: str = ""  # the name of the exception that was raised


CRASHED = Failure("ended its own process, or crashed it", Cause.CRASHED)


class StoppedError(Exception):
    """A call that gave no result. `reason` completes "It ...", and `notes` are its checkpoints."""

    def __init__(
        self, failure: Failure | str, notes: Sequence[str] = (), printed: str = ""
    ) -> None:
        self.failure = Failure(failure) if isinstance(failure, str) else failure
        self.reason, self.notes, self.printed = self.failure.reason, notes, printed
        super().__init__(self.reason)


@dataclass(frozen=True)
class Outcome:
    """How a call ended. `printed` is the start of its output since the last checkpoint."""

    result: Any = None
    stopped: StoppedError | None = None
    printed: str = ""


class Runner(ABC):
    """Runs one call at a time."""

    most_gigabytes: float = 2  # of memory, with all that the call starts; a browser has its own
    hash_seed = 0  # gives a set of texts one order in every process

    @abstractmethod
    def start(self, function: Callable[..., object], *arguments: object, seconds: float) -> None:
        """Begin a call, which has `seconds` from each checkpoint to the next."""

    @abstractmethod
    def outcome(self, wait: float = 0) -> Outcome | None:
        """How the call ended, or None if it has not ended within `wait` seconds."""

    @abstractmethod
    def close(self) -> None:
        """Stop the call, whatever it is doing, and free all. Another may be started afterwards."""

    def made(self, function: Callable[..., object], *arguments: object, seconds: float) -> Outcome:
        """Start a call, and wait for its end."""
        self.start(function, *arguments, seconds=seconds)
        while (outcome := self.outcome(wait=0.05)) is None:
            if stop_signal().is_set():
                raise KeyboardInterrupt
        return outcome

    def call(self, function: Callable[..., T], *arguments: object, seconds: float) -> T:
        """Start a call, and wait for its result or its StoppedError."""
        outcome = self.made(function, *arguments, seconds=seconds)
        if outcome.stopped:
            raise outcome.stopped
        result: T = outcome.result
        return result

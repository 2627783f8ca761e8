"""Run this code, and stop it if need be."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")


class StoppedError(Exception):
    """A call that gave no result. `reason` completes "It ...", and `notes` are its checkpoints."""

    def __init__(self, reason: str, notes: Sequence[str] = (), printed: str = "") -> None:
        super().__init__(reason)
        self.reason, self.notes, self.printed = reason, notes, printed


@dataclass(frozen=True)
class Outcome:
    """How a call ended. `printed` is the start of its output since the last checkpoint."""

    result: Any = None
    stopped: StoppedError | None = None
    printed: str = ""


class Runner(ABC):
    """Runs one call at a time."""

    @abstractmethod
    def start(self, function: Callable[..., object], *arguments: object, seconds: float) -> None:
        """Begin a call, which has `seconds` from each checkpoint to the next."""

    @abstractmethod
    def outcome(self, wait: float = 0) -> Outcome | None:
        """How the call ended, or None if it has not ended within `wait` seconds."""

    @abstractmethod
    def close(self) -> None:
        """Stop the call, whatever it is doing, and free all. Another may be started afterwards."""

    def call(self, function: Callable[..., T], *arguments: object, seconds: float) -> T:
        """Start a call, and wait for its result or its StoppedError."""
        self.start(function, *arguments, seconds=seconds)
        while (outcome := self.outcome(wait=0.05)) is None:
            pass
        if outcome.stopped:
            raise outcome.stopped
        result: T = outcome.result
        return result

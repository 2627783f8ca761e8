"""The runners whose calls are made in another process, from which only lines of JSON come back."""

import json
import os
import pickle
import sys
import time
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import ceil, inf
from pathlib import Path
from typing import Any

from tablegames.execution.child import CRASHED, Child
from tablegames.execution.pickling import pickled
from tablegames.execution.runner import Finish, Outcome, Runner, StoppedError, too_slow
from tablegames.execution.worker import with_pickled_result

SECONDS_TO_START = 60
_SECONDS_OF_GRACE = 1  # in which the process can stop a call by itself, and tell its line


def most_runners() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # a container may have only a share of them
        share, whole = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, ceil(share / whole))
    return cores


class PipeRunner(Runner):
    """The process starts when it is first needed."""

    most_seconds = inf  # by the clock, for a call with all its checkpoints
    most_bytes = 2**30  # that it may send in one call
    answer: Callable[[object], object]  # for `worker.ask`. It may make other calls first
    child: Child | None = None

    def launch(self, folder: str) -> dict[str, Any]:
        """What `Popen` needs for a process that runs `worker.serve`. `folder` goes with it."""
        places = [str(Path(place).absolute()) for place in sys.path]
        start = f"import sys; sys.path[:] = {places!a}; import tablegames.execution.worker as w"
        settings = os.environ | {"PYTHONHASHSEED": str(self.hash_seed), "TMPDIR": folder}
        return {"args": [sys.executable, "-c", f"{start}; w.main({os.getpid()})"], "env": settings}

    def start(self, function: Callable[..., object], *arguments: object, seconds: float) -> Finish:
        call = pickled((function, arguments))
        if not self.child or self.child.has_ended:
            self.close()
            self.child, self.complaints = Child(self.launch, self.most_gigabytes), b""
            self.begin()
        return partial(self.converse, self.child, call, seconds)

    def begin(self) -> None:
        """What a new process must do before the first call."""

    def close(self) -> None:
        child, self.child = self.child, None
        if child:
            child.close()

    def converse(self, child: Child, call: bytes, seconds: float) -> Outcome:
        outcome, bytes_left = Outcome(), self.most_bytes
        deadline = time.monotonic() + self.most_seconds
        child.seconds, child.seconds_left, child.idle_looks = seconds, SECONDS_TO_START, 0
        child.send("call", b64encode(call).decode(), seconds)
        while line := child.receive(bytes_left):
            bytes_left -= len(line)
            if bytes_left <= 0:
                child.end(StoppedError("gave more output than there is room for"))
                break
            if time.monotonic() > deadline:
                child.end(too_slow(self.most_seconds))
            outcome.record(message := self._parsed(line))
            match message:
                case ["checkpoint", _, int() | float() | None as longer]:
                    granted = longer if longer and 0 < longer <= self.most_seconds else seconds
                    child.seconds_left = granted + _SECONDS_OF_GRACE
                case ["question", question] if hasattr(self, "answer"):
                    left, child.seconds_left = child.seconds_left, inf
                    child.send("answer", self.answer(question))
                    child.seconds, child.seconds_left = seconds, left
                case ["result", _] | ["failure", str(), str(), str()]:
                    child.seconds_left = inf
                    return outcome
        child.end(CRASHED)
        if child.stop.is_set():
            raise KeyboardInterrupt
        outcome.stop(child.broken or CRASHED)
        return outcome

    def _parsed(self, line: bytes) -> object:
        with suppress(ValueError, RecursionError):
            return json.loads(line)
        self.complaints = (self.complaints + line)[-1000:]
        return None


class ProcessRunner(PipeRunner):
    """For the user's own code. Its results may be any value."""

    def start(self, function: Callable[..., object], *arguments: object, seconds: float) -> Finish:
        return super().start(with_pickled_result, function, *arguments, seconds=seconds)

    def converse(self, child: Child, call: bytes, seconds: float) -> Outcome:
        outcome = super().converse(child, call, seconds)
        if outcome.stopped:
            child.close()  # with all that the call has left behind
            return outcome
        return replace(outcome, result=pickle.loads(b64decode(outcome.result)))

"""A runner whose calls are made in another process, from which only lines of JSON come back."""

import json
import os
import subprocess
import sys
import tempfile
import time
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any

from tablegames.execution.journal import Journal, too_slow
from tablegames.execution.limits import Limits
from tablegames.execution.pickling import pickled
from tablegames.execution.runner import CRASHED, Cause, Failure, Outcome, Runner

SECONDS_TO_START = 60
_SECONDS_OF_GRACE = 1  # in which the process can stop a call by itself, and tell its line


class PipeRunner(Runner):
    """The process starts when it is first needed, and a call is made when its outcome is."""

    most_seconds = inf  # by the clock, for a call with all its checkpoints
    most_bytes = 2**30  # that it may send in one call
    has_our_files = False  # if not, we open no file that it names
    answer: Callable[[object], object]  # for `worker.ask`. It may make other calls first
    _process: subprocess.Popen[bytes] | None = None

    def launch(self, folder: str) -> dict[str, Any]:
        """What `Popen` needs for a process that runs `worker.serve`. `folder` goes with it."""
        places = [str(Path(place).absolute()) for place in sys.path]
        start = f"import sys; sys.path[:] = {places!a}; import tablegames.execution.worker as w"
        settings = os.environ | {"PYTHONHASHSEED": str(self.hash_seed), "TMPDIR": folder}
        return {"args": [sys.executable, "-c", f"{start}; w.main({os.getpid()})"], "env": settings}

    def start(self, function: Callable[..., object], *arguments: object, seconds: float) -> None:
        call = pickled((function, arguments))
        if self._process and (self._limits.broken or self._process.poll() is not None):
            self.close()
        if not self._process:
            self.begin()
        self._call = call, seconds, self._process, self._limits

    def begin(self) -> None:
        self._folder = tempfile.TemporaryDirectory("", "tablegames-", ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            **self.launch(self._folder.name),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self._limits = Limits(self._process.pid, Path(self._folder.name), self.most_gigabytes)
        self.complaints = b""  # the end of all that was no message

    def outcome(self, wait: float = 0) -> Outcome | None:
        return self.finish(*self._call)

    def finish(self, call: bytes, seconds: float, process: Any, limits: Limits) -> Outcome:
        journal, bytes_left = Journal(seconds), self.most_bytes
        deadline = time.monotonic() + self.most_seconds
        limits.seconds, limits.seconds_left, limits.idle_looks = seconds, SECONDS_TO_START, 0
        _send(process, "call", b64encode(call).decode(), seconds)
        while line := _receive(process, bytes_left):
            bytes_left -= len(line)
            if bytes_left <= 0:
                limits.end(Failure("gave more output than there is room for"))
                break
            if time.monotonic() > deadline:
                limits.end(too_slow(self.most_seconds))
            match _parsed(line):
                case ["checkpoint", str() | None as note, int() | float() | None as longer]:
                    granted = longer if longer and 0 < longer <= self.most_seconds else seconds
                    journal.record("checkpoint", note, granted)
                    limits.seconds_left = granted + _SECONDS_OF_GRACE
                case ["printed", str(text)]:
                    journal.record("printed", text)
                case ["line", str(file), int(number), str(text)]:
                    journal.record("line", file if self.has_our_files else "", number, text)
                case ["question", question] if hasattr(self, "answer"):
                    left, limits.seconds_left = limits.seconds_left, inf
                    _send(process, "answer", self.answer(question))
                    limits.seconds, limits.seconds_left = seconds, left
                case ["result", result]:
                    limits.seconds_left = inf
                    return journal.finished(result)
                case ["failure", fields] if failure := read_failure(fields):
                    limits.seconds_left = inf
                    return journal.stopped(failure)
                case _:
                    self.complaints = (self.complaints + line)[-1000:]
        limits.end(CRASHED)
        if limits.stop.is_set():
            raise KeyboardInterrupt
        return journal.stopped(limits.broken or CRASHED)

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            self._limits.end(CRASHED)
            with suppress(OSError), process:  # which closes its pipes, and waits for it
                pass
            self._folder.cleanup()


def _send(process: Any, *message: object) -> None:
    with suppress(OSError, ValueError):  # a process that has ended is found when we read
        process.stdin.write(f"{json.dumps(message)}\n".encode())
        process.stdin.flush()


def _receive(process: Any, most: int) -> bytes:
    with suppress(OSError, ValueError):
        return bytes(process.stdout.readline(most))
    return b""


def _parsed(line: bytes) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(line)
    return None


def read_failure(fields: object) -> Failure | None:
    """A Failure as `worker.written` gives it."""
    match fields:
        case [str(reason), str(cause), str(error)] if cause in Cause.__members__:
            return Failure(reason[:500], Cause[cause], error[:100])
    return None

"""The runner that uses another process: the side that waits, and stops it when it goes wrong."""

import linecache
import os
import tempfile
import time
from collections.abc import Callable
from concurrent import futures
from contextlib import suppress
from pathlib import Path
from typing import Any

import loky
import psutil

from tablegames.execution import worker
from tablegames.execution.pickling import pickled
from tablegames.execution.runner import Outcome, Runner, StoppedError

_SECONDS_TO_START = 60
_SECONDS_IDLE = 300  # then the process ends, and the next call starts another
_MOST_MEMORY_GB = 2


def most_runners() -> int:
    """How many runners can work at once."""
    return int(loky.cpu_count())


class ProcessRunner(Runner):
    """One process, started when it is first needed."""

    def __init__(self) -> None:
        self._executor: Any = None

    def start(self, function: Callable[..., object], *arguments: object, seconds: float) -> None:
        call = pickled((function, arguments))
        if not self._executor:
            self._folder = tempfile.TemporaryDirectory(
                prefix="tablegames-", ignore_cleanup_errors=True
            )
            self._executor = loky.ProcessPoolExecutor(
                1, timeout=_SECONDS_IDLE, initializer=worker.settle_in, initargs=(os.getpid(),)
            )
        # The worker writes its process id here, and then a line at each checkpoint.
        self._journal = Path(self._folder.name, "journal")
        self._journal.write_bytes(b"")
        self._seconds, self._size, self._deadline = seconds, 0, time.monotonic() + _SECONDS_TO_START
        self._future = self._executor.submit(worker.run, call, str(self._journal))

    def outcome(self, wait: float = 0) -> Outcome | None:
        if futures.wait([self._future], timeout=wait).done:
            try:
                result = self._future.result()
            except futures.BrokenExecutor:
                result = worker.Failure("ended its own process, or crashed it")
        elif reason := self._reason_to_stop():
            result = worker.Failure(reason)
        else:
            return None
        if not isinstance(result, worker.Failure):
            return Outcome(result)
        notes = self._journal.read_text(encoding="utf-8").splitlines()[1:]
        self.close()
        line = linecache.getline(*result.source).strip() if result.source else ""
        reason = f"{result.reason}, at `{line}`" if line else result.reason
        return Outcome(stopped=StoppedError(reason, notes, result.printed))

    def close(self) -> None:
        executor, self._executor = self._executor, None
        if executor:
            executor.shutdown(kill_workers=True)
            self._folder.cleanup()

    def _reason_to_stop(self) -> str | None:
        size = self._journal.stat().st_size
        if size != self._size:
            self._size, self._deadline = size, time.monotonic() + self._seconds
        if time.monotonic() > self._deadline:
            return f"was stopped after {self._seconds:g} s: too slow, or endless"
        with self._journal.open("rb") as journal, suppress(psutil.Error, ValueError):
            if psutil.Process(int(journal.readline())).memory_info().rss > _MOST_MEMORY_GB * 2**30:
                return f"used more than {_MOST_MEMORY_GB} GB of memory"
        return None

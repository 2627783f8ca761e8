"""The runner that uses another process: the side that waits, and stops it when it goes wrong."""

import json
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
from tablegames.execution.journal import Journal
from tablegames.execution.pickling import pickled
from tablegames.execution.runner import Cause, Failure, Outcome, Runner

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
                1,
                timeout=_SECONDS_IDLE,
                initializer=worker.settle_in,
                initargs=(os.getpid(),),
                env={"PYTHONHASHSEED": "0"},  # so that a set of texts has one order in them all
            )
        self._file = Path(self._folder.name, "journal")
        self._file.write_bytes(b"")
        self._journal, self._bytes_read, self._process_id = Journal(seconds), 0, 0
        # By file, since a thread that writes a large call to a killed worker's pipe never ends.
        call_file = self._file.with_name("call")
        call_file.write_bytes(call)
        self._future = self._executor.submit(worker.run, call_file, self._file)

    def outcome(self, wait: float = 0) -> Outcome | None:
        has_ended = bool(futures.wait([self._future], timeout=wait).done)
        self._read_journal()
        if has_ended:
            try:
                result = self._future.result()
            except futures.BrokenExecutor:
                result = Failure("ended its own process, or crashed it", Cause.CRASHED)
        elif failure := self._reason_to_stop():
            result = failure
        else:
            return None
        if not isinstance(result, Failure):
            return self._journal.finished(result)
        self.close()
        return self._journal.stopped(result)

    def close(self) -> None:
        executor, self._executor = self._executor, None
        if executor:
            executor.shutdown(kill_workers=True)
            self._folder.cleanup()

    def _read_journal(self) -> None:
        with self._file.open("rb") as file:
            file.seek(self._bytes_read)
            *whole_lines, _ = file.read().split(b"\n")
        for line in whole_lines:
            self._bytes_read += len(line) + 1
            kind, *details = json.loads(line)
            if kind == "process":
                self._process_id = details[0]
            else:
                self._journal.record(kind, *details)

    def _reason_to_stop(self) -> Failure | None:
        if time.monotonic() > self._journal.deadline:
            return self._journal.too_slow()
        if self._process_id:
            with suppress(psutil.Error):
                if psutil.Process(self._process_id).memory_info().rss > _MOST_MEMORY_GB * 2**30:
                    return Failure(
                        f"used more than {_MOST_MEMORY_GB} GB of memory", Cause.TOO_MUCH_MEMORY
                    )
        return None

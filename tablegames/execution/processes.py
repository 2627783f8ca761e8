"""The runner that uses another process: the side that waits, and stops it when it goes wrong.

A call and its result travel in files, so that a runner holds one pipe and no thread. A pool of
processes would hold a dozen descriptors for each, and macOS allows a program only 256.
"""

import json
import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from math import ceil
from pathlib import Path

from tablegames.execution import worker
from tablegames.execution.journal import Journal, too_slow
from tablegames.execution.pickling import pickled
from tablegames.execution.runner import CRASHED, Cause, Failure, Outcome, Runner
from tablegames.execution.watchdog import Watchdog

_LONGEST_PAUSE = 0.02  # seconds between two looks at a call


def python_command(main: Callable[[], None]) -> list[str]:
    """Calls `main` in a Python that imports what this one does. Its first argument is our id."""
    places = [str(Path(place).absolute()) for place in sys.path]
    start = f"import sys; sys.path[:] = {places!a}; import {main.__module__} as module"
    return [sys.executable, "-c", f"{start}; module.{main.__name__}()", str(os.getpid())]


def most_runners() -> int:
    """How many runners can work at once."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # a container may have only a share of them
        share, whole = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, ceil(share / whole))
    return cores


class ProcessRunner(Runner):
    """One process, started when it is first needed."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._last_used = 0.0

    def start(self, function: Callable[..., object], *arguments: object, seconds: float) -> None:
        call = pickled((function, arguments))
        is_about_to_leave = time.monotonic() > self._last_used + worker.SECONDS_IDLE / 2
        if self._process and (is_about_to_leave or self._process.poll() is not None):
            self.close()
        self._process = self._process or self._new_process()
        self._journal, self._bytes_read, self._has_ended = Journal(seconds), 0, False
        self._last_used = time.monotonic()
        (self._folder / worker.JOURNAL).write_bytes(b"")
        (self._folder / worker.CALL).write_bytes(call)
        assert self._process.stdin
        with suppress(OSError):  # a process that has just ended is reported by `outcome`
            self._process.stdin.write(b"\n")

    def outcome(self, wait: float = 0) -> Outcome | None:
        until = time.monotonic() + wait
        while (outcome := self._look()) is None and (now := time.monotonic()) < until:
            pause = min(0.001 + (now - self._last_used) / 20, _LONGEST_PAUSE)
            time.sleep(min(pause, until - now))
        return outcome

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            self._watchdog.end_all()
            process.communicate()
            self._temporary.cleanup()

    def _new_process(self) -> subprocess.Popen[bytes]:
        self._temporary = tempfile.TemporaryDirectory("", "tablegames-", ignore_cleanup_errors=True)
        self._folder = Path(self._temporary.name)
        process = subprocess.Popen(
            [*python_command(worker.main), str(self._folder)],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONHASHSEED": str(self.hash_seed), "TMPDIR": str(self._folder)},
        )
        self._watchdog = Watchdog(process.pid)
        return process

    def _look(self) -> Outcome | None:
        assert self._process
        has_crashed = self._process.poll() is not None
        self._read_journal()
        if self._has_ended:
            result = pickle.loads((self._folder / worker.RESULT).read_bytes())
        elif has_crashed:
            result = CRASHED
        elif time.monotonic() > self._journal.deadline:
            result = too_slow(self._journal.seconds)
        elif self._watchdog.gigabytes() > self.most_gigabytes:
            too_much = f"used more than {self.most_gigabytes:g} GB of memory"
            result = Failure(too_much, Cause.TOO_MUCH_MEMORY)
        else:
            return None
        if not isinstance(result, Failure):
            return self._journal.finished(result)
        self.close()
        return self._journal.stopped(result)

    def _read_journal(self) -> None:
        with (self._folder / worker.JOURNAL).open("rb") as file:
            file.seek(self._bytes_read)
            *whole_lines, _ = file.read().split(b"\n")
        for line in whole_lines:
            self._bytes_read += len(line) + 1
            kind, *details = json.loads(line)
            if kind == "ended":
                self._has_ended = True
            else:
                self._journal.record(kind, *details)

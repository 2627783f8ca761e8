"""A runner's process. It is watched with all that it starts, and ended when they pass a limit.

In a Windows venv the process that we start is only a launcher, and Python is its child.
"""

import json
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from math import inf
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen
from typing import Any

import psutil

from tablegames.execution.runner import Cause, StoppedError, too_slow
from tablegames.execution.threads import stop_signal

CRASHED = StoppedError("ended its own process, or crashed it")
_MOST_MB_ON_DISK = 200  # in its own folder. In a sandbox, files count as memory
_SECONDS_A_LOOK = 0.1
_LOOKS_A_SEARCH = 5  # finding the children means reading every process there is
_LOOKS_IDLE = 6000  # then it is ended, and the next call starts another
_LEAST_SHARE = 0.1  # of the clock's time counts as used, however little work is done


class Child:
    """Time is the processor's, so a busy computer costs no mark."""

    def __init__(self, launch: Callable[[str], dict[str, Any]], gigabytes: float) -> None:
        self.seconds, self.seconds_left = 0.0, inf  # as the call was given them, and now
        self.broken: StoppedError | None = None
        self.stop, self.idle_looks = stop_signal(), 0
        self._folder = tempfile.TemporaryDirectory("", "tablegames-", ignore_cleanup_errors=True)
        settings = launch(self._folder.name)
        self._pipes: Any = Popen(**settings, stdin=PIPE, stdout=PIPE, stderr=STDOUT)
        self._first, self._gigabytes = psutil.Process(self._pipes.pid), gigabytes
        self._family = {self._first}
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def has_ended(self) -> bool:
        return bool(self.broken) or self._pipes.poll() is not None

    def send(self, *message: object) -> None:
        with suppress(OSError, ValueError):  # a process that has ended is found when we read
            self._pipes.stdin.write(f"{json.dumps(message)}\n".encode())
            self._pipes.stdin.flush()

    def receive(self, most_bytes: int) -> bytes:
        with suppress(OSError, ValueError):
            return bytes(self._pipes.stdout.readline(most_bytes))
        return b""

    def close(self) -> None:
        self.end(CRASHED)
        with suppress(OSError), self._pipes:  # which closes them, and waits for the process
            pass
        self._folder.cleanup()

    def end(self, why: StoppedError) -> None:
        self.broken = self.broken or why
        self._find_children()
        for process in self._family:
            with suppress(psutil.Error):
                process.kill()

    def _watch(self) -> None:
        worked = 0.0
        for look in count():
            if self.stop.wait(_SECONDS_A_LOOK) or self.idle_looks > _LOOKS_IDLE:
                self.end(StoppedError("was interrupted"))
            if self.broken:
                return
            if self.seconds_left == inf:
                self.idle_looks += 1
                continue
            if look % _LOOKS_A_SEARCH == 0:
                self._find_children()
            before, (worked, gigabytes, megabytes) = worked, self._usage()
            share = (worked - before) / _SECONDS_A_LOOK or 1  # with none at all, it is asleep
            used = _SECONDS_A_LOOK * min(max(share, _LEAST_SHARE), 1)
            self.seconds_left -= used
            if self.seconds_left < 0:
                self.end(too_slow(self.seconds))
            elif gigabytes > self._gigabytes:
                too_much = f"used more than {self._gigabytes:g} GB of memory"
                self.end(StoppedError(too_much, Cause.TOO_MUCH_MEMORY))
            elif megabytes > _MOST_MB_ON_DISK:
                self.end(StoppedError(f"wrote more than {_MOST_MB_ON_DISK} MB of files"))

    def _usage(self) -> tuple[float, float, float]:
        """Seconds of processor time, gigabytes of memory, and megabytes on the disk."""
        seconds = memory = disk = 0.0
        for process in self._family:
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:2])
                memory += process.memory_info().rss
        with suppress(OSError):  # a file went while we counted
            disk = sum(path.lstat().st_size for path in Path(self._folder.name).rglob("*"))
        return seconds, memory / 2**30, disk / 2**20

    def _find_children(self) -> None:
        """One that is found stays in the family, also when its parent has ended."""
        family = {process for process in self._family if process.is_running()}
        with suppress(psutil.Error):
            family.update(self._first.children(recursive=True))
        self._family = family

"""Watches a guest from a thread of its own, and ends it when it goes past a limit."""

import threading
from contextlib import suppress
from math import inf
from pathlib import Path

from tablegames.execution import Cause, Failure
from tablegames.execution.journal import too_slow
from tablegames.execution.threads import stop_signal
from tablegames.execution.watchdog import Watchdog

_MOST_MB_ON_DISK = 200  # without a sandbox. In one, files count as memory
_SECONDS_BETWEEN_LOOKS = 0.1
_LEAST_SHARE = 0.1  # of the clock's time counts as used, however little work is done


class Limits:
    """Time is the processor's, so a busy computer costs no mark."""

    def __init__(self, process_id: int, folder: Path, gigabytes: float) -> None:
        self.seconds, self.seconds_left = 0.0, inf  # as the call was given them, and now
        self.broken: Failure | None = None
        self.stop = stop_signal()
        self._watchdog, self._folder, self._gigabytes = Watchdog(process_id), folder, gigabytes
        threading.Thread(target=self._watch, daemon=True).start()

    def end(self, why: Failure) -> None:
        self.broken = self.broken or why
        self._watchdog.end_all()

    def _watch(self) -> None:
        worked = 0.0
        while not self.broken:
            if self.stop.wait(_SECONDS_BETWEEN_LOOKS):
                self.end(Failure("was interrupted"))
            before, worked = worked, self._watchdog.processor_seconds()
            is_asleep = worked == before
            used = max(worked - before, _SECONDS_BETWEEN_LOOKS * (1 if is_asleep else _LEAST_SHARE))
            self.seconds_left -= used
            if self.seconds_left < 0:
                self.end(too_slow(self.seconds))
            elif self._watchdog.gigabytes() > self._gigabytes:
                too_much = f"used more than {self._gigabytes:g} GB of memory"
                self.end(Failure(too_much, Cause.TOO_MUCH_MEMORY))
            elif self._megabytes_on_disk() > _MOST_MB_ON_DISK:
                self.end(Failure(f"wrote more than {_MOST_MB_ON_DISK} MB of files"))

    def _megabytes_on_disk(self) -> float:
        with suppress(OSError):  # a file went while we counted
            return sum(path.lstat().st_size for path in self._folder.rglob("*")) / 2**20
        return 0

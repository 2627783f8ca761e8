"""Watches a process together with all that it starts.

In a Windows venv the process that we start is only a launcher, and Python is its child.
"""

import time
from contextlib import suppress

import psutil

_SECONDS_BETWEEN_COUNTS = 0.5  # finding the children means reading every process there is


class Watchdog:
    def __init__(self, process_id: int) -> None:
        self._first = psutil.Process(process_id)
        self._family, self._counted_at = {self._first}, time.monotonic()

    def gigabytes(self) -> float:
        """The memory that they use in all."""
        if time.monotonic() > self._counted_at + _SECONDS_BETWEEN_COUNTS:
            self._find_children()
        used = 0
        for process in self._family:
            with suppress(psutil.Error):
                used += process.memory_info().rss
        return used / 2**30

    def processor_seconds(self) -> float:
        used = 0.0
        for process in self._family:
            with suppress(psutil.Error):
                used += sum(process.cpu_times()[:2])
        return used

    def end_all(self) -> None:
        self._find_children()
        for process in self._family:
            with suppress(psutil.Error):
                process.kill()

    def _find_children(self) -> None:
        """One that is found stays in the family, also when its parent has ended."""
        family = {process for process in self._family if process.is_running()}
        with suppress(psutil.Error):
            family.update(self._first.children(recursive=True))
        self._family, self._counted_at = family, time.monotonic()

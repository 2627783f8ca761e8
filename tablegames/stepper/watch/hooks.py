"""What rewritten code reports to: hooks that count its work, and stop it at a limit."""

import sys
import time
from contextlib import nullcontext
from typing import Any

from tablegames.execution.frames import code_of
from tablegames.stepper.watch.rewriting import Site

MOST_STEPS = MOST_CELLS = 100_000
MOST_WORK, MOST_SECONDS = 500_000, 20
MOST_ROUNDS = 100_000  # of one `while` loop; a queue may take several for each cell


class TooMuch(BaseException):
    """Ends a run. It is no Exception, so that a student's `except Exception` lets it pass."""

    def __init__(self, of: str, site: Site) -> None:
        self.of, self.site = of, site  # "work", "rounds", "steps", "digits" or "cells"


def is_cache(value: object) -> bool:
    return callable(value) and hasattr(value, "cache_info") and not isinstance(value, type)


class Counter:
    """Work is one call, one look into a cache, or one round of a loop."""

    def __init__(self, most: int) -> None:
        self.sites: list[Site] = []
        self.work, self._most, self._deadline = 0, most, time.monotonic() + MOST_SECONDS
        self.keywords: dict[str, Any] = {}
        self._is_running = True
        self._asked: object = None  # the code behind the cache that has just been looked into

    def stop(self) -> None:
        """A function or a generator that outlives the run goes on reporting."""
        self._is_running = False

    def _spend(self, number: int) -> None:
        if self._is_running:
            self.work += 1
            if self.work > self._most or time.monotonic() > self._deadline:
                raise TooMuch("work", self.sites[number])

    def round(self, number: int) -> bool:
        self._spend(number)
        return True

    def call(self, number: int, *arguments: object) -> Any:
        if sys._getframe(1).f_code is not self._asked:  # noqa: SLF001
            self._spend(number)
        self._asked = None
        return nullcontext()

    def ask(self, number: int, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        if is_cache(function):
            self._spend(number)
            self._asked = code_of(function)
        self.keywords = keywords
        return arguments

    def add(self, number: int, container: Any, more: Any) -> Any:
        container += more
        return container

    def done(self, number: int) -> None:
        pass

    def known(self, function: Any) -> Any:
        return function

    def _unchanged(self, number: int, *values: Any) -> Any:
        return values[-1]

    at = note = give = _unchanged

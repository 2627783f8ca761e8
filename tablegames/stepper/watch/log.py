"""What rewritten code reports to. It keeps the calls, counts the work, and stops at a limit."""

import sys
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tablegames.execution.frames import code_of
from tablegames.stepper.watch.rewriting import Rewriter, Site

MOST_SECONDS = 20


class TooMuch(BaseException):
    """Ends a run. It is no Exception, so that a student's `except Exception` lets it pass."""

    def __init__(self, limit: str, site: Site) -> None:
        self.limit, self.site = limit, site  # such as "100,000 cells"


def is_cache(value: object) -> bool:
    return callable(value) and hasattr(value, "cache_info") and not isinstance(value, type)


@dataclass(eq=False)
class Call:
    site: Site
    caller: Any
    arguments: Any
    result: Any = None


class Log:
    """Work is one call, one look into a cache, or one round of a loop."""

    rewriter = Rewriter

    def __init__(self, most: int, only: Any = None) -> None:
        """With `only`, nothing but the calls of that function is counted."""
        self._only = only and getattr(code_of(only), "co_qualname", None)
        self.work, self._most, self._deadline = 0, most, time.monotonic() + MOST_SECONDS
        self.is_running = True  # a function that outlives the run goes on reporting
        self.refusal: TooMuch | None = None
        self.call: Any = Call(Site("", 0), None, ())  # the one that is running
        self.recursive: set[Site] = set()
        self.keywords: dict[str, Any] = {}
        self._running: dict[Site, int] = defaultdict(int)
        self._asked: Any = None  # the code behind the cache that has just been looked into

    def refuse(self, limit: str, site: Site) -> None:
        if self.is_running:
            self.refusal = self.refusal or TooMuch(limit, site)
            raise self.refusal

    def spend(self, site: Site, work: int = 1) -> None:
        self.work += work
        if self.work > self._most:
            self.refuse(f"{self._most:,} steps", site)
        if time.monotonic() > self._deadline:
            self.refuse(f"{MOST_SECONDS} seconds", site)

    def round(self, site: Site, *values: Any) -> bool:
        self.spend(site, not self._only)
        return True

    def ask(self, site: Site, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        if is_cache(function):
            self._asked = code_of(function)
            self.spend(site, self._only in (None, getattr(self._asked, "co_qualname", "")))
        self.keywords = keywords
        return arguments

    def enter(self, site: Site, *arguments: Any) -> "Log":
        code = sys._getframe(1).f_code  # noqa: SLF001
        if code is not self._asked:
            self.spend(site, self._only in (None, code.co_qualname))
        self._asked, call = None, self.call
        if self._running[site]:  # it is recursive, and so is all through which it reached itself
            while call.site is not site:
                self.recursive.add(call.site)
                call = call.caller
            self.recursive.add(site)
        self.call = self._begin(site, code, arguments)
        self._running[site] += 1
        return self

    def _begin(self, site: Site, code: object, arguments: tuple[Any, ...]) -> Call:
        return Call(site, self.call, arguments)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        self._running[self.call.site] -= 1
        self.call = self.call.caller

    def within(self, entered: "Log", body: Callable[[], Any]) -> Any:
        """A lambda has no room for `with`."""
        with entered:
            return body()

    def give(self, site: Site, value: Any) -> Any:
        self.call.result = value
        return value

    def known(self, function: Any) -> Any:
        """Is told of each function that may be a cache."""
        return function

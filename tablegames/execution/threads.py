"""One thread for all that happens later: frames, play buttons and bots' moves.

JupyterLab runs callbacks on a thread that a page reload replaces, so timers cannot live on
that thread's event loop. A browser has no threads, and there the page's one loop serves.
"""

import asyncio
import sys
import threading
from collections.abc import Callable
from functools import cache
from typing import TypeVar

T = TypeVar("T")

_LOCK = threading.RLock()
this_thread = threading.local()


def call_now(callback: Callable[[], T]) -> T:
    """Call back, but never in the middle of another callback. All that touches a widget does."""
    with _LOCK:
        return callback()


def meanwhile(work: Callable[[], T]) -> asyncio.Future[T]:
    """For a timer's callback: the work gets a thread. A browser has none, and does it at once."""
    return _loop().run_in_executor(None, work)


class Timer:
    """At most one call that is waiting. Starting it again drops the one before."""

    def __init__(self) -> None:
        self._waiting: object = None

    @property
    def is_running(self) -> bool:
        return self._waiting is not None

    def start(self, seconds: float, callback: Callable[[], object]) -> None:
        ticket = self._waiting = object()

        def ring() -> None:
            if self._waiting is ticket:
                self._waiting = None
                callback()

        _loop().call_soon_threadsafe(_loop().call_later, seconds, call_now, ring)

    def stop(self) -> None:
        self._waiting = None


@cache
def _loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "emscripten":
        return asyncio.get_event_loop()
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="tablegames clock", daemon=True).start()
    return loop


def stop_signal() -> threading.Event:
    """Only the main thread gets Ctrl-C. A job of the scheduler's learns of it here."""
    return getattr(this_thread, "stop", None) or threading.Event()

"""One thread for all that happens later: frames, play buttons and bots' moves.

JupyterLab runs callbacks on a thread that a page reload replaces, so timers cannot live on
that thread's event loop. Cells, callbacks and this thread all hold LOCK to touch a widget.
"""

import asyncio
import threading
from collections.abc import Callable
from functools import cache

LOCK = threading.RLock()


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="tablegames clock", daemon=True).start()
    return loop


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
            with LOCK:
                if self._waiting is ticket:
                    self._waiting = None
                    callback()

        _loop().call_soon_threadsafe(_loop().call_later, seconds, ring)

    def stop(self) -> None:
        self._waiting = None

"""Call this later."""

from collections.abc import Callable

from tablegames.execution.threads import call_later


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

        call_later(seconds, ring)

    def stop(self) -> None:
        self._waiting = None

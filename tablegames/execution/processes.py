"""The runner for the user's own code: another process, which need not be waited for."""

import os
import pickle
import sys
import threading
from base64 import b64decode
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from math import ceil
from pathlib import Path

from tablegames.execution.pipe import PipeRunner
from tablegames.execution.runner import Outcome
from tablegames.execution.worker import with_pickled_result


def most_runners() -> int:
    """How many runners can work at once."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # a container may have only a share of them
        share, whole = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, ceil(share / whole))
    return cores


class ProcessRunner(PipeRunner):
    has_our_files = True

    def start(self, function: Callable[..., object], *arguments: object, seconds: float) -> None:
        super().start(with_pickled_result, function, *arguments, seconds=seconds)
        outcome, call = Future[Outcome](), self._call
        self._outcome = outcome

        def listen() -> None:
            with suppress(KeyboardInterrupt):  # whoever waits learns of it too
                outcome.set_result(self.finish(*call))

        threading.Thread(target=listen, daemon=True).start()

    def outcome(self, wait: float = 0) -> Outcome | None:
        try:
            outcome = self._outcome.result(wait)
        except TimeoutError:
            return None
        if outcome.stopped:
            self.close()  # with all that the call has left behind
            return outcome
        return replace(outcome, result=pickle.loads(b64decode(outcome.result)))

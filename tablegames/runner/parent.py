"""The side of the runner that waits, and stops a process that has gone wrong."""

import io
import linecache
import marshal
import os
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Future, wait
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any, TypeVar

import cloudpickle
import psutil
from loky import ProcessPoolExecutor

from tablegames.runner import worker

T = TypeVar("T")

_SECONDS_TO_START = 60
_SECONDS_IDLE = 300  # then the process ends, and the next call starts another
_MOST_MEMORY_GB = 2
_CACHED_FUNCTION = type(lru_cache(print))


class StoppedError(Exception):
    """A call that gave no result. `reason` completes "It ...", and `notes` are its checkpoints."""

    def __init__(self, reason: str, notes: Sequence[str] = (), printed: str = "") -> None:
        super().__init__(reason)
        self.reason, self.notes, self.printed = reason, notes, printed


class Runner:
    """One process, started when it is first needed. It runs one call at a time."""

    def __init__(self, cancelled: threading.Event | None = None) -> None:
        """Setting `cancelled`, from any thread, ends the call with a CancelledError."""
        self._executor: Any = None
        self._cancelled = cancelled or threading.Event()

    def call(self, function: Callable[..., T], *arguments: object, seconds: float) -> T:
        """`function(*arguments)`, which has `seconds` from each checkpoint to the next."""
        self._check_not_cancelled()
        pickled_call = pickled((function, arguments))
        with tempfile.TemporaryDirectory(
            prefix="tablegames-", ignore_cleanup_errors=True
        ) as folder:
            journal = Path(folder, "journal")
            journal.touch()
            executor = self._executor = self._executor or ProcessPoolExecutor(
                1, timeout=_SECONDS_IDLE, initializer=worker.settle_in, initargs=(os.getpid(),)
            )
            try:
                future = executor.submit(worker.run, pickled_call, str(journal))
                result: T | worker.Failure = self._watch(future, journal, seconds)
            except BrokenExecutor:
                result = worker.Failure("ended its own process, or crashed it", None, "")
            except BaseException:
                self.close()
                raise
            if not isinstance(result, worker.Failure):
                return result
            self.close()
            line = linecache.getline(*result.source).strip() if result.source else ""
            reason = f"{result.reason}, at `{line}`" if line else result.reason
            notes = journal.read_text(encoding="utf-8").splitlines()[1:]
            raise StoppedError(reason, notes, result.printed)

    def close(self) -> None:
        """Stop the process, whatever it is doing."""
        executor, self._executor = self._executor, None
        if executor:
            executor.shutdown(kill_workers=True)

    def _watch(self, future: Future[Any], journal: Path, seconds: float) -> Any:
        size, deadline = 0, time.monotonic() + _SECONDS_TO_START
        while not wait([future], timeout=0.05).done:
            self._check_not_cancelled()
            if size != (size := journal.stat().st_size):
                deadline = time.monotonic() + seconds
            if time.monotonic() > deadline:
                return worker.Failure(
                    f"was stopped after {seconds:g} s: too slow, or endless", None, ""
                )
            with suppress(psutil.Error):
                for process_id in list(self._executor._processes):
                    if psutil.Process(process_id).memory_info().rss > _MOST_MEMORY_GB * 2**30:
                        return worker.Failure(
                            f"used more than {_MOST_MEMORY_GB} GB of memory", None, ""
                        )
        return future.result()

    def _check_not_cancelled(self) -> None:
        if self._cancelled.is_set():
            raise CancelledError


def pickled(call: object) -> bytes:
    def reducer_override(value: Any) -> Any:
        # A function under @cache pickles by name, and the other process has no notebook.
        if isinstance(value, _CACHED_FUNCTION) and _is_local(value):
            return _cached_again, (value.__wrapped__, value.cache_parameters())
        # cloudpickle would drop the file name, by which an error's line is found in its cell.
        if isinstance(value, CodeType):
            return marshal.loads, (marshal.dumps(value),)
        return cloudpickle.Pickler.reducer_override(pickler, value)

    buffer = io.BytesIO()
    pickler = cloudpickle.Pickler(buffer)
    pickler.reducer_override = reducer_override
    try:
        pickler.dump(call)
    except Exception as error:
        raise StoppedError(
            f"uses something that cannot be sent to another process ({error})"
        ) from None
    return buffer.getvalue()


def _is_local(function: Any) -> bool:
    return bool(function.__module__ == "__main__" or "<locals>" in function.__qualname__)


def _cached_again(function: Callable[..., T], parameters: Any) -> Any:
    return lru_cache(**parameters)(function)

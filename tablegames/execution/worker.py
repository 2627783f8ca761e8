"""The side of the runner that lives in the other process.

This guards against accidents. It is no sandbox: the code can do whatever its user can.
"""

import builtins
import io
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, NoReturn

import psutil

_MOST_PRINTED = 100_000  # characters between two checkpoints
_PRINTED_KEPT = 600
_PACKAGE = str(Path(__file__).parents[1]) + os.sep


class Failure(NamedTuple):
    reason: str  # completes "It ...": "raised KeyError: 3"
    source: tuple[str, int] | None = None  # the file and line of the student's code
    printed: str = ""


class _Misbehaviour(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() + len(text) > _MOST_PRINTED:
            raise _Misbehaviour(f"printed more than {_MOST_PRINTED:,} characters")
        return super().write(text)


_printed = _Printed()
_journal: BinaryIO | None = None


def checkpoint(note: object = "") -> None:
    """Restart the time limit, and leave a note that outlives this process."""
    _printed.seek(0)
    _printed.truncate()
    if _journal:
        _journal.write(f"{note}\n".encode())


def printed_since_checkpoint() -> str:
    return _printed.getvalue()[:_PRINTED_KEPT]


def _no_input(*_: object) -> NoReturn:
    raise _Misbehaviour("called input(), and nobody is there to answer")


def settle_in(parent_id: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Jupyter interrupts the whole process group
    with Path(os.devnull).open("r+b") as nowhere:
        for stream in (0, 1, 2):
            os.dup2(nowhere.fileno(), stream)
    builtins.input = _no_input
    threading.Thread(target=_leave_with, args=(psutil.Process(parent_id),), daemon=True).start()


def _leave_with(parent: psutil.Process) -> None:
    """An endless loop must not outlive a kernel that was killed."""
    while parent.is_running():
        time.sleep(1)
    os._exit(1)


def run(pickled_call: bytes, journal_path: str) -> Any:
    """The call's result, or a Failure."""
    global _journal
    sys.stdout = sys.stderr = _printed
    with Path(journal_path).open("ab", buffering=0) as _journal:
        try:
            function, arguments = pickle.loads(pickled_call)
            checkpoint(os.getpid())
            return function(*arguments)
        except BaseException as error:
            frames = traceback.extract_tb(error.__traceback__)
            theirs = [(f.filename, f.lineno or 0) for f in frames if _PACKAGE not in f.filename]
            return Failure(
                _reason(error), theirs[-1] if theirs else None, printed_since_checkpoint()
            )


def _reason(error: BaseException) -> str:
    if isinstance(error, _Misbehaviour):
        return str(error)
    if isinstance(error, SystemExit):
        return "called sys.exit()"
    return f"raised {traceback.format_exception_only(error)[-1].strip()[:300]}"

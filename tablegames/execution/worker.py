"""The side of the process runner that lives in the other process."""

import json
import os
import signal
import sys
import threading
import time
import traceback
from pathlib import Path
from typing import Any

import psutil

from tablegames.execution import guarded
from tablegames.execution.runner import Failure

_SECONDS_BETWEEN_LOOKS = 0.05


def settle_in(parent_id: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Jupyter interrupts the whole process group
    with Path(os.devnull).open("r+b") as nowhere:
        for stream in (0, 1, 2):
            os.dup2(nowhere.fileno(), stream)
    threading.Thread(target=_leave_with, args=(psutil.Process(parent_id),), daemon=True).start()


def _leave_with(parent: psutil.Process) -> None:
    """An endless loop must not outlive a kernel that was killed."""
    while parent.is_running():
        time.sleep(1)
    os._exit(1)


def run(call_file: Path, journal_file: Path) -> Any:
    """The call's result, or a Failure. The journal gets a line of JSON for each entry."""
    caller, has_ended = threading.get_ident(), threading.Event()

    def record(*entry: object) -> None:
        journal.write(f"{json.dumps(entry)}\n".encode())

    def follow() -> None:
        """A process that is killed cannot say where it was, so say it all along."""
        while not has_ended.wait(_SECONDS_BETWEEN_LOOKS):
            frame = sys._current_frames()[caller]  # noqa: SLF001 (documented, despite its name)
            guarded.record_line(traceback.walk_stack(frame), record)

    with journal_file.open("ab", buffering=0) as journal:
        record("process", os.getpid())
        follower = threading.Thread(target=follow, daemon=True)
        follower.start()
        try:
            return guarded.run(call_file.read_bytes(), record)
        except KeyboardInterrupt:
            return Failure("raised KeyboardInterrupt")
        finally:
            has_ended.set()
            follower.join()

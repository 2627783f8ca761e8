"""The side of the process runner that lives in the other process."""

import json
import os
import signal
import sys
import threading
import time
import traceback
from math import inf
from pathlib import Path

import psutil

from tablegames.execution import guarded
from tablegames.execution.pickling import pickled
from tablegames.execution.runner import Failure, StoppedError

CALL, JOURNAL, RESULT = "call", "journal", "result"  # the files in a runner's folder
SECONDS_IDLE = 600  # then the process ends, and the next call starts another
_SECONDS_BETWEEN_LOOKS = 0.05

_wanted_until = inf


def main() -> None:
    """Make a call for each line that comes in."""
    global _wanted_until
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Jupyter interrupts the whole process group
    parent, folder = psutil.Process(int(sys.argv[1])), Path(sys.argv[2])
    del sys.argv[1:]
    requests = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_leave_when_unwanted, args=(parent,), daemon=True).start()
    for _ in requests:
        _wanted_until = inf
        _make_the_call(folder)
        _wanted_until = time.monotonic() + SECONDS_IDLE
    os._exit(0)


def _leave_when_unwanted(parent: psutil.Process) -> None:
    """An endless loop must not outlive a kernel that was killed."""
    while parent.is_running() and time.monotonic() < _wanted_until:
        time.sleep(1)
    os._exit(1)


def _make_the_call(folder: Path) -> None:
    """The result may be a Failure. The journal gets a line of JSON for each entry."""
    caller, has_ended = threading.get_ident(), threading.Event()

    def record(*entry: object) -> None:
        journal.write(f"{json.dumps(entry)}\n".encode())

    def follow() -> None:
        """A process that is killed cannot say where it was, so say it all along."""
        while not has_ended.wait(_SECONDS_BETWEEN_LOOKS):
            frame = sys._current_frames()[caller]  # noqa: SLF001 (documented, despite its name)
            guarded.record_line(traceback.walk_stack(frame), record)

    with (folder / JOURNAL).open("ab", buffering=0) as journal:
        follower = threading.Thread(target=follow, daemon=True)
        follower.start()
        try:
            result = pickled(guarded.run((folder / CALL).read_bytes(), record))
        except KeyboardInterrupt:
            result = pickled(Failure("raised KeyboardInterrupt"))
        except StoppedError as stopped:
            result = pickled(stopped.failure)
        has_ended.set()
        follower.join()
        (folder / RESULT).write_bytes(result)
        record("ended")

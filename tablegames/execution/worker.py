"""The other end of a `PipeRunner`, in a sandbox or not: it makes the calls that its host sends."""

import _thread
import json
import os
import signal
import sys
import threading
import time
from base64 import b64decode, b64encode
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any

from tablegames.execution import guarded
from tablegames.execution.frames import is_students
from tablegames.execution.pickling import pickled
from tablegames.execution.runner import Cause, too_slow

_SECONDS_A_TICK = 0.2


class _Host:
    """The line to the host, and the clock of the call that is being made."""

    def __init__(
        self, send: Callable[[str], object], receive: Callable[[], str], clock: Callable[[], float]
    ) -> None:
        self.send, self.receive, self.clock = send, receive, clock
        self.seconds = self.limit = self.used = 0.0
        self.last_tick = 0.0, 0.0  # by the processor's clock, and by the wall's

    def tell(self, message: list[Any]) -> None:
        if message[0] == "checkpoint":
            self.limit, self.used = message[2] or self.seconds, 0
            self.last_tick = self.clock(), time.monotonic()
        self.send(f"{json.dumps(message)}\n")

    def wait(self) -> Any:
        """Make each call that comes, until an answer does."""
        while True:
            kind, content, *seconds = json.loads(self.receive())
            self.last_tick = self.clock(), time.monotonic()
            if kind == "answer":
                return content
            waiting = self.seconds, self.limit, self.used
            self.seconds, self.limit = seconds[0], float("inf")  # until it has been unpacked
            try:
                ending = guarded.run(b64decode(content), self.tell)
            except KeyboardInterrupt:  # the code's own: the signal is taken for the ticks
                ending = ["failure", "raised KeyboardInterrupt", Cause.OTHER, ""]
            self.seconds, self.limit, self.used = waiting
            self.tell(ending)

    def tick(self, _signal: int, frame: FrameType | None) -> None:
        """Stop the student's code when its time is up. The host would have to end the process."""
        (worked, began), self.last_tick = self.last_tick, (self.clock(), time.monotonic())
        work, waited = self.last_tick[0] - worked, self.last_tick[1] - began
        self.used += work if work > waited / 50 else waited  # with so little, it was asleep
        while frame and frame.f_code is not _Host.wait.__code__:
            if is_students(frame.f_code.co_filename):
                guarded.tell_line(frame.f_code.co_filename, frame.f_lineno or 0)
                if self.used > self.limit:
                    guarded.give_up(too_slow(self.seconds))
                return
            frame = frame.f_back


_host: _Host


def ask(*question: object) -> Any:
    """The host's answer. It may make calls of its own first."""
    _host.tell(["question", question])
    return _host.wait()


def with_pickled_result(function: Callable[..., object], *arguments: object) -> str:
    return b64encode(pickled(function(*arguments))).decode()


def move_in(files: dict[str, bytes]) -> None:
    """A guest's first call: its working folder gets the student's files."""
    for name, content in files.items():
        try:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
        except (OSError, ValueError):  # this system does not allow the name, so no code has used it
            continue
    sys.path[:] = [*filter(None, sys.path), str(Path.cwd())]


def serve(
    send: Callable[[str], object],
    receive: Callable[[], str],
    clock: Callable[[], float],
    start_ticks: Callable[[], object],
) -> None:
    global _host
    _host = _Host(send, receive, clock)
    signal.signal(signal.SIGINT, _host.tick)
    start_ticks()
    _host.wait()


def main(host_id: int) -> None:
    """For a plain process, what guest.js is for a sandbox."""
    from psutil import Process

    lines_in, lines_out, host = os.fdopen(os.dup(0)), os.dup(1), Process(host_id)
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)

    def send(line: str) -> None:
        rest = line.encode()
        while rest:
            rest = rest[os.write(lines_out, rest) :]

    def tick() -> None:
        while host.is_running():  # an endless loop must not outlive a kernel that was killed
            time.sleep(_SECONDS_A_TICK)
            _thread.interrupt_main()
        os._exit(1)

    ticker = threading.Thread(target=tick, daemon=True)
    serve(send, lambda: lines_in.readline() or os._exit(0), time.process_time, ticker.start)

"""A guest: a Python that holds one student's files, and from which only JSON comes back."""

import json
import os
import subprocess
import tempfile
import time
from base64 import b64encode
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.util import find_spec
from math import inf
from pathlib import Path
from typing import Any

import psutil

from tablegames.core.errors import UnreadableError
from tablegames.execution import Cause, Failure, Outcome, Runner, pickled
from tablegames.execution.journal import Journal, too_slow
from tablegames.execution.processes import python_command
from tablegames.execution.runner import CRASHED
from tablegames.pyodide import inside
from tablegames.pyodide.bundle import ONLY_THE_SITES, bundle
from tablegames.pyodide.deno import deno_command
from tablegames.pyodide.limits import Limits

LONGEST_MESSAGE, _MOST_BYTES_A_CALL = 8 * 2**20, 64 * 2**20
_SECONDS_TO_START = 60
_SECONDS_OF_GRACE = 2  # in which a guest can stop a call by itself, and so live on
# 1.5 GB for Python, and a stack on which a cached recursion reaches Python's own limit.
_ENGINE = "--wasm-max-mem-pages=24576,--stack-size=6000,--wasm-stack-switching-stack-size=6000"


def sandbox() -> Path:
    """What a `Guest` needs to be sandboxed. Nothing ever falls back to running without it."""
    if not find_spec("deno"):
        raise UnreadableError(
            "Students' code runs in a sandbox, which needs the [mark] extra. In the folder that "
            'you installed tablegames from, run: python -m pip install ".[mark]"\n'
            "With --no-sandbox it is not needed, but their code then runs with all your rights."
        )
    return bundle()


def most_guests() -> int:
    """How many the memory that is free now has room for, at their usual size."""
    return max(1, psutil.virtual_memory().available // (400 * 2**20))


class Guest(Runner):
    """Without a `sandbox`, the same guest in a plain process, where it has the user's rights.

    A sandbox takes only functions that it can import. `answer` answers `inside.ask`. A call is
    made when its outcome is first asked for.
    """

    most_seconds: float = 600  # by the clock, for a call with all its checkpoints

    def __init__(
        self,
        sandbox: Path | None,
        files: Mapping[str, bytes],
        answer: Callable[[Any], object] = lambda question: None,
    ) -> None:
        self._sandbox, self._files, self._answer = sandbox, dict(files), answer
        self._process: subprocess.Popen[bytes] | None = None

    def start(self, function: Callable[..., object], *arguments: object, seconds: float) -> None:
        self._call = pickled((function, arguments)), seconds

    def outcome(self, wait: float = 0) -> Outcome:
        call, seconds = self._call
        if not self._process:
            self._begin()
        return self._make(call, seconds)

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            self._limits.end(CRASHED)
            with suppress(OSError), process:  # which closes its pipes, and waits for it
                pass
            self._folder.cleanup()

    def _begin(self) -> None:
        self._folder = tempfile.TemporaryDirectory("", "tablegames-", ignore_cleanup_errors=True)
        folder = self._folder.name
        if self._sandbox:
            readable = [str(f) for f in self._sandbox.iterdir() if f.name != ONLY_THE_SITES]
            allowed = [f"--allow-read={path.replace(',', ',,')}" for path in readable]
            options = ["--no-remote", "--no-npm", "--deny-import", f"--v8-flags={_ENGINE}"]
            command = deno_command(*options, *allowed, str(self._sandbox / "guest.js"), *readable)
            # Deno's caches need no permission, but cannot be written below a plain file.
            settings = {"DENO_DIR": readable[0], "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
            settings |= {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
        else:
            command = python_command(inside.serve_in_a_plain_process)
            places = dict.fromkeys(("TMPDIR", "IPYTHONDIR", "TABLEGAMES_SAVES"), folder)
            settings = os.environ | places | {"PYTHONHASHSEED": "0", "MPLBACKEND": "Agg"}
        self._process = subprocess.Popen(
            command,
            cwd=folder,
            env=settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            # Ctrl-C is for us: a guest that it ended would seem to have crashed.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._limits = Limits(self._process.pid, Path(folder), self.most_gigabytes)
        self._said = b""
        move_in = pickled((inside.move_in, [self._files]))
        if stopped := self._make(move_in, _SECONDS_TO_START).stopped:
            self.close()
            said = self._said.decode(errors="replace")
            raise OSError(f"Could not start Python for a student's code: it {stopped}.\n{said}")

    def _make(self, call: bytes, seconds: float) -> Outcome:
        """A guest may ask a question, and get other calls before the answer. So this can nest."""
        journal, limits, process = Journal(seconds), self._limits, self._process
        assert process and process.stdout
        deadline, bytes_left = time.monotonic() + self.most_seconds, _MOST_BYTES_A_CALL
        limits.seconds, limits.seconds_left = seconds, _SECONDS_TO_START
        _send(process, "call", b64encode(call).decode(), seconds)
        while self._process is process and (line := process.stdout.readline(LONGEST_MESSAGE)):
            bytes_left -= len(line)
            if bytes_left < 0 or len(line) == LONGEST_MESSAGE:
                limits.end(Failure("gave more output than there is room for"))
            elif time.monotonic() > deadline:
                limits.end(too_slow(self.most_seconds))
            match _parsed(line):
                case ["checkpoint", str() | None as note, int() | float() | None as longer]:
                    granted = longer if longer and 0 < longer <= self.most_seconds else seconds
                    journal.record("checkpoint", note, granted)
                    limits.seconds_left = granted + _SECONDS_OF_GRACE
                case ["printed", str(text)]:
                    journal.record("printed", text)
                case ["line", int(number), str(text)]:
                    journal.record("line", "", number, text)
                case ["question", question]:
                    left, limits.seconds_left = limits.seconds_left, inf
                    _send(process, "answer", self._answer(question))
                    limits.seconds, limits.seconds_left = seconds, left
                case ["result", result]:
                    limits.seconds_left = inf
                    return journal.finished(result)
                case ["failure", fields] if failure := read_failure(fields):
                    limits.seconds_left = inf
                    return journal.stopped(failure)
                case _:  # Deno's own complaints come here
                    self._said = (self._said + line)[-1000:]
        self.close()
        if limits.stop.is_set():
            raise KeyboardInterrupt
        return journal.stopped(limits.broken or CRASHED)


def _send(process: subprocess.Popen[bytes], *message: object) -> None:
    assert process.stdin
    with suppress(OSError, ValueError):  # a guest that has ended is found when we read
        process.stdin.write(f"{json.dumps(message)}\n".encode())
        process.stdin.flush()


def read_failure(fields: object) -> Failure | None:
    """A Failure as a guest writes it."""
    match fields:
        case [str(reason), str(cause), str(error), *_] if cause in Cause.__members__:
            return Failure(reason[:500], Cause[cause], error[:100])
    return None


def _parsed(line: bytes) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None

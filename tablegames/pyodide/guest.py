"""A guest: a Python that holds one student's files, and from which nothing is ever unpickled."""

import os
import subprocess
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import psutil

from tablegames.core.errors import UnreadableError
from tablegames.execution import pickled, worker
from tablegames.execution.pipe import SECONDS_TO_START, PipeRunner
from tablegames.pyodide.bundle import ONLY_THE_SITES, bundle
from tablegames.pyodide.deno import deno_command

_ENGINE = (
    "--wasm-max-mem-pages=24576",  # 1.5 GB
    "--stack-size=6000",  # with the next, a cached recursion reaches Python's own limit
    "--wasm-stack-switching-stack-size=6000",
    "--no-wasm-inlining",  # it costs a start two seconds, and gains less
)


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


class Guest(PipeRunner):
    """A sandbox takes only functions that it can import. Without one, it has the user's rights."""

    most_seconds, most_bytes = 600, 32 * 2**20

    def __init__(self, sandbox: Path | None, files: Mapping[str, bytes]) -> None:
        self._sandbox, self._files = sandbox, dict(files)

    def launch(self, folder: str) -> dict[str, Any]:
        # Ctrl-C is for us: a guest that it ended would seem to have crashed.
        apart = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
        place = {"cwd": folder, "start_new_session": True, "creationflags": apart}
        if not self._sandbox:
            plain = super().launch(folder)
            plain["env"] |= {"IPYTHONDIR": folder, "TABLEGAMES_SAVES": folder, "MPLBACKEND": "Agg"}
            return plain | place
        readable = [str(file) for file in self._sandbox.iterdir() if file.name != ONLY_THE_SITES]
        options = ["--no-remote", "--no-npm", "--deny-import", f"--v8-flags={','.join(_ENGINE)}"]
        options += [f"--allow-read={path.replace(',', ',,')}" for path in readable]
        command = deno_command(*options, str(self._sandbox / "guest.js"), *readable)
        # Deno's caches need no permission, but cannot be written below a plain file.
        settings = {"DENO_DIR": readable[0], "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
        settings |= {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
        return {"args": command, "env": settings} | place

    def begin(self) -> None:
        assert self.child
        call = pickled((worker.move_in, [self._files]))
        if stopped := self.converse(self.child, call, SECONDS_TO_START).stopped:
            self.close()
            said = self.complaints.decode(errors="replace")
            raise OSError(f"Could not start Python for a student's code: it {stopped}.\n{said}")

"""Runs students' notebooks, each in a scratch folder and under limits. It is no sandbox."""

import asyncio
import json
import logging
import os
import re
import subprocess
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook
from tqdm import tqdm

from tablegames.checks.exercises import ANSWER_NAMES
from tablegames.classroom.handout import NOTEBOOKS
from tablegames.classroom.marking_kernel import Mark
from tablegames.execution import most_runners

SECONDS_A_CELL = 15
SECONDS_A_NOTEBOOK = 600
MOST_MEMORY_GB = 2
_SECONDS_A_CHECK = 90  # a check stops itself long before this
_SECONDS_TO_OBEY = 3  # an interrupt
_CANNOT_BE_READ = ("raised SyntaxError", "raised IndentationError", "raised TabError")
_OURS = "__import__('tablegames.classroom.marking_kernel', fromlist=['_'])"
_QUIET = logging.Logger("marking", logging.CRITICAL)


class Marks(NamedTuple):
    by_exercise: dict[str, Mark]
    note: str


def mark_notebooks(notebooks: list[list[str]]) -> list[Marks]:
    """The marks for each list of code cells."""

    async def mark_all() -> list[Marks]:
        cores = asyncio.Semaphore(most_runners())

        async def mark(cells: list[str]) -> Marks:
            async with cores:
                marks = await _Marking(cells).marks()
            progress.update()
            return marks

        return await asyncio.gather(*map(mark, notebooks))

    with tqdm(total=len(notebooks), unit="notebook", leave=False, disable=None) as progress:
        return asyncio.run(mark_all())


class _KernelLostError(Exception):
    """Completes "Cell 3 ..."."""


class _Client(NotebookClient):
    def process_message(self, msg: dict[str, Any], *place: Any) -> None:
        """Outputs count for nothing, and a flood of them would fill the teacher's memory."""
        if msg["msg_type"] == "error":
            self.last_error = str(msg["content"]["ename"])
        elif msg["msg_type"] == "status":
            super().process_message(msg, *place)


class _Kernel:
    """A kernel of this very Python, whatever others the teacher has installed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manager = AsyncKernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=str(folder / "kernel.json"),
            log=_QUIET,
        )
        notebook = new_notebook(cells=[new_code_cell()])  # type: ignore[no-untyped-call]
        self.client = _Client(notebook, self.manager, allow_errors=True, log=_QUIET)

    async def start(self) -> None:
        work = self.folder / "work"
        work.mkdir()
        own = dict.fromkeys(("IPYTHONDIR", "TABLEGAMES_SAVES", "TMPDIR"), str(self.folder))
        await self.client.async_start_new_kernel(
            cwd=str(work),
            env=os.environ | own,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.process = psutil.Process(getattr(self.manager.provisioner, "pid"))  # noqa: B009
        await self.client.async_start_new_kernel_client()
        await self.run(f"{_OURS}.prepare(get_ipython())", _SECONDS_A_CHECK)

    async def stop(self) -> None:
        if self.client.kc:
            self.client.kc.stop_channels()
        if self.manager.has_kernel:
            await self.manager.shutdown_kernel(now=True)  # with the processes that it started

    async def run(self, code: str, seconds: float) -> str:
        """What went wrong, if anything. Completes "Cell 3 ..."."""
        self.client.last_error = ""
        cell = new_code_cell(code)  # type: ignore[no-untyped-call]
        running = asyncio.ensure_future(self.client.async_execute_cell(cell, 0))
        try:
            if await self._ends(running, seconds):
                return f"raised {self.client.last_error}" if self.client.last_error else ""
            await self.manager.interrupt_kernel()  # which keeps what the cell has defined so far
            too_slow = f"was stopped after {seconds:g} s"
            if await self._ends(running, _SECONDS_TO_OBEY):
                return too_slow
            raise _KernelLostError(too_slow)
        finally:
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)

    async def _ends(self, running: asyncio.Future[Any], seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not running.done() and time.monotonic() < deadline:
            await asyncio.wait([running], timeout=0.05)
            with suppress(psutil.Error):
                if self.process.memory_info().rss > MOST_MEMORY_GB * 2**30:
                    raise _KernelLostError(f"used more than {MOST_MEMORY_GB:g} GB of memory")
        if running.done() and isinstance(running.exception(), DeadKernelError):
            raise _KernelLostError("crashed the kernel")
        return running.done()


class _Marking:
    """One notebook. A cell that loses the kernel is left out, and the others are run again."""

    def __init__(self, cells: list[str]) -> None:
        self.cells, self.deadline = cells, time.monotonic() + SECONDS_A_NOTEBOOK
        self.exercises = _exercises_in("\n".join(cells))
        self.found: dict[str, Mark] = {}
        self.troubles: dict[int, str] = {}
        self.left_out: set[int] = set()
        self.place = 0  # of the cell that is running

    async def marks(self) -> Marks:
        if not self.exercises:
            return Marks({}, "no exercises in it")
        while not await self._run_through():
            self.left_out.add(self.place)
        notes = [f"code cell {n + 1} {trouble}" for n, trouble in sorted(self.troubles.items())]
        if len(notes) > 3:
            notes[2:-1] = [f"{len(notes) - 3} more failed"]
        return Marks(dict.fromkeys(self.exercises, Mark(False)) | self.found, "; ".join(notes))

    async def _run_through(self) -> bool:
        with tempfile.TemporaryDirectory(prefix="mark-", ignore_cleanup_errors=True) as folder:
            kernel = _Kernel(Path(folder))
            try:
                await kernel.start()
                for place, cell in enumerate(self.cells):
                    self.place = place
                    if time.monotonic() > self.deadline:
                        self.troubles[self.place] = "and the rest were not run: out of time"
                        break
                    if self.place not in self.left_out:
                        await self._run_cell(kernel, cell)
            except _KernelLostError as lost:
                self.troubles[self.place] = str(lost)
                return self.place in self.left_out  # it was lost for some other reason, so give up
            except RuntimeError as error:  # from a kernel that does not start
                self.troubles[0] = f"and the rest were not run: {error}"
            finally:
                await kernel.stop()
        return True

    async def _run_cell(self, kernel: _Kernel, cell: str) -> None:
        """Answers are checked at once, since a later cell may define a helper's name anew."""
        if trouble := await kernel.run(cell, SECONDS_A_CELL):
            self.troubles[self.place] = trouble
        checked = await self._mark_waiting(kernel, cell)
        for name in self.exercises:
            if trouble in _CANNOT_BE_READ and _sets(name, cell):
                self._keep(name, Mark(False, None, f"Its cell {trouble}."))
            if name not in checked and _sets(name, cell) and not self._is_checked_later(name):
                await kernel.run(f"{_OURS}.note_by_name({name!r}, globals())", SECONDS_A_CELL)
                await self._mark_waiting(kernel, cell)

    def _is_checked_later(self, name: str) -> bool:
        return any(_calls_check(name, cell) for cell in self.cells[self.place + 1 :])

    async def _mark_waiting(self, kernel: _Kernel, cell: str) -> set[str]:
        checked, file = set(), kernel.folder / "mark.json"
        while time.monotonic() < self.deadline:
            await kernel.run(f"{_OURS}.mark_one({str(file)!r})", _SECONDS_A_CHECK)
            if not file.exists():
                break
            name, *details = json.loads(file.read_bytes())
            file.unlink()
            checked.add(name)
            mark = Mark(*details)
            if mark.passed or cell.strip() not in _handed_out():  # some begin with faulty code
                self._keep(name, mark)
        return checked

    def _keep(self, name: str, mark: Mark) -> None:
        """The best attempt counts."""
        if mark.was_attempted and not self.found.get(name, Mark(False)).passed:
            self.found[name] = mark


@cache
def _handed_out() -> set[str]:
    """The cells as students get them."""
    notebooks = (json.loads(path.read_bytes()) for path in NOTEBOOKS.glob("0[37]_*.ipynb"))
    return {"".join(cell["source"]).strip() for each in notebooks for cell in each["cells"]}


def _exercises_in(code: str) -> list[str]:
    names = [name for name in ANSWER_NAMES if _sets(name, code)]
    # The walkthrough has a `best` and a `with_wilds` too, and only older copies of 03 want `best`.
    by_chance = {"recursion"} if "few trays" in names else set()
    if set(names) <= {"recursion", "wilds"}:
        by_chance = set(names)
    return [name for name in names if name not in by_chance or _calls_check(name, code)]


def _calls_check(name: str, cell: str) -> bool:
    return bool(re.search(rf"""^[^#\n]*check\(\s*(exercise\s*=\s*)?["']{name}["']""", cell, re.M))


def _sets(name: str, cell: str) -> bool:
    """Whether a cell checks the exercise, or defines its answer under the usual name."""
    answer = ANSWER_NAMES[name]
    return _calls_check(name, cell) or bool(
        re.search(rf"^(def {answer}\(|{answer} *=)", cell, re.M)
    )

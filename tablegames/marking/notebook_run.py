"""Runs a notebook from the top. This is the part that a guest runs; `examining.py` is its host.

A statement that raises costs only itself, so an unused import does not take an answer with it.
"""

import inspect
import linecache
import os
import sys
from base64 import b64encode
from contextlib import suppress
from pathlib import Path
from types import CodeType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from tablegames.checks import checking, making, trials
from tablegames.checks.verdict import Kind, Verdict
from tablegames.execution import StoppedError, checkpoint, pickled
from tablegames.execution.frames import code_of, is_students, students_line
from tablegames.execution.guarded import as_failure
from tablegames.execution.worker import ask, written

_LARGEST_ANSWER_MB = 2  # with all the variables that it uses
_usual_check, _usual_exercise = checking.check, making.exercise


def run_notebook(cells: list[str], folder: str, seconds: float) -> None:
    """`seconds` are for each statement."""
    home, opened = Path.cwd(), set[object]()
    with suppress(OSError):
        Path(folder).mkdir(parents=True, exist_ok=True)
        os.chdir(folder)
    sys.path.insert(-1, str(Path.cwd()))
    sys.stdout = sys.stderr = Path(os.devnull).open("w", errors="replace")  # noqa: SIM115
    config = Config(HistoryManager={"enabled": False})
    shell = _Shell.instance(config=config, ast_node_interactivity="none")
    shell.seconds = seconds
    checking.check = shell.user_ns["check"] = _check
    making.exercise = _exercise
    sys.addaudithook(lambda event, about: opened.add(about[0]) if event == "open" else None)
    for place, source in enumerate(cells):
        if shell.may_begin("cell", place):
            _report(shell.run_cell(source).error_before_exec)  # type: ignore[no-untyped-call]
    paths = [Path(each).resolve() for each in [*opened] if isinstance(each, str | Path)]
    ask("opened", [path.relative_to(home).as_posix() for path in paths if home in path.parents])
    for exercise, name in ask("asked"):
        if name in shell.user_ns and shell.may_begin("statement"):
            _check(exercise, shell.user_ns[name])


class _Shell(InteractiveShell):
    """Tells the host of each statement, shows nothing, and starts no program."""

    seconds: float

    def may_begin(self, *what: object) -> bool:
        checkpoint(None, seconds=self.seconds)
        return bool(ask(*what))

    async def run_code(self, code_obj: Any, result: Any = None, *, async_: bool = False) -> bool:
        if result is None:  # a magic's own code, within a statement
            return bool(await super().run_code(code_obj, async_=async_))  # type: ignore[no-untyped-call]
        if self.may_begin("statement"):
            await super().run_code(code_obj, result, async_=async_)  # type: ignore[no-untyped-call]
            error, result.error_in_exec = result.error_in_exec, None
            _report(error)
        return False  # so the cell goes on

    def _do_nothing(self, *_: Any, **__: Any) -> Any:
        return []

    showtraceback = showsyntaxerror = showindentationerror = enable_gui = ask_exit = _do_nothing
    system = getoutput = _do_nothing


def _report(error: BaseException | None) -> None:
    if error is not None and not isinstance(error, SystemExit):
        where = students_line(error)
        line = linecache.getline(*where) if where else getattr(error, "text", None) or ""
        ask("trouble", written(as_failure(error)), str(line).strip()[:200])


def _check(exercise: Any, answer: object) -> Verdict:
    """The notebook's `check`. It learns the kind of the verdict, and no hidden answer."""
    given = os.fspath(exercise) if isinstance(exercise, os.PathLike) else exercise
    given = str(getattr(given, "name", given))
    if (kind := ask("check", given)) == "send it":
        try:
            packed = pickled(answer)
            if len(packed) > _LARGEST_ANSWER_MB * 2**20:
                raise StoppedError(f"uses more than {_LARGEST_ANSWER_MB} MB of variables")
            sent: object = b64encode(packed).decode()
        except StoppedError as stopped:
            sent = written(stopped.failure)
        kind = ask("answer", given, trials.describe(answer), sent, _code_used(answer))
    elif kind == "check it yourself":
        verdict = _usual_check(exercise, answer)
        ask("checked", given, verdict.kind.name)
        return verdict
    return Verdict(Kind[kind], "The verdict is kept for the marks.")


def _exercise(*arguments: Any, **options: Any) -> Any:
    ask("makes an exercise")
    return _usual_exercise(*arguments, **options)


def _code_used(answer: object) -> list[tuple[int, str]]:
    """The first line and the source of an answer, and of the student's own code that it names."""
    found: dict[int, tuple[int, str]] = {}
    waiting = [answer]
    for each in waiting:
        with suppress(Exception):  # a value's own methods may raise anything
            code = code_of(each)
            if id(each) in found or not is_students(inspect.getfile(code or each)):  # type: ignore[arg-type]
                continue
            lines, first = inspect.getsourcelines(each)  # type: ignore[arg-type]
            found[id(each)] = max(first, 1), "".join(lines)[:20_000]
            if code:
                names = inspect.unwrap(each).__globals__  # type: ignore[arg-type]
                waiting += [names[name] for name in _names_in(code) if name in names]
    return list(found.values())[:20]


def _names_in(code: CodeType) -> list[str]:
    inner = [each for each in code.co_consts if isinstance(each, CodeType)]
    return [*code.co_names, *(name for each in inner for name in _names_in(each))]

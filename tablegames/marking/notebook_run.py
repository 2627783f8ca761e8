"""Runs a notebook, a statement to a call. A guest runs this part; `examining.py` is its host.

A statement that raises costs only itself, so an unused import does not take an answer with it.
"""

import ast
import inspect
import os
import sys
from base64 import b64encode
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, TextIO

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from tablegames.checks import checking, making, trials
from tablegames.checks.verdict import Kind, Verdict
from tablegames.execution import StoppedError, pickled
from tablegames.execution.frames import code_of, is_students, names_in
from tablegames.execution.worker import ask

_LARGEST_ANSWER_MB = 2  # with all the variables that it uses
_usual_check, _usual_exercise = checking.check, making.exercise
_shell: Any


class _Shell(InteractiveShell):
    """Shows nothing, and starts no program."""

    home: Path  # where the student's files are
    opened: set[object]  # every file so far
    nowhere: TextIO
    file: str  # the name of the cell that was read last
    statements: list[ast.stmt]  # of that cell

    def run_cell(self, *arguments: Any, **options: Any) -> Any:
        """Only a magic calls this, such as %%capture. An error in there is its statement's."""
        result = super().run_cell(*arguments, **options)  # type: ignore[no-untyped-call]
        result.raise_error()
        return result

    def _do_nothing(self, *_: Any, **__: Any) -> Any:
        return []

    showtraceback = enable_gui = ask_exit = system = getoutput = _do_nothing


def begin(folder: str) -> None:
    global _shell
    _shell = _Shell.instance(config=Config(HistoryManager={"enabled": False}))
    _shell.home, _shell.opened = Path.cwd(), set()
    _shell.nowhere = Path(os.devnull).open("w", errors="replace")  # noqa: SIM115
    with suppress(OSError):
        Path(folder).mkdir(parents=True, exist_ok=True)
        os.chdir(folder)
    sys.path.insert(-1, str(Path.cwd()))
    checking.check = _shell.user_ns["check"] = _check
    making.exercise = _exercise
    sys.addaudithook(lambda event, about: _shell.opened.add(about[0]) if event == "open" else None)


def read_cell(source: str) -> int:
    """Gives the number of its statements."""
    python = _shell.transform_cell(source)
    _shell.file = _shell.compile.cache(python)
    _shell.statements = ast.parse(python, _shell.file).body
    return len(_shell.statements)


def run_statement(place: int) -> None:
    with _shell.compile.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
        code = _shell.compile(ast.Module([_shell.statements[place]], []), _shell.file, "exec")
    with redirect_stdout(_shell.nowhere), redirect_stderr(_shell.nowhere), suppress(SystemExit):
        if waiting := eval(code, _shell.user_ns):  # one with an `await` has only begun
            _shell.loop_runner(waiting)


def check_by_name(exercise: str, name: str) -> None:
    if name in _shell.user_ns:
        _check(exercise, _shell.user_ns[name])


def files_opened() -> list[str]:
    home = _shell.home
    paths = [Path(each).resolve() for each in [*_shell.opened] if isinstance(each, str | Path)]
    return [path.relative_to(home).as_posix() for path in paths if home in path.parents]


def _check(exercise: Any, answer: object) -> Verdict:
    """The notebook's `check`. It learns the kind of the verdict, and no hidden answer."""
    given = os.fspath(exercise) if isinstance(exercise, os.PathLike) else exercise
    given = str(getattr(given, "name", given))
    if (kind := ask("check", given)) == "send it":
        kind = ask("answer", given, trials.describe(answer), _code_used(answer), *_packed(answer))
    elif kind == "check it yourself":
        verdict = _usual_check(exercise, answer)
        ask("checked", given, verdict.kind.name)
        return verdict
    return Verdict(Kind[kind], "The verdict is kept for the marks.")


def _packed(answer: object) -> tuple[str, str]:
    """The answer, or else why it cannot be sent."""
    try:
        packed = pickled(answer)
    except StoppedError as stopped:
        return "", stopped.reason
    if len(packed) > _LARGEST_ANSWER_MB * 2**20:
        return "", f"uses more than {_LARGEST_ANSWER_MB} MB of variables"
    return b64encode(packed).decode(), ""


def _exercise(*arguments: Any, **options: Any) -> Any:
    ask("makes an exercise")
    return _usual_exercise(*arguments, **options)


def _code_used(answer: object) -> list[str]:
    """The source of an answer, and of the student's own code that it names."""
    found: dict[int, str] = {}
    waiting: list[Any] = [answer]
    for each in waiting:
        with suppress(Exception):  # a value's own methods may raise anything
            if id(each) not in found and is_students(inspect.getfile(code_of(each) or each)):
                found[id(each)], function = inspect.getsource(each), inspect.unwrap(each)
                waiting += map(function.__globals__.get, names_in(function.__code__))
    return list(found.values())

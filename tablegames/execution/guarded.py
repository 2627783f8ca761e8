"""Makes a call as either runner does: output is kept, and whatever goes wrong is put into words.

This guards against accidents. It is no sandbox: the code can do whatever its user can.
"""

import builtins
import io
import linecache
import pickle
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, NoReturn

from tablegames.execution.frames import students_line
from tablegames.execution.runner import Cause, StoppedError

_MOST_PRINTED = 100_000  # characters between two checkpoints
_PRINTED_KEPT = 600


class _Misbehaviour(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        before = self.tell()
        if _tell and before < _PRINTED_KEPT:
            _tell(["printed", text[: _PRINTED_KEPT - before]])
        if before + len(text) > _MOST_PRINTED:
            give_up(f"printed more than {_MOST_PRINTED:,} characters")
        return super().write(text)

    def close(self) -> None:
        """The next call needs it too."""


_printed = _Printed()
_tell: Callable[[list[Any]], object] | None = None


def checkpoint(note: object = "", *, seconds: float | None = None) -> None:
    """Restart the time limit, and leave a note (unless it is None) that outlives the call.

    `seconds` replaces the call's limit until the next checkpoint.
    """
    _printed.seek(0)
    _printed.truncate()
    if _tell:
        _tell(["checkpoint", None if note is None else str(note), seconds])


def printed_since_checkpoint() -> str:
    return _printed.getvalue()[:_PRINTED_KEPT]


def give_up(why: StoppedError | str) -> NoReturn:
    """End the call with a StoppedError. A text completes "It ..."."""
    raise _Misbehaviour(StoppedError(why) if isinstance(why, str) else why)


def tell_line(file: str, number: int, text: str | None = None) -> None:
    """Where the student's code is, in case it is stopped there."""
    if _tell:
        _tell(["line", number, text or linecache.getline(file, number)])


@contextmanager
def replaced(names: dict[str, Any], **stand_ins: object) -> Iterator[None]:
    before = {name: names[name] for name in stand_ins if name in names}
    names.update(stand_ins)
    try:
        yield
    finally:
        for name in stand_ins:
            names.pop(name, None)
        names.update(before)


def run(pickled_call: bytes, tell: Callable[[list[Any]], object]) -> list[Any]:
    """Tells an `Outcome` its messages on the way, and gives the last one."""
    from_ipython = {"display": _display, "__IPYTHON__": True}
    with (
        replaced(globals(), _tell=tell),
        replaced(vars(builtins), input=_no_input, **from_ipython),
        redirect_stdout(_printed),
        redirect_stderr(_printed),
    ):
        try:
            function, arguments = pickle.loads(pickled_call)
            checkpoint(None)
            return ["result", function(*arguments)]
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if isinstance(error, SyntaxError) and error.filename and error.lineno:
                tell_line(error.filename, error.lineno, error.text)
            else:
                tell_line(*students_line(error) or ("", 0))
            why = _why(error)
            return ["failure", why.reason, why.cause, why.error]


def _display(*values: object, **_: object) -> None:
    for value in values:
        print(repr(value))


def _no_input(*_: object) -> NoReturn:
    give_up("called input(), and nobody is there to answer")


def _why(error: BaseException) -> StoppedError:
    match error:
        case (StoppedError() as why) | _Misbehaviour(args=[StoppedError() as why]):
            return why
        case SystemExit():
            return StoppedError("called sys.exit()")
    summary = traceback.TracebackException(type(error), error, None)
    summary.__notes__ = []  # they would stand last, in place of the error itself
    described = [*summary.format_exception_only()][-1].strip()[:300]
    return StoppedError(f"raised {described}", Cause.RAISED, type(error).__name__)

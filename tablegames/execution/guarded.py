"""Makes a call as either runner does: output is kept, and whatever goes wrong is put into words.

This guards against accidents. It is no sandbox: the code can do whatever its user can.
"""

import builtins
import io
import pickle
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import FrameType
from typing import Any, NoReturn

from tablegames.execution.frames import is_students
from tablegames.execution.runner import Cause, Failure

Record = Callable[..., None]  # takes what Journal.record takes

_MOST_PRINTED = 100_000  # characters between two checkpoints
_PRINTED_KEPT = 600


class _Misbehaviour(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        before = self.tell()
        if _record and before < _PRINTED_KEPT:
            _record("printed", text[: _PRINTED_KEPT - before])
        if before + len(text) > _MOST_PRINTED:
            give_up(f"printed more than {_MOST_PRINTED:,} characters")
        return super().write(text)

    def close(self) -> None:
        """The next call needs it too."""


_printed = _Printed()
_record: Record | None = None


def checkpoint(note: object = "", *, seconds: float | None = None) -> None:
    """Restart the time limit, and leave a note (unless it is None) that outlives the call.

    `seconds` replaces the call's limit until the next checkpoint.
    """
    _printed.seek(0)
    _printed.truncate()
    if _record:
        _record("checkpoint", None if note is None else str(note), seconds)


def printed_since_checkpoint() -> str:
    return _printed.getvalue()[:_PRINTED_KEPT]


def give_up(why: Failure | str) -> NoReturn:
    """End the call with a StoppedError. A text completes "It ..."."""
    raise _Misbehaviour(Failure(why) if isinstance(why, str) else why)


def record_line(innermost_first: Iterable[tuple[FrameType, int]], record: Record) -> None:
    for frame, line in innermost_first:
        if line and is_students(frame.f_code.co_filename):
            record("line", frame.f_code.co_filename, line)
            return


@contextmanager
def replaced(names: dict[str, Any], **stand_ins: object) -> Iterator[None]:
    """Give some of a module's names other values for a while."""
    before = {name: names[name] for name in stand_ins if name in names}
    names.update(stand_ins)
    try:
        yield
    finally:
        for name in stand_ins:
            names.pop(name, None)
        names.update(before)


def run(pickled_call: bytes, record: Record) -> Any:
    """The call's result, or a Failure."""
    from_ipython = {"display": _display, "__IPYTHON__": True}
    with (
        replaced(globals(), _record=record),
        replaced(vars(builtins), input=_no_input, **from_ipython),
        redirect_stdout(_printed),
        redirect_stderr(_printed),
    ):
        try:
            function, arguments = pickle.loads(pickled_call)
            checkpoint(None)
            return function(*arguments)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            record_line(reversed(list(traceback.walk_tb(error.__traceback__))), record)
            if isinstance(error, SyntaxError) and error.filename and error.lineno:
                record("line", error.filename, error.lineno)
            return as_failure(error)


def _display(*values: object, **_: object) -> None:
    for value in values:
        print(repr(value))


def _no_input(*_: object) -> NoReturn:
    give_up("called input(), and nobody is there to answer")


def as_failure(error: BaseException) -> Failure:
    if isinstance(error, _Misbehaviour):
        failure: Failure = error.args[0]
        return failure
    if isinstance(error, SystemExit):
        return Failure("called sys.exit()")
    summary = traceback.TracebackException(type(error), error, None)
    summary.__notes__ = []  # they would stand last, in place of the error itself
    described = [*summary.format_exception_only()][-1].strip()[:300]
    return Failure(f"raised {described}", Cause.RAISED, type(error).__name__)

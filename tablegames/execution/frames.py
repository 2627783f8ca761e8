"""The one rule for whose code a frame runs."""

import inspect
import os
import traceback
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

_NOT_STUDENTS = (
    *(f"{folder}{os.sep}" for folder in (Path(__file__).parents[1], Path(os.__file__).parent)),
    "<frozen ",
    "<string>",  # the methods that Python writes for a dataclass or a named tuple
)


@lru_cache(maxsize=4096)
def is_students(file: str) -> bool:
    """Whether code comes from a cell or a user's file, and not from Python or a package."""
    is_installed = "site-packages" in file or "dist-packages" in file
    return not is_installed and not file.startswith(_NOT_STUDENTS)


def code_of(function: Any) -> CodeType | None:
    return getattr(inspect.unwrap(function), "__code__", None)


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def names_in(code: CodeType) -> list[str]:
    return [name for each in codes_in(code) for name in each.co_names]


def counts_as_theirs(function: object) -> Callable[[CodeType], bool]:
    """The student's code, and the file of a function that they hand in, wherever that is."""
    own = code_of(function)
    own_file = own.co_filename if own else None
    return lambda code: is_students(code.co_filename) or code.co_filename == own_file


def students_line(error: BaseException) -> tuple[str, int] | None:
    """The file and the number of the last of the student's own lines that an error passed."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if line and is_students(frame.f_code.co_filename):
            return frame.f_code.co_filename, line
    return None

"""Calls a student's function on some inputs. This is the part of a check that the runner runs."""

import io
import pickle
import time
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import partial
from types import FrameType
from typing import NamedTuple

from tablegames.checks.exercises import EXERCISES
from tablegames.checks.exercises.base import Case, Judgement, TooMuchWork, WrongMethod
from tablegames.execution import checkpoint, printed_since_checkpoint
from tablegames.execution.frames import observing_calls

MOST_CALLS = 2_000_000  # of any function, Python's own too, on an exercise's heavy input
_SECONDS_A_BATCH = 1
_SOLVING_PACKAGES = ("tablegames.scoring", "tablegames.smash")
_SOLVERS = {
    "score",
    "arrange",
    "tidiest_path",
    "best_points",
    "choices",
    "best_under",
    "best_split",
}


class Trial(NamedTuple):
    case: Case
    judgement: Judgement
    printed: str


def until_wrong(name: str, packed: bytes, cases: Sequence[Case]) -> tuple[int, Trial | None]:
    """How many of the cases there was time for, and the first that went wrong."""
    function, deadline = pickle.loads(packed), time.monotonic() + _SECONDS_A_BATCH
    for place, case in enumerate(cases):
        checkpoint(place)
        try:
            judgement = EXERCISES[name].try_out(function, case)
        except Exception as error:
            judgement = Judgement(False, f"raised {type(error).__name__}")
        if not judgement.is_right:
            return place + 1, Trial(case, judgement, printed_since_checkpoint())
        if time.monotonic() > deadline:
            return place + 1, None
    return len(cases), None


def afresh(name: str, packed: bytes, cases: Sequence[Case]) -> Trial:
    """The last of the cases, on a copy of the function that has seen only those before it.

    An exception reaches the runner, which finds the student's line.
    """
    function = pickle.loads(packed)
    for place, case in enumerate(cases):
        checkpoint(place)
        judgement = EXERCISES[name].try_out(function, case)
    return Trial(case, judgement, printed_since_checkpoint())


def watched(name: str, packed: bytes, cases: Sequence[Case]) -> Judgement | WrongMethod:
    """Try one case, while counting the function's calls and seeing whom it calls."""
    (case,) = cases
    checkpoint(0)
    try:
        with redirect_stdout(io.StringIO()):  # on a heavy input, one stray print is a flood
            return EXERCISES[name].try_out(partial(_counting, pickle.loads(packed)), case)
    except WrongMethod as objection:
        return objection
    except RecursionError:
        return TooMuchWork("went deeper than Python allows")


def _counting(function: Callable[..., object], *arguments: object) -> object:
    calls = 0

    def count(frame: FrameType, event: str, _: object) -> None:
        nonlocal calls
        if event in ("call", "c_call"):
            calls += 1
            if calls > MOST_CALLS:
                raise TooMuchWork(f"made more than {MOST_CALLS:,} calls")
        is_solver = event == "call" and frame.f_code.co_name in _SOLVERS
        if is_solver and frame.f_globals.get("__name__", "").startswith(_SOLVING_PACKAGES):
            raise WrongMethod(
                f"calls the library's `{frame.f_code.co_name}`. "
                "Work it out without the library's scorer"
            )

    with observing_calls(count):
        return function(*arguments)

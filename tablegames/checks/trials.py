"""Calls a student's function on some inputs. This is the part of a check that the runner runs."""

import io
import pickle
import time
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import wraps
from types import FrameType
from typing import NamedTuple

from tablegames.checks.exercises.base import Case, Exercise, Judgement, TooMuchWork, WrongMethod
from tablegames.checks.verdict import Kind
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


def until_wrong(
    exercise: Exercise, packed: bytes, cases: Sequence[Case]
) -> tuple[int, Trial | None]:
    """How many of the cases there was time for, and the first that went wrong."""
    function, deadline = pickle.loads(packed), time.monotonic() + _SECONDS_A_BATCH
    for place, case in enumerate(cases):
        checkpoint(place)
        try:
            judgement = exercise.try_out(function, case)
        except Exception as error:
            judgement = Judgement(Kind.RAISED, f"raised {type(error).__name__}")
        if judgement.kind is not Kind.RIGHT:
            return place + 1, Trial(case, judgement, printed_since_checkpoint())
        if time.monotonic() > deadline:
            return place + 1, None
    return len(cases), None


def afresh(exercise: Exercise, packed: bytes, cases: Sequence[Case]) -> Trial:
    """The last of the cases, on a copy of the function that has seen only those before it.

    An exception reaches the runner, which finds the student's line.
    """
    function = pickle.loads(packed)
    for place, case in enumerate(cases):
        checkpoint(place)
        judgement = exercise.try_out(function, case)
    return Trial(case, judgement, printed_since_checkpoint())


def watched(exercise: Exercise, packed: bytes, cases: Sequence[Case]) -> Judgement | WrongMethod:
    """Try one case, while counting the function's calls and seeing whom it calls."""
    (case,) = cases
    checkpoint(0)
    try:
        with redirect_stdout(io.StringIO()):  # on a heavy input, one stray print is a flood
            return exercise.try_out(_counting(exercise, pickle.loads(packed)), case)
    except WrongMethod as objection:
        return objection
    except RecursionError:
        return TooMuchWork("went deeper than Python allows")


def _counting(exercise: Exercise, function: Callable[..., object]) -> Callable[..., object]:
    calls = 0

    def count(frame: FrameType, event: str, _: object) -> None:
        nonlocal calls
        if event in ("call", "c_call"):
            calls += 1
            if calls > MOST_CALLS:
                raise TooMuchWork(f"made more than {MOST_CALLS:,} calls")
        if exercise.may_use_scorer:
            return
        is_solver = event == "call" and frame.f_code.co_name in _SOLVERS
        if is_solver and frame.f_globals.get("__name__", "").startswith(_SOLVING_PACKAGES):
            raise WrongMethod(
                f"calls the library's `{frame.f_code.co_name}`. "
                "Work it out without the library's scorer"
            )

    @wraps(function)
    def counted(*arguments: object) -> object:
        with observing_calls(count):
            return function(*arguments)

    return counted

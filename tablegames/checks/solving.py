"""The `solve` of notebook 07, which runs beside the student's function.

An answer is `function(*case, solve)`. In the notebook `solve` is `step_through`; here it fills the
same table without drawing it. An answer that fills a table of its own needs no `solve`.
"""

import inspect
from collections.abc import Callable, Iterable
from contextlib import suppress
from math import inf
from typing import Any

from tablegames.checks.trials import parameters
from tablegames.core.table import Choices
from tablegames.stepper.problem import Problem, StudentCodeError
from tablegames.stepper.recording import Recording


class _TooManyBoxes(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""


class Solver:
    """Takes what `step_through` takes, and counts the stages and the boxes that it fills."""

    def __init__(self, most_boxes: float = inf) -> None:
        self.most_boxes, self.boxes = most_boxes, 0
        self.stages: int | None = None  # until it has been called

    def __call__(
        self,
        choices: Choices,
        start: object,
        stages: Iterable[object],
        *,
        may_stop: Callable[[Any], object] | None = None,
        best: object = max,
        predict: bool = False,
        plates: bool = False,
    ) -> Recording:
        problem = Problem(choices, start, stages, may_stop, best)
        self.stages = len(problem.stages)
        recording = Recording(problem, self._count_a_box)
        if not recording.path:
            raise StudentCodeError(recording.why_no_way())
        return recording

    def _count_a_box(self) -> None:
        self.boxes += 1
        if self.boxes > self.most_boxes:
            raise _TooManyBoxes


def with_solve(limits: dict[Any, int], function: Callable[..., object], *case: object) -> object:
    """The adapter. Gives the total, the fault that `solve` found, the stages and the boxes."""
    solve, answer, fault = Solver(limits.get(case, inf)), None, ""
    try:
        with suppress(_TooManyBoxes):
            answer = _called(function, case, solve)
    except StudentCodeError as error:
        fault = str(error)
    return getattr(answer, "total", answer), fault, solve.stages, solve.boxes


def _called(function: Callable[..., object], case: tuple[object, ...], solve: Solver) -> object:
    if len(parameters(function)) > len(case):
        return function(*case, solve)
    if any(p.kind is p.VAR_POSITIONAL for p in inspect.signature(function).parameters.values()):
        with suppress(TypeError):  # a decorator's `*arguments` may stand for either
            return function(*case, solve)
    return function(*case)

"""The `solve` of notebook 07, which runs beside the student's function.

An answer is `function(*case, solve)`. In the notebook `solve` is `step_through`; here it fills the
same table without drawing it. An answer that fills a table of its own needs no `solve`.
"""

import inspect
from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import Any

from tablegames.checks.trials import Enough, parameters
from tablegames.stepper.problem import Problem, StudentCodeError
from tablegames.stepper.recording import Recording


def with_solve(limits: dict[Any, int], function: Callable[..., object], *case: object) -> object:
    """The adapter. Gives the total, the fault that `solve` found, the stages and the boxes."""
    answer, fault, stages = None, "", None
    boxes, most_boxes = 0, limits.get(case, inf)

    def count_a_box() -> None:
        nonlocal boxes
        boxes += 1
        if boxes > most_boxes:
            raise Enough

    def solve(*given: Any, predict: bool = False, plates: bool = False, **named: Any) -> Recording:
        nonlocal stages
        recording = Recording(Problem(*given, **named), count_a_box)
        stages = len(recording.problem.stages)
        if not recording.path:
            raise StudentCodeError(recording.why_no_way())
        return recording

    try:
        with suppress(Enough):
            answer = _called(function, case, solve)
    except StudentCodeError as error:
        fault = str(error)
    return getattr(answer, "total", answer), fault, stages, boxes


def _called(function: Callable[..., object], case: tuple[object, ...], solve: object) -> object:
    if len(parameters(function)) > len(case):
        return function(*case, solve)
    if any(p.kind is p.VAR_POSITIONAL for p in inspect.signature(function).parameters.values()):
        with suppress(TypeError):  # a decorator's `*arguments` may stand for either
            return function(*case, solve)
    return function(*case)

"""The `solve` of notebook 07, which runs beside the student's function.

An answer is `function(*case, solve)`. In the notebook `solve` is `step_through`; here it fills the
same table without drawing it. An answer that fills a table of its own needs no `solve`.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from math import inf
from typing import Any, NamedTuple

from tablegames.checks.trials import parameters
from tablegames.core.table import Choices, Table, best_ending, fill_table, way_back
from tablegames.stepper.problem import Problem, StudentCodeError


class Solution(NamedTuple):
    total: Any
    path: list[Any]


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
    ) -> Solution:
        problem = Problem(choices, start, stages, may_stop, best)  # as the stepper reads it
        self.stages = len(problem.stages)

        def ways(state: object, column: int) -> Iterator[tuple[object, Any]]:
            self.boxes += 1
            if self.boxes > self.most_boxes:
                raise _TooManyBoxes
            for offer in problem.offers(state, column):
                yield offer.after, offer.gain

        table = fill_table(ways, start, range(1, self.stages + 1))
        if not any(map(problem.may_stop, table[-1])):
            raise StudentCodeError(f"No way reaches the end. {_dead_end(table)}")
        end = best_ending(table, problem.may_stop)
        highest = table[-1][end][0]
        return Solution(-highest if problem.minimises else highest, way_back(table, end))


def _dead_end(table: Table) -> str:
    if table[-1]:
        return "`may_stop` refuses every state in the last column."
    stage, stages = table.index({}), len(table) - 1
    return f"At stage {stage} of {stages}, `choices` yields nothing for any state."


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

"""An exercise in which the student chooses the state.

The answer is `function(*case, solve)`. It may hand its problem to `solve`, which in the notebook is
`step_through`, and here fills the same table without drawing it. An answer that fills a table of
its own needs no `solve`.
"""

import inspect
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from math import inf
from typing import Any, NamedTuple

from tablegames.checks.advice import is_used
from tablegames.checks.exercises.base import (
    Case,
    Exercise,
    Judgement,
    TooMuchWork,
    judge_number,
    watch_call,
)
from tablegames.checks.verdict import Kind
from tablegames.core.table import Choices, Table, best_ending, fill_table, way_back
from tablegames.core.words import counted
from tablegames.stepper.problem import Problem, StudentCodeError

_LEEWAY = 3  # a table may have this many times the boxes of ours


class Solution(NamedTuple):
    total: Any
    path: list[Any]


class Solver:
    """Takes what `step_through` takes, and keeps the state of each box that it fills."""

    def __init__(self, enough: float = inf) -> None:
        self.enough, self.boxes = enough, list[tuple[int, Any]]()
        self.stages: int | None = None  # how many, once it has been called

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
            self._count_a_box(state, column)
            for offer in problem.offers(state, column):
                yield offer.after, problem.worth(offer, column)

        table = fill_table(ways, start, range(1, self.stages + 1))
        if not any(map(problem.may_stop, table[-1])):
            raise StudentCodeError(f"No way reaches the end. {_dead_end(table)}")
        end = best_ending(table, problem.may_stop)
        highest = table[-1][end][0]
        return Solution(-highest if problem.minimises else highest, way_back(table, end))

    def _count_a_box(self, state: object, column: int) -> None:
        if len(self.boxes) >= _LEEWAY * self.enough:
            raise _TooManyBoxes(
                f"filled more than {len(self.boxes):,} boxes, where {self.enough:,} are enough"
            )
        self.boxes.append((column, state))


class _TooManyBoxes(TooMuchWork):
    pass


def _dead_end(table: Table) -> str:
    if table[-1]:
        return "`may_stop` refuses every state in the last column."
    stage, stages = table.index({}), len(table) - 1
    return f"At stage {stage} of {stages}, `choices` yields nothing for any state."


class TableExercise(Exercise):
    @abstractmethod
    def solved(self, case: Case, solve: Solver) -> Solution:
        """Our own answer."""

    def how_to_fill_less(self, theirs: Solver, ours: Solver) -> str:
        if theirs.stages and ours.stages and theirs.stages > _LEEWAY * ours.stages:
            return f"It has {counted(theirs.stages, 'stage')}, where {ours.stages} are enough."
        return (
            "Its state is too large, or it reaches states that the rules do not allow. "
            "A state should hold only what the later stages need to know: "
            "neither the choices made so far, nor their total, which the table keeps for you."
        )

    def about_the_stages(self, case: Case, theirs: Solver) -> str:
        """What is wrong with their number, where the exercise leaves no choice of it."""
        return ""

    def right_answer(self, case: Case) -> int:
        return int(self.solved(case, Solver()).total)

    def path(self, case: Case) -> list[Any]:
        return self.solved(case, Solver()).path

    def call_to_try(self, function: Any, case: Case) -> str:
        arguments = [*map(repr, case)]
        if not (solve := _parameter_for_solve(function, case)):
            return watch_call(function.__name__, arguments)
        if is_used(solve.name, function):
            return f"{function.__name__}({', '.join(arguments)}, step_through)"
        return watch_call(function.__name__, [*arguments, "None"])

    def try_out(self, function: Callable[..., object], case: Case) -> Judgement:
        ours = Solver()
        right = self.solved(case, ours).total
        theirs = Solver(enough=len(ours.boxes)) if case == self.heavy else Solver()
        try:
            answer = _called(function, case, theirs)
        except StudentCodeError as fault:
            advice = f"{fault} {self.about_the_stages(case, theirs)}"
            return Judgement(Kind.WRONG_FORM, "got no total from `solve`", advice.strip())
        except _TooManyBoxes as objection:
            objection.advice = self.how_to_fill_less(theirs, ours)
            raise
        judgement = judge_number(getattr(answer, "total", answer), right)
        if judgement.kind is Kind.WRONG:
            return judgement._replace(advice=self.about_the_stages(case, theirs))
        return judgement


def _parameter_for_solve(function: Any, case: Case) -> inspect.Parameter | None:
    """The one after the input's own. A helper's, such as `memo=None` or `place=0`, is not it."""
    parameters = list(inspect.signature(function).parameters.values())
    for each in parameters[len(case) : len(case) + 1]:
        is_required = each.default is each.empty
        is_positional = each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)
        if is_positional and (is_required or each.name == "solve" or callable(each.default)):
            return each
    return None


def _called(function: Callable[..., object], case: Case, solve: Solver) -> Any:
    if _parameter_for_solve(function, case):
        return function(*case, solve)
    parameters = inspect.signature(function).parameters.values()
    if any(each.kind is each.VAR_POSITIONAL for each in parameters):
        with suppress(TypeError):  # a decorator's `*arguments` may stand for either
            return function(*case, solve)
    return function(*case)

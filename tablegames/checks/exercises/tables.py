"""An exercise in which the student chooses the state, and writes `choices`.

The answer is `function(*case, solve)`. It hands its problem to `solve`, which in the notebook is
`step_through`, and here fills the same table without drawing it.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import Any, NamedTuple

from tablegames.checks.exercises.base import (
    Case,
    Exercise,
    Judgement,
    TooMuchWork,
    WrongMethod,
    judge_number,
)
from tablegames.core.table import Choices, best_ending, fill_table, way_back
from tablegames.stepper.problem import Problem, StudentCodeError

_LEEWAY = 3  # a table may have this many times the boxes of ours


class Solution(NamedTuple):
    total: Any
    path: list[Any]


class Solver:
    """Takes what `step_through` takes, and counts the boxes."""

    def __init__(self, enough: float = inf) -> None:
        self.enough, self.boxes, self.was_called = enough, 0, False

    def __call__(
        self,
        choices: Choices,
        start: object,
        stages: Iterable[object],
        *,
        may_stop: Callable[[Any], object] | None = None,
        best: object = max,
        predict: bool = False,
    ) -> Solution:
        self.was_called = True
        problem = Problem(choices, start, stages, may_stop, best)  # as the stepper reads it

        def ways(state: object, column: int) -> Iterator[tuple[object, Any]]:
            self._count_a_box()
            for offer in problem.offers(state, column):
                yield offer.after, problem.worth(offer, column)

        table = fill_table(ways, start, range(1, len(problem.stages) + 1))
        if not any(map(problem.may_stop, table[-1])):
            raise StudentCodeError(
                "No way reaches the end. Is a choice missing, such as doing nothing? "
                "Or does `may_stop` refuse too much?"
            )
        end = best_ending(table, problem.may_stop)
        highest = table[-1][end][0]
        return Solution(-highest if problem.minimises else highest, way_back(table, end))

    def _count_a_box(self) -> None:
        self.boxes += 1
        if self.boxes > _LEEWAY * self.enough:
            raise TooMuchWork(
                f"filled more than {self.boxes - 1:,} boxes, where {self.enough:,} are enough. "
                "Its state is too large"
            )


class TableExercise(Exercise):
    @abstractmethod
    def solved(self, case: Case, solve: Solver) -> Solution:
        """Our own answer."""

    def right_answer(self, case: Case) -> int:
        return int(self.solved(case, Solver()).total)

    def path(self, case: Case) -> list[Any]:
        return self.solved(case, Solver()).path

    def call_in_words(self, name: str, case: Case) -> str:
        return f"{name}({', '.join(map(repr, case))}, step_through)"

    def try_out(self, function: Callable[..., object], case: Case) -> Judgement:
        ours = Solver()
        right = self.solved(case, ours).total
        solve = Solver(enough=ours.boxes) if case == self.heavy else Solver()
        try:
            answer = function(*case, solve)
        except StudentCodeError as fault:
            return Judgement(False, "got no total from `solve`", str(fault))
        if case == self.heavy and not solve.was_called:  # a simple case may need no table
            raise WrongMethod(
                "does not call `solve`. End with `return solve(choices, start, stages)`, "
                "so that its boxes can be counted"
            )
        return judge_number(getattr(answer, "total", answer), right)

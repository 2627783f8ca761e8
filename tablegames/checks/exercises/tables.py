"""An exercise in which the student chooses the state, and may hand the problem to `solve`."""

from abc import abstractmethod
from functools import cached_property, partial
from typing import Any

from tablegames.checks.answer import Answer, checked
from tablegames.checks.base import Case, Judgement, watch_call
from tablegames.checks.exercises.generated import Generated
from tablegames.checks.solving import with_solve
from tablegames.checks.trials import Adapter
from tablegames.checks.verdict import Kind
from tablegames.stepper.problem import Problem
from tablegames.stepper.recording import Recording

_LEEWAY = 3  # a table may have this many times the boxes of ours


class TableExercise(Generated):
    how_to_fill_less = (
        "Its state is too large, or it has too many stages, or it reaches states that the rules "
        "do not allow. A state should hold only what the later stages need to know: "
        "neither the choices made so far, nor their total, which the table keeps for you."
    )

    @abstractmethod
    def problem(self, case: Case) -> Problem:
        """Our own answer."""

    @cached_property
    def _boxes(self) -> int:
        """Those that our answer goes on from, on the heavy input."""
        return sum(map(len, Recording(self.problem(self.heavy)).boxes[:-1]))

    @property
    def adapter(self) -> Adapter:  # type: ignore[override]
        return partial(with_solve, {self.heavy: _LEEWAY * self._boxes})

    def right(self, case: Case) -> int:
        return int(Recording(self.problem(case)).total)

    def call_to_try(self, answer: Answer, case: Case) -> str:
        solve = answer.fact("parameters", list)[len(case) :]
        if solve and solve[0] in (answer.fact("names", list) or solve):
            return f"{answer.name}({', '.join(map(repr, case))}, step_through)"
        return watch_call(answer, [*case, None] if solve else case)

    def judgement(self, case: Case, result: Any) -> Judgement:
        total, fault, _, boxes = result
        if case == self.heavy and boxes > (most := _LEEWAY * self._boxes):
            did = f"filled more than {most:,} boxes, where {self._boxes:,} are enough"
            return Judgement(Kind.TOO_MUCH_WORK, did, self.how_to_fill_less)
        if fault:
            return Judgement(Kind.WRONG_FORM, "got no total from `solve`", checked(fault, str))
        return super().judgement(case, total)

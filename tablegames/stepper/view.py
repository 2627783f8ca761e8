"""`fill_table` step by step: the table, a caption, the line of `choices`, and Predict."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

from IPython.display import Code

from tablegames.core.errors import UnreadableError
from tablegames.core.reading import quoted
from tablegames.core.table import Choices, fill_table
from tablegames.scoring.choices import choices
from tablegames.scoring.reading import Hand, read_plates
from tablegames.stepper.catch import CatchProblem
from tablegames.stepper.hand_picker import HandPicker
from tablegames.stepper.problem import Problem
from tablegames.stepper.recording import Recording
from tablegames.stepper.stepping import Stepping, marked
from tablegames.stepper.steps import Steps, TableStep


class ProblemView(Stepping):
    """A table that fills step by step.

    `total` is the best total, or None if no path may stop. `path` has the states from start to
    end, or none.
    """

    _title = "The table, step by step"
    _steps: Steps

    def __init__(self, problem: Problem, predict: bool, coarse: bool = False) -> None:
        self._record(problem)  # first, so that a faulty problem leaves no widgets
        super().__init__("tg-flat", "Whole columns", coarse, predict)

    def _record(self, problem: Problem) -> None:
        self._recording = Recording(problem)
        self._steps, self._source = Steps(self._recording), problem.source()
        self.total, self.path = self._recording.total, list(self._recording.path)

    def _cut_again(self) -> None:
        self._steps.cut(self._coarse.value)
        # With no way to the end, the reason is the first thing to know.
        self._begin(0 if self.path else self._steps.last)

    def _show(self, step: TableStep) -> None:
        self._panel.show(step.table, step.text)
        room = max(6, 15 - 2 * self._steps.picture.depth)  # what a small laptop has left
        self._code.value = marked(self._source, step.line, room)


class SolverView(ProblemView):
    _title = "The solver, step by step"

    def __init__(self, plates: str, predict: bool, coarse: bool) -> None:
        super().__init__(CatchProblem(plates), predict, coarse)
        self._picker = HandPicker(self._messages, self._load)
        self._picker.write(plates)
        self.widget.children = self._picker.widget, *self.widget.children

    def _load(self, plates: str) -> None:
        self._record(CatchProblem(plates))
        self._cut_again()


def step_through(
    choices: Choices,
    start: object,
    stages: Iterable[object],
    *,
    may_stop: Callable[[Any], object] | None = None,
    best: Callable[..., Any] = max,
    predict: bool = False,
    plates: bool = False,
) -> ProblemView:
    """A widget in which `fill_table` solves your problem, one way at a time.

    `choices(state, stage)` yields (next state, points), or (next state, points, a few words).
    `may_stop(state)` says whether a path may end in a state; without it, any may. `best=min`
    looks for the least total. With `predict` it asks for each value first. With `plates` the
    states are drawn as runs of plates, and the stages must be (number, count).

    The widget has the best `total` (None if no path may stop), and as `path` its states.
    """
    return ProblemView(Problem(choices, start, stages, may_stop, best, bool(plates)), bool(predict))


def solver(hand: Hand, *, predict: bool = False, coarse: bool = False) -> SolverView:
    """A widget in which the game's solver fills its table for a hand.

    With `predict` it asks for each value first. With `coarse` a step is a whole number.
    """
    return SolverView(read_plates(hand), bool(predict), bool(coarse))


def solver_source(name: str) -> Code:
    """The library's own source of "fill_table" or "choices", to end a cell with."""
    functions = {"fill_table": fill_table, "choices": choices}
    if not isinstance(name, str) or name not in functions:
        raise UnreadableError(f"The solver has 'fill_table' and 'choices', not {quoted(name)}.")
    return Code(inspect.getsource(functions[name]), language="python")  # type: ignore[no-untyped-call,arg-type]

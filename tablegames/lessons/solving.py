"""`fill_table` at work, on the student's problem or on the game's, and as source."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

from IPython.display import Code

from tablegames.core.errors import UnreadableError
from tablegames.core.reading import quoted
from tablegames.core.table import Choices, fill_table
from tablegames.scoring.choices import choices
from tablegames.scoring.reading import Hand, read_plates
from tablegames.stepper.problem import Problem
from tablegames.stepper.view import ProblemView, SolverView
from tablegames.widgets.component import Component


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


def solver(hand: Hand, *, predict: bool = False, coarse: bool = False) -> Component:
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

"""The game's solver, for the walkthrough: at work, and as source."""

import inspect

from IPython.display import Code

from tablegames.core.errors import UnreadableError
from tablegames.core.reading import quoted
from tablegames.core.table import fill_table
from tablegames.scoring.choices import choices
from tablegames.scoring.reading import Hand, read_plates
from tablegames.widgets.component import Component
from tablegames.widgets.solver import SolverView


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

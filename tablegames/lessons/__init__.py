"""What the walkthrough and the exercises call.

Each name is imported when it is first used, so a notebook that only checks loads no widgets.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "breakdown": "lessons.laying",
    "call_tree": "lessons.tree",
    "check": "checks.checking",
    "compare_greedy": "lessons.greedy",
    "exercise": "checks.making",
    "greedy_mistakes": "lessons.greedy",
    "growth": "lessons.work",
    "lay_it_out": "lessons.laying",
    "random_hand": "hamsters.dealing",
    "recurrence": "stepper.recurrence.view",
    "remember": "stepper.remember.view",
    "solver": "stepper.view",
    "solver_source": "stepper.view",
    "step_through": "stepper.view",
    "watch": "lessons.watching",
    "work_chart": "lessons.work",
    "worksheet": "lessons.paper",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"tablegames.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__

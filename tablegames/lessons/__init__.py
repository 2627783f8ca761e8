"""What the walkthrough and the exercises call."""

from tablegames.checks.checking import check
from tablegames.checks.making import exercise
from tablegames.hamsters.random_hands import random_hand
from tablegames.lessons.breakdown_view import breakdown
from tablegames.lessons.greedy import compare_greedy, greedy_mistakes
from tablegames.lessons.laying import lay_it_out
from tablegames.lessons.paper import worksheet
from tablegames.lessons.solver import solver, solver_source, step_through
from tablegames.lessons.tree import call_tree
from tablegames.lessons.watching import watch
from tablegames.lessons.work import growth, work_chart
from tablegames.stepper.remember.view import remember

__all__ = [
    "breakdown",
    "call_tree",
    "check",
    "compare_greedy",
    "exercise",
    "greedy_mistakes",
    "growth",
    "lay_it_out",
    "random_hand",
    "remember",
    "solver",
    "solver_source",
    "step_through",
    "watch",
    "work_chart",
    "worksheet",
]

"""`check`: finds the exercise that is meant, and gives the verdict on an answer to it."""

import os
from functools import cache
from pathlib import Path
from typing import Any

from tablegames.checks import trials
from tablegames.checks.answer import runner_for
from tablegames.checks.base import Exercise
from tablegames.checks.examination import examine
from tablegames.checks.saved import read_exercise
from tablegames.checks.verdict import Kind, Verdict
from tablegames.core.reading import quoted
from tablegames.execution import pickled
from tablegames.stepper.problem import StudentCodeError


def check(exercise: str | os.PathLike[str] | Exercise, answer: object) -> Verdict:
    """Check the answer to an exercise. End a cell with it to see the verdict.

    `exercise` is a name, what `lessons.exercise` made, or the path of a saved one.
    """
    found = exercise if isinstance(exercise, Exercise) else _find(exercise)
    packed = cache(lambda: pickled(answer))  # so that each job starts from a copy with no past

    def run(job: Any, *arguments: object, seconds: float) -> Any:
        return runner.call(job, packed(), *arguments, seconds=seconds)

    try:
        with runner_for(answer) as runner:
            return examine(found, trials.describe(answer), run)
    except KeyboardInterrupt:
        return Verdict(Kind.STOPPED, "The check was interrupted before it had a verdict.")


def _find(exercise: object) -> Exercise:
    path = Path(exercise if isinstance(exercise, str | os.PathLike) else "")
    if path.suffix:
        return read_exercise(path)
    from tablegames.checks.exercises import NAMES, built_in  # late: the sandbox has no answers

    if isinstance(exercise, str) and (found := built_in(exercise)):
        return found
    if os.path.isfile(path):  # noqa: PTH113 (Path's own raises for a long name)
        return read_exercise(path)
    raise StudentCodeError(
        f"There is no exercise {quoted(exercise)}. Give the name of an exercise's file, "
        f"with its ending, or one of these: {', '.join(map(repr, NAMES))}."
    )

"""`check`: finds the exercise that is meant, and gives the verdict on an answer to it."""

import os
from pathlib import Path
from typing import Any

from tablegames.checks.examination import examine
from tablegames.checks.exercises import ANSWER_NAMES, BEAT_GREEDY, CLASSICS, EXERCISES
from tablegames.checks.exercises.saved import SavedExercise, read_exercise
from tablegames.checks.verdict import NOT_ATTEMPTED, Kind, Verdict
from tablegames.core.errors import UnreadableError
from tablegames.core.reading import quoted
from tablegames.scenes.plates.comparison import side_by_side
from tablegames.scoring import arrange
from tablegames.scoring.greedy import richest_first
from tablegames.scoring.layout import lay_out
from tablegames.scoring.reading import read_plates
from tablegames.stepper.problem import StudentCodeError

_MARGIN = 10  # by which a hand must beat the greedy rule


def check(exercise: str | os.PathLike[str] | SavedExercise, answer: object) -> Verdict:
    """Check the answer to an exercise. End a cell with it to see the verdict.

    `exercise` is a name, what `lessons.exercise` made, or the path of a saved one.
    """
    if isinstance(exercise, SavedExercise):
        return examine(exercise, answer)
    if isinstance(exercise, str) and exercise in ANSWER_NAMES:
        if exercise == BEAT_GREEDY:
            return _check_hand(answer)
        return examine(EXERCISES.get(exercise) or read_exercise(CLASSICS[exercise]), answer)
    if isinstance(exercise, str | os.PathLike):
        path = Path(exercise)
        if path.suffix or os.path.isfile(path):  # noqa: PTH113 (Path's own raises for a long name)
            return examine(read_exercise(path), answer)
        if os.path.isfile(f"{path}.json"):  # noqa: PTH113
            raise StudentCodeError(f"Give the file's name with its ending: {f'{path}.json'!r}.")
    names = ", ".join(map(repr, ANSWER_NAMES))
    raise StudentCodeError(
        f"There is no exercise {quoted(exercise)}. Give the name of an exercise's file, "
        f"with its ending, or one of these: {names}."
    )


def _check_hand(answer: Any) -> Verdict:
    try:
        plates = "" if answer is None or answer is ... else read_plates(answer)
    except UnreadableError as error:
        return Verdict(Kind.WRONG_FORM, f"Not yet. {error}")
    if not plates:
        return NOT_ATTEMPTED
    if not plates.isdigit():
        return Verdict(Kind.WRONG_FORM, "Not yet. Use only the numbers 1 to 8 here.")
    greedy, best = lay_out(plates, richest_first(tuple(sorted(map(int, plates))))), arrange(plates)
    scores = f"Greedy gets {greedy.score}, and the best layout {best.score}."
    picture = side_by_side([("Richest meld first", greedy), ("The best", best)])
    if best.score - greedy.score >= _MARGIN:
        return Verdict(Kind.RIGHT, f"Right! {scores}", scene=picture)
    text = f"Not yet. {scores} Find a gap of {_MARGIN} or more."
    return Verdict(Kind.WRONG, text, " ".join(plates), picture)

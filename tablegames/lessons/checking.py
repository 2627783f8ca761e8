"""Checks a student's answer, and finds the smallest hand on which it is wrong."""

import numbers
import time
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from itertools import chain
from typing import Any

from tablegames.core.errors import UnreadableError
from tablegames.core.reading import quoted
from tablegames.core.words import shortened
from tablegames.drawing.shapes import Scene
from tablegames.drawing.svg import to_svg
from tablegames.execution import StoppedError, checkpoint, new_runner, printed_since_checkpoint
from tablegames.lessons.exercises import BEAT_GREEDY, EXERCISES, MARGIN, Exercise
from tablegames.lessons.greedy import side_by_side
from tablegames.scenes.plates.layouts import layout_picture
from tablegames.scoring import arrange
from tablegames.scoring.greedy import richest_first
from tablegames.scoring.layout import lay_out
from tablegames.scoring.reading import read_plates

SECONDS_A_HAND = 3
_ALWAYS_EXHAUSTIVE = 6  # every hand up to this size is tried
_SECONDS_TO_PROVE = 15  # for showing that a larger failing hand is the smallest
_NOT_YET = "Not attempted yet, and no hurry. Replace the ... with your answer, and run this again."


@dataclass(frozen=True, repr=False)
class Verdict:
    """Whether the answer `passed`, and the `hand` on which it did not."""

    passed: bool
    _text: str
    hand: str | None = None
    _scene: Scene | None = None
    _printed: str = ""

    def __repr__(self) -> str:
        return f"{self._text}\nIt printed:\n{self._printed}" if self._printed else self._text

    def _repr_html_(self) -> str:
        colour = "#1d8b47" if self.passed else "#d03a30" if self.hand is not None else "#c9a227"
        picture = to_svg(self._scene) if self._scene else ""
        printed = f"<p>It printed:</p><pre>{escape(self._printed)}</pre>" if self._printed else ""
        return (
            f'<div class="mathjax_ignore" style="border-left:6px solid {colour};padding:4px 12px">'
            f"<p>{escape(self._text)}</p>{picture}{printed}</div>"
        )


def check(exercise: str, answer: object) -> Verdict:
    """Check the answer to an exercise. End a cell with it to see the verdict."""
    if exercise == BEAT_GREEDY:
        return _check_hand(answer)
    if not isinstance(exercise, str) or exercise not in EXERCISES:
        names = ", ".join(map(repr, [*EXERCISES, BEAT_GREEDY]))
        raise UnreadableError(f"There is no exercise {quoted(exercise)}. They are {names}.")
    if not callable(answer):
        return Verdict(
            False, "Give check the function itself: its name, with no brackets after it."
        )
    runner = new_runner()
    try:
        return runner.call(_examine, exercise, answer, seconds=SECONDS_A_HAND)
    except StoppedError as stopped:
        if not stopped.notes:
            return Verdict(False, f"Your function {stopped.reason}.")
        plates = stopped.notes[-1]
        return _wrong(EXERCISES[exercise], plates, stopped.reason, "", stopped.printed)
    finally:
        runner.close()


def _examine(name: str, function: Callable[..., Any]) -> Verdict:
    """In the worker."""
    exercise, tried = EXERCISES[name], 0

    def answer_for(plates: str) -> object:
        checkpoint(plates)
        return function(*exercise.arguments(plates))

    def fails(plates: str) -> bool:
        nonlocal tried
        tried += 1
        try:
            answer = answer_for(plates)
        except Exception:
            return True
        is_number = isinstance(answer, numbers.Real)
        return not (is_number and answer == exercise.layout(plates).score)

    small = chain.from_iterable(map(exercise.every_hand, range(_ALWAYS_EXHAUSTIVE + 1)))
    found = next(filter(fails, chain(small, exercise.larger_hands())), None)
    if found is None:
        return Verdict(True, f"Right! Your function agrees with the library on {tried:,} hands.")
    plates, is_proven = _smallest(found, fails, exercise)
    answer = answer_for(plates)  # an exception now reaches the runner, which reports it
    output = printed_since_checkpoint()
    if _is_blank(answer) and not plates and _is_blank(answer_for("345")):
        return Verdict(False, _NOT_YET)
    remark = "No smaller hand shows this." if is_proven else "It is the smallest such hand found."
    return _wrong(exercise, plates, f"returned {quoted(answer)}", remark, output)


def _is_blank(answer: object) -> bool:
    return answer is None or answer is ...


def _smallest(plates: str, fails: Callable[[str], bool], exercise: Exercise) -> tuple[str, bool]:
    """Drop plates while the hand still fails; then look through all that are smaller."""
    while len(plates) > _ALWAYS_EXHAUSTIVE + 1:
        shorter = (plates[:place] + plates[place + 1 :] for place in range(len(plates)))
        if (smaller := next(filter(fails, dict.fromkeys(shorter)), None)) is None:
            break
        plates = smaller
    deadline = time.monotonic() + _SECONDS_TO_PROVE
    for size in range(_ALWAYS_EXHAUSTIVE + 1, len(plates)):
        for hand in exercise.every_hand(size):
            if fails(hand):
                return hand, True
            if time.monotonic() > deadline:
                return plates, False
    return plates, True


def _wrong(exercise: Exercise, plates: str, did: str, remark: str, printed: str) -> Verdict:
    layout, hand = exercise.layout(plates), " ".join(plates)
    where = f"the hand {hand}" if plates else "the empty hand"
    where = where if len(plates) <= 30 else f"a hand of {len(plates)} plates"
    text = f"Not yet. On {where} your function {did}. The right answer is {layout.score}. {remark}"
    yours = f"Yours {shortened(did, 24)}. " if did.startswith("returned") else ""
    return Verdict(
        False, text.strip(), hand, layout_picture(layout, f"{yours}The right answer"), printed
    )


def _check_hand(answer: Any) -> Verdict:
    try:
        plates = "" if _is_blank(answer) else read_plates(answer)
    except UnreadableError as error:
        return Verdict(False, f"Not yet. {error}")
    if not plates:
        return Verdict(False, _NOT_YET)
    if not plates.isdigit():
        return Verdict(False, "Not yet. Use only the numbers 1 to 8 here.")
    greedy, best = lay_out(plates, richest_first(tuple(sorted(map(int, plates))))), arrange(plates)
    scores = f"Greedy gets {greedy.score}, and the best layout {best.score}."
    picture = side_by_side([("Richest meld first", greedy), ("The best", best)])
    if best.score - greedy.score >= MARGIN:
        return Verdict(True, f"Right! {scores}", None, picture)
    return Verdict(
        False, f"Not yet. {scores} Find a gap of {MARGIN} or more.", " ".join(plates), picture
    )

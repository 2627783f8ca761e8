"""How states and stages look and are named: as plates where they are runs, or else as text."""

import math
from html import escape
from typing import Any

from tablegames.core.reading import as_int, quoted
from tablegames.core.words import counted, listed, shortened
from tablegames.scenes.plates.art import FOODS
from tablegames.scoring.rules import FOOD_NUMBERS, SHORTEST_RUN, WILD
from tablegames.stepper.problem import StudentCodeError
from tablegames.stepper.recording import Recording

_MOST_WILDS, _MOST_IN_A_HEAD = 8, 3


def number_text(number: Any) -> str:
    if isinstance(number, float) and math.isinf(number):
        return "∞" if number > 0 else "−∞"
    text = f"{number:.10g}" if isinstance(number, float) else plain_text(number)
    return text.replace("-", "−")


class TextLook:
    """Any state and any stage. `state` and `head` give HTML."""

    key = "A box shows a state, and in blue the best total that reaches it."
    most_rows, gaps = 16, 16  # of a column, and how many of them may be left empty

    def __init__(self, recording: Recording) -> None:
        self.stages = recording.problem.stages

    def name(self, state: Any, column: int) -> str:
        text = shortened(plain_text(state), 48)
        return f"“{text}”" if isinstance(state, str) else f"state {text}"

    def stage_name(self, column: int) -> str:
        return f"stage {column} (“{shortened(plain_text(self.stages[column - 1]), 24)}”)"

    def in_order(self, states: list[Any]) -> list[Any]:
        if all(isinstance(state, str) for state in states):
            return states  # words are best in the order in which the student yields them
        try:
            return sorted(states)
        except TypeError:
            return states

    def state(self, state: Any, column: int) -> str:
        text = plain_text(state)
        # States that grow differ at their ends.
        return escape(text if len(text) <= 50 else f"{text[:20]}…{text[-29:]}")

    def head(self, column: int) -> str:
        return escape(shortened(plain_text(self.stages[column - 1]), 30))


def plain_text(value: Any) -> str:
    """A value as a student would write it, without the names of its types."""
    if isinstance(value, tuple | list):
        parts = value if len(value) <= 40 else [*value[:20], "…", *value[-20:]]
        inside = ", ".join(map(plain_text, parts))
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    if isinstance(value, set | frozenset):
        parts = sorted(map(plain_text, value), key=lambda text: (len(text), text))
        return f"{{{', '.join(parts)}}}"
    try:
        text = quoted(value) if isinstance(value, int) else str(value)[:200]
    except Exception:  # a student's own `__repr__` may raise anything
        text = type(value).__name__
    return "".join(letter if letter.isprintable() else " " for letter in text).strip() or "''"


class RunsLook(TextLook):
    """A state that holds the lengths of open runs, at a stage that is a number and its count."""

    key = "A box shows its open runs (green if long enough), and in blue its best total."
    most_rows, gaps = 8, 1  # plates need the height

    def __init__(self, recording: Recording) -> None:
        super().__init__(recording)
        if not _is_about_runs(recording):
            raise StudentCodeError(
                "With plates=True, a stage must be (number, count), and a state a run's length "
                "from 0 to 3, a tuple of such lengths, or (lengths, wilds). Leave it out for other "
                "problems."
            )
        if _as_runs(recording.problem.start)[1]:
            self.key += " Each purple plate is a wild that is left."

    def name(self, state: Any, column: int) -> str:
        runs, wilds = _as_runs(state)
        plates = [" ".join(map(str, self._numbers(length, column))) for length in runs]
        words = f"{'run' if len(runs) == 1 else 'runs'} {listed(plates)}" if runs else "no run"
        return f"“{words}, {counted(wilds, 'wild')} left”" if wilds else f"“{words}”"

    def stage_name(self, column: int) -> str:
        number, count = self.stages[column - 1]
        return f"number {number} ({counted(count, 'plate')})"

    def in_order(self, states: list[Any]) -> list[Any]:
        def simplest_first(state: object) -> tuple[int, int, list[int]]:
            runs, wilds = _as_runs(state)
            return -wilds, len(runs), runs

        return sorted(states, key=simplest_first)

    def _numbers(self, length: int, column: int) -> range:
        number, _ = self.stages[column - 1]
        return range(number - length + 1, number + 1)

    def state(self, state: Any, column: int) -> str:
        runs, wilds = _as_runs(state)
        trays = "".join(
            f'<span class="tg-run{" tg-long" * (length == SHORTEST_RUN)}">'
            f"{''.join(map(_plate, self._numbers(length, column)))}</span>"
            for length in runs
        )
        return (trays or "<small>no run</small>") + f'<i class="tg-wild">{WILD}</i>' * wilds

    def head(self, column: int) -> str:
        number, count = self.stages[column - 1]
        if count > _MOST_IN_A_HEAD:
            return f"{_plate(number)}×{count}"
        return _plate(number) * count or f"<small>no {number}</small>"


def _plate(number: int) -> str:
    food = FOODS[str(number)]
    return f'<i style="border-color: {food.rim}; background: {food.tint}">{number}</i>'


def _is_about_runs(recording: Recording) -> bool:
    try:
        numbers = [n if as_int(count) is not None else 0 for n, count in recording.problem.stages]
        for number, boxes in zip([0, *numbers], recording.boxes, strict=False):
            lengths = range(min(number, SHORTEST_RUN) + 1)
            for runs, wilds in map(_as_runs, boxes):
                if not 0 <= wilds <= _MOST_WILDS or any(as_int(n) not in lengths for n in runs):
                    return False
        return {*numbers} <= {*FOOD_NUMBERS}
    except (TypeError, ValueError):
        return False


def _as_runs(state: Any) -> tuple[list[int], int]:
    """The lengths, longest first, and the wilds: from a length, lengths, or (lengths, wilds)."""
    match state:
        case (tuple(lengths), int(wilds)):
            return _as_runs(lengths)[0], wilds
        case tuple(lengths):
            return sorted((length for length in lengths if length != 0), reverse=True), 0
    return _as_runs((state,))

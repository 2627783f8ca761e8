"""How states and stages look and are named: as plates where they are runs, or else as text."""

import math
import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

from tablegames.core.reading import as_int, quoted
from tablegames.core.words import counted, listed, shortened
from tablegames.drawing import palette
from tablegames.drawing.shapes import Pose, Rect, Shape, Sprite, Text
from tablegames.scenes.plates.art import plate_art
from tablegames.scoring.rules import FOOD_NUMBERS, SHORTEST_RUN, WILD
from tablegames.stepper.problem import StudentCodeError
from tablegames.stepper.recording import Recording

_LETTER = 0.56  # a letter's usual width, as a share of its size
_SMALL_LETTER = 6.5
_ON_A_LINE, _ON_A_SMALL_LINE = 16, 24  # letters
_MOST_WILDS = 8
_PLATE, _BETWEEN_RUNS, _WILD, _NEXT_WILD = 25, 9, 19, 9  # widths


def number_text(number: Any) -> str:
    if isinstance(number, float) and math.isinf(number):
        return "∞" if number > 0 else "−∞"
    text = f"{number:.10g}" if isinstance(number, float) else plain_text(number)
    return text.replace("-", "−")


class TextLook:
    """Any state and any stage."""

    key = "A box shows a state, and in blue the best total that reaches it."

    def __init__(self, recording: Recording) -> None:
        self.stages = recording.problem.stages

    def name(self, state: Any, column: int) -> str:
        text = shortened(plain_text(state), 48)
        return f"“{text}”" if isinstance(state, str) else f"state {text}"

    def stage_name(self, column: int) -> str:
        return f"stage {column} (“{shortened(plain_text(self.stages[column - 1]), 24)}”)"

    def most_rows(self, states: Iterable[Any]) -> int:
        """How many boxes of a column can be read: a state on two lines needs a taller one."""
        return 16 if all(len(plain_text(state)) <= _ON_A_LINE for state in states) else 8

    def in_order(self, states: list[Any]) -> list[Any]:
        if all(isinstance(state, str) for state in states):
            return states  # words are best in the order in which the student yields them
        try:
            return sorted(states)
        except TypeError:
            return states

    def state_width(self, state: Any) -> float:
        return text_width(state) + 12  # clear of the total, which may look like it

    def state_shapes(self, state: Any, column: int, area: Rect) -> Iterator[Shape]:
        return _written(state, area, 17, is_head=False)

    def head_shapes(self, column: int, area: Rect) -> Iterator[Shape]:
        return _written(self.stages[column - 1], area, 22, is_head=True)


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


def text_width(value: Any) -> float:
    letters = len(plain_text(value))
    if letters <= _ON_A_LINE:
        return letters * _LETTER * 17
    return min(letters / 2 + 2, _ON_A_SMALL_LINE) * _SMALL_LETTER


def _written(value: Any, area: Rect, size: float, is_head: bool) -> Iterator[Shape]:
    text = plain_text(value)
    if len(text) <= _ON_A_LINE:
        lines, size = [text], min(size, max(15, area.width / _LETTER / len(text)))
    else:
        letters = max(8, round(area.width / _SMALL_LETTER))
        lines, size = textwrap.wrap(text, letters), min(15, area.height / 2.1)
        if len(lines) > 2:  # states that grow differ at their ends
            lines[1:] = [f"…{text[1 - letters :]}"]
    for row, line in enumerate(lines):
        y = area.y + area.height / 2 + (row - (len(lines) - 1) / 2) * size
        if is_head:
            yield Text(line, area.x + area.width / 2, y, size, room=area.width)
        else:
            yield Text(line, area.x, y, size, align="left", bold=False, room=area.width)


class RunsLook(TextLook):
    """A state that holds the lengths of open runs, at a stage that is a number and its count."""

    key = "A box shows its open runs (green if long enough), and in blue its best total."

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

    def most_rows(self, states: Iterable[Any]) -> int:
        return 8

    def in_order(self, states: list[Any]) -> list[Any]:
        def simplest_first(state: object) -> tuple[int, int, list[int]]:
            runs, wilds = _as_runs(state)
            return -wilds, len(runs), runs

        return sorted(states, key=simplest_first)

    def _numbers(self, length: int, column: int) -> range:
        number, _ = self.stages[column - 1]
        return range(number - length + 1, number + 1)

    def state_width(self, state: Any) -> float:
        runs, wilds = _as_runs(state)
        plate = _PLATE if sum(runs) <= 4 else 20
        width = plate * sum(runs) + _BETWEEN_RUNS * (len(runs) - 1) if runs else 24
        return width + _wilds_width(wilds)

    def state_shapes(self, state: Any, column: int, area: Rect) -> Iterator[Shape]:
        runs, wilds = _as_runs(state)
        x, y, room = area.x, area.y + area.height / 2, area.width - _wilds_width(wilds)
        for wild in range(wilds):
            middle = x + area.width - _WILD / 2 - wild * _NEXT_WILD
            yield Sprite(plate_art(WILD, _WILD), Pose(middle, y, _WILD))
        if not runs:
            lines = {"no run": 0} if room >= 42 else {"no": -6, "run": 6}
            for words, lower in lines.items():
                letters = 13 if lower else 15
                yield Text(words, x, y + lower, letters, palette.SOFT_INK, "left", bold=False)
            return
        size = min(32, area.height - 3, (room - _BETWEEN_RUNS * (len(runs) - 1)) / sum(runs))
        for length in runs:
            fill = "#9ed171" if length == SHORTEST_RUN else palette.SAND
            tray = Rect(x - 2, y - size / 2, length * size + 4, size, fill, radius=size / 2)
            yield tray._replace(stroke=palette.SOFT_INK, line=1)
            for number in self._numbers(length, column):
                yield Sprite(plate_art(str(number), size), Pose(x + size / 2, y, size))
                x += size
            x += _BETWEEN_RUNS

    def head_shapes(self, column: int, area: Rect) -> Iterator[Shape]:
        number, count = self.stages[column - 1]
        x, y, size = area.x + area.width / 2, area.y + area.height / 2, area.height
        art = plate_art(str(number), size)
        if not count:
            yield Text(f"no {number}", x, y, 17, palette.SOFT_INK, bold=False)
        elif count * size <= area.width + 12:
            for copy in range(count):
                yield Sprite(art, Pose(x + (copy - (count - 1) / 2) * size, y, size))
        else:
            yield Sprite(art, Pose(x - 15, y, size))
            yield Text(f"×{count}", x + 4, y, 18, align="left", room=34)


def _wilds_width(wilds: int) -> float:
    return 3 + _WILD + _NEXT_WILD * (wilds - 1) if wilds else 0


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

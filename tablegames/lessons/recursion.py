"""Watches a recursion that the reader wrote: its call tree, and its work as a catch grows."""

import inspect
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import log10
from random import Random
from statistics import median_low
from types import FrameType
from typing import Any

from tablegames.core.budget import Budget, BudgetSpentError
from tablegames.core.errors import UnreadableError
from tablegames.core.reading import quoted
from tablegames.core.words import counted
from tablegames.drawing import palette
from tablegames.drawing.shapes import Path, Rect, Scene, Shape, Text, circle, polyline, star
from tablegames.hamsters.random_hands import numbered_hand
from tablegames.lessons.picture import Picture
from tablegames.scenes.sizes import paper
from tablegames.scenes.stepping.catch import CatchProblem
from tablegames.scenes.stepping.recording import Recording
from tablegames.scoring.greedy import Numbers
from tablegames.scoring.reading import Hand, read_plates
from tablegames.scoring.rules import NUMBERS

Recursion = Callable[[Numbers], Any]

_MOST_DRAWN, _MOST_COUNTED = 150, 60_000
_SIZES, _HANDS_OF_A_SIZE = range(4, 45, 4), 5


@dataclass
class _Call:
    plates: str
    answer: object = None
    calls: list["_Call"] = field(default_factory=list)

    def walk(self, depth: int = 0) -> Iterator[tuple["_Call", int]]:
        yield self, depth
        for call in self.calls:
            yield from call.walk(depth + 1)


def _watch(function: Recursion, numbers: Numbers, most: int) -> _Call:
    """The calls that ran the function's body. A cache starts empty."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None:
        raise UnreadableError(
            f"Give the function's name with no brackets after it, not {quoted(function)}."
        )
    budget, stack = Budget(most), [_Call("")]

    def on_event(frame: FrameType, event: str, value: object) -> None:
        if frame.f_code is code and event == "call":
            budget.spend()
            stack.append(_Call(" ".join(map(str, frame.f_locals[code.co_varnames[0]]))))
            stack[-2].calls.append(stack[-1])
        elif frame.f_code is code and event == "return":
            stack.pop().answer = value

    getattr(function, "cache_clear", lambda: None)()
    previous = sys.getprofile()
    sys.setprofile(on_event)
    try:
        function(numbers)
    finally:
        sys.setprofile(previous)
    return stack[0].calls[0]


def call_tree(function: Recursion, hand: Hand) -> Picture:
    """The calls that `function` makes of itself, given a sorted tuple of numbered plates."""
    plates = read_plates(hand)
    if plates.strip(NUMBERS):
        raise UnreadableError("The call tree is for numbered plates only: no ?, * or x.")
    try:
        root = _watch(function, tuple(sorted(map(int, plates))), _MOST_DRAWN)
    except BudgetSpentError:
        raise UnreadableError(
            f"That takes more than {_MOST_DRAWN} calls, too many to draw. Try a smaller hand."
        ) from None
    return Picture(_tree_scene(root))


def _tree_scene(root: _Call) -> Scene:
    calls = list(root.walk())
    widths = [0.0] * (1 + max(depth for _, depth in calls))
    for call, depth in calls:
        widths[depth] = max(widths[depth], 54 + 7.5 * len(call.plates or "none"))
    boxes: list[Shape] = []
    lines: list[Shape] = []
    rows: dict[int, float] = {}  # the last y at each depth
    seen: set[str] = set()
    y, last_depth = 28.0, 99
    for call, depth in calls:
        if depth <= last_depth:
            y += 36
        x, last_depth, rows[depth] = 12 + sum(widths[:depth]) + 24 * depth, depth, y
        if depth:
            elbow = [(x - 24, rows[depth - 1]), (x - 12, rows[depth - 1]), (x - 12, y), (x, y)]
            lines.append(Path(polyline(elbow), "", palette.SOFT_INK, 1.5))
        is_repeat = call.plates in seen
        seen.add(call.plates)
        look = (palette.PALE_RED, palette.RED, 3) if is_repeat else (palette.WHITE, palette.LINE, 1)
        boxes.append(Rect(x, y - 14, widths[depth], 28, *look, 7))
        boxes.append(Text(call.plates or "none", x + 8, y, 17, align="left"))
        boxes.append(
            Text(f"={call.answer}", x + widths[depth] - 6, y, 14, palette.BLUE, "right", room=34)
        )
    width = max(620, sum(widths) + 24 * len(widths))
    repeats = len(calls) - len(seen)
    words = f"{counted(len(calls), 'call')} for {counted(len(seen), 'different question')}."
    heading = f"{words} The {repeats} with thick frames are repeats." if repeats else words
    shapes = [paper(width, y + 26), Text(heading, 12, 24, 18, align="left"), *lines, *boxes]
    return Scene(width, y + 26, shapes, words)


def work_chart(plain: Recursion, cached: Recursion) -> Picture:
    """Steps counted as the catch grows: calls of each recursion, and choices tried by the table."""

    def calls_of(function: Recursion) -> Callable[[Numbers], int]:
        def count(hand: Numbers) -> int:
            try:
                runs = sum(1 for _ in _watch(function, hand, _MOST_COUNTED).walk())
            except BudgetSpentError:
                return _MOST_COUNTED
            return runs + (function.cache_info().hits if hasattr(function, "cache_info") else 0)

        return count

    counters = {
        "recursion": calls_of(plain),
        "with @cache": calls_of(cached),
        "the table": lambda hand: Recording(CatchProblem("".join(map(str, hand)))).tried,
    }
    series: dict[str, dict[int, int]] = {name: {} for name in counters}
    for name, count in counters.items():
        rng = Random(0)
        for size in _SIZES:
            hands = [numbered_hand(size, rng) for _ in range(_HANDS_OF_A_SIZE)]
            if (steps := median_low(map(count, hands))) >= _MOST_COUNTED:
                break  # the line ends where counting would take too long
            series[name][size] = steps
    return Picture(_work_scene(series))


def _work_scene(series: dict[str, dict[int, int]]) -> Scene:
    def at(size: float, steps: float) -> tuple[float, float]:
        return 84 + (size - _SIZES[0]) * 13.5, 330 - 56 * log10(steps)

    title = f"Steps for a catch (median of {_HANDS_OF_A_SIZE}). Each line up is ten times more."
    shapes: list[Shape] = [paper(780, 390), Text(title, 14, 22, 17, align="left")]
    for steps in (10**power for power in range(6)):
        ends = [at(size, steps) for size in (_SIZES[0], _SIZES[-1])]
        shapes.append(Path(polyline(ends), "", palette.LINE, 1))
        shapes.append(Text(f"{steps:,}", 74, ends[0][1], 15, align="right", bold=False))
    shapes += [Text(str(size), at(size, 1)[0], 348, 15, bold=False) for size in _SIZES]
    shapes.append(Text("plates in the catch", 354, 372, 16))
    colours = (palette.RED, palette.BLUE, palette.GREEN)
    for corners, colour, (name, steps) in zip((3, 0, 4), colours, series.items(), strict=True):
        points = [at(*pair) for pair in steps.items()]
        shapes.append(Path(polyline(points), "", colour, 3))
        shapes += [
            Path(star(x, y, 8, 4.5, corners), colour) if corners else circle(x, y, 5, colour)
            for x, y in points
        ]
        shapes.append(Text(name, points[-1][0] + 14, points[-1][1], 18, colour, "left"))
    words = [
        f"{name}: {max(steps)} plates, {steps[max(steps)]:,} steps"
        for name, steps in series.items()
    ]
    return Scene(780, 390, shapes, "\n".join(words))

"""Counts the work of a recursion that the reader wrote, as a catch grows."""

import inspect
from collections.abc import Callable
from functools import partial
from math import log10
from random import Random
from statistics import median_low
from types import FrameType
from typing import Any

from tablegames.core.budget import Budget, BudgetSpentError
from tablegames.drawing import palette
from tablegames.drawing.shapes import Path, Scene, Shape, Text, circle, polyline, star
from tablegames.hamsters.random_hands import numbered_hand
from tablegames.lessons.calls import watched
from tablegames.lessons.picture import Picture
from tablegames.scenes.sizes import paper
from tablegames.scoring.greedy import Numbers
from tablegames.stepper.catch import CatchProblem
from tablegames.stepper.problem import require_function
from tablegames.stepper.recording import Recording

Recursion = Callable[[Numbers], Any]

_MOST_COUNTED = 60_000
_SIZES, _HANDS_OF_A_SIZE = range(4, 45, 4), 5


def _calls(function: Recursion, hand: Numbers) -> int:
    """How often the function is called, whether or not a cache answers."""
    code, budget = getattr(inspect.unwrap(function), "__code__", None), Budget(_MOST_COUNTED)

    def on_event(frame: FrameType, event: str, _: object) -> None:
        if frame.f_code is code and event == "call":
            budget.spend()

    try:
        watched(function, partial(function, hand), on_event)
    except BudgetSpentError:
        return _MOST_COUNTED
    hits = function.cache_info().hits if hasattr(function, "cache_info") else 0
    return max(1, _MOST_COUNTED - budget.left + hits)


def work_chart(plain: Recursion, cached: Recursion) -> Picture:
    """Steps counted as the catch grows: calls of each recursion, and choices tried by the table."""
    require_function(plain, "plain")
    require_function(cached, "cached")
    counters: dict[str, Callable[[Numbers], int]] = {
        "recursion": partial(_calls, plain),
        "with @cache": partial(_calls, cached),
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

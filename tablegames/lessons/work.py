"""Counts the work of functions that the reader wrote, as their input grows, and plots it."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from math import ceil, inf, log10
from random import Random
from statistics import median_low
from typing import Any

from tablegames.core.reading import quoted, whole_number
from tablegames.core.words import listed, shortened
from tablegames.drawing import palette
from tablegames.drawing.shapes import Path, Scene, Shape, Text, circle, polyline
from tablegames.drawing.svg import Picture
from tablegames.hamsters.dealing import numbered_hand
from tablegames.scenes.sizes import paper
from tablegames.scoring.greedy import Numbers
from tablegames.stepper.catch import CatchProblem
from tablegames.stepper.problem import StudentCodeError, failure, name_of, require_function
from tablegames.stepper.recording import Recording
from tablegames.stepper.watch.log import Log, TooMuch
from tablegames.stepper.watch.running import replayable, run

Recursion = Callable[[Numbers], Any]

_MOST_COUNTED = 60_000
_SIZES, _HANDS_OF_A_SIZE = range(4, 45, 4), 5
_MOST_GROWN, _MOST_SIZES = 200_000, 100


def growth(
    functions: Mapping[str, Callable[..., object]],
    sizes: Iterable[int],
    arguments: Callable[[int], tuple[Any, ...]] | None = None,
) -> Picture:
    """Each function's work at each size: `growth({"plain": f, "top-down": g}, range(2, 20))`.

    `arguments(size)` gives a tuple of arguments; without it, the size is the only one. The work is
    counted, and not timed: a step is one call, or one round of a loop, in your own code.
    """
    if not isinstance(functions, Mapping) or not 0 < len(functions) <= MOST_LINES:
        raise StudentCodeError(
            f"Give 1 to {MOST_LINES} functions, each with a name: "
            '{"plain": paths, "bottom-up": paths_table}.'
        )
    sizes = [*islice(sizes, _MOST_SIZES + 1)] if isinstance(sizes, Iterable) else []
    if not 0 < len(sizes) <= _MOST_SIZES:
        raise StudentCodeError(f"Give 1 to {_MOST_SIZES} sizes, as in range(2, 21, 2).")
    sizes = sorted({whole_number(size, "A size", 0, 10**9) for size in sizes})
    inputs = {size: replayable(_arguments_of(size, arguments)) for size in sizes}
    series: dict[str, dict[int, int]] = {}
    notes = []
    for name, function in functions.items():
        require_function(function, str(name))
        counts = series[str(name)] = {}
        for size in sizes:
            counter = Log(_MOST_GROWN)
            try:
                error = run(function, inputs[size], counter).error
            except TooMuch as much:
                notes.append(f"At size {size:,}, {name} needs over {much.limit}.")
                break
            if isinstance(error, RecursionError):
                notes.append(f"At size {size:,}, {name} goes deeper than Python allows.")
                break
            if error:
                raise StudentCodeError(f"{failure(name, error)} The size was {size:,}.")
            counts[size] = max(1, counter.work)
    title = "Steps: calls, and rounds of loops. Each line up is ten times more."
    return Picture(chart(series, sizes, title, "size", notes))


def _arguments_of(size: int, arguments: Callable[[int], tuple[Any, ...]] | None) -> tuple[Any, ...]:
    if arguments is None:
        return (size,)
    require_function(arguments, "arguments")
    given = arguments(size)
    if not isinstance(given, tuple):
        raise StudentCodeError(
            f"`arguments` must give a tuple, not {quoted(given)}. One argument needs a comma after "
            "it: `lambda size: (size,)`."
        )
    return given


def _calls(function: Recursion, hand: Numbers) -> int:
    """How often the function is called, whether or not a cache answers."""
    log = Log(_MOST_COUNTED, only=function)
    try:
        error = run(function, (hand,), log).error
    except TooMuch:
        return _MOST_COUNTED
    if error:
        raise StudentCodeError(failure(name_of(function), error))
    return max(1, log.work)


def _recorded(hand: Numbers) -> Recording:
    return Recording(CatchProblem("".join(map(str, hand))))


def _calls_on_states(hand: Numbers) -> int:
    """With @cache, a recursion on the table's states is called for each way that leads to one."""
    return sum(way.arrives for column in _recorded(hand).ways for way in column)


def work_chart(plain: Recursion, cached: Recursion) -> Picture:
    """Steps counted as the catch grows: calls of each recursion, and choices tried by the table."""
    require_function(plain, "plain")
    require_function(cached, "cached")
    counters: dict[str, Callable[[Numbers], int]] = {
        "recursion": partial(_calls, plain),
        "@cache, whole hands": partial(_calls, cached),
        "table, small state": lambda hand: _recorded(hand).tried,
        "@cache, small state": _calls_on_states,
    }
    series: dict[str, dict[int, int]] = {name: {} for name in counters}
    for name, count in counters.items():
        rng = Random(0)
        for size in _SIZES:
            hands = [numbered_hand(size, rng) for _ in range(_HANDS_OF_A_SIZE)]
            if (steps := median_low(map(count, hands))) >= _MOST_COUNTED:
                break  # the line ends where counting would take too long
            series[name][size] = steps
    title = f"Steps for a catch (median of {_HANDS_OF_A_SIZE}). Each line up is ten times more."
    moral = "It is the smaller state that wins, whether a table keeps it or a cache."
    return Picture(chart(series, list(_SIZES), title, "plates", [moral]))


_COLOURS = (palette.RED, palette.BLUE, palette.GREEN, palette.PURPLE, palette.SOFT_INK, palette.INK)
MOST_LINES = len(_COLOURS)


def chart(
    series: dict[str, dict[int, int]], sizes: list[int], title: str, unit: str, notes: list[str]
) -> Scene:
    most = max((max(steps.values()) for steps in series.values() if steps), default=1)
    powers = max(2, ceil(log10(most)))

    def at(size: float, steps: float) -> tuple[float, float]:
        across = (size - sizes[0]) / max(1, sizes[-1] - sizes[0])
        return 96 + 520 * across, 330 - 276 * log10(steps) / powers

    height = 390 + 22 * len(notes)
    shapes: list[Shape] = [paper(836, height), Text(title, 14, 22, 17, align="left")]
    for steps in (10**power for power in range(powers + 1)):
        y = at(sizes[0], steps)[1]
        shapes.append(Path(polyline([(96, y), (616, y)]), "", palette.LINE, 1))
        shapes.append(Text(f"{steps:,}", 84, y, 15, align="right", bold=False))
    free = 0.0
    for size in sizes[:: ceil(len(sizes) / 12)]:
        x, half = at(size, 1)[0], 4.5 * len(f"{size:,}") + 5
        if x - half >= free:
            shapes.append(Text(f"{size:,}", x, 348, 15, bold=False))
            free = x + half
    shapes.append(Text(unit, 356, 372, 16))
    shapes += [
        Text(note, 14, 396 + 22 * row, 16, align="left", room=790) for row, note in enumerate(notes)
    ]
    ends, words = [], []
    for colour, (name, counts) in zip(_COLOURS, series.items(), strict=False):
        if points := [at(*pair) for pair in counts.items()]:
            shapes.append(Path(polyline(points), "", colour, 3))
            shapes += [circle(x, y, 5, colour) for x, y in points]
            ends.append((points[-1][1], points[-1][0], shortened(name, 20), colour))
            outer = sorted({min(counts), max(counts)})
            words.append(f"{name}: {listed(f'{counts[n]:,} steps at {n:,}' for n in outer)}")
    above = (-inf, -inf)
    for y, x, name, colour in sorted(ends):  # names that would cover each other are moved down
        above = x, max(y, above[1] + 20) if abs(x - above[0]) < 190 else y
        shapes.append(
            Text(name, x + 14, above[1], 18, colour, "left", room=200, halo=palette.PAPER)
        )
    return Scene(836, height, shapes, "\n".join([*words, *notes]))

"""Draws the calls of a recursion, with the repeated ones marked."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from tablegames.core.budget import BudgetSpentError
from tablegames.core.errors import UnreadableError
from tablegames.core.words import counted, distinct_names, shortened
from tablegames.drawing import palette
from tablegames.drawing.shapes import Path, Rect, Scene, Shape, Text, polyline
from tablegames.lessons.calls import MOST_DRAWN, Call, CallWatcher
from tablegames.lessons.picture import Picture
from tablegames.scenes.sizes import paper
from tablegames.scoring.greedy import Numbers
from tablegames.scoring.reading import read_plates
from tablegames.scoring.rules import NUMBERS
from tablegames.stepper.problem import StudentCodeError, require_function

_NOTHING: Any = object()
_HAND_NAMES, _TEXT_NAMES = ("plates", "hand"), ("text", "string", "s", "word", "digits")
_WIDEST, _ROW, _GAP = 1100, 36, 24


def call_tree(
    function: Callable[..., object], hand: Any = _NOTHING, *more: Any, **keywords: Any
) -> Picture:
    """The calls that a recursive function makes, given its arguments: `call_tree(fib, 6)`.

    It may use `@cache`, a memo of its own or an inner helper. A hand on its own is passed as a
    sorted tuple: that is a text such as "3 4 5", or plates for a parameter `plates` or `hand`.
    """
    require_function(function, "function")
    arguments, notes = [] if hand is _NOTHING else [hand, *more], []
    plates = _as_hand(function, hand) if len(arguments) == 1 and not keywords else None
    if plates is not None:
        arguments = [plates]
        if isinstance(hand, list | tuple) and list(map(str, hand)) != list(map(str, plates)):
            notes.append("The hand was sorted. To keep its order, name the parameter `row`.")
    try:
        watcher = CallWatcher(function, partial(function, *arguments, **keywords))
    except BudgetSpentError:
        raise StudentCodeError(
            f"That takes more than {MOST_DRAWN} calls, too many to draw. Try a smaller hand or "
            "number, and see that the function reaches a base case."
        ) from None
    if memo := watcher.memo_in_use():
        notes.append(f"The tree is small because “{memo}” had answers in it already.")
        notes.append("To see all the calls, empty it: run the cell that makes it again.")
    elif not watcher.root.calls:
        notes.append("It did not call itself: this is a base case, or it remembers an earlier run.")
    return Picture(_tree_scene(watcher.root, notes, is_hand=plates is not None))


def _as_hand(function: Callable[..., object], value: object) -> Numbers | None:
    try:
        first = next(iter(inspect.signature(function).parameters.values()))
    except (ValueError, StopIteration):
        return None
    wants_text = first.name in _TEXT_NAMES or first.annotation in (str, "str")
    wants_hand = first.name in _HAND_NAMES
    if not (wants_hand or (isinstance(value, str) and value and not wants_text)):
        return None
    try:
        plates = read_plates(value)  # type: ignore[arg-type]
    except UnreadableError:
        if wants_hand and isinstance(value, str):
            raise
        return None
    if not plates.strip(NUMBERS):
        return tuple(sorted(map(int, plates)))
    if wants_hand:
        raise UnreadableError("The call tree is for numbered plates only: no ?, * or x.")
    return None


def _labels(calls: list[Call], is_hand: bool) -> dict[Call, str]:
    """Each call in words, without the arguments that are the same in all of them."""
    names = list(dict.fromkeys(call.code.co_name for call in calls if call.code))
    short = dict(zip(names, distinct_names(names, 14), strict=True))
    labels = {}
    for call in calls:
        assert call.code
        fellows = [other.arguments for other in calls if other.code is call.code]
        changing = [
            argument
            for name, argument in call.arguments.items()
            if any(other[name].identity != argument.identity for other in fellows)
        ]
        shown = changing or [each for each in call.arguments.values() if not each.is_memo]
        inside = ", ".join(argument.text for argument in shown)
        if is_hand and len(fellows) == len(calls) and inside.count("(") == 1 and inside[-1] == ")":
            labels[call] = inside.strip("()").replace(",", "") or "none"
        else:
            labels[call] = f"{short[call.code.co_name]}({shortened(inside, 40)})"
    return {call: shortened(label, 56) for call, label in labels.items()}


def _tree_scene(root: Call, notes: list[str], is_hand: bool) -> Scene:
    depths = dict(root.walk())
    labels = _labels(list(depths), is_hand)
    firsts: dict[object, Call] = {}
    repeats = [call for call in depths if firsts.setdefault(call.question, call) is not call]
    # With a memo, a question is still asked again, but nothing is worked out again.
    are_looked_up = not any(call.calls for call in repeats) and any(
        firsts[call.question].calls for call in repeats
    )
    words = f"{counted(len(depths), 'call')} for {counted(len(firsts), 'different question')}."
    kind = "looked up" if are_looked_up else "repeats"
    heading = f"{words} The {len(repeats)} with thick frames are {kind}." if repeats else words
    if len(repeats) == 1:
        heading = f"{words} The one with a thick frame is asked again."
    repeat_look = (
        (palette.PALE_GREEN, palette.GREEN, 3)
        if are_looked_up
        else (palette.PALE_RED, palette.RED, 3)
    )
    answers = {call: f"={shortened(call.answer, 24)}" for call in depths}
    widths = [0.0] * (1 + max(depths.values()))
    for call, depth in depths.items():
        letter = 7.5 if labels[call][-1] != ")" else 9.2
        widths[depth] = max(widths[depth], 28 + letter * len(labels[call]) + 8 * len(answers[call]))
    places = _places(depths, widths, top=28 + 24 * len(notes))

    shapes: list[Shape] = [Text(heading, 12, 24, 18, align="left")]
    shapes += [
        Text(note, 12, 50 + 24 * row, 16, align="left", bold=False)
        for row, note in enumerate(notes)
    ]
    for call, (x, y) in places.items():
        width = widths[depths[call]]
        for child_x, child_y in map(places.__getitem__, call.calls):
            bend = child_x - min(_GAP, child_x - x) / 2
            elbow = [(min(bend, x + width), y), (bend, y), (bend, child_y), (child_x, child_y)]
            shapes.append(Path(polyline(elbow), "", palette.SOFT_INK, 1.5))
        look = repeat_look if call in repeats else (palette.WHITE, palette.LINE, 1)
        shapes.append(Rect(x, y - 14, width, 28, *look, 7))
        shapes.append(Text(labels[call], x + 8, y, 17, align="left"))
        shapes.append(Text(answers[call], x + width - 6, y, 14, palette.BLUE, "right"))
    width = max(680, *(x + widths[depths[call]] + 12 for call, (x, _) in places.items()))
    height = max(y for _, y in places.values()) + 26
    return Scene(width, height, [paper(width, height), *shapes], " ".join([words, *notes]))


def _places(
    depths: dict[Call, int], widths: list[float], top: float
) -> dict[Call, tuple[float, float]]:
    """A first call lies beside its caller. In a tree too deep for that, it is indented below."""
    is_deep = sum(widths) + _GAP * len(widths) > _WIDEST
    indent = min(_GAP, 600 / len(widths))
    places, y, last_depth = {}, top, 0
    for call, depth in depths.items():
        if is_deep or depth <= last_depth:
            y += _ROW
        x = indent * depth if is_deep else sum(widths[:depth]) + _GAP * depth
        places[call], last_depth = (12 + x, y), depth
    return places

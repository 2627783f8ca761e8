"""Draws the calls of a recursion, with the repeated ones marked."""

from collections.abc import Callable
from functools import partial
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

from tablegames.core.words import counted, distinct_names, shortened
from tablegames.drawing import palette
from tablegames.drawing.shapes import Path, Rect, Scene, Shape, Text, polyline
from tablegames.drawing.svg import Picture
from tablegames.scenes.sizes import paper
from tablegames.stepper.looks import plain_text
from tablegames.stepper.problem import StudentCodeError, failure, name_of, require_function
from tablegames.stepper.watch.flow import CONTAINERS, contents
from tablegames.stepper.watch.log import Call, Log, TooMuch
from tablegames.stepper.watch.rewriting import Site
from tablegames.stepper.watch.running import run

_NOTHING: Any = object()
_MOST_DRAWN, _MOST_WORK = 150, 200_000  # helpers that are not drawn work too
_WIDEST, _ROW, _GAP = 1100, 36, 24
_FIRST, _REPEAT = (palette.WHITE, palette.LINE, 1), (palette.PALE_RED, palette.RED, 3)


class _Argument(NamedTuple):
    """As it was when the call began, since a list may change afterwards."""

    value: object
    text: str
    cells: tuple[object, ...]  # equal for the same question


class _TreeLog(Log):
    def __init__(self) -> None:
        super().__init__(_MOST_WORK)
        self.calls: list[Call] = []
        self._drawn = 0
        self.with_names: set[Site] = set()  # the functions that have named parameters

    def _begin(self, site: Site, code: Any, arguments: tuple[Any, ...]) -> Call:
        if code.co_argcount:
            self.with_names.add(site)
        self._drawn += site in self.recursive and site in self.with_names
        if self._drawn > _MOST_DRAWN:
            self.refuse(f"{_MOST_DRAWN} calls", site)
        described = [_Argument(each, plain_text(each), _cells(each)) for each in arguments]
        self.calls.append(Call(site, self.call, described))
        return self.calls[-1]

    def give(self, site: Site, value: Any) -> Any:
        super().give(site, plain_text(value))
        return value


def call_tree(
    function: Callable[..., object], hand: Any = _NOTHING, *more: Any, **keywords: Any
) -> Picture:
    """The calls that a recursive function makes, given its arguments: `call_tree(fib, 6)`.

    It may use `@cache`, a memo of its own or an inner helper.
    """
    require_function(function, "function")
    log, arguments = _TreeLog(), () if hand is _NOTHING else (hand, *more)
    try:
        ran = run(partial(function, **keywords) if keywords else function, arguments, log)
        if ran.error:
            raise StudentCodeError(failure(name_of(function), ran.error))
        if not log.calls:
            raise StudentCodeError(
                "A call tree needs `return`. For `yield`, see lessons.step_through."
            )
        depths = _depths(log)
        if len(depths) > _MOST_DRAWN:
            raise TooMuch(f"{_MOST_DRAWN} calls", log.call.site)
    except TooMuch as much:
        raise StudentCodeError(
            f"That takes more than {much.limit}, too many to draw. Try a smaller hand or number, "
            "and see that the function reaches a base case."
        ) from None
    print(ran.printed, end="")
    return Picture(_tree_scene(depths))


def _depths(log: _TreeLog) -> dict[Call, int]:
    """The first call and the recursive calls within it, in their order, each with its depth."""
    # A decorator's `wrapper(*args)` reaches itself too, but only hands each call on.
    drawn = log.recursive & log.with_names or log.recursive
    root = log.calls[0]
    depths = {root: 0}
    for call in log.calls:
        if call.caller in depths:
            depths[call] = depths[call.caller] + (call.site in drawn)
    below = {call: depth for call, depth in depths.items() if depth and call.site in drawn}
    if root.site not in drawn and list(below.values()).count(1) == 1:  # it only starts the rest
        return {call: depth - 1 for call, depth in below.items()}
    return {root: 0} | below


def _cells(value: Any) -> tuple[object, ...]:
    if isinstance(value, dict):
        return (id(value),)  # a memo is the same argument, however it has grown
    if parts := [cell for _, part in contents(value) for cell in _cells(part)]:
        return tuple(parts)
    try:
        return (repr(value),)
    except Exception:  # an object that is still being made may be unable to describe itself
        return (id(value),)


def _questions(calls: list[Call]) -> dict[Call, list[_Argument]]:
    """Each call's arguments, without a memo and without those that are the same in all calls."""
    questions: dict[Call, list[_Argument]] = {}
    for site in {call.site for call in calls}:
        fellows = [call for call in calls if call.site is site]
        columns = [*zip(*(call.arguments for call in fellows), strict=True)]
        changing = [each for each in columns if len({argument.cells for argument in each}) > 1]
        asked = [each for each in changing if not _only_fills_up(each)] or changing
        asked = asked or [each for each in columns if not isinstance(each[0].value, dict)]
        questions |= {call: [each[n] for each in asked] for n, call in enumerate(fellows)}
    return questions


def _only_fills_up(arguments: tuple[_Argument, ...]) -> bool:
    """A search that takes its choices back changes a cell twice, and a memo never does."""
    if arguments[0].value is None:  # as with `memo=None`, which the first call replaces
        arguments = arguments[1:]
    value = arguments[0].value
    histories = zip_longest(*(argument.cells for argument in arguments), _cells(value))
    is_one = isinstance(value, CONTAINERS) and all(each.value is value for each in arguments)
    return is_one and all(history[-1] and len([*groupby(history)]) <= 2 for history in histories)


def _labels(questions: dict[Call, list[_Argument]]) -> dict[Call, str]:
    names = list(dict.fromkeys(call.site.name for call in questions))
    short, labels = dict(zip(names, distinct_names(names, 14), strict=True)), {}
    for call, arguments in questions.items():
        inside = ", ".join(argument.text for argument in arguments)
        is_one_tuple = [type(each.value) for each in arguments] == [tuple] and len(names) == 1
        labels[call] = f"{short[call.site.name]}({shortened(inside, 40)})"
        if is_one_tuple and inside.count("(") == 1:  # such as a hand
            labels[call] = shortened(inside[1:-1].replace(",", "") or "none", 56)
    return labels


def _tree_scene(depths: dict[Call, int]) -> Scene:
    questions = _questions(list(depths))
    labels = _labels(questions)
    asked = {c: (c.site, *(a.cells for a in q)) for c, q in questions.items()}
    firsts: dict[object, Call] = {}
    repeats = [call for call in depths if firsts.setdefault(asked[call], call) is not call]
    words = f"{counted(len(depths), 'call')} for {counted(len(firsts), 'different question')}."
    heading = f"{words} Those with thick frames are repeats." if repeats else words
    if len(depths) == 1:
        words = heading = "It did not call itself: this is a base case, or an answer it had kept."
    answers = {call: f"={shortened(call.result or 'None', 24)}" for call in depths}
    widths = [0.0] * (1 + max(depths.values()))
    for call, depth in depths.items():
        letter = 7.5 if labels[call][-1] != ")" else 9.2
        widths[depth] = max(widths[depth], 28 + letter * len(labels[call]) + 8 * len(answers[call]))
    places = _places(depths, widths)

    shapes: list[Shape] = [Text(heading, 12, 24, 18, align="left")]
    latest = {}  # the place of the last call at each depth
    for call, (x, y) in places.items():
        depth = depths[call]
        latest[depth], width = (x, y), widths[depth]
        if depth:
            left, top = latest[depth - 1]
            bend = x - min(_GAP, x - left) / 2
            elbow = [(min(bend, left + widths[depth - 1]), top), (bend, top), (bend, y), (x, y)]
            shapes.append(Path(polyline(elbow), "", palette.SOFT_INK, 1.5))
        look = _REPEAT if call in repeats else _FIRST
        shapes.append(Rect(x, y - 14, width, 28, *look, 7))
        shapes.append(Text(labels[call], x + 8, y, 17, align="left"))
        shapes.append(Text(answers[call], x + width - 6, y, 14, palette.BLUE, "right"))
    width = max(680, *(x + widths[depths[call]] + 12 for call, (x, _) in places.items()))
    height = max(y for _, y in places.values()) + 26
    return Scene(width, height, [paper(width, height), *shapes], words)


def _places(depths: dict[Call, int], widths: list[float]) -> dict[Call, tuple[float, float]]:
    """A first call lies beside its caller. In a tree too deep for that, it is indented below."""
    is_deep = sum(widths) + _GAP * len(widths) > _WIDEST
    indent = min(_GAP, 600 / len(widths))
    places, y, last_depth = {}, 28.0, 0
    for call, depth in depths.items():
        if is_deep or depth <= last_depth:
            y += _ROW
        x = indent * depth if is_deep else sum(widths[:depth]) + _GAP * depth
        places[call], last_depth = (12 + x, y), depth
    return places

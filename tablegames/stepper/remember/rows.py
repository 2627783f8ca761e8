"""Draws one way through a problem: its past on the left of x = 0, and what follows on the right.

Each function gets the rules, the input, the past after `cut` stages, and that past played on.
"""

from typing import Any

from tablegames.drawing import palette
from tablegames.drawing.shapes import Group, Path, Pose, Rect, Shape, Sprite, Text, circle
from tablegames.scenes.plates.art import plate_art
from tablegames.scoring.rules import SHORTEST_RUN, WILD

Row = tuple[list[Shape], float]  # and its height
ROOM = 6  # in the pouch
PITCH, GAP = 62, 84
_HEIGHT, _UNIT, _LANE = 84, 13, 40
_GREEN, _BROWN = "#9ed171", "#7a5630"
_CROSS = circle(0, 0, 11, palette.RED), Path("M -4 -4 L 4 4 M 4 -4 L -4 4", "", palette.WHITE, 3)


def x_of(place: int, cut: int) -> float:
    return (place - cut + 0.5) * PITCH + (GAP if place >= cut else -GAP) / 2


def _plate(plate: Any, x: float, y: float, size: int, alpha: float = 1, number: int = 0) -> Shape:
    return Sprite(plate_art(str(plate), stands_for=number), Pose(x, y, size, alpha))


def _take_or_leave(rules: Any, given: Any, past: Any, end: Any, cut: int, look: Any) -> list[Shape]:
    """What is taken stands on gold, and what the past forbids has a cross."""
    shapes: list[Shape] = []
    for place, item in enumerate(given):
        x = x_of(place, cut)
        tray = Rect(x - 29, 0, 58, _HEIGHT, palette.GOLD, radius=10)
        if end[place] is None:
            shapes += [Group(look(item), x), tray._replace(fill="rgba(251, 245, 233, 0.5)")]
        else:
            shapes += [tray, Group(look(item), x)]
        if place >= cut and not rules.may_take(rules.needs(past + (None,) * (place - cut)), item):
            shapes.append(Group(_CROSS, x + 25, 9))
    return shapes


def plates_in_a_row(rules: Any, given: Any, past: Any, end: Any, cut: int) -> Row:
    return _take_or_leave(rules, given, past, end, cut, lambda n: [_plate(n, 0, 43, 54)]), _HEIGHT


def _units(count: int, fill: str) -> list[Shape]:
    return [Rect(-16, 68 - _UNIT * n, 32, _UNIT, fill, _BROWN, 1.5, 5) for n in range(count)]


def seeds(rules: Any, given: Any, past: Any, end: Any, cut: int) -> Row:
    def seed(item: tuple[int, int]) -> list[Shape]:
        size, worth = item
        return [*_units(size, "#d9a866"), Text(f"+{worth}", 0, max(9, 70 - _UNIT * size), 19)]

    pouch = [Rect(-22, -2, 44, _HEIGHT + 4, palette.PALE_RED, palette.RED, 2, 12)]
    inside = [*_units(ROOM, palette.WHITE), *_units(rules.needs(past), "#d9a866")]
    return [*_take_or_leave(rules, given, past, end, cut, seed), *pouch, *inside], _HEIGHT


def people(rules: Any, given: Any, past: Any, end: Any, cut: int) -> Row:
    def person(height: int) -> list[Shape]:
        top = 46 - 42 * (height - min(given)) / (max(given) - min(given))
        body = Rect(-21, top + 16, 42, 65 - top, palette.PALE_BLUE, palette.INK, 2, 9)
        head = circle(0, top + 8, 8, palette.PALE_BLUE, palette.INK)
        return [body, head, Text(str(height), 0, 72, 18)]

    return _take_or_leave(rules, given, past, end, cut, person), _HEIGHT


def cheeses(rules: Any, given: Any, past: Any, end: Any, cut: int) -> Row:
    shapes: list[Shape] = []
    shelf = list(given)
    for day, side in enumerate(end):
        if day == cut:
            size = min(34, GAP // len(shelf))
            for place, number in enumerate(shelf):
                shapes.append(_plate(number, (place + 0.5 - len(shelf) / 2) * size, 36, size))
            shapes.append(Rect(-GAP / 2, 36 + size / 2, GAP, 6, _BROWN))
        x = x_of(day, cut)
        shapes.append(_plate(shelf.pop(0 if side == "left" else -1), x, 41, 44))
        shapes += [Text(side, x, 8, 18, bold=False), Text(f"× {day + 1}", x, 75, 18)]
    return shapes, _HEIGHT


def melds(rules: Any, given: Any, past: Any, end: Any, cut: int) -> Row:
    """A run lies across the numbers, and a set stands below the runs."""
    numbers = rules.stages(given)[:-1]
    x = {numbers[0] + place: x_of(place, cut) for place in range(len(numbers) + 1)}
    piles = {n: [WILD] * end.became.count(n) + [n] * given.count(n) for n in numbers}
    lanes: dict[int, list[int]] = {number: [] for number in x}
    trays: list[Shape] = []
    plates: list[Shape] = []

    def lay(number: int, lane: int, alpha: float = 1) -> None:
        lanes[number].append(lane)
        y = (lane + 0.5) * _LANE
        if piles.get(number):
            plates.append(_plate(piles[number].pop(), x[number], y, 34, alpha, number))
        else:
            plates.append(Text(f"no {number}!", x[number] - 5, y, 18, palette.RED))

    def below(number: int) -> int:
        return max(lanes[number], default=-1) + 1

    runs = [meld for meld in end.melds if meld[0] != meld[-1]] + list(end.runs)
    for run in sorted(runs):
        lane = min({*range(len(runs))} - {*lanes[run[0]]})
        is_short = len(run) < SHORTEST_RUN  # so the way is stuck, at the next number
        run = (*run, run[-1] + 1) if is_short else run
        left, right = x[run[0]] - 22, 0 if run in past.runs else x[run[-1]] + 22
        fill, edge = (palette.PALE_RED, palette.RED) if is_short else (_GREEN, palette.GREEN)
        trays.append(Rect(left, lane * _LANE + 1, right - left, _LANE - 2, fill, edge, 1.5, 19))
        for number in run:
            lay(number, lane)
    sets = {meld[0] for meld in end.melds if meld[0] == meld[-1]}
    for number, pile in piles.items():
        if number in sets:
            area = x[number] - 22, below(number) * _LANE + 1, 44, len(pile) * _LANE - 2
            trays.append(Rect(*area, "#7db4e8", palette.BLUE, 1.5, 19))
        while pile:
            lay(number, below(number), 1 if number in sets else 0.4)
    for wild in range(past.wilds):  # those in hand lie on the line, below the open runs
        y = (below(numbers[cut - 1]) * bool(past.runs) + 0.5) * _LANE
        plates.append(_plate(WILD, (wild + 0.5 - past.wilds / 2) * 30, y, 34))
    return trays + plates, _LANE * (max(map(below, x)) + bool(past.wilds and past.runs))

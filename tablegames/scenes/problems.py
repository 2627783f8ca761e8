"""Pictures of the problems in notebook 07, each with a solution marked on it."""

from collections.abc import Sequence

from tablegames.drawing import palette
from tablegames.drawing.shapes import Path, Pose, Rect, Scene, Shape, Sprite, Text, circle, polyline
from tablegames.scenes.cast import CAST
from tablegames.scenes.mole import art as garden
from tablegames.scenes.sizes import paper
from tablegames.scenes.smash.art import card_art

_WIDTH, _MARGIN, _TOP = 600, 14, 46
_ROOM = _WIDTH - 2 * _MARGIN


def _titled(title: str, shapes: list[Shape], bottom: float, words: str) -> Scene:
    heading = Text(title, _MARGIN, 24, 20, align="left", room=_ROOM)
    height = bottom + _MARGIN
    return Scene(_WIDTH, height, [paper(_WIDTH, height), heading, *shapes], f"{title}. {words}")


def _label(words: object, x: float, y: float, room: float = 0) -> Text:
    return Text(str(words), x, y, 15, palette.SOFT_INK, bold=False, room=room)


def lawn_picture(
    title: str,
    flowers: Sequence[Sequence[int]],
    sticks: Sequence[Sequence[int]],
    trail: Sequence[tuple[int, int]],
) -> Scene:
    """`flowers[column][row]`, the rows of each column with a stick on their left, and a trail."""
    left, top = _MARGIN + 52, _TOP + 22
    pitch = min(64, (_WIDTH - _MARGIN - left) / len(flowers))

    def at(column: float, row: float, size: float = 1) -> Pose:
        return Pose(left + (column + 0.5) * pitch, top + (row + 0.5) * pitch, pitch * size)

    grass: list[Shape] = [
        _label(f"row {row}", left - 26, at(0, row).y) for row in range(len(flowers[0]))
    ]
    beds: list[Shape] = []
    for x, column in enumerate(flowers):
        grass.append(_label(f"col {x}", at(x, 0).x, top - 12, pitch))
        for y, worth in enumerate(column):
            corner = (left + x * pitch, top + y * pitch)
            grass.append(Rect(*corner, pitch, pitch, garden.GRASS[x % 2], garden.HEDGE, 1))
            if worth:
                badge = at(x + 0.25, y + 0.31)
                beds.append(Sprite(garden.flowers(worth), at(x, y, 0.8)))
                beds.append(circle(badge.x, badge.y, pitch / 6, palette.WHITE, palette.INK, 1))
                beds.append(Text(str(worth), badge.x, badge.y, pitch / 4))
    way: list[Shape] = [circle(*at(*field)[:2], pitch * 0.42, palette.GOLD) for field in trail]
    if len(trail) > 1:
        way.insert(0, Path(polyline(at(*field)[:2] for field in trail), "", "#7a5630", pitch / 8))
    for x, rows in enumerate(sticks):
        way += [Sprite(garden.stick(True), at(x - 0.5, y, 1.1)) for y in rows]
    if trail:
        x, y = trail[0]
        aside = 0.22 if flowers[x][y] else 0
        beds.append(Sprite(garden.MOLE, at(x - aside, y - aside, 0.6)))
    words = f"The mole visits these columns and rows: {', '.join(map(str, trail))}."
    return _titled(title, [*grass, *way, *beds], top + pitch * len(flowers[0]), words)


def pouch_picture(
    title: str, seeds: Sequence[tuple[int, int]], room: int, taken: Sequence[bool]
) -> Scene:
    """The pouch with the seeds that are taken, and the others below. A seed is (size, worth)."""
    inside = [seed for seed, is_taken in zip(seeds, taken, strict=True) if is_taken]
    outside = [seed for seed, is_taken in zip(seeds, taken, strict=True) if not is_taken]
    left = _MARGIN + 84
    longest = max(room, sum(size for size, _ in outside), 1)
    unit = min(60, (_WIDTH - _MARGIN - left) / longest)

    def row_of(row: Sequence[tuple[int, int]], y: float, fill: str) -> list[Shape]:
        shapes: list[Shape] = []
        x: float = left
        for size, worth in row:
            width = size * unit
            shapes.append(Rect(x + 2, y + 4, width - 4, 48, fill, "#7a5630", 2, min(width / 3, 20)))
            shapes.append(Text(f"+{worth}", x + width / 2, y + 19, 19, room=width - 6))
            shapes.append(_label(f"size {size}", x + width / 2, y + 39, width - 6))
            x += width
        return shapes

    shapes: list[Shape] = [Sprite(CAST[0], Pose(_MARGIN + 38, _TOP + 22, 56))]
    shapes.append(_label(f"room {room}", _MARGIN + 38, _TOP + 60))
    shapes += [
        Rect(left + n * unit, _TOP, unit, 56, palette.PALE_RED, palette.RED, 1) for n in range(room)
    ]
    shapes += row_of(inside, _TOP, palette.GOLD)
    if outside:
        shapes.append(_label("left behind", _MARGIN + 38, _TOP + 104))
        shapes += row_of(outside, _TOP + 76, palette.SAND)
    words = f"With room for {room}, the sizes and worths taken are {inside}, and not {outside}."
    return _titled(title, shapes, _TOP + (132 if outside else 66), words)


def plays_picture(title: str, plays: Sequence[Sequence[str]]) -> Scene:
    """Each play as a group of cards."""
    pitch = min(58, _ROOM / (sum(len(play) + 0.5 for play in plays) or 1))
    shapes: list[Shape] = []
    x: float = _MARGIN
    for play in plays:
        shapes.append(Rect(x, _TOP, (len(play) + 0.2) * pitch, 1.6 * pitch, palette.SAND, radius=8))
        for place, card in enumerate(play):
            pose = Pose(x + (place + 0.6) * pitch, _TOP + 0.8 * pitch, pitch)
            shapes.append(Sprite(card_art(card), pose))
        x += (len(play) + 0.5) * pitch
    words = f"The plays: {'; '.join(map(' '.join, plays)) or 'none'}."
    return _titled(title, shapes, _TOP + 1.6 * pitch if plays else _TOP - _MARGIN, words)


def heights_picture(title: str, heights: Sequence[int], stays: Sequence[bool]) -> Scene:
    """A line of people, in which those who step out are pale."""
    pitch, ground = min(58, _ROOM / (len(heights) or 1)), _TOP + 150
    shapes: list[Shape] = []
    for place, (height, does_stay) in enumerate(zip(heights, stays, strict=True)):
        x, tall = _MARGIN + (place + 0.5) * pitch, (height - 100) * 1.5  # to show small differences
        fill, edge = (palette.GOLD, palette.INK) if does_stay else (palette.SAND, palette.LINE)
        head = pitch / 5
        body = (x - pitch * 0.3, ground - tall + 2 * head, pitch * 0.6, tall - 2 * head)
        shapes += [
            Rect(*body, fill, edge, 2, head),
            circle(x, ground - tall + head, head, fill, edge),
            _label(height, x, ground + 14, pitch),
        ]
    staying = [height for height, does_stay in zip(heights, stays, strict=True) if does_stay]
    return _titled(title, shapes, ground + 20 if heights else _TOP - _MARGIN, f"{staying} stay.")

"""Draws a lawn with a trail and sticks on it, at any size."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tablegames.drawing import palette
from tablegames.drawing.shapes import Path, Pose, Rect, Shape, Sprite, Text, circle, polyline
from tablegames.mole.lawn import LIGHT_MARKERS, Lawn
from tablegames.mole.moves import Field, Stick, distance
from tablegames.scenes.mole import art

_HEDGE = 17  # wide enough for the letters and numbers


class Garden:
    def __init__(self, lawn: Lawn, area: Rect) -> None:
        self.lawn, self.rows, self.columns = lawn, len(lawn.rows), len(lawn.rows[0])
        self.pitch = min(
            (area.width - _HEDGE - 5) / self.columns, (area.height - _HEDGE - 5) / self.rows
        )
        self.left = area.x + (area.width + _HEDGE - 5 - self.pitch * self.columns) / 2
        self.top = area.y + (area.height + _HEDGE - 5 - self.pitch * self.rows) / 2

    def at(self, place: Field | Stick) -> Pose:
        one, other = (place.first, place.second) if isinstance(place, Stick) else (place, place)
        x, y = (one.column + other.column + 1) / 2, (one.row + other.row + 1) / 2
        return Pose(self.left + x * self.pitch, self.top + y * self.pitch, self.pitch)

    def stick(self, stick: Stick, glow: str = "") -> Sprite:
        pose = self.at(stick)._replace(size=self.pitch * 1.1)
        picture = art.stick(stick.first.row == stick.second.row, glow)
        return Sprite(picture, pose, stick, (pose._replace(size=self.pitch * 1.9, alpha=0),))

    def shapes(
        self, trail: Sequence[Field], sticks: Sequence[Stick], dug: int, newest: str = palette.WHITE
    ) -> list[Shape]:
        """The first `dug` fields of the trail are real, and the rest planned. One stick glows."""
        laid = [self.stick(stick, newest if stick == sticks[-1] else "") for stick in sticks]
        return [
            *self._lawn(trail),
            *self._path(trail, sticks, dug),
            *self._markers(trail, dug),
            *laid,
        ]

    def _lawn(self, trail: Sequence[Field]) -> Iterator[Shape]:
        left, top, pitch = self.left, self.top, self.pitch
        width, height = pitch * self.columns, pitch * self.rows
        hedge = (left - _HEDGE, top - _HEDGE, width + _HEDGE + 5, height + _HEDGE + 5)
        yield Rect(*hedge, art.HEDGE, radius=9)
        yield Rect(left, top, width, height, art.GRASS[0])
        for column in range(self.columns):
            yield Text(
                chr(ord("a") + column), left + (column + 0.5) * pitch, top - 9, 14, palette.WHITE
            )
            if column % 2:
                yield Rect(left + column * pitch, top, pitch, height, art.GRASS[1])
        for row in range(self.rows):
            yield Text(
                str(row + 1), left - 8.5, top + (row + 0.5) * pitch, 14, palette.WHITE, room=14
            )
        for y in _between(top, pitch, self.rows):
            yield Rect(left, y - 0.75, width, 1.5, art.GRID)
        for x in _between(left, pitch, self.columns):
            yield Rect(x - 0.75, top, 1.5, height, art.GRID)
        yield Sprite(art.CENTRE, self.at(self.lawn.fields[self.lawn.centre]))
        for field, points in zip(self.lawn.fields, self.lawn.flowers, strict=True):
            if points and field not in trail:
                yield Sprite(art.flowers(points), self.at(field))

    def _path(self, trail: Sequence[Field], sticks: Sequence[Stick], dug: int) -> Iterator[Shape]:
        """A line along the trail, dotted where it is a tunnel."""
        for number, (origin, field) in enumerate(pairwise(trail), start=1):
            (x0, y0), (x1, y1) = self.at(origin)[:2], self.at(field)[:2]
            colour = "#7a5630" if number < dug else "#fffbe8"
            if self.lawn.is_tunnel(origin, field, sticks[:number]):
                dots = 5 * distance(origin, field)
                for dot in range(dots):
                    yield circle(
                        x0 + (x1 - x0) * dot / dots,
                        y0 + (y1 - y0) * dot / dots,
                        self.pitch / 16,
                        colour,
                    )
            else:
                yield Path(polyline([(x0, y0), (x1, y1)]), "", colour, self.pitch / 9)

    def _markers(self, trail: Sequence[Field], dug: int) -> Iterator[Shape]:
        for number, field in enumerate(trail, start=1):
            pose = self.at(field)._replace(size=self.pitch * (0.86 if number <= dug else 0.72))
            hill = art.molehill(number > LIGHT_MARKERS, number)
            yield Sprite(hill, pose, (field, number), (pose._replace(size=pose.size / 3, alpha=0),))
        if trail[:dug]:
            pose = self.at(trail[:dug][-1])
            yield Sprite(
                art.MOLE, pose._replace(y=pose.y - self.pitch / 9, size=self.pitch * 0.8), "mole"
            )
        for field in trail:
            if worth := self.lawn.flowers[self.lawn.field_numbers[field]]:
                x, y, size, _ = self.at(field)
                yield Sprite(art.picked(worth), Pose(x + size * 0.29, y - size * 0.27, size * 0.4))


def _between(start: float, pitch: float, count: int) -> list[float]:
    return [start + line * pitch for line in range(1, count)]

"""Draws a lawn with a trail and sticks on it, at any size."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from string import ascii_lowercase

from tablegames.drawing import palette
from tablegames.drawing.shapes import Path, Pose, Rect, Shape, Sprite, Text, circle, polyline
from tablegames.mole.lawn import LIGHT_MARKERS, Lawn
from tablegames.mole.moves import Field, Stick, distance
from tablegames.scenes.mole import art

_HEDGE = 18  # on the left and at the top, wide enough for the letters and numbers


class Garden:
    def __init__(self, lawn: Lawn, area: Rect) -> None:
        rows, columns = len(lawn.rows), len(lawn.rows[0])
        self.lawn = lawn
        self.pitch = min((area.width - _HEDGE - 3) / columns, (area.height - _HEDGE - 3) / rows)
        (x, y), width, height = area.centre, self.pitch * columns, self.pitch * rows
        shift = (_HEDGE - 3) / 2
        self.grass = Rect(x + shift - width / 2, y + shift - height / 2, width, height)

    def at(self, place: Field | Stick) -> Pose:
        one, other = (place.first, place.second) if isinstance(place, Stick) else (place, place)
        x, y = (one.column + other.column + 1) / 2, (one.row + other.row + 1) / 2
        return Pose(self.grass.x + x * self.pitch, self.grass.y + y * self.pitch, self.pitch)

    def stick(self, stick: Stick, glow: str = "") -> Sprite:
        pose = self.at(stick)._replace(size=self.pitch * 1.1)
        picture = art.stick(stick.first.row == stick.second.row, glow)
        return Sprite(picture, pose, stick, (pose._replace(size=self.pitch * 1.9, alpha=0),))

    def shapes(
        self, trail: Sequence[Field], sticks: Sequence[Stick], dug: int, newest: str = palette.WHITE
    ) -> Iterator[Shape]:
        """The first `dug` fields of the trail are real, and the rest planned. One stick glows."""
        yield from self._lawn()
        beds = [each for each in zip(self.lawn.fields, self.lawn.flowers, strict=True) if each[1]]
        yield from (Sprite(art.flowers(n), self.at(bed)) for bed, n in beds if bed not in trail)
        for number, (origin, field) in enumerate(pairwise(trail), start=1):
            is_tunnel = self.lawn.is_tunnel(origin, field, sticks[:number])
            yield from self._way(origin, field, is_tunnel, "#7a5630" if number < dug else "#fffbe8")
        for number, field in enumerate(trail, start=1):
            pose = self.at(field)._replace(size=self.pitch * (0.86 if number <= dug else 0.76))
            hill = art.molehill(number > LIGHT_MARKERS, number)
            yield Sprite(hill, pose, (field, number), (pose._replace(size=pose.size / 3, alpha=0),))
        for x, y, size, _ in map(self.at, trail[:dug][-1:]):
            yield Sprite(art.MOLE, Pose(x, y - size / 9, size * 0.8), "mole")
        for bed, worth in beds:
            if bed in trail:
                x, y, size, _ = self.at(bed)
                yield Sprite(art.picked(worth), Pose(x + size * 0.29, y - size * 0.27, size * 0.4))
        yield from (self.stick(stick, newest if stick == sticks[-1] else "") for stick in sticks)

    def _lawn(self) -> Iterator[Shape]:
        (left, top, width, height), rows = self.grass[:4], self.lawn.rows
        edge = _HEDGE + 3
        yield Rect(left - _HEDGE, top - _HEDGE, width + edge, height + edge, art.HEDGE, radius=9)
        yield from art.grass(self.grass, len(rows[0]), len(rows))
        for column, letter in enumerate(ascii_lowercase[: len(rows[0])]):
            yield Text(letter, self.at(Field(0, column)).x, top - 10, 18, palette.WHITE)
        for row in range(len(rows)):
            yield Text(str(row + 1), left - 9, self.at(Field(row, 0)).y, 18, palette.WHITE, room=15)
        yield Sprite(art.CENTRE, self.at(self.lawn.fields[self.lawn.centre]))

    def _way(self, origin: Field, field: Field, is_tunnel: bool, colour: str) -> Sequence[Shape]:
        """A line from one field to the next, dotted if it is a tunnel."""
        (x0, y0), (x1, y1) = self.at(origin)[:2], self.at(field)[:2]
        if not is_tunnel:
            return [Path(polyline([(x0, y0), (x1, y1)]), "", colour, self.pitch / 9)]
        dots = 5 * distance(origin, field)
        dx, dy = (x1 - x0) / dots, (y1 - y0) / dots
        return [circle(x0 + n * dx, y0 + n * dy, self.pitch / 16, colour) for n in range(dots)]

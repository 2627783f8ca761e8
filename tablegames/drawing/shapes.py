"""A scene is a plain list of shapes. It is painted, hit-tested and read out from this alone."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from tablegames.drawing.palette import INK

_SMALL = 46
_NEAR = 20  # how far a tap may miss: about a quarter of a finger, on a phone


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str = ""
    stroke: str = ""
    line: float = 2
    radius: float = 0

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


class Oval(NamedTuple):
    x: float
    y: float
    rx: float
    ry: float
    fill: str = ""
    stroke: str = ""
    line: float = 2
    tilt: float = 0  # degrees, clockwise


class Path(NamedTuple):
    data: str  # SVG path data: absolute M, L, Q, C and Z, all separated by spaces
    fill: str = ""
    stroke: str = ""
    line: float = 2


class Text(NamedTuple):
    text: str
    x: float
    y: float  # the middle of a capital letter
    size: float
    fill: str = INK
    align: Literal["left", "center", "right"] = "center"
    bold: bool = True
    room: float = 0  # if set, the text is squeezed to this width at most
    halo: str = ""

    @property
    def baseline(self) -> float:
        return self.y + 0.36 * self.size


class Group(NamedTuple):
    shapes: Sequence[Shape]
    x: float = 0
    y: float = 0
    scale: float = 1


@dataclass(frozen=True, eq=False)
class Art:
    """A picture 100 wide, centred on (0, 0). Make each once: painters reuse it by identity."""

    shapes: Sequence[Shape]
    height: float = 100
    plain: Art | None = None  # shown instead, where this would be too small to read


class Pose(NamedTuple):
    x: float
    y: float
    size: float  # the width
    alpha: float = 1


class Sprite(NamedTuple):
    """Art in a place. It arrives along `route`, or from where its `key` was in the last scene."""

    art: Art
    pose: Pose = Pose(0, 0, 100)
    key: Hashable = None
    route: tuple[Pose, ...] = ()

    @property
    def shown(self) -> Art:
        return self.art.plain if self.art.plain and self.pose.size < _SMALL else self.art

    @property
    def bounds(self) -> Rect:
        x, y, width, _ = self.pose
        height = width * self.art.height / 100
        return Rect(x - width / 2, y - height / 2, width, height)


Shape = Rect | Oval | Path | Text | Group | Sprite


class Target(NamedTuple):
    """A place to tap. Whoever shows the scene knows what to do with its `wish`."""

    x: float  # the centre
    y: float
    width: float
    height: float
    label: str
    wish: Any
    is_open: bool = True  # a barred target can be tapped, to learn why; the keyboard skips it
    confirms: bool = False  # whether it carries out what a first tap here only tried


@dataclass(frozen=True)
class Scene:
    width: float
    height: float
    shapes: Sequence[Shape]
    description: str = ""
    targets: Sequence[Target] = ()

    def target_at(self, x: float, y: float) -> Target | None:
        """The target under a point, or just beside it. Of several, the nearest."""

        def missed_by(target: Target) -> float:
            return max(abs(x - target.x) - target.width / 2, abs(y - target.y) - target.height / 2)

        under = [target for target in self.targets if missed_by(target) <= 0]
        near = under or [target for target in self.targets if missed_by(target) <= _NEAR]
        return min(near, key=lambda target: math.dist((x, y), target[:2]), default=None)


def circle(
    x: float, y: float, radius: float, fill: str = "", stroke: str = "", line: float = 2
) -> Oval:
    return Oval(x, y, radius, radius, fill, stroke, line)


def polyline(points: Iterable[tuple[float, float]]) -> str:
    return "M " + " L ".join(f"{x:.1f} {y:.1f}" for x, y in points)


def star(x: float, y: float, outer: float, inner: float, points: int = 5) -> str:
    corners = (
        (outer if corner % 2 == 0 else inner, math.pi * corner / points)
        for corner in range(2 * points)
    )
    return polyline((x + r * math.sin(a), y - r * math.cos(a)) for r, a in corners) + " Z"

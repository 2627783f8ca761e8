"""A scene is a plain list of shapes. It is painted, hit-tested and read out from this alone."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from tablegames.drawing.palette import INK


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str = ""
    stroke: str = ""
    line: float = 2
    radius: float = 0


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
    """Shapes moved and scaled together."""

    shapes: Sequence[Shape]
    x: float = 0
    y: float = 0
    scale: float = 1


@dataclass(frozen=True, eq=False)
class Art:
    """A picture 100 wide, centred on (0, 0). Make each once: painters reuse it by identity."""

    shapes: Sequence[Shape]
    height: float = 100


class Pose(NamedTuple):
    x: float
    y: float
    size: float  # the width
    alpha: float = 1


class Sprite(NamedTuple):
    """Art in a place. It arrives along `route`, or from where its `key` was in the last scene."""

    art: Art
    pose: Pose
    key: Hashable = None
    route: tuple[Pose, ...] = ()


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
        """The target under a point; where several overlap, the one whose centre is nearest."""
        under = [
            target
            for target in self.targets
            if abs(x - target.x) <= target.width / 2 and abs(y - target.y) <= target.height / 2
        ]
        return min(under, key=lambda target: math.dist((x, y), target[:2]), default=None)


def circle(
    x: float, y: float, radius: float, fill: str = "", stroke: str = "", line: float = 2
) -> Oval:
    return Oval(x, y, radius, radius, fill, stroke, line)


def polyline(points: Iterable[tuple[float, float]]) -> str:
    """Path data through the points."""
    return "M " + " L ".join(f"{x:.1f} {y:.1f}" for x, y in points)


def star(x: float, y: float, outer: float, inner: float, points: int = 5) -> str:
    """Path data for a star that points up."""
    corners = (
        (outer if corner % 2 == 0 else inner, math.pi * corner / points)
        for corner in range(2 * points)
    )
    return polyline((x + r * math.sin(a), y - r * math.cos(a)) for r, a in corners) + " Z"

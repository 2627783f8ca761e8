"""The frames between two scenes."""

import math
from collections.abc import Sequence

from tablegames.drawing.shapes import Oval, Path, Pose, Rect, Scene, Shape, Sprite, Text


def with_routes(before: Scene, after: Scene) -> list[Shape]:
    """The shapes of `after`, each keyed sprite setting out from where it was in `before`.

    Of several with one key, each comes from the nearest, so those that can stay do.
    """
    shapes, was = list(after.shapes), _keyed(before)
    pairs = [
        (math.dist(old.pose[:2], new.pose[:2]), place, old_place, old.pose, new)
        for place, new in _keyed(after)
        for old_place, old in was
        if old.key == new.key
    ]
    routed, used = set(), set()
    for _, place, old_place, origin, sprite in sorted(pairs, key=lambda pair: pair[:3]):
        if place not in routed and old_place not in used:
            shapes[place] = sprite._replace(route=() if origin == sprite.pose else (origin,))
            routed.add(place)
            used.add(old_place)
    return shapes


def _keyed(scene: Scene) -> list[tuple[int, Sprite]]:
    return [
        (n, shape)
        for n, shape in enumerate(scene.shapes)
        if isinstance(shape, Sprite) and shape.key
    ]


def legs(shapes: Sequence[Shape]) -> int:
    """How many legs the longest route has; 0 if nothing moves."""
    return max((len(shape.route) for shape in shapes if isinstance(shape, Sprite)), default=0)


def frame(shapes: Sequence[Shape], elapsed: float) -> list[Shape]:
    """The shapes after `elapsed` legs of their routes."""
    return [
        shape._replace(pose=_along((*shape.route, shape.pose), elapsed))
        if isinstance(shape, Sprite) and elapsed < len(shape.route)
        else shape
        for shape in shapes
    ]


def _along(poses: Sequence[Pose], elapsed: float) -> Pose:
    leg, part = int(elapsed), elapsed % 1
    eased = 1 - (1 - part) ** 2
    return Pose(*(a + (b - a) * eased for a, b in zip(poses[leg], poses[leg + 1], strict=True)))


def changed_region(before: Sequence[Shape], after: Sequence[Shape]) -> Rect:
    """The part of the picture in which two frames of one animation differ."""
    pairs = zip(before, after, strict=True)
    moved = [_bounds(shape) for pair in pairs if pair[0] != pair[1] for shape in pair]
    lefts, tops, rights, bottoms = zip(*moved or [(0, 0, 0, 0)], strict=True)
    left, top = math.floor(min(lefts)), math.floor(min(tops))
    return Rect(left, top, math.ceil(max(rights)) - left, math.ceil(max(bottoms)) - top)


def may_touch(shape: Shape, region: Rect) -> bool:
    left, top, right, bottom = _bounds(shape)
    x, y, width, height = region[:4]
    return left < x + width and right > x and top < y + height and bottom > y


def _bounds(shape: Shape) -> tuple[float, float, float, float]:
    """Left, top, right and bottom, erring on the large side."""
    match shape:
        case Sprite(art, (x, y, size, _)):
            across, down = size / 2 + 1, size * art.height / 200 + 1
        case Rect(x, y, width, height):
            x, y = x + width / 2, y + height / 2
            across, down = width / 2 + shape.line, height / 2 + shape.line
        case Oval(x, y, rx, ry):
            across = down = max(rx, ry) + shape.line
        case Text(text, x, y, size):
            across, down = size * (len(text) + 1) * (0.6 if shape.align == "center" else 1.2), size
        case Path(data):
            numbers = [float(word) for word in data.split() if not word.isalpha()]
            xs, ys, edge = numbers[::2], numbers[1::2], shape.line
            return min(xs) - edge, min(ys) - edge, max(xs) + edge, max(ys) + edge
        case _:
            return -math.inf, -math.inf, math.inf, math.inf
    return x - across, y - down, x + across, y + down

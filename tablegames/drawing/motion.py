"""The frames between two scenes."""

import math
from collections.abc import Sequence

from tablegames.drawing.shapes import Pose, Rect, Scene, Shape, Sprite, Text


def with_routes(before: Scene, after: Scene) -> list[Shape]:
    """The shapes of `after`, each keyed sprite setting out from where it was in `before`.

    Of several with one key, each comes from the nearest, so those that can stay do.
    """
    shapes, was, now = list(after.shapes), _keyed(before), _keyed(after)
    pairs = [
        (math.dist(old.pose[:2], new.pose[:2]), place, old_place)
        for place, new in now.items()
        for old_place, old in was.items()
        if old.key == new.key
    ]
    for _, place, old_place in sorted(pairs):
        if place in now and old_place in was:
            sprite, origin = now.pop(place), was.pop(old_place).pose
            shapes[place] = sprite._replace(route=() if origin == sprite.pose else (origin,))
    return shapes


def _keyed(scene: Scene) -> dict[int, Sprite]:
    return {
        n: shape for n, shape in enumerate(scene.shapes) if isinstance(shape, Sprite) and shape.key
    }


def legs(shapes: Sequence[Shape]) -> int:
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
    pairs = [pair for pair in zip(before, after, strict=True) if pair[0] != pair[1]]
    moved = [shape.bounds for pair in pairs for shape in pair if isinstance(shape, Sprite)]
    moved = moved or [Rect(0, 0, 0, 0)]
    left, top = math.floor(min(box.x for box in moved)), math.floor(min(box.y for box in moved))
    right, bottom = max(box.right for box in moved), max(box.bottom for box in moved)
    return Rect(left, top, math.ceil(right) - left, math.ceil(bottom) - top)


def may_touch(shape: Shape, region: Rect) -> bool:
    """Errs towards yes. Paths and ovals are too few to be worth leaving out of a frame."""
    match shape:
        case Sprite():
            box = shape.bounds
        case Rect(x, y, width, height, line=line):
            box = Rect(x - line, y - line, width + 2 * line, height + 2 * line)
        case Text(text, x, y, size):
            box = Rect(x - size * len(text), y - size, 2 * size * len(text), 2 * size)
        case _:
            return True
    is_level = box.y < region.bottom and region.y < box.bottom
    return is_level and box.x < region.right and region.x < box.right

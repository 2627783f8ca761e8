"""The frames between two scenes."""

from collections.abc import Sequence

from tablegames.drawing.shapes import Pose, Scene, Shape, Sprite


def with_routes(before: Scene | None, after: Scene) -> list[Shape]:
    """The shapes of `after`, each keyed sprite setting out from where it was in `before`."""
    shapes = before.shapes if before else ()
    was = {shape.key: shape.pose for shape in shapes if isinstance(shape, Sprite) and shape.key}
    return [
        shape._replace(route=(was[shape.key],) if was[shape.key] != shape.pose else ())
        if isinstance(shape, Sprite) and shape.key in was
        else shape
        for shape in after.shapes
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

"""The top of a breakdown, which says whose it is."""

from tablegames.drawing.palette import SOFT_INK
from tablegames.drawing.shapes import Pose, Shape, Sprite, Text
from tablegames.scenes.cast import CAST
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.sizes import BREAKDOWN_WIDTH, paper

HEADING_HEIGHT = 50


def headed_paper(context: SceneContext, seat: int, title: str, aside: str = "") -> list[Shape]:
    """A breakdown's background, with whose it is in large type."""
    return [
        paper(),
        Sprite(CAST[context.looks[seat]], Pose(30, 26, 42)),
        Text(
            f"{context.names[seat]}’s {title}", 58, 27, 26, align="left", room=225 if aside else 410
        ),
        Text(aside, BREAKDOWN_WIDTH - 12, 28, 17, SOFT_INK, "right", room=178),
    ]

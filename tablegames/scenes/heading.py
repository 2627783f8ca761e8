"""Cards with a title at the top, which nearly every picture is drawn on."""

from tablegames.drawing.palette import INK, SOFT_INK
from tablegames.drawing.shapes import Art, Pose, Rect, Shape, Sprite, Text
from tablegames.scenes.cast import CAST
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.sizes import paper

HEADING_HEIGHT = 50


def headed(
    card: Rect, title: str, aside: str = "", ink: str = INK, size: int = 20, face: Art | None = None
) -> list[Shape]:
    """The title is on the left, after any face. The aside, in `ink`, is on the right."""
    left, right, y = card.x + 12, card.right - 12, card.y + size
    shapes: list[Shape] = [card]
    if face:
        shapes.append(Sprite(face, Pose(left + size * 0.7, y, size * 1.6)))
        left += size * 1.8
    taken = min(len(aside) * 11, (right - left) / 2)
    shapes.append(Text(title, left, y, size, align="left", room=right - left - taken - 6))
    return [*shapes, Text(aside, right, y, 20, ink, "right", room=taken)]


def headed_paper(context: SceneContext, seat: int, title: str, aside: str = "") -> list[Shape]:
    face = CAST[context.looks[seat]]
    return headed(paper(), f"{context.names[seat]}’s {title}", aside, SOFT_INK, 26, face)

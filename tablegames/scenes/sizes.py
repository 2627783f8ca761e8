"""How large the pictures are, and the paper that they are drawn on."""

from tablegames.drawing.palette import PAPER
from tablegames.drawing.shapes import Rect

PLAY_WIDTH, PLAY_HEIGHT = 600, 540
BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT = 480, 360


def paper(width: float = BREAKDOWN_WIDTH, height: float = BREAKDOWN_HEIGHT) -> Rect:
    return Rect(0, 0, width, height, PAPER, radius=12)

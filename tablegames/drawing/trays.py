"""Captioned trays of pieces, flowed into rows at the largest size that fits."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from tablegames.drawing.palette import GOLD, INK, LINE, PAPER
from tablegames.drawing.shapes import Art, Pose, Rect, Scene, Shape, Sprite, Text

_GAP, _PADDING, _CAPTION = 6, 4, 19
_NARROWEST = 70  # room for a caption
_SMALLEST = 12


class Tray(NamedTuple):
    frame: Rect
    poses: list[Pose]

    @property
    def bottom(self) -> float:
        return self.frame.y + self.frame.height

    def shapes(self, caption: str, fill: str, is_new: bool = False) -> list[Shape]:
        x, y, width, height = self.frame[:4]
        edge = self.frame._replace(fill=fill, stroke=INK if is_new else LINE, line=1.5)
        glow = [self.frame._replace(stroke=GOLD, line=7)] if is_new else []
        label = Text(caption, x + width / 2, y + height - 12, 16, room=width - 8)
        return [*glow, edge, label]


def flow(counts: Sequence[int], area: Rect, largest: int, aspect: float = 1) -> list[Tray]:
    """A tray for each count of pieces. `aspect` is a piece's height over its width."""
    return stacked([counts], area, largest, aspect)[0]


def stacked(
    groups: Sequence[Sequence[int]], area: Rect, largest: int, aspect: float = 1, gap: float = 0
) -> list[list[Tray]]:
    """Groups of trays under one another, with pieces of one size."""
    for size in range(largest, _SMALLEST - 1, -2):
        flowed, bottom = [], area.y - gap
        for counts in groups:
            flowed.append(_flow_at(counts, area._replace(y=bottom + gap), size, aspect))
            bottom = max((tray.bottom for tray in flowed[-1]), default=bottom)
        widest = max((tray.frame.width for trays in flowed for tray in trays), default=0)
        if widest <= area.width and bottom <= area.y + area.height:
            break
    return flowed


def _flow_at(counts: Sequence[int], area: Rect, size: float, aspect: float) -> list[Tray]:
    trays = []
    x, y, height = area.x, area.y, size * aspect + _PADDING + _CAPTION + 2
    for count in counts:
        width = max(count * size + 2 * _PADDING, _NARROWEST)
        if x > area.x and x + width > area.x + area.width:
            x, y = area.x, y + height + _GAP
        first = x + width / 2 - (count - 1) * size / 2
        poses = [
            Pose(first + place * size, y + _PADDING + size * aspect / 2, size)
            for place in range(count)
        ]
        trays.append(Tray(Rect(x, y, width, height, radius=10), poses))
        x += width + _GAP
    return trays


def gallery(pieces: Sequence[tuple[str, Art]], per_row: int = 6) -> Scene:
    """Pieces with their names under them."""
    pitch, size = 100, 68
    tall = size * max(art.height for _, art in pieces) / 100
    width, height = pitch * min(per_row, len(pieces)), ceil(len(pieces) / per_row) * (tall + 34) + 8
    shapes: list[Shape] = [Rect(0, 0, width, height, PAPER, radius=12)]
    for place, (name, art) in enumerate(pieces):
        x, top = pitch * (place % per_row + 0.5), 10 + place // per_row * (tall + 34)
        shapes.append(Sprite(art, Pose(x, top + tall / 2, size)))
        shapes.append(Text(name, x, top + tall + 12, 14, room=pitch - 6))
    return Scene(width, height, shapes, ", ".join(name for name, _ in pieces))

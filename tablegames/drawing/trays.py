"""Captioned trays of pieces, flowed into rows at the largest size that fits."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from tablegames.drawing.palette import GOLD, INK, LINE, PAPER, SAND
from tablegames.drawing.shapes import Art, Pose, Rect, Scene, Shape, Sprite, Text

_GAP, _PADDING, _CAPTION = 6, 4, 21
_NARROWEST = 70  # room for a caption
_SMALLEST = 12
_MOST_SHOWN = 10  # a longer tray shows its ends, and its caption gives the count


class Tray(NamedTuple):
    pieces: Sequence[Sprite]
    caption: str
    fill: str = SAND


class PlacedTray(NamedTuple):
    tray: Tray
    frame: Rect
    pieces: list[Sprite]  # those that are shown, in their places

    def under_the_pieces(self, is_new: bool = False) -> list[Shape]:
        frame, (pieces, caption, fill) = self.frame, self.tray
        caption += f" ({_MOST_SHOWN} of {len(pieces)} shown)" if len(pieces) > _MOST_SHOWN else ""
        edge = frame._replace(fill=fill, stroke=INK if is_new else LINE, line=1.5)
        glow = [frame._replace(stroke=GOLD, line=7)] if is_new else []
        label = Text(caption, frame.centre[0], frame.bottom - 12, 17, room=frame.width - 6)
        return [*glow, edge, label]


def drawn(trays: Sequence[PlacedTray], glides: bool = False) -> list[Shape]:
    """Pieces that are to glide from where they were in the last scene keep their keys."""
    frames = [shape for tray in trays for shape in tray.under_the_pieces()]
    pieces = [piece for tray in trays for piece in tray.pieces]
    return [*frames, *(piece if glides else piece._replace(key=None) for piece in pieces)]


def flow(trays: Sequence[Tray], area: Rect, largest: int = 56) -> list[PlacedTray]:
    return stacked([trays], area, largest)[0]


def stacked(
    groups: Sequence[Sequence[Tray]], area: Rect, largest: int, gap: float = 0
) -> list[list[PlacedTray]]:
    """Groups of trays under one another, with pieces of one size."""
    for size in range(largest, _SMALLEST - 1, -2):
        flowed, bottom = [], area.y - gap
        for trays in groups:
            flowed.append(_flow_at(trays, area._replace(y=bottom + gap), size))
            bottom = max((tray.frame.bottom for tray in flowed[-1]), default=bottom)
        widest = max((tray.frame.width for placed in flowed for tray in placed), default=0)
        if widest <= area.width and bottom <= area.bottom:
            break
    return flowed


def _flow_at(trays: Sequence[Tray], area: Rect, size: float) -> list[PlacedTray]:
    placed, x, y = [], area.x, area.y
    for tray in trays:
        shown, half = tray.pieces, _MOST_SHOWN // 2
        if len(shown) > _MOST_SHOWN:
            shown = [*shown[:half], *shown[-half:]]
        tall = size * shown[0].art.height / 100
        width = max(len(shown) * size + 2 * _PADDING, _NARROWEST)
        height = tall + _PADDING + _CAPTION
        if x > area.x and x + width > area.right:
            x, y = area.x, y + height + _GAP
        pieces = in_a_row(shown, Pose(x + width / 2, y + _PADDING + tall / 2, size))
        placed.append(PlacedTray(tray, Rect(x, y, width, height, radius=10), pieces))
        x += width + _GAP
    return placed


def in_a_row(pieces: Sequence[Sprite], middle: Pose) -> list[Sprite]:
    first = middle.x - (len(pieces) - 1) * middle.size / 2
    return [
        piece._replace(pose=middle._replace(x=first + place * middle.size))
        for place, piece in enumerate(pieces)
    ]


def gallery(pieces: Sequence[tuple[str, Art]], per_row: int = 6) -> Scene:
    pitch, size = 100, 68
    tall = size * max(art.height for _, art in pieces) / 100
    width, height = pitch * min(per_row, len(pieces)), ceil(len(pieces) / per_row) * (tall + 34) + 8
    shapes: list[Shape] = [Rect(0, 0, width, height, PAPER, radius=12)]
    for place, (name, art) in enumerate(pieces):
        x, top = pitch * (place % per_row + 0.5), 10 + place // per_row * (tall + 34)
        shapes.append(Sprite(art, Pose(x, top + tall / 2, size)))
        shapes.append(Text(name, x, top + tall + 12, 14, room=pitch - 6))
    return Scene(width, height, shapes, ", ".join(name for name, _ in pieces))

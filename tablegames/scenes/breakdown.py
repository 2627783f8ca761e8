"""A breakdown: steps that each have a sentence, a picture and a running total."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from tablegames.drawing.palette import LINE, SAND, SOFT_INK
from tablegames.drawing.shapes import Art, Pose, Rect, Scene, Shape, Sprite, Text
from tablegames.drawing.trays import PlacedTray, in_a_row
from tablegames.scenes.sizes import BREAKDOWN_HEIGHT, BREAKDOWN_WIDTH

BAND = Rect(8, BREAKDOWN_HEIGHT - 66, BREAKDOWN_WIDTH - 16, 60, SAND, radius=10)


@dataclass(frozen=True)
class Reckoning:
    text: str
    total: int
    draw: Callable[[], Scene] = field(repr=False, compare=False)  # drawn only when shown


@dataclass(frozen=True)
class Breakdown:
    steps: Sequence[Reckoning]
    total_name: str = "Total"
    subject: object = None  # pieces glide from one breakdown to the next of the same subject
    plates: str | None = None  # a catch that the solver can be opened on


def being_laid(trays: Sequence[PlacedTray], laid: int, kinds: Mapping[str, Art]) -> list[Shape]:
    """The first trays filled. The others' pieces wait on the band, in a pile for each key."""
    waiting = Counter(piece.key for each in trays[laid:] for piece in each.tray.pieces)
    widths = [42 * 100 / art.height for art in kinds.values()]  # at the height that the band allows
    pitch = min([(BAND.width - 8) / max(len(kinds), 1), *widths])
    row = [Sprite(art, key=kind) for kind, art in kinds.items()]
    piles = {pile.key: pile for pile in in_a_row(row, Pose(BAND.centre[0], BAND.y + 23, pitch))}
    under: list[Shape] = [BAND] if waiting else []
    for kind, count in waiting.items():
        under.append(Text(f"×{count}", piles[kind].pose.x, BAND.y + 52, 15, SOFT_INK, room=pitch))
    pieces: list[Shape] = []
    for place, tray in enumerate(trays):
        if place < laid:
            under += tray.under_the_pieces(is_new=place == laid - 1 and bool(waiting))
            pieces += tray.pieces
        else:
            under.append(tray.frame._replace(stroke=LINE, line=1))
            pieces += [piles[piece.key] for piece in tray.pieces]
    return under + pieces

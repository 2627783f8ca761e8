"""Pictures of a finished layout."""

from collections.abc import Callable
from typing import NamedTuple

from tablegames.core.words import signed
from tablegames.drawing import palette
from tablegames.drawing.shapes import Pose, Rect, Scene, Shape, Sprite, Text
from tablegames.drawing.trays import Tray, flow
from tablegames.scenes.plates.art import plate_art
from tablegames.scenes.sizes import paper
from tablegames.scoring.layout import Layout, plates_in
from tablegames.scoring.rules import BROKEN, BROKEN_COST

_MOST_IN_A_TRAY = 10  # a longer set shows its ends, and its caption gives the count

Origin = Callable[[int], Pose] | None  # whence a plate arrives, by the number that it counts as


class Heap(NamedTuple):
    """What goes into one tray."""

    plates: list[tuple[str, int]]  # each with the number it counts as
    caption: str
    fill: str

    @property
    def shown(self) -> list[tuple[str, int]]:
        half = _MOST_IN_A_TRAY // 2
        is_long = len(self.plates) > _MOST_IN_A_TRAY
        return self.plates[:half] + self.plates[-half:] if is_long else self.plates

    def tray_shapes(self, tray: Tray, is_new: bool = False) -> list[Shape]:
        count = f" ({len(self.plates)} plates)" if len(self.plates) > _MOST_IN_A_TRAY else ""
        return tray.shapes(self.caption + count, self.fill, is_new)

    def shapes(self, tray: Tray, glides: bool = False, origin: Origin = None) -> list[Shape]:
        """The tray with its plates, which may glide from where they were in the last scene."""
        shapes = self.tray_shapes(tray)
        for (plate, number), pose in zip(self.shown, tray.poses, strict=True):
            key, route = plate if glides else None, (origin(number),) if origin else ()
            shapes.append(Sprite(plate_art(plate, pose.size, number), pose, key, route))
        return shapes


def heaps_of(layout: Layout) -> list[Heap]:
    fills = {"set": palette.PALE_BLUE, "run": palette.PALE_GREEN}
    heaps = [
        Heap(plates_in(meld), f"{meld.kind} +{meld.points}", fills[meld.kind])
        for meld in layout.melds
    ]
    idle = [(plate, 0) for plate in layout.leftover if plate != BROKEN]
    broken = [(plate, 0) for plate in layout.leftover if plate == BROKEN]
    heaps.append(Heap(idle, "left over", palette.SAND))
    heaps.append(Heap(broken, f"broken −{BROKEN_COST * len(broken)}", palette.PALE_RED))
    return [heap for heap in heaps if heap.plates]


def layout_shapes(
    layout: Layout, area: Rect, largest: int = 56, origin: Origin = None
) -> tuple[list[Shape], float]:
    """A finished layout within an area, and how far down it reaches."""
    heaps = heaps_of(layout)
    trays = flow([len(heap.shown) for heap in heaps], area, largest)
    placed = zip(heaps, trays, strict=True)
    shapes = [shape for heap, tray in placed for shape in heap.shapes(tray, origin=origin)]
    return shapes, trays[-1].bottom if trays else area.y


def layout_picture(layout: Layout, title: str = "Score", width: int = 600) -> Scene:
    """A finished layout under its score, as tall as it needs to be."""
    shapes, bottom = layout_shapes(layout, Rect(10, 44, width - 20, 2000))
    heading = Text(f"{title}: {signed(layout.score)}", 14, 24, 20, align="left", room=width - 28)
    shapes = [paper(width, bottom + 10), heading, *shapes]
    return Scene(width, bottom + 10, shapes, f"{title}: {layout.summary()}")

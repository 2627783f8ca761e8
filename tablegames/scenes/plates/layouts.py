"""Pictures of a layout: finished, or part of the way to being laid."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tablegames.core.words import signed, spelt
from tablegames.drawing import palette
from tablegames.drawing.shapes import Pose, Rect, Scene, Shape, Sprite, Text
from tablegames.drawing.trays import Tray, flow
from tablegames.scenes.plates.art import plate_art, ring_art
from tablegames.scenes.sizes import BREAKDOWN_HEIGHT, BREAKDOWN_WIDTH, paper
from tablegames.scoring.layout import Layout, plates_in
from tablegames.scoring.rules import BROKEN, BROKEN_COST, PLATES, SHORTEST_RUN, SMALLEST_SET
from tablegames.scoring.solver import arrange

_MOST_IN_A_TRAY = 10  # a longer set shows its ends, and its caption gives the count
_SHELF = Rect(8, 8, BREAKDOWN_WIDTH - 16, 66, palette.SAND, radius=10)


class _Heap(NamedTuple):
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


def _heaps(layout: Layout) -> list[_Heap]:
    fills = {"set": palette.PALE_BLUE, "run": palette.PALE_GREEN}
    heaps = [
        _Heap(plates_in(meld), f"{meld.kind} +{meld.points}", fills[meld.kind])
        for meld in layout.melds
    ]
    idle = [(plate, 0) for plate in layout.leftover if plate != BROKEN]
    broken = [(plate, 0) for plate in layout.leftover if plate == BROKEN]
    heaps.append(_Heap(idle, "left over", palette.SAND))
    heaps.append(_Heap(broken, f"broken −{BROKEN_COST * len(broken)}", palette.PALE_RED))
    return [heap for heap in heaps if heap.plates]


def layout_shapes(
    layout: Layout, area: Rect, largest: int = 56, origin: Callable[[int], Pose] | None = None
) -> tuple[list[Shape], float]:
    """A finished layout within an area, and how far down it reaches.

    A plate may arrive from the `origin` of the number that it counts as.
    """
    heaps = _heaps(layout)
    trays = flow([len(heap.shown) for heap in heaps], area, largest)
    shapes: list[Shape] = []
    for heap, tray in zip(heaps, trays, strict=True):
        shapes += heap.tray_shapes(tray)
        for (plate, number), pose in zip(heap.shown, tray.poses, strict=True):
            route = (origin(number),) if origin else ()
            shapes.append(Sprite(plate_art(plate, pose.size, number), pose, None, route))
    return shapes, trays[-1].frame.y + trays[-1].frame.height if trays else area.y


def layout_picture(layout: Layout, title: str = "Score", width: int = 600) -> Scene:
    """A finished layout under its score, as tall as it needs to be."""
    shapes, bottom = layout_shapes(layout, Rect(10, 44, width - 20, 2000))
    heading = Text(f"{title}: {signed(layout.score)}", 14, 24, 20, align="left", room=width - 28)
    shapes = [paper(width, bottom + 10), heading, *shapes]
    return Scene(width, bottom + 10, shapes, f"{title}: {repr(layout)[1:-1]}")


def laying_scene(layout: Layout, heaps_laid: int, latest: str = "") -> Scene:
    """The first heaps in their trays, and the other plates still on the shelf above."""
    heaps = _heaps(layout)
    if not heaps:
        return _primer()
    area = Rect(8, 84, BREAKDOWN_WIDTH - 16, BREAKDOWN_HEIGHT - 92)
    trays = flow([len(heap.shown) for heap in heaps], area, largest=64)
    in_catch = Counter(plate for heap in heaps for plate, _ in heap.plates)
    waiting = Counter(plate for heap in heaps[heaps_laid:] for plate, _ in heap.plates)
    shelf = _shelf_poses(in_catch)
    back: list[Shape] = [paper(), _SHELF]
    plates: list[Sprite] = []
    ring: list[Shape] = []
    copies: Counter[str] = Counter()
    for place, (heap, tray) in enumerate(zip(heaps, trays, strict=True)):
        is_laid = place < heaps_laid
        if is_laid:
            back += heap.tray_shapes(tray, is_new=place == heaps_laid - 1)
        else:
            back.append(tray.frame._replace(stroke=palette.LINE, line=1))
        for (plate, number), spot in zip(heap.shown, tray.poses, strict=True):
            pose = spot if is_laid else shelf[plate]
            art = plate_art(plate, pose.size, number if is_laid else 0)
            plates.append(Sprite(art, pose, (plate, copies[plate]), (shelf[plate],)))
            copies[plate] += 1
            if plate == latest:
                around = pose._replace(size=pose.size * 1.12)
                ring = [Sprite(ring_art(palette.GOLD), around, "ring", (around._replace(alpha=0),))]
    counts = [
        Text(f"×{count}", shelf[plate].x, 64, 14, palette.SOFT_INK, room=36)
        for plate, count in waiting.items()
    ]
    if not waiting:
        back.append(_on_the_shelf("Every plate is laid"))
    laid = "; ".join(f"{heap.caption}: {_spoken(heap.plates)}" for heap in heaps[:heaps_laid])
    shapes = [*back, *counts, *plates, *ring]
    return Scene(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, shapes, f"Laid so far: {laid or 'nothing'}.")


def _primer() -> Scene:
    """What an empty catch shows: how plates will score."""
    lessons = {
        "7" * SMALLEST_SET: (f"A set: {spelt(SMALLEST_SET)} or more", "of one number"),
        "3?5678"[:SHORTEST_RUN]: (
            f"A run: {spelt(SHORTEST_RUN)} or more in a",
            "row. A wild is any number",
        ),
        "x": (f"A broken plate costs {BROKEN_COST}.", "Other loose plates score 0"),
    }
    shapes: list[Shape] = [paper(), _SHELF, _on_the_shelf("No plates yet. This is how they score:")]
    for row, (hand, lines) in enumerate(lessons.items()):
        top = 90 + 96 * row
        shapes += layout_shapes(arrange(hand), Rect(14, top, 190, 90))[0]
        shapes += [
            Text(line, 204, top + 29 + 22 * n, 17, align="left", bold=False, room=206)
            for n, line in enumerate(lines)
        ]
    words = " ".join(f"{' '.join(lines)}." for lines in lessons.values())
    return Scene(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, shapes, words)


def _on_the_shelf(words: str) -> Text:
    return Text(words, BREAKDOWN_WIDTH / 2, 41, 16, palette.SOFT_INK, bold=False)


def _shelf_poses(kinds: Iterable[str]) -> dict[str, Pose]:
    """One pile for each kind of plate."""
    order = sorted(kinds, key=PLATES.index)
    size = min(44, (_SHELF.width - 8) / max(len(order), 1))
    first = BREAKDOWN_WIDTH / 2 - (len(order) - 1) * size / 2
    return {plate: Pose(first + place * size, 34, size) for place, plate in enumerate(order)}


def _spoken(plates: list[tuple[str, int]]) -> str:
    return " ".join(plate for plate, _ in plates)

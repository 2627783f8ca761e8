"""A catch being laid out one meld at a time; then why that is best, and what would help."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from textwrap import wrap

from tablegames.core.words import listed, signed, spelt
from tablegames.drawing import palette
from tablegames.drawing.shapes import Pose, Rect, Scene, Shape, Sprite, Text
from tablegames.drawing.trays import Tray, flow
from tablegames.scenes.breakdown import Breakdown, Step
from tablegames.scenes.heading import HEADING_HEIGHT, headed_paper
from tablegames.scenes.plates.art import plate_art, ring_art
from tablegames.scenes.plates.layouts import Heap, heaps_of, layout_shapes
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.sizes import BREAKDOWN_HEIGHT, BREAKDOWN_WIDTH, paper
from tablegames.scoring import arrange, explain
from tablegames.scoring.explanation import plate_words
from tablegames.scoring.gains import gain_from, new_melds
from tablegames.scoring.layout import Layout
from tablegames.scoring.reasons import Rival, rival_of
from tablegames.scoring.rules import (
    BROKEN,
    BROKEN_COST,
    NUMBERS,
    PLATES,
    SHORTEST_RUN,
    SMALLEST_SET,
    WILD,
)

_BAND = Rect(8, BREAKDOWN_HEIGHT - 66, BREAKDOWN_WIDTH - 16, 60, palette.SAND, radius=10)
_RIVAL_HEIGHT = 92


def laying_steps(plates: str) -> list[Step]:
    """The breakdown of a hand that belongs to no game."""
    return _steps(plates, [paper()], top=8, latest="", shows_gains=True)


def catch_breakdown(catch: str, context: SceneContext, seat: int) -> Breakdown:
    latest = catch[-1:]
    aside = f"latest: {plate_words(latest)}" if latest else "how plates score"
    if gain := gain_from(catch[:-1], latest):
        aside += f", {signed(gain, plus=True)}"
    back = headed_paper(context, seat, "catch", aside)
    spoken = f"{context.names[seat]}’s catch; {aside}. "
    steps = _steps(catch, back, HEADING_HEIGHT, latest, context.shows_gains, spoken)
    return Breakdown(steps, subject=seat, plates=catch)


def _steps(
    plates: str, back: list[Shape], top: float, latest: str, shows_gains: bool, spoken: str = ""
) -> list[Step]:
    layout, rival = arrange(list(plates)), rival_of(plates, is_in_order=bool(latest))
    gains = {plate: gain_from(plates, plate) for plate in NUMBERS + WILD} if shows_gains else {}
    gains = {plate: gain for plate, gain in gains.items() if gain}
    draw = partial(
        laying_scene, layout, back=back, top=top, latest=latest, gains=gains, spoken=spoken
    )
    steps = [
        Step(each.text, each.total, partial(draw, each.groups_laid))
        for each in explain(list(plates))
    ]
    if rival:
        steps.append(Step(rival.reason, layout.score, partial(draw, len(steps), rival=rival)))
    return steps


def laying_scene(
    layout: Layout,
    heaps_laid: int,
    *,
    back: Sequence[Shape] = (paper(),),
    top: float = 8,
    latest: str = "",
    gains: dict[str, int] | None = None,
    spoken: str = "",
    rival: Rival | None = None,
) -> Scene:
    """The first heaps in their trays. Below are the plates that wait, or else what would help."""
    heaps = heaps_of(layout)
    if not heaps:
        primer, rules = _primer(top)
        return Scene(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, [*back, *primer], spoken + rules)
    waiting = Counter(plate for heap in heaps[heaps_laid:] for plate, _ in heap.plates)
    bottom = _BAND.y - 6 if waiting or gains else BREAKDOWN_HEIGHT - 6
    shapes, words = list(back), [f"{spoken}Laid so far: {_in_words(heaps[:heaps_laid])}."]
    if waiting:
        shapes.append(_BAND)
    elif gains:
        shapes += _what_would_help(gains)
        added = listed(f"{plate} {signed(gain, plus=True)}" for plate, gain in gains.items())
        words.append(f"One more plate would add: {added}.")
    if rival:
        bottom -= _RIVAL_HEIGHT + 4
        shapes += _rival_shapes(rival, layout, Rect(8, bottom + 4, _BAND.width, _RIVAL_HEIGHT))
        words.append(f"{rival.name}: {rival.layout.summary()}.")
    area = Rect(8, top + 2, _BAND.width, bottom - top - 2)
    ringed = _newest_place(layout, latest) if not rival else None
    shapes += _trays(heaps, heaps_laid, area, waiting, ringed)
    if rival:
        shapes += _marks(heaps, area, layout, rival)
    return Scene(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, shapes, " ".join(words))


def _newest_place(layout: Layout, latest: str) -> tuple[int, str] | None:
    """The heap in which the latest plate lies: a meld that it made, or else where it is loose."""
    heaps = heaps_of(layout)
    holding = [place for place, heap in enumerate(heaps) if latest in dict(heap.plates)]
    if not holding:
        return None
    others = [plate for heap in heaps for plate, _ in heap.plates]
    others.remove(latest)
    made = [layout.melds.index(meld) for meld in new_melds(arrange(others).melds, layout.melds)]
    return next((place for place in holding if place in made), holding[-1]), latest


def _trays(
    heaps: Sequence[Heap],
    laid: int,
    area: Rect,
    waiting: Counter[str],
    ringed: tuple[int, str] | None,
) -> list[Shape]:
    kinds = sorted({plate for heap in heaps for plate, _ in heap.plates}, key=PLATES.index)
    pitch = min(44, (_BAND.width - 8) / len(kinds))
    first = BREAKDOWN_WIDTH / 2 - (len(kinds) - 1) * pitch / 2
    piles = {
        plate: Pose(first + n * pitch, _BAND.y + 23, pitch - 4) for n, plate in enumerate(kinds)
    }
    frames: list[Shape] = []
    plates: list[Shape] = []
    ring: list[Shape] = []
    for place, (heap, tray) in enumerate(zip(heaps, _flowed(heaps, area), strict=True)):
        if place < laid:
            frames += heap.tray_shapes(tray, is_new=place == laid - 1)
        else:
            frames.append(tray.frame._replace(stroke=palette.LINE, line=1))
        for (plate, number), spot in zip(heap.shown, tray.poses, strict=True):
            pose = spot if place < laid else piles[plate]
            art = plate_art(plate, pose.size, number if place < laid else 0)
            plates.append(Sprite(art, pose, plate, (Pose(30, 26, 16, 0),)))  # from the hamster
            if (place, plate) == ringed:
                ring = [_ring(pose, palette.GOLD)]
    counts = [
        Text(f"×{count}", piles[plate].x, _BAND.y + 51, 14, palette.SOFT_INK, room=36)
        for plate, count in waiting.items()
    ]
    return [*frames, *counts, *plates, *ring]


def _flowed(heaps: Sequence[Heap], area: Rect) -> list[Tray]:
    return flow([len(heap.shown) for heap in heaps], area, largest=64)


def _ring(pose: Pose, colour: str) -> Sprite:
    around = pose._replace(size=pose.size * 1.12)
    return Sprite(ring_art(colour), around, None, (around._replace(alpha=0),))


def _marks(heaps: Sequence[Heap], area: Rect, best: Layout, rival: Rival) -> list[Sprite]:
    """A ring round the plate that makes the difference, in the meld that it belongs to."""
    place = best.melds.index(rival.needers[0])
    tray = _flowed(heaps, area)[place]
    poses = zip(heaps[place].shown, tray.poses, strict=True)
    return [_ring(pose, palette.HINT) for (plate, _), pose in poses if plate == rival.plate][-1:]


def _rival_shapes(rival: Rival, best: Layout, band: Rect) -> list[Shape]:
    """What the tempting layout does otherwise. The melds that both have are left out."""
    melds = new_melds(best.melds, rival.layout.melds)
    wasted = Counter(rival.layout.leftover) - Counter(best.leftover)
    heaps = heaps_of(Layout(0, tuple(melds), tuple(wasted.elements())))
    x, y = band.x + 8, band.y
    shapes: list[Shape] = [band._replace(fill=palette.PALE_RED, radius=10)]
    lines = wrap(rival.name, 12)
    shapes += [
        Text(line, x, y + 38 - 18 * (len(lines) - n - 1), 15, align="left", room=96)
        for n, line in enumerate(lines)
    ]
    shapes.append(
        Text(f"only {signed(rival.layout.score)}", x, y + 66, 22, palette.RED, "left", room=96)
    )
    trays = flow(
        [len(heap.shown) for heap in heaps],
        Rect(x + 100, y + 5, band.width - 114, band.height - 8),
        54,
    )
    blamed = melds.index(rival.taker) if rival.taker else len(melds)
    for place, (heap, tray) in enumerate(zip(heaps, trays, strict=True)):
        shapes += heap.tray_shapes(tray)
        placed = list(zip(heap.shown, tray.poses, strict=True))
        shapes += [
            Sprite(plate_art(plate, pose.size, number), pose) for (plate, number), pose in placed
        ]
        if place == blamed:
            shapes += [
                _ring(pose, palette.HINT) for (plate, _), pose in placed if plate == rival.plate
            ][-1:]
    return shapes


def _what_would_help(gains: dict[str, int]) -> list[Shape]:
    shapes: list[Shape] = [_BAND]
    for row, line in enumerate(("One more", "would add")):
        shapes.append(
            Text(line, 16, _BAND.y + 21 + 18 * row, 15, palette.SOFT_INK, "left", room=76)
        )
    for place, (plate, gain) in enumerate(gains.items()):
        x = 118 + 41.5 * place
        if gain == max(gains.values()):
            shapes.append(Rect(x - 20, _BAND.y + 1, 40, 58, palette.GOLD, radius=8))
        shapes.append(Sprite(plate_art(plate, 34), Pose(x, _BAND.y + 21, 34)))
        shapes.append(Text(signed(gain, plus=True), x, _BAND.y + 49, 17, room=38))
    return shapes


def _primer(top: float) -> tuple[list[Shape], str]:
    """What an empty catch shows: how plates will score."""
    lessons = {
        "7" * SMALLEST_SET: (f"A set: {spelt(SMALLEST_SET)} or more", "of one number"),
        "3?5678"[:SHORTEST_RUN]: (
            f"A run: {spelt(SHORTEST_RUN)} or more in a row.",
            "A wild is any number",
        ),
        BROKEN: (f"A broken plate costs {BROKEN_COST}.", "Other loose plates score 0"),
    }
    shapes: list[Shape] = []
    for row, (hand, lines) in enumerate(lessons.items()):
        y = top + 8 + 99 * row
        shapes += layout_shapes(arrange(hand), Rect(14, y, 200, 90))[0]
        shapes += [
            Text(line, 210, y + 29 + 24 * n, 19, align="left", bold=False, room=260)
            for n, line in enumerate(lines)
        ]
    return shapes, " ".join(f"{' '.join(lines)}." for lines in lessons.values())


def _in_words(heaps: Sequence[Heap]) -> str:
    texts = [f"{heap.caption}: {' '.join(plate for plate, _ in heap.plates)}" for heap in heaps]
    return "; ".join(texts) or "nothing"

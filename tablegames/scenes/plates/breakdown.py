"""A catch being laid out one meld at a time; then why that is best, and what would help."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tablegames.core.words import counted, listed, signed, spelt
from tablegames.drawing import palette
from tablegames.drawing.shapes import Pose, Rect, Scene, Shape, Sprite, Text
from tablegames.drawing.trays import Tray, stacked
from tablegames.scenes.breakdown import Breakdown, Reckoning
from tablegames.scenes.heading import HEADING_HEIGHT, headed_paper
from tablegames.scenes.plates.art import plate_art, ring_art
from tablegames.scenes.plates.layouts import Heap, heaps_of, layout_shapes
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.sizes import BREAKDOWN_HEIGHT, BREAKDOWN_WIDTH, paper
from tablegames.scoring import arrange, explain, score
from tablegames.scoring.explanation import plate_words
from tablegames.scoring.gains import gain_from, meld_words, new_melds
from tablegames.scoring.layout import Layout
from tablegames.scoring.reasons import Rival, as_a_rival, rival_of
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
_TITLE_HEIGHT = 34  # of the layout that is shown under the best
_READABLE = 28  # beside a rival, the gains give up their room before plates get smaller than this


def laying_steps(plates: str, own: Layout | None = None) -> list[Reckoning]:
    """The breakdown of a hand that belongs to no game."""
    back: list[Shape] = [paper()]
    if own:
        back.append(Text(f"The best: {signed(score(list(plates)))}", 16, 22, 20, align="left"))
    return _steps(plates, back, 36 if own else 8, latest="", shows_gains=not own, own=own)


def catch_breakdown(
    won: Sequence[str], context: SceneContext, seat: int, is_over: bool = False
) -> Breakdown:
    """At the end, a person who laid out their own plates sees that layout under the best."""
    catch, own = "".join(won), context.layouts.get(seat) if is_over else None
    latest = "" if own else catch[-1:]
    aside = f"latest: {plate_words(latest)}" if latest else "how plates score"
    if own:
        aside = counted(score(list(catch)), "point")
    elif gain := gain_from(catch[:-1], latest):
        aside += f", {signed(gain, plus=True)}"
    back = headed_paper(context, seat, "best layout" if own else "catch", aside)
    spoken = f"{context.names[seat]}’s catch; {aside}. "
    shows_gains = context.shows_gains and not is_over
    steps = _steps(catch, back, HEADING_HEIGHT, latest, shows_gains, own, spoken)
    return Breakdown(steps, subject=seat, plates=catch)


def _steps(
    plates: str,
    back: list[Shape],
    top: float,
    latest: str,
    shows_gains: bool,
    own: Layout | None,
    spoken: str = "",
) -> list[Reckoning]:
    best = arrange(list(plates))
    rival = as_a_rival("Your layout", own, best) if own else rival_of(plates, bool(latest))
    gains = {plate: gain_from(plates, plate) for plate in NUMBERS + WILD} if shows_gains else {}
    gains = {plate: gain for plate, gain in gains.items() if gain}
    draw = partial(
        laying_scene, best, back=back, top=top, latest=latest, gains=gains, spoken=spoken, own=own
    )
    steps = [
        Reckoning(each.text, each.total, partial(draw, each.groups_laid))
        for each in explain(list(plates))
    ]
    if own and (missed := arrange(own.leftover).melds):  # that is plainer than any clash
        words = f"Your layout scores {best.score - own.score} less. To begin with, its loose plates"
        richest = meld_words(max(missed, key=lambda meld: meld.points))
        steps[-1] = replace(steps[-1], text=f"{words} still make {richest}.")
    elif rival:
        steps.append(Reckoning(rival.reason, best.score, partial(draw, len(steps), rival=rival)))
    elif own and best.melds:
        steps[-1] = replace(steps[-1], text="Well done: no layout scores more than yours.")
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
    own: Layout | None = None,
    rival: Rival | None = None,
) -> Scene:
    """The first heaps in their trays. Below are the plates that wait, or else what would help."""
    heaps = heaps_of(layout)
    if not heaps:
        primer, rules = _primer(top)
        return Scene(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, [*back, *primer], spoken + rules)
    waiting = Counter(plate for heap in heaps[heaps_laid:] for plate, _ in heap.plates)
    other = own or (rival and _difference(rival.layout, layout))
    other_heaps = heaps_of(other) if other else []
    counts = [[len(heap.shown) for heap in each] for each in (heaps, other_heaps)]
    area = Rect(12, top + 2, BREAKDOWN_WIDTH - 24, _BAND.y - top - 10)
    trays, other_trays = stacked(counts, area, largest=64, gap=_TITLE_HEIGHT)
    if rival and trays[0].poses[0].size < _READABLE:
        gains = None
    if not (waiting or gains):
        area = area._replace(height=BREAKDOWN_HEIGHT - top - 12)
        trays, other_trays = stacked(counts, area, largest=64, gap=_TITLE_HEIGHT)
    shapes, words = list(back), [f"{spoken}Laid so far: {_in_words(heaps[:heaps_laid])}."]
    if waiting:
        shapes.append(_BAND)
    elif gains:
        shapes += _what_would_help(gains)
        added = listed(f"{plate} {signed(gain, plus=True)}" for plate, gain in gains.items())
        words.append(f"One more plate would add: {added}.")
    if other:
        name = rival.name if rival else "Your layout"
        shapes += _other_layout(name, other, layout.score - other.score, other_trays, bool(own))
        words.append(f"{name}: {(rival.layout if rival else other).summary()}.")
    shapes += _trays(heaps, trays, heaps_laid, waiting)
    if rival and other:
        needer = layout.melds.index(rival.needers[0])
        taker = other.melds.index(rival.taker) if rival.taker else len(other.melds)
        shapes.append(_ring(heaps[needer], trays[needer], rival.plate, palette.HINT))
        shapes.append(_ring(other_heaps[taker], other_trays[taker], rival.plate, palette.HINT))
    elif latest and (place := _newest_place(layout, latest)) < heaps_laid:
        shapes.append(_ring(heaps[place], trays[place], latest, palette.GOLD))
    return Scene(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, shapes, " ".join(words))


def _newest_place(layout: Layout, latest: str) -> int:
    """The heap in which the latest plate lies: a meld that it made, or else where it is loose."""
    heaps = heaps_of(layout)
    holding = [place for place, heap in enumerate(heaps) if latest in dict(heap.plates)]
    others = [plate for heap in heaps for plate, _ in heap.plates]
    others.remove(latest)
    made = [layout.melds.index(meld) for meld in new_melds(arrange(others).melds, layout.melds)]
    return next((place for place in holding if place in made), holding[-1])


def _trays(
    heaps: Sequence[Heap], trays: Sequence[Tray], laid: int, waiting: Counter[str]
) -> list[Shape]:
    kinds = sorted({plate for heap in heaps for plate, _ in heap.plates}, key=PLATES.index)
    pitch = min(44, (_BAND.width - 8) / len(kinds))
    first = BREAKDOWN_WIDTH / 2 - (len(kinds) - 1) * pitch / 2
    piles = {
        plate: Pose(first + n * pitch, _BAND.y + 23, pitch - 4) for n, plate in enumerate(kinds)
    }
    frames: list[Shape] = []
    plates: list[Shape] = []
    for place, (heap, tray) in enumerate(zip(heaps, trays, strict=True)):
        if place < laid:
            frames += heap.tray_shapes(tray, is_new=place == laid - 1)
        else:
            frames.append(tray.frame._replace(stroke=palette.LINE, line=1))
        for (plate, number), spot in zip(heap.shown, tray.poses, strict=True):
            pose = spot if place < laid else piles[plate]
            art = plate_art(plate, pose.size, number if place < laid else 0)
            plates.append(Sprite(art, pose, plate, (Pose(30, 26, 16, 0),)))  # from the hamster
    counts = [
        Text(f"×{count}", piles[plate].x, _BAND.y + 51, 14, palette.SOFT_INK, room=36)
        for plate, count in waiting.items()
    ]
    return [*frames, *counts, *plates]


def _ring(heap: Heap, tray: Tray, plate: str, colour: str) -> Sprite:
    """Round the last such plate in a tray. A long heap may have it among those not shown."""
    poses = dict(zip((each for each, _ in heap.shown), tray.poses, strict=True))
    pose = poses.get(plate, tray.poses[0]._replace(alpha=0))
    around = pose._replace(size=pose.size * 1.12)
    return Sprite(ring_art(colour), around, None, (around._replace(alpha=0),))


def _difference(tempting: Layout, best: Layout) -> Layout:
    """What it does otherwise: the melds and the loose plates that both have are left out."""
    wasted = Counter(tempting.leftover) - Counter(best.leftover)
    melds = new_melds(best.melds, tempting.melds)
    return Layout(tempting.score, tuple(melds), tuple(wasted.elements()))


def _other_layout(
    name: str, other: Layout, short: int, trays: Sequence[Tray], is_own: bool
) -> list[Shape]:
    top, fill = trays[0].frame.y - _TITLE_HEIGHT + 6, palette.PALE_RED if short else palette.WHITE
    loss = f"{counted(short, 'point')} {'left on the table' if is_own else 'less'}"
    ink, aside = (palette.RED, loss) if short else (palette.GREEN, "just as good")
    shapes: list[Shape] = [
        Rect(6, top, BREAKDOWN_WIDTH - 12, trays[-1].bottom - top + 5, fill, radius=10),
        Text(f"{name}: {signed(other.score)}", 14, top + 15, 19, align="left", room=270),
        Text(aside, BREAKDOWN_WIDTH - 14, top + 15, 19, ink, "right", room=260 if is_own else 170),
    ]
    for heap, tray in zip(heaps_of(other), trays, strict=True):
        shapes += heap.shapes(tray)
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

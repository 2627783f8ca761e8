"""The picture of a person's own layout: loose plates on a shelf, and their melds under it."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from tablegames.drawing import palette
from tablegames.drawing.shapes import Pose, Rect, Scene, Shape, Sprite, Target, Text
from tablegames.drawing.trays import PlacedTray, Tray, drawn, flow
from tablegames.scenes.plates.art import SPOTLIGHT, plate_art, plate_name
from tablegames.scenes.plates.layouts import trays_of
from tablegames.scenes.sizes import BREAKDOWN_HEIGHT, BREAKDOWN_WIDTH, paper
from tablegames.scoring.laying import Laying
from tablegames.scoring.rules import BROKEN, FOOD_NUMBERS, STAR, WILD

_MIDDLE, _WIDTH = BREAKDOWN_WIDTH / 2, BREAKDOWN_WIDTH - 16
_LARGEST = 58  # on a phone, that is a finger's width


def own_layout_scene(laying: Laying, back: Sequence[Shape] = (paper(),), top: float = 8) -> Scene:
    """Each target's wish is a function that gives the next laying."""
    loose, chosen = laying.layout.leftover, dict(laying.chosen)
    shelf, size, trays = _room_for(len(loose), trays_of(laying.layout)[: len(laying.melds)], top)
    shapes, targets, below = [*back, shelf], [], shelf.bottom
    for place, plate in enumerate(loose):
        row, column = divmod(place, int(_WIDTH // size))
        pose = Pose(8 + (column + 0.5) * size, top + 4 + (row + 0.5) * size, size * 0.9)
        if place in chosen:
            shapes.append(Sprite(SPOTLIGHT, pose._replace(size=size * 1.02)))
        shapes.append(Sprite(plate_art(plate, stands_for=chosen.get(place, 0)), pose, plate))
        label = f"{plate} ({plate_name(plate)}){', chosen' if place in chosen else ''}"
        # While a wild has no number, any other plate is refused as Lay is.
        must_wait = 0 in chosen.values() and place not in chosen
        toggle = laying.with_meld_laid if must_wait else partial(laying.toggled, place)
        targets.append(Target(*pose[:2], size, size, label, toggle, plate not in STAR + BROKEN))
    if 0 in chosen.values():
        shapes.append(Text("What does the wild stand for?", _MIDDLE, below + 22, 22))
        for number in FOOD_NUMBERS:
            pose = Pose(_MIDDLE + (number - 4.5) * _LARGEST, below + 66, _LARGEST - 4)
            shapes.append(Sprite(plate_art(WILD, stands_for=number), pose))
            name = partial(laying.with_wild_as, number)
            targets.append(Target(*pose[:2], _LARGEST, _LARGEST, f"as {number}", name))
    elif not trays:
        words = "Sets and runs go here."
        shapes.append(Text(words, _MIDDLE, below + 50, 19, palette.SOFT_INK, bold=False))
    else:
        shapes += drawn(trays, glides=True)
        for place, (_, frame, _) in enumerate(trays):
            label = f"{'add to' if chosen else 'take back'} {laying.melds[place]}"
            tap = partial(laying.with_meld_tapped, place)
            targets.append(Target(*frame.centre, frame.width, frame.height, label, tap))
    return Scene(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, shapes, laying.layout.summary(), targets)


def _room_for(loose: int, melds: list[Tray], top: float) -> tuple[Rect, float, list[PlacedTray]]:
    """The shelf, the size of its plates and the melds' trays, all as large as can be."""
    for size in range(_LARGEST, 20, -2):
        rows = max(1, ceil(loose / (_WIDTH // size)))
        shelf = Rect(8, top, _WIDTH, rows * size + 8, palette.SAND, radius=10)
        below = Rect(8, shelf.bottom + 6, _WIDTH, BREAKDOWN_HEIGHT - shelf.bottom - 12)
        trays = flow(melds, below, _LARGEST)
        if below.height >= 90 and all(tray.pieces[0].pose.size >= size * 0.7 for tray in trays):
            break
    return shelf, size, trays

"""A trail walked marker by marker: the one that was dug, or the best that is still open."""

from collections.abc import Sequence
from functools import partial

from tablegames.core.words import counted, listed
from tablegames.drawing.shapes import Rect, Scene, Shape, Text
from tablegames.mole.lawn import LIGHT_MARKERS, Lawn, bits
from tablegames.mole.moves import Field, distance
from tablegames.mole.rules import Round, View, lawn_in, numbered
from tablegames.mole.trail import best_trail
from tablegames.scenes.breakdown import Breakdown, Step
from tablegames.scenes.mole.garden import Garden
from tablegames.scenes.sizes import BREAKDOWN_HEIGHT, BREAKDOWN_WIDTH, paper


def trail_dug(lawn: Lawn, played: Round, name: str) -> Breakdown:
    steps = _walk(lawn, played, 0, "The lawn is empty. Dark markers and flowers will score.")
    return Breakdown(steps, f"{name}’s trail, marker by marker.", subject=name)


def trail_open(view: View) -> Breakdown:
    lawn = lawn_in(view)
    trail, sticks = numbered(lawn, view)
    found = best_trail(lawn, trail, bits(sticks))
    planned = Round((*view.trail, *(lawn.fields[field] for field in found.fields)), view.sticks)
    points = counted(lawn.points(trail + found.fields), "point")
    claim = "proven best" if found.is_proven else "the best found; the search was cut short"
    opening = f"So far: {counted(len(trail), 'marker')} and {counted(lawn.points(trail), 'point')}."
    note = f"If no more sticks were laid: {points} ({claim})."
    return Breakdown(_walk(lawn, planned, len(trail), opening, len(trail)), note)


def _walk(lawn: Lawn, played: Round, start: int, opening: str, dug: int = 99) -> list[Step]:
    numbers = tuple(lawn.field_numbers[field] for field in played.trail)
    return [
        Step(
            _sentence(lawn, played.trail[:count]) if count > start else opening,
            lawn.points(numbers[:count]),
            partial(_picture, lawn, Round(played.trail[:count], played.sticks), dug),
        )
        for count in range(start, len(numbers) + 1)
    ]


def _sentence(lawn: Lawn, trail: Sequence[Field]) -> str:
    field, is_dark = trail[-1], len(trail) > LIGHT_MARKERS
    flowers = lawn.flowers[lawn.field_numbers[field]]
    gains = ["a dark marker +1"] if is_dark else []
    if flowers:
        gains.append(f"{'red' if flowers == 2 else 'white'} flowers +{flowers}")
    way = " by tunnel" if len(trail) > 1 and is_tunnel(trail[-2], field) else ""
    return f"Marker {len(trail)} on {field}{way}: {listed(gains) or 'a light one, for no points'}."


def is_tunnel(origin: Field, field: Field) -> bool:
    return distance(origin, field) > 1


def _picture(lawn: Lawn, played: Round, dug: int) -> Scene:
    garden = Garden(lawn, Rect(6, 6, BREAKDOWN_WIDTH - 12, BREAKDOWN_HEIGHT - 48))
    beds = [lawn.flowers[lawn.field_numbers[field]] for field in played.trail]
    dark = max(0, len(beds) - LIGHT_MARKERS)
    working = f"{dark} dark + {beds.count(1)} white + {beds.count(2)} red × 2 = {dark + sum(beds)}"
    shapes: list[Shape] = [paper(), *garden.shapes(played.trail, played.sticks, dug)]
    shapes.append(Text(working, BREAKDOWN_WIDTH / 2, BREAKDOWN_HEIGHT - 22, 21))
    words = f"Trail: {' '.join(map(str, played.trail)) or 'none'}. {working}."
    return Scene(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, shapes, words)

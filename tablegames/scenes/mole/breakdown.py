"""A trail walked marker by marker: the one that was dug, or the best that is still open."""

from dataclasses import replace
from functools import partial

from tablegames.core.words import counted, listed
from tablegames.drawing import palette
from tablegames.drawing.shapes import Pose, Rect, Scene, Sprite, Text
from tablegames.mole.advice import stick_words
from tablegames.mole.lawn import LIGHT_MARKERS, MARKERS, Lawn
from tablegames.mole.moves import Field, Stick
from tablegames.mole.rules import Round, View
from tablegames.mole.trail import Trail, proven_trail
from tablegames.scenes.breakdown import Breakdown, Reckoning
from tablegames.scenes.heading import HEADING_HEIGHT, headed_paper
from tablegames.scenes.mole import art
from tablegames.scenes.mole.garden import Garden
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.sizes import BREAKDOWN_HEIGHT, BREAKDOWN_WIDTH

_LAWN = Rect(6, HEADING_HEIGHT, BREAKDOWN_WIDTH - 100, BREAKDOWN_HEIGHT - HEADING_HEIGHT - 6)
_SUM = Rect(_LAWN.right + 4, 256, 82, 2, palette.INK)  # the line under the figures


def trail_dug(view: View, context: SceneContext, seat: int) -> Breakdown:
    """A seat's round as the mole. Each step has the sticks that lay there then."""
    now = Round(view.trail, view.sticks)
    rounds = [view.first_round, now] if view.first_round else [now, Round((), ())]
    trail, sticks = rounds[seat].trail, rounds[seat].sticks
    step = partial(_step, view.position.lawn, context, seat, "trail", MARKERS)
    opening = "Dark markers and flowers will score." if seat <= view.mole else "Round 2 is to come."
    steps = [step(Round((), ()), f"The lawn is empty. {opening}")]
    steps += [step(Round(trail[: n + 1], sticks[:n])) for n in range(len(trail))]
    if sticks and len(sticks) == len(trail):
        steps.append(step(Round(trail, sticks), f"Then the gardener laid {sticks[-1]}."))
    return Breakdown(steps, subject=seat)


def trail_open(view: View, context: SceneContext) -> Breakdown:
    """The best that could still come, by the way that is advised or with the stick being tried."""
    tried = context.draft if isinstance(context.draft, Stick) else None
    if view.is_over or context.is_closing:
        score = counted(view.scores[view.mole], "point")
        return _dug_so_far(view, context, f"The round is over, with {score}.")
    way = context.hinted if isinstance(context.hinted, Field) else None
    best = proven_trail(view, tried or way)
    if best is None:
        return _dug_so_far(view, context, "There are too many trails to find the best one yet.")
    sticks = (*view.sticks, tried) if tried else view.sticks
    step = partial(_step, view.position.lawn, context, view.mole, "best trail", len(view.trail))
    points, whole = view.scores[view.mole], (*view.trail, *best.fields)
    opening = f"So far: {counted(len(view.trail), 'marker')} and {counted(points, 'point')}."
    steps = [step(Round(view.trail, sticks), opening)]
    steps += [step(Round(whole[: n + 1], sticks)) for n in range(len(view.trail), len(whole))]
    if tried:
        claim = f"{tried} {stick_words(view, tried)}."
    elif best.points > points:
        claim = f"With no more sticks, the mole could reach {counted(best.points, 'point')}"
        claim += f" by {way}.{_why_not_more(view, best)}" if way else "."
    elif why := _why_not_more(view, best):
        claim = f"By {way} no more points can be won.{why}"
    else:
        claim = "No more points can be won in this round."
    return Breakdown([*steps, replace(steps[-1], text=claim)], subject=view.mole)


def _why_not_more(view: View, shown: Trail) -> str:
    richest = proven_trail(view)
    if not richest or richest.points == shown.points:
        return ""
    return f" {richest.fields[0]} could give {richest.points}, but is less safe."


def _dug_so_far(view: View, context: SceneContext, last_words: str) -> Breakdown:
    dug = trail_dug(view, context, view.mole)
    return replace(dug, steps=[*dug.steps, replace(dug.steps[-1], text=last_words)])


def _sentence(lawn: Lawn, played: Round) -> str:
    trail = played.trail
    flowers = lawn.flowers[lawn.field_numbers[trail[-1]]]
    gains = ["a dark marker +1"] if len(trail) > LIGHT_MARKERS else []
    if flowers:
        gains.append(f"{'red' if flowers == 2 else 'white'} flowers +{flowers}")
    is_tunnel = len(trail) > 1 and lawn.is_tunnel(trail[-2], trail[-1], played.sticks)
    way = " by tunnel" if is_tunnel else ""
    return f"Marker {len(trail)} on {trail[-1]}{way}: {listed(gains) or 'no points'}."


def _step(
    lawn: Lawn,
    context: SceneContext,
    seat: int,
    title: str,
    dug: int,
    played: Round,
    text: str = "",
) -> Reckoning:
    """The lawn as `played` leaves it, and beside it the sum of its points."""
    beds = [lawn.flowers[lawn.field_numbers[field]] for field in played.trail]
    dark, white, red = max(0, len(beds) - LIGHT_MARKERS), beds.count(1), beds.count(2)
    total = lawn.points(played.trail)

    def draw() -> Scene:
        glow = palette.GOLD if played.sticks[-1:] == (context.draft,) else palette.WHITE
        shapes = headed_paper(context, seat, title)
        shapes += Garden(lawn, _LAWN).shapes(played.trail, played.sticks, dug, glow)
        sums = {
            art.molehill(True): f"{dark}",
            art.flowers(1): f"{white}",
            art.flowers(2): f"{red}×2",
        }
        for row, (picture, count) in enumerate(sums.items()):
            shapes.append(Sprite(picture, Pose(_SUM.x + 18, 116 + 54 * row, 40)))
            shapes.append(Text(count, _SUM.right, 116 + 54 * row, 24, align="right", room=44))
        shapes += [_SUM, Text(str(total), _SUM.right, 284, 32, align="right")]
        words = (
            f"{context.names[seat]}’s {title}: {' '.join(map(str, played.trail)) or 'none'}. "
            f"Sticks: {listed(played.sticks) or 'none'}. "
            f"{dark} dark + {white} white + {red} red × 2 = {total}."
        )
        return Scene(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, shapes, words)

    return Reckoning(text or _sentence(lawn, played), total, draw)

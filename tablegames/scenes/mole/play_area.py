from collections.abc import Iterator

from tablegames.core.state import leaders
from tablegames.core.words import counted, listed
from tablegames.drawing import palette
from tablegames.drawing.shapes import Pose, Rect, Scene, Shape, Sprite, Target, Text
from tablegames.mole.advice import Outlook, closed_by, trap_words
from tablegames.mole.lawn import LIGHT_MARKERS, MARKERS
from tablegames.mole.moves import Field, Stick
from tablegames.mole.rules import View
from tablegames.scenes.mole import art
from tablegames.scenes.mole.garden import Garden
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.scoreboard import (
    BELOW_SCOREBOARD,
    badge,
    review_badge,
    scoreboard,
    scores_in_words,
)
from tablegames.scenes.sizes import PLAY_HEIGHT, PLAY_WIDTH
from tablegames.scenes.wishes import Make, Select

_MOST_FIGURES = 8  # more ways, at the start and from the centre, would fill the lawn with figures
_LAWN = Rect(0, BELOW_SCOREBOARD, PLAY_WIDTH, PLAY_HEIGHT - BELOW_SCOREBOARD)
_PLAYERS = 350  # of the scoreboard's width. The round has the rest


def lawn_scene(view: View, context: SceneContext) -> Scene:
    garden = Garden(view.position.lawn, _LAWN)
    roles = ["mole" if seat == view.mole else "gardener" for seat in range(2)]
    has_ended = view.is_over or context.is_closing
    lit = leaders(view.scores) if view.is_over else [view.mole if has_ended else view.to_move]
    shapes, targets = scoreboard(context, view.scores, lit, () if view.is_over else roles, _PLAYERS)
    shapes += [*_round(view, context), *garden.shapes(view.trail, view.sticks, len(view.trail))]
    if not has_ended:
        shapes += _marks(garden, view, context)
        targets += _targets(garden, view, context)
    return Scene(PLAY_WIDTH, PLAY_HEIGHT, shapes, _in_words(view, context), targets)


def _marks(garden: Garden, view: View, context: SceneContext) -> Iterator[Shape]:
    """The mole's ways, and which of them the stick being considered would close."""
    draft = context.draft if isinstance(context.draft, Stick) else None
    ways, still_open = view.ways(), view.ways(draft) if draft else view.ways()
    for field in ways:
        (x, y, size, _), outlook = garden.at(field), context.gains.get(field, Outlook(trap=None))
        colour = palette.WHITE if outlook.trap is None else art.WARNING
        if field == context.hinted:
            colour = palette.HINT
        elif outlook.is_best:
            colour = palette.GOLD
        mark = art.ring(colour, outlook.trap is not None) if field in still_open else art.CLOSED
        yield Sprite(mark, Pose(x, y, size * (1.1 if field == context.hinted else 0.9)))
        if outlook.points and len(ways) <= _MOST_FIGURES:
            fill = palette.GOLD if outlook.is_best else palette.WHITE
            yield from badge(str(outlook.points), x, y + size / 3.2, fill)
    if draft:
        held = garden.stick(draft, palette.HINT if draft == context.hinted else palette.GOLD)
        above = held.pose._replace(size=held.pose.size * 1.15)  # so it drops when it is laid
        yield held._replace(pose=above)
    for move, drop in ((context.regretted, 18), (context.hinted, -5)):
        if isinstance(move, Field):
            x, y, _, _ = garden.at(move)
            yield from review_badge(context, move, x, y + drop)


def _targets(garden: Garden, view: View, context: SceneContext) -> list[Target]:
    """For the gardener the nearest edge wins, so any tap finds one. A second tap lays the stick."""

    def target(move: Field | Stick, label: str, wish: Make | Select, is_open: bool) -> Target:
        x, y, size, _ = garden.at(move)
        return Target(x, y, size, size, label, wish, is_open, confirms=move == context.draft)

    targets, ways, laid = [], view.ways(), set(view.sticks)
    if view.to_move == view.mole:
        for field in garden.lawn.fields:
            label = _field_label(view, field) + _gain_words(context.gains.get(field))
            targets.append(target(field, label, Make(field), field in ways))
    else:
        for stick in garden.lawn.sticks:
            label = f"{stick}: closes {counted(len(closed_by(view, stick)), 'way')}"
            wish = Make(stick) if stick == context.draft or stick in laid else Select(stick)
            targets.append(target(stick, label, wish, stick not in laid))
    return targets


def _gain_words(gain: Outlook | None) -> str:
    """What a move's marks say, for those who cannot see them."""
    words = ""
    if gain and gain.is_best:
        words += ", best"
    if gain and gain.points:
        words += f", a trail of {gain.points}"
    if gain and gain.trap is not None:
        words += f", {trap_words(gain.trap)}"
    return words


def _field_label(view: View, field: Field) -> str:
    things = {"R": ": red flowers", "W": ": white flowers", "O": ": the centre"}
    return f"{field}{things.get(view.lawn[field.row][field.column], '')}"


def _round(view: View, context: SceneContext) -> Iterator[Shape]:
    """Beside the players: the round, the markers left and what the rings mean."""
    if view.is_over or context.is_closing:
        result = "The game is over" if view.is_over else "Round 1 is over"
        yield Text(result, (_PLAYERS + PLAY_WIDTH) / 2, 34, 26, palette.GOLD, room=240)
        return
    title = f"Round 2: {view.scores[0]} to beat" if view.first_round else "Round 1 of 2"
    yield Text(title, _PLAYERS + 6, 17, 21, palette.WHITE, "left")
    light = max(0, LIGHT_MARKERS - len(view.trail))
    dark = MARKERS - len(view.trail) - light
    key = [(art.molehill(False), str(light)), (art.molehill(True), str(dark))]
    if any(outlook.is_best for outlook in context.gains.values()):
        key.append((art.ring(palette.GOLD), "best"))
    if any(outlook.trap is not None for outlook in context.gains.values()):
        key.append((art.ring(art.WARNING, warns=True), "trap"))
    for x, (picture, words) in zip((18, 70, 124, 196), key, strict=False):
        yield Sprite(picture, Pose(_PLAYERS + x, 47, 26))
        yield Text(words, _PLAYERS + x + 15, 47, 19, palette.MIST, "left")


def _in_words(view: View, context: SceneContext) -> str:
    where = f"The mole's trail is {' '.join(map(str, view.trail))}." if view.trail else ""
    sticks = f"Sticks lie on {listed(view.sticks)}." if view.sticks else "No stick is laid."
    lawn = view.position.lawn
    beds = [
        _field_label(view, field).replace(":", "")
        for field, points in zip(lawn.fields, lawn.flowers, strict=True)
        if points and field not in view.trail
    ]
    alike: dict[str, list[Field]] = {}
    for move, gain in context.gains.items():
        alike.setdefault(_gain_words(gain), []).append(move)
    gold = {_gain_words(each) for each in context.gains.values() if each.is_best}
    in_order = sorted(filter(None, alike), key=lambda said: said not in gold)
    has_ended = view.is_over or context.is_closing
    turn = "It is over." if has_ended else f"{context.names[view.to_move]} is to move."
    parts = [
        f"Mole and Gardener, round {view.mole + 1}: {context.names[view.mole]} is the mole.",
        *(turn, where, sticks, f"Still to win: {listed(beds) or 'no flowers'}."),
        scores_in_words(context.names, view.scores),
    ]
    for said in in_order:
        is_most_of_the_lawn = not view.trail and len(alike[said]) > _MOST_FIGURES
        ways = counted(len(alike[said]), "way") if is_most_of_the_lawn else listed(alike[said])
        parts.append(f"{ways}{said}.")
    return " ".join(filter(None, parts))

"""Mole and Gardener's play area."""

from collections.abc import Iterator

from tablegames.core.state import leaders
from tablegames.core.words import counted, listed
from tablegames.drawing import palette
from tablegames.drawing.shapes import Pose, Rect, Scene, Shape, Sprite, Target, Text
from tablegames.mole.advice import Cut, Outlook, closed_by, trap_words
from tablegames.mole.lawn import LIGHT_MARKERS, MARKERS
from tablegames.mole.moves import Field, Stick
from tablegames.mole.rules import View, lawn_in
from tablegames.scenes.mole import art
from tablegames.scenes.mole.garden import Garden
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.scoreboard import (
    BELOW_SCOREBOARD,
    badge,
    review_badge,
    scoreboard,
    scores_in_words,
    verdict,
    watch_target,
)
from tablegames.scenes.sizes import PLAY_HEIGHT, PLAY_WIDTH
from tablegames.scenes.wishes import Make, Select

_MOST_FIGURES = 8  # more ways, at the start and from the centre, would fill the lawn with figures
_FOOTER = PLAY_HEIGHT - 19
_LAWN = Rect(6, BELOW_SCOREBOARD, PLAY_WIDTH - 12, PLAY_HEIGHT - BELOW_SCOREBOARD - 36)


def lawn_scene(view: View, context: SceneContext) -> Scene:
    garden = Garden(lawn_in(view), _LAWN)
    roles = ["mole" if seat == view.mole else "gardener" for seat in range(2)]
    has_ended = view.is_over or context.is_closing
    lit = leaders(view.scores) if view.is_over else [view.mole if has_ended else view.to_move]
    shapes = [
        *scoreboard(context, view.scores, lit, () if view.is_over else roles),
        *garden.shapes(view.trail, view.sticks, len(view.trail)),
        *(() if has_ended else _marks(garden, view, context)),
        *_footer(view, context),
    ]
    targets = [] if has_ended else _targets(garden, view, context)
    targets += [watch_target(context, seat) for seat in range(2)]
    return Scene(PLAY_WIDTH, PLAY_HEIGHT, shapes, _in_words(view, context), targets)


def _marks(garden: Garden, view: View, context: SceneContext) -> Iterator[Shape]:
    """The mole's ways, and which of them the stick being considered would close."""
    draft = context.draft if isinstance(context.draft, Stick) else None
    ways = view.ways()
    still_open = view.ways(draft) if draft else ways
    for field in ways:
        pose, outlook = garden.at(field), context.gains.get(field, Outlook(trap=None))
        colour = palette.WHITE if outlook.trap is None else art.WARNING
        if field == context.hinted:
            colour = palette.HINT
        elif outlook.is_best:
            colour = palette.GOLD
        mark = art.ring(colour, outlook.trap is not None) if field in still_open else art.CLOSED
        yield Sprite(
            mark, pose._replace(size=pose.size * (1.1 if field == context.hinted else 0.9))
        )
    if draft:
        held = garden.stick(draft, palette.HINT if draft == context.hinted else palette.GOLD)
        above = held.pose._replace(size=held.pose.size * 1.15)  # so it drops when it is laid
        yield held._replace(pose=above)
    if isinstance(context.regretted, Stick):
        yield garden.stick(context.regretted, palette.MIST)
    for move, gain in context.gains.items():
        x, y, size, _ = garden.at(move)
        if isinstance(gain, Cut):
            if not context.regretted:
                words = f"{gain.before} → {gain.after}"
                yield from badge(words, *_beside(garden, view, context, move), palette.GOLD)
        elif gain.points and len(ways) <= _MOST_FIGURES:
            fill = palette.GOLD if gain.is_best else palette.WHITE
            yield from badge(str(gain.points), x, y + size / 3.2, fill)
    for move in (context.regretted, context.hinted):
        if isinstance(move, Stick):
            yield from review_badge(context, move, *_beside(garden, view, context, move))
        elif isinstance(move, Field):  # it hides neither a trap's sign nor the better way's figure
            x, y, size, _ = garden.at(move)
            lift = size / (3 if context.gains.get(move, Outlook(trap=None)).trap is None else 1.6)
            yield from review_badge(
                context, move, x, y - lift if move == context.hinted else y + size / 3
            )


def _beside(garden: Garden, view: View, context: SceneContext, stick: Stick) -> tuple[float, float]:
    """A place for a stick's label that hides least of the mole, the crosses and the other stick."""
    x, y, _, _ = garden.at(stick)
    is_upright = stick.first.row == stick.second.row
    dx, dy = (50, garden.pitch / 2 + 12) if is_upright else (garden.pitch / 2 + 36, 21)
    sideways, up_or_down = [(x + dx, y), (x - dx, y)], [(x, y - dy), (x, y + dy)]
    spots = sideways + up_or_down if is_upright else up_or_down + sideways
    marked = [each for each in (context.regretted, context.draft) if isinstance(each, Stick)]
    closed = closed_by(view, context.draft) if isinstance(context.draft, Stick) else []
    things: list[Field | Stick] = [view.trail[-1], *closed, *marked]
    in_view = [garden.at(each) for each in things if each != stick]

    def harm(spot: tuple[float, float]) -> tuple[bool, int]:
        is_on_the_lawn = 44 <= spot[0] <= PLAY_WIDTH - 44 and _LAWN.y < spot[1] < _FOOTER - 16
        hidden = [abs(each.x - spot[0]) < 48 and abs(each.y - spot[1]) < 28 for each in in_view]
        return not is_on_the_lawn, sum(hidden)

    return min(spots, key=harm)


def _targets(garden: Garden, view: View, context: SceneContext) -> list[Target]:
    ways, pitch = view.ways(), garden.pitch
    if view.to_move == view.mole:
        labels = {
            field: field_label(view, field) + _gain_words(context.gains.get(field))
            for field in garden.lawn.fields
        }
        return [
            Target(*garden.at(field)[:2], pitch, pitch, label, Make(field), field in ways)
            for field, label in labels.items()
        ]
    # The nearest edge wins, so any tap on the lawn finds one. A second tap lays the stick.
    laid = set(view.sticks)
    return [
        Target(
            *garden.at(stick)[:2],
            pitch,
            pitch,
            f"{stick}: closes {counted(len(closed_by(view, stick)), 'way')}",
            Make(stick) if stick == context.draft or stick in laid else Select(stick),
            stick not in laid,
            confirms=stick == context.draft,
        )
        for stick in garden.lawn.sticks
    ]


def _gain_words(gain: Outlook | Cut | None) -> str:
    """What a move's marks say, for those who cannot see them."""
    if isinstance(gain, Cut):
        return f", cuts the best trail from {gain.before} to {gain.after}"
    words = ""
    if gain and gain.is_best:
        words += ", best"
    if gain and gain.points:
        words += f", a trail of {gain.points}"
    if gain and gain.trap is not None:
        words += f", {trap_words(gain.trap)}"
    return words


def field_label(view: View, field: Field) -> str:
    things = {"R": ": red flowers", "W": ": white flowers", "O": ": the centre"}
    return f"{field}{things.get(view.lawn[field.row][field.column], '')}"


def _footer(view: View, context: SceneContext) -> Iterator[Shape]:
    """The markers left, what the rings mean, and the round; or else the result."""
    if view.is_over or context.is_closing:
        words = f"Round 1 is over: {context.names[0]} has {counted(view.scores[0], 'point')}"
        if view.is_over:
            words = verdict(context.names, view.scores)
        yield Text(words, PLAY_WIDTH / 2, _FOOTER, 24, palette.GOLD, room=PLAY_WIDTH - 20)
        return
    light = max(0, LIGHT_MARKERS - len(view.trail))
    dark = MARKERS - len(view.trail) - light
    key = [(art.molehill(False), f"{light} light"), (art.molehill(True), f"{dark} dark")]
    ahead = _outlooks(context)
    if any(outlook.is_best for outlook in ahead):
        key.append((art.ring(palette.GOLD), "best"))
    if any(outlook.trap is not None for outlook in ahead):
        key.append((art.ring(art.WARNING, warns=True), "trap"))
    for x, (picture, words) in zip((24, 130, 236, 316), key, strict=False):
        yield Sprite(picture, Pose(x, _FOOTER, 28))
        yield Text(words, x + 19, _FOOTER, 17, palette.MIST, "left")
    words = f"Round 2: {view.scores[0]} to beat" if view.first_round else "Round 1 of 2"
    yield Text(words, PLAY_WIDTH - 10, _FOOTER, 20, palette.WHITE, "right", room=195)


def _outlooks(context: SceneContext) -> list[Outlook]:
    return [gain for gain in context.gains.values() if isinstance(gain, Outlook)]


def _in_words(view: View, context: SceneContext) -> str:
    where = f"The mole's trail is {' '.join(map(str, view.trail))}." if view.trail else ""
    sticks = f"Sticks lie on {listed(view.sticks)}." if view.sticks else "No stick is laid."
    lawn = lawn_in(view)
    beds = [
        field_label(view, field).replace(":", "")
        for field, points in zip(lawn.fields, lawn.flowers, strict=True)
        if points and field not in view.trail
    ]
    alike: dict[str, list[Field | Stick]] = {}
    for move, gain in context.gains.items():
        alike.setdefault(_gain_words(gain), []).append(move)
    gold = {_gain_words(each) for each in _outlooks(context) if each.is_best}
    in_order = sorted(filter(None, alike), key=lambda said: said not in gold)
    has_ended = view.is_over or context.is_closing
    turn = "It is over." if has_ended else f"{context.names[view.to_move]} is to move."
    parts = [
        f"Mole and Gardener, round {view.mole + 1}: {context.names[view.mole]} is the mole.",
        *(turn, where, sticks, f"Still to win: {listed(beds) or 'no flowers'}."),
        scores_in_words(context.names, view.scores),
        *(f"{listed(alike[said])}{said}." for said in in_order),
    ]
    return " ".join(filter(None, parts))

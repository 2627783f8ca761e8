"""Mole and Gardener's play area."""

from collections.abc import Iterator

from tablegames.core.state import leaders
from tablegames.core.words import counted, listed, signed
from tablegames.drawing import palette
from tablegames.drawing.shapes import Pose, Rect, Scene, Shape, Sprite, Target, Text
from tablegames.mole.advice import ways_closed
from tablegames.mole.lawn import LIGHT_MARKERS, MARKERS, STICKS
from tablegames.mole.moves import Field, Stick
from tablegames.mole.rules import View, lawn_in
from tablegames.mole.trail import best_trail
from tablegames.scenes.mole import art
from tablegames.scenes.mole.garden import Garden
from tablegames.scenes.presenter import Stage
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

_FOOTER = PLAY_HEIGHT - 19
_LAWN = Rect(6, BELOW_SCOREBOARD, PLAY_WIDTH - 12, PLAY_HEIGHT - BELOW_SCOREBOARD - 36)


def lawn_scene(view: View, stage: Stage) -> Scene:
    garden = Garden(lawn_in(view), _LAWN)
    roles = ["mole" if seat == view.mole else "gardener" for seat in range(2)]
    lit = (
        leaders(view.scores) if view.is_over else [view.mole if stage.is_closing else view.to_move]
    )
    has_ended = view.is_over or stage.is_closing
    shapes = [
        *scoreboard(stage, view.scores, lit, () if view.is_over else roles),
        *garden.shapes(view.trail, view.sticks, len(view.trail)),
        *(() if has_ended else _marks(garden, view, stage)),
        *_footer(view, stage),
    ]
    targets = [] if has_ended else _targets(garden, view, stage)
    targets += [watch_target(stage, seat) for seat in range(2)]
    return Scene(PLAY_WIDTH, PLAY_HEIGHT, shapes, _in_words(view, stage), targets)


def _marks(garden: Garden, view: View, stage: Stage) -> Iterator[Shape]:
    """The mole's ways, and which of them the stick being considered would close."""
    draft = stage.draft if isinstance(stage.draft, Stick) else None
    ways = view.ways()
    still_open = view.ways(draft) if draft else ways
    is_digging = stage.is_live and view.to_move == view.mole
    for field in ways:
        colour = palette.HINT if field == stage.hinted else palette.GOLD if is_digging else "#fff"
        pose = garden.at(field)
        size = pose.size * (1.15 if field == stage.hinted else 0.9)
        yield Sprite(art.way_mark(field not in still_open, colour), pose._replace(size=size))
    if draft:
        yield garden.stick(draft, palette.HINT if draft == stage.hinted else palette.GOLD)
    if isinstance(stage.regretted, Stick):
        yield garden.stick(stage.regretted, palette.MIST)
    for move, figure in stage.gains.items():
        x, y, size, _ = garden.at(move)
        if isinstance(move, Field):
            fill = palette.GOLD if figure == best_trail(view).points else palette.WHITE
            yield from badge(str(figure), x, y + size / 3.2, fill)
        elif not stage.regretted:
            words = f"{best_trail(view).points} → {figure}"
            yield from badge(words, *_beside(garden, view, move), palette.GOLD)
    for move in (stage.regretted, stage.hinted):
        if isinstance(move, Field | Stick):
            yield from review_badge(stage, move, *_beside(garden, view, move))


def _beside(garden: Garden, view: View, move: Field | Stick) -> tuple[float, float]:
    """A place for a label that hides neither the move nor the mole."""
    x, y, size, _ = garden.at(move)
    if isinstance(move, Field):
        return x, y - size / 3
    mole_x, mole_y, _, _ = garden.at(view.trail[-1])
    if move.first.row == move.second.row:
        x += 50 if mole_x < x else -50
    else:
        y += 21 if mole_y < y else -21
    return min(max(x, 44), PLAY_WIDTH - 44), y


def _targets(garden: Garden, view: View, stage: Stage) -> list[Target]:
    ways, pitch = view.ways(), garden.pitch
    if view.to_move == view.mole:
        return [
            Target(
                *garden.at(field)[:2],
                pitch,
                pitch,
                field_label(view, field)
                + (f", leaves {stage.gains[field]} open" if field in stage.gains else ""),
                Make(field),
                field in ways,
            )
            for field in garden.lawn.fields
        ]
    # The nearest edge wins, so any tap on the lawn finds one. A second tap lays the stick.
    laid, closed = set(view.sticks), ways_closed(view)
    return [
        Target(
            *garden.at(stick)[:2],
            pitch,
            pitch,
            f"{stick}: closes {counted(closed.get(stick, 0), 'way')}",
            Make(stick) if stick == stage.draft or stick in laid else Select(stick),
            stick not in laid,
            confirms=stick == stage.draft,
        )
        for stick in garden.lawn.sticks
    ]


def field_label(view: View, field: Field) -> str:
    things = {"R": ": red flowers", "W": ": white flowers", "O": ": the centre"}
    return f"{field}{things.get(view.lawn[field.row][field.column], '')}"


def _footer(view: View, stage: Stage) -> Iterator[Shape]:
    """The supply, the round and the score to beat; or else the result."""
    if view.is_over or stage.is_closing:
        points = counted(view.scores[0], "point")
        words = (
            verdict(stage.names, view.scores)
            if view.is_over
            else f"Round 1 is over: {stage.names[0]} has {points}"
        )
        yield Text(words, PLAY_WIDTH / 2, _FOOTER, 24, palette.GOLD, room=PLAY_WIDTH - 20)
        return
    light = max(0, LIGHT_MARKERS - len(view.trail))
    supply = (
        (art.molehill(False), light, "light"),
        (art.molehill(True), MARKERS - len(view.trail) - light, "dark"),
        (art.stick(False), STICKS - len(view.sticks), "sticks"),
    )
    for place, (picture, count, name) in enumerate(supply):
        x = 26 + place * 116
        yield Rect(
            x - 19, _FOOTER - 14, 120 if name == "sticks" else 110, 28, palette.SAND, radius=8
        )
        yield Sprite(picture, Pose(x, _FOOTER, 28))
        yield Text(f"{count} {name}", x + 19, _FOOTER, 17, align="left")
    words = f"Round 2: {view.scores[0]} to beat" if view.first_round else "Round 1 of 2"
    yield Text(words, PLAY_WIDTH - 10, _FOOTER, 20, palette.WHITE, "right")


def _in_words(view: View, stage: Stage) -> str:
    where = f"The mole's trail is {' '.join(map(str, view.trail))}." if view.trail else ""
    sticks = f"Sticks lie on {listed(view.sticks)}." if view.sticks else "No stick is laid."
    lawn = lawn_in(view)
    beds = [
        field_label(view, field).replace(":", "")
        for field, points in zip(lawn.fields, lawn.flowers, strict=True)
        if points and field not in view.trail
    ]
    ways = [f"{move} {signed(figure)}" for move, figure in stage.gains.items()]
    turn = (
        "It is over."
        if view.is_over or stage.is_closing
        else f"{stage.names[view.to_move]} is to move."
    )
    parts = [
        f"Mole and Gardener, round {view.mole + 1}: {stage.names[view.mole]} is the mole.",
        *(turn, where, sticks, f"Still to win: {listed(beds) or 'no flowers'}."),
        scores_in_words(stage.names, view.scores),
        f"The best trail after each: {listed(ways)}." if ways else "",
    ]
    return " ".join(filter(None, parts))

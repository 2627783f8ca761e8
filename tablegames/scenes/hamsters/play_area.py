from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from math import ceil

from tablegames.core.words import counted, listed, signed
from tablegames.drawing import palette
from tablegames.drawing.shapes import Oval, Pose, Rect, Scene, Shape, Sprite, Target, Text
from tablegames.drawing.trays import in_a_row
from tablegames.hamsters.moves import Move, lines
from tablegames.hamsters.rules import View
from tablegames.scenes.cast import CAST
from tablegames.scenes.plates.art import SPOTLIGHT, arrow_art, plate_art, ring_art
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.scoreboard import (
    BELOW_SCOREBOARD,
    badge,
    portrait,
    review_badge,
    scoreboard,
    scores_in_words,
)
from tablegames.scenes.sizes import PLAY_HEIGHT, PLAY_WIDTH
from tablegames.scenes.wishes import Make
from tablegames.scoring.explanation import plate_words
from tablegames.scoring.rules import STAR

_STEP = {"right": (1, 0), "left": (-1, 0), "down": (0, 1), "up": (0, -1)}
_ARROW_BAND, _RIM = 54, 6
_CLOTH = Rect(66, BELOW_SCOREBOARD + _ARROW_BAND + _RIM, 348, 348, "#fbefd9", radius=4)
_PANEL = Rect(480, BELOW_SCOREBOARD + 4, 114, 0, palette.DUSK, radius=10)
_MIDDLE = _PANEL.centre[0]


def _cell(cell: int, size: int) -> Pose:
    (row, column), pitch = divmod(cell, size), _CLOTH.width / size
    return Pose(_CLOTH.x + (column + 0.5) * pitch, _CLOTH.y + (row + 0.5) * pitch, pitch)


def _beyond(cell: Pose, direction: str, sign: int) -> Pose:
    """The place off the table, past a line's last cell (sign 1) or before its first (-1)."""
    (dx, dy), distance = _STEP[direction], sign * (cell.size / 2 + _RIM + _ARROW_BAND / 2)
    return Pose(cell.x + dx * distance, cell.y + dy * distance, cell.size)


def table_scene(view: View, context: SceneContext) -> Scene:
    scores: Sequence[int | None] = view.position.scores()
    if not context.coaches:  # only what people have laid out is known
        laid = {seat: layout.score for seat, layout in context.layouts.items()}
        scores = [laid.get(seat) for seat in range(len(scores))]
    stars = [f"★{catch.count(STAR)}" if STAR in catch else "" for catch in view.catches]
    strip, players = scoreboard(context, scores, [] if view.is_over else [view.to_move], stars)
    arrows, figures, targets = _arrows(view, context)
    shapes = [*strip, *_furniture(len(view.table)), *_side_panel(view, context), *arrows]
    shapes += [*_pieces(view, context), *figures]
    words = _in_words(view, context, scores)
    return Scene(PLAY_WIDTH, PLAY_HEIGHT, shapes, words, targets + players)


def _furniture(size: int) -> Iterator[Shape]:
    left, top, side, pitch = *_CLOTH[:3], _CLOTH.width / size
    yield Rect(left - _RIM, top - _RIM, side + 2 * _RIM, side + 2 * _RIM, "#b97a45", radius=10)
    yield _CLOTH
    for line in range(1, size, 2):
        yield Rect(left + line * pitch, top, pitch, side, "rgba(214, 120, 70, 0.17)")
        yield Rect(left, top + line * pitch, side, pitch, "rgba(214, 120, 70, 0.17)")


def _arrows(view: View, context: SceneContext) -> tuple[list[Shape], list[Shape], list[Target]]:
    arrows: list[Shape] = []
    figures, targets, legal = [], [], view.legal_moves()
    for (direction, line), cells in lines(len(view.table)).items():
        move, (dx, dy) = Move("push", direction, line), _STEP[direction]
        x, y, pitch, _ = _beyond(_cell(cells[0], len(view.table)), direction, -1)
        size, is_open = min(_ARROW_BAND, pitch), move in legal
        fill = (palette.GOLD if context.is_live else "#8fa9b1") if is_open else ""
        if move == context.hinted:
            fill = palette.HINT
            arrows.append(Sprite(ring_art(fill), Pose(x, y, size * 1.35)))
        plate = view.falls(move) if is_open else None
        arrows.append(Sprite(arrow_art(dx, dy, fill, plate), Pose(x, y, size)))
        fate = f"{plate_words(plate) if plate else 'nothing'} falls" if is_open else "barred"
        label = f"{move}: {fate}"
        if gain := context.gains.get(move):
            label += f", {signed(gain, plus=True)}"
        if gain and not context.regretted:
            spot = (x - 8 * dx, y + 24) if dx else (x + 28, y - 16 * dy)
            if pitch < _ARROW_BAND:  # between two arrows, it could be either's
                spot = (x + 26 * dx, y + 22 * dy)
            colour = palette.GREEN if gain > 0 else palette.RED
            figures += badge(signed(gain, plus=True), *spot, colour, palette.WHITE)
        figures += review_badge(context, move, x, y - 29)
        width, height = (_ARROW_BAND + 14, pitch) if dx else (pitch, _ARROW_BAND + 14)
        targets.append(Target(x, y, width, height, label, Make(move), is_open))
    return arrows, figures, targets


def _pieces(view: View, context: SceneContext) -> Iterator[Shape]:
    """The plates and the hamsters, each arriving from where the last move found it."""
    size = len(view.table)
    cells = [_cell(cell, size) for cell in range(size * size)]
    routes: dict[int, tuple[Pose]] = {}
    fallen: list[Shape] = []
    for before, move, _, effects, _ in context.recent[-1:]:
        for cell in effects.filled:
            routes[cell] = (cells[cell]._replace(size=cells[cell].size * 0.7, alpha=0),)
        if slid := effects.slid:
            at = before.hamsters[before.to_move]
            outside = _beyond(cells[slid[0]], move.direction, -1)
            start = cells[at[0] * size + at[1]] if at else outside
            routes = {slid[0]: (start,)} | {to: (cells[cell],) for cell, to in pairwise(slid)}
        if effects.won:
            home = portrait(before.to_move, len(view.catches))
            route = (cells[slid[-1]], _beyond(cells[slid[-1]], move.direction, 1), home)
            fallen.append(Sprite(plate_art(effects.won), home._replace(alpha=0), None, route))
    pieces = [(cell, plate_art(plate)) for cell, plate in enumerate(chain(*view.table)) if plate]
    for seat, at in enumerate(view.hamsters):
        if at and seat == view.to_move and not view.is_over:
            pieces.append((at[0] * size + at[1], SPOTLIGHT))
        if at:
            pieces.append((at[0] * size + at[1], CAST[context.looks[seat]]))
    yield from (Sprite(art, cells[cell], None, routes.get(cell, ())) for cell, art in pieces)
    yield from fallen


def _side_panel(view: View, context: SceneContext) -> Iterator[Shape]:
    """The stack, the pushes left, and for each of the latest turns the hamster and its plates."""
    for title, top, height in (("Stack", 0, 132), ("Pushes left", 138, 72), ("Just won", 216, 242)):
        yield _PANEL._replace(y=_PANEL.y + top, height=height)
        yield Text(title, _MIDDLE, _PANEL.y + top + 15, 18, palette.MIST)
    for layer in range(min(9, ceil(len(view.stack) / 10))):
        yield Oval(_MIDDLE, 156 - 5.5 * layer, 38, 12, "#fffdf8", "#6f8f99", 1.5)
        yield Oval(_MIDDLE, 155 - 5.5 * layer, 24, 6.5, "#e3ecee")
    yield Text(str(len(view.stack)), _MIDDLE, 187, 30, palette.WHITE)
    yield Text(str(view.pushes_left), _MIDDLE, 260, 38, palette.GOLD)
    rows: dict[int, list[Sprite]] = {}
    for before, _, _, effects, _ in context.recent:
        row = rows.setdefault(before.to_move, [Sprite(CAST[context.looks[before.to_move]])])
        row += [Sprite(plate_art(plate)) for plate in effects.won or ""]
    for place, row in enumerate(rows.values()):
        size = min(34, 106 / len(row))
        yield from in_a_row(row, Pose(_PANEL.x + 4 + size * len(row) / 2, 340 + 34 * place, size))


def _in_words(view: View, context: SceneContext, scores: Sequence[int | None]) -> str:
    standing = {at: context.names[seat] for seat, at in enumerate(view.hamsters)}
    rows = "; ".join(
        " ".join(
            plate or standing.get((row, column), "hole") for column, plate in enumerate(plates)
        )
        for row, plates in enumerate(view.table)
    )
    gains = [f"{move} {signed(gain, plus=True)}" for move, gain in context.gains.items()]
    words = (
        f"Hamster Table. {context.names[view.to_move]} has "
        f"{counted(view.pushes_left, 'push', 'pushes')} left. Rows from the top: {rows}. "
        f"The stack holds {len(view.stack)}. {scores_in_words(context.names, scores)}"
    )
    return f"{words} Gains: {listed(gains)}." if gains else words

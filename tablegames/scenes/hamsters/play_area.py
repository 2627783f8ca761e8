"""Hamster Table's play area."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import ceil

from tablegames.core.words import counted, listed, signed
from tablegames.drawing import palette
from tablegames.drawing.shapes import (
    Art,
    Group,
    Oval,
    Path,
    Pose,
    Rect,
    Scene,
    Shape,
    Sprite,
    Target,
    Text,
    polyline,
)
from tablegames.hamsters.moves import Move, lines
from tablegames.hamsters.rules import View, state_of
from tablegames.scenes.cast import CAST
from tablegames.scenes.plates.art import SPOTLIGHT, plate_art, plate_sign, ring_art
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.scoreboard import (
    BELOW_SCOREBOARD,
    badge,
    portrait,
    review_badge,
    scoreboard,
    scores_in_words,
    watch_target,
)
from tablegames.scenes.sizes import PLAY_HEIGHT, PLAY_WIDTH
from tablegames.scenes.wishes import Make
from tablegames.scoring.explanation import plate_words
from tablegames.scoring.rules import STAR

_STEP = {"right": (1, 0), "left": (-1, 0), "down": (0, 1), "up": (0, -1)}
_SPAN = PLAY_HEIGHT - BELOW_SCOREBOARD - 2  # the table with its arrows
_ARROW_BAND = 54
_RIM = 6
_PANEL = Rect(_SPAN + 12, BELOW_SCOREBOARD + 4, PLAY_WIDTH - _SPAN - 18, 0, palette.DUSK, radius=10)
_MIDDLE = _PANEL.x + _PANEL.width / 2


class _Grid:
    """Where the cells and the arrows are."""

    def __init__(self, size: int) -> None:
        self.size, self.side = size, _SPAN - 2 * (_ARROW_BAND + _RIM)
        self.pitch = self.side / size
        self.left, self.top = 6 + _ARROW_BAND + _RIM, BELOW_SCOREBOARD + _ARROW_BAND + _RIM

    def cell(self, cell: int) -> Pose:
        row, column = divmod(cell, self.size)
        x, y = self.left + (column + 0.5) * self.pitch, self.top + (row + 0.5) * self.pitch
        return Pose(x, y, self.pitch)

    def beyond(self, cell: int, direction: str, sign: int) -> Pose:
        """The place off the table, past a line's last cell (sign 1) or before its first (-1)."""
        (x, y, size, _), (dx, dy) = self.cell(cell), _STEP[direction]
        distance = sign * (self.pitch / 2 + _RIM + _ARROW_BAND / 2)
        return Pose(x + dx * distance, y + dy * distance, size)


def table_scene(view: View, context: SceneContext) -> Scene:
    grid = _Grid(len(view.table))
    scores: Sequence[int | None] = state_of(view).scores()
    if not context.coaches:  # only what people have laid out is known
        laid = {seat: layout.score for seat, layout in context.layouts.items()}
        scores = [laid.get(seat) for seat in range(len(scores))]
    stars = [f"★{catch.count(STAR)}" if STAR in catch else "" for catch in view.catches]
    falls = {move: view.falls(move) for move in view.legal_moves() if move.kind == "push"}
    arrows, targets = _arrows(grid, falls, context)
    shapes = [
        *scoreboard(context, scores, [] if view.is_over else [view.to_move], stars),
        *_furniture(grid),
        *_side_panel(view),
        *_just_won(context),
        *arrows,
        *_pieces(grid, view, context),
        *_figures(grid, context),
    ]
    targets += [watch_target(context, seat) for seat in range(len(scores))]
    return Scene(PLAY_WIDTH, PLAY_HEIGHT, shapes, _in_words(view, context, scores), targets)


def _furniture(grid: _Grid) -> Iterator[Shape]:
    """A wooden table under a gingham cloth."""
    left, top, side, pitch = grid.left, grid.top, grid.side, grid.pitch
    yield Rect(left - _RIM, top - _RIM, side + 2 * _RIM, side + 2 * _RIM, "#b97a45", radius=10)
    yield Rect(left, top, side, side, "#fbefd9", radius=4)
    for line in range(1, grid.size, 2):
        yield Rect(left + line * pitch, top, pitch, side, "rgba(214, 120, 70, 0.17)")
        yield Rect(left, top + line * pitch, side, pitch, "rgba(214, 120, 70, 0.17)")


@cache
def _arrow_art(direction: str, fill: str, plate: str | None = None) -> Art:
    """A lit arrow bears the sign of the plate that would fall; with no fill it is a chevron."""
    dx, dy = _STEP[direction]

    def turned(*points: tuple[float, float]) -> str:
        return polyline((on * dx - across * dy, on * dy + across * dx) for on, across in points)

    if not fill:
        return Art([Path(turned((8, -12), (20, 0), (8, 12)), "", "#46656f", 6)])
    outline = turned((-46, -24), (0, -24), (0, -45), (46, 0), (0, 45), (0, 24), (-46, 24))
    sign = Group(plate_sign(plate) if plate else [], -8 * dx, -8 * dy)
    return Art([Path(f"{outline} Z", fill, fill, 6), sign])


def _arrows(
    grid: _Grid, falls: dict[Move, str | None], context: SceneContext
) -> tuple[list[Shape], list[Target]]:
    shapes: list[Shape] = []
    targets = []
    pushers = {played.move: played.before.to_move for played in context.recent}
    for (direction, line), cells in lines(grid.size).items():
        move, (dx, dy) = Move("push", direction, line), _STEP[direction]
        x, y, _, _ = grid.beyond(cells[0], direction, -1)
        size, is_open = min(_ARROW_BAND, grid.pitch), move in falls
        fill = (palette.GOLD if context.is_live else "#8fa9b1") if is_open else ""
        fill = palette.HINT if move == context.hinted else fill
        plate = falls.get(move)
        shapes.append(Sprite(_arrow_art(direction, fill, plate), Pose(x, y, size)))
        if move in pushers and not is_open:
            pusher = CAST[context.looks[pushers[move]]]
            shapes.append(Sprite(pusher, Pose(x - dx * 12, y - dy * 12, size * 0.6)))
        if move == context.hinted:
            shapes.append(Sprite(ring_art(palette.HINT), Pose(x, y, size * 1.35)))
        depth = _ARROW_BAND + 2 * _RIM
        width, height = (depth, grid.pitch) if dx else (grid.pitch, depth)
        label = push_label(move, plate) if is_open else f"{move}: barred"
        if move in context.gains:
            label += f", {signed(context.gains[move], plus=True)}"
        targets.append(Target(x, y, width, height, label, Make(move), is_open))
    return shapes, targets


def _figures(grid: _Grid, context: SceneContext) -> Iterator[Shape]:
    """Beside each lit arrow, what its plate would add."""
    for (direction, line), cells in lines(grid.size).items():
        move, (dx, dy) = Move("push", direction, line), _STEP[direction]
        x, y, _, _ = grid.beyond(cells[0], direction, -1)
        if (gain := context.gains.get(move)) and not context.regretted:
            fill = palette.GREEN if gain > 0 else palette.RED
            spot = (x - 12 * dx, y + 21) if dx else (x + 25, y - 16 * dy)
            if grid.pitch < _ARROW_BAND:  # between two arrows, it could be either's
                spot = (x + 26 * dx, y + 22 * dy)
            yield from badge(signed(gain, plus=True), *spot, fill, palette.WHITE)
        yield from review_badge(context, move, x, y - 29)


def push_label(move: Move, plate: str | None) -> str:
    return f"{move}: {plate_words(plate) if plate else 'nothing'} falls"


def _pieces(grid: _Grid, view: View, context: SceneContext) -> Iterator[Shape]:
    """The plates and the hamsters, each arriving from where the last move found it."""
    came_from: dict[int, Pose] = {}
    fallen: list[Shape] = []
    plates = [plate for row in view.table for plate in row]
    for before, move, _, effects, _ in context.recent[-1:]:
        for cell in effects.filled:
            came_from[cell] = grid.cell(cell)._replace(size=grid.pitch / 2, alpha=0)
        if slid := effects.slid:
            at = before.hamsters[before.to_move]
            start = grid.beyond(slid[0], move.direction, -1)
            if at is not None:
                start = grid.cell(at[0] * grid.size + at[1])
            came_from = dict(zip(slid, [start, *map(grid.cell, slid)], strict=False))
        if effects.won:
            home = portrait(before.to_move, len(view.catches))
            route = (grid.cell(slid[-1]), grid.beyond(slid[-1], move.direction, 1), home)
            art = plate_art(effects.won, grid.pitch)
            fallen.append(Sprite(art, home._replace(alpha=0), None, route))

    def placed(art: Art, cell: int) -> Sprite:
        return Sprite(art, grid.cell(cell), None, (came_from[cell],) if cell in came_from else ())

    yield from (placed(plate_art(p, grid.pitch), cell) for cell, p in enumerate(plates) if p)
    for seat, at in enumerate(view.hamsters):
        if at is not None:
            if seat == view.to_move and not view.is_over:
                yield placed(SPOTLIGHT, at[0] * grid.size + at[1])
            yield placed(CAST[context.looks[seat]], at[0] * grid.size + at[1])
    yield from fallen


def _side_panel(view: View) -> Iterator[Shape]:
    """The stack and the pushes left."""
    for title, top, height in (("Stack", 0, 132), ("Pushes left", 138, 72), ("Just won", 216, 242)):
        yield _PANEL._replace(y=_PANEL.y + top, height=height)
        yield Text(title, _MIDDLE, _PANEL.y + top + 15, 15, palette.MIST)
    for layer in range(min(9, ceil(len(view.stack) / 10))):
        yield Oval(_MIDDLE, 156 - 5.5 * layer, 38, 12, "#fffdf8", "#6f8f99", 1.5)
        yield Oval(_MIDDLE, 155 - 5.5 * layer, 24, 6.5, "#e3ecee")
    yield Text(str(len(view.stack)), _MIDDLE, 187, 30, palette.WHITE)
    yield Text(str(view.pushes_left), _MIDDLE, 260, 38, palette.GOLD)


def _just_won(context: SceneContext) -> Iterator[Shape]:
    """A row for each of the latest turns: the hamster, and its plates."""
    won: dict[int, list[str]] = {}
    for played in context.recent:
        won.setdefault(played.before.to_move, []).extend(played.effects.won or "")
    size = min(34, 206 / max(len(won), 1))
    for row, (seat, plates) in enumerate(won.items()):
        y, left = 322 + (row + 0.5) * size, _PANEL.x + 4 + size / 2
        yield Sprite(CAST[context.looks[seat]], Pose(left, y, size))
        pitch = min(size, (_PANEL.width - 10 - size) / max(len(plates), 1))
        for place, plate in enumerate(plates):
            yield Sprite(
                plate_art(plate, pitch), Pose(left + size / 2 + 2 + (place + 0.5) * pitch, y, pitch)
            )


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

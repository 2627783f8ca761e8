"""Paints shapes on an ipycanvas canvas, one message to a frame.

Each piece of art is painted once into a hidden sheet in the browser and copied from there, so
a frame of thirty plates is a few hundred commands instead of several thousand.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import pairwise

from ipycanvas import Canvas, hold_canvas

from tablegames.drawing.motion import may_touch
from tablegames.drawing.palette import FONT
from tablegames.drawing.shapes import Art, Group, Oval, Path, Rect, Shape, Sprite, Text

DENSITY = 2  # backing pixels to a scene unit: sharp on a dense screen
_ART_WIDTH = 144  # in the sheet
_SLOT_WIDTH, _SLOT_HEIGHT = 148, 206  # room for a card, and a margin
_COLUMNS, _ROWS = 14, 10  # more slots than any frame has art
_SHEET_SIDE = max(_COLUMNS * _SLOT_WIDTH, _ROWS * _SLOT_HEIGHT)
_PATH_COMMANDS = {
    "M": ("move_to", 2),
    "L": ("line_to", 2),
    "Q": ("quadratic_curve_to", 4),
    "C": ("bezier_curve_to", 6),
    "Z": ("close_path", 0),
}


def paint(canvas: Canvas, shapes: Sequence[Shape], region: Rect) -> None:
    shapes = [shape for shape in shapes if may_touch(shape, region)]
    sheet = sprite_sheet()
    with _one_message(sheet.elsewhere):
        sheet.stock({shape.shown for shape in shapes if isinstance(shape, Sprite)})
        with _within(canvas, *(DENSITY * side for side in region[:4])):
            canvas.scale(DENSITY)
            canvas.clear_rect(*region[:4])
            canvas.line_cap = canvas.line_join = "round"
            for shape in shapes:
                if isinstance(shape, Sprite):
                    sheet.copy(shape, canvas)
                else:
                    _draw(canvas, shape)


@contextmanager
def _one_message(elsewhere: Canvas) -> Iterator[None]:
    hold = hold_canvas()
    hold.__enter__()
    try:
        yield
    finally:
        # ipycanvas names a canvas only when it differs from the last one, and a reloaded page
        # has forgotten which that was. Ending elsewhere makes each frame name its own.
        elsewhere.begin_path()
        hold.__exit__(None, None, None)  # told of an error, it would leave every canvas buffering


@contextmanager
def _within(canvas: Canvas, *area: float) -> Iterator[None]:
    """Paint only in this rectangle, and leave the canvas's settings as they were."""
    canvas.save()
    canvas.begin_path()
    canvas.rect(*area)
    canvas.clip()
    try:
        yield
    finally:
        canvas.restore()


def _draw(canvas: Canvas, shape: Shape) -> None:
    match shape:
        case Sprite(_, (x, y, size, _)):
            _draw(canvas, Group(shape.shown.shapes, x, y, size / 100))
        case Group(parts, x, y, scale):
            canvas.save()
            canvas.transform(scale, 0, 0, scale, x, y)
            for part in parts:
                _draw(canvas, part)
            canvas.restore()
        case Text():
            _write(canvas, shape)
        case Rect() | Oval() | Path():
            _trace(canvas, shape)
            if shape.fill:
                canvas.fill_style = shape.fill
                canvas.fill()
            if shape.stroke:
                canvas.stroke_style, canvas.line_width = shape.stroke, shape.line
                canvas.stroke()


def _write(canvas: Canvas, text: Text) -> None:
    canvas.font = f"{'bold ' if text.bold else ''}{text.size:g}px {FONT}"
    canvas.text_align, canvas.fill_style = text.align, text.fill
    where = (text.text, text.x, text.baseline, text.room or None)
    if text.halo:
        canvas.stroke_style, canvas.line_width = text.halo, text.size / 5
        canvas.stroke_text(*where)
    canvas.fill_text(*where)


def _trace(canvas: Canvas, shape: Rect | Oval | Path) -> None:
    canvas.begin_path()
    if isinstance(shape, Oval):
        canvas.ellipse(*shape[:4], math.radians(shape.tilt), 0, math.tau)
    elif isinstance(shape, Path):
        words = iter(shape.data.split())
        for word in words:
            method, arguments = _PATH_COMMANDS[word]
            getattr(canvas, method)(*[float(next(words)) for _ in range(arguments)])
    elif shape.radius:
        left, top, right, bottom = shape.x, shape.y, shape.right, shape.bottom
        corners = [(right, top), (right, bottom), (left, bottom), (left, top), (right, top)]
        canvas.move_to(left + shape.radius, top)
        for corner, following in pairwise(corners):
            canvas.arc_to(*corner, *following, shape.radius)
        canvas.close_path()
    else:
        canvas.rect(*shape[:4])


class _SpriteSheet:
    """The hidden canvas that holds painted art, in slots. When it is full it starts again."""

    def __init__(self) -> None:
        self.canvas = Canvas(width=_SHEET_SIDE, height=_SHEET_SIDE)
        self.elsewhere = Canvas(width=1, height=1)
        self._centres: dict[Art, tuple[float, float]] = {}

    def forget(self) -> None:
        """Treat the sheet as blank, as it is in a page that has just loaded."""
        self._centres.clear()

    def has(self, shape: Shape) -> bool:
        """Whether a shape can be drawn without first painting its art."""
        return not isinstance(shape, Sprite) or shape.shown in self._centres

    def stock(self, wanted: set[Art]) -> None:
        """Paint the art that a frame lacks. All at once, since each change copies the sheet."""
        if len(wanted | self._centres.keys()) > _COLUMNS * _ROWS:
            self.forget()
        for art in wanted - self._centres.keys():
            row, column = divmod(len(self._centres), _COLUMNS)
            slot = Rect(column * _SLOT_WIDTH, row * _SLOT_HEIGHT, _SLOT_WIDTH, _SLOT_HEIGHT)
            with _within(self.canvas, *slot[:4]):
                self.canvas.clear_rect(*slot[:4])
                self.canvas.line_cap = self.canvas.line_join = "round"
                _draw(self.canvas, Group(art.shapes, *slot.centre, _ART_WIDTH / 100))
            self._centres[art] = slot.centre

    def copy(self, sprite: Sprite, canvas: Canvas) -> None:
        x, y, size, alpha = sprite.pose
        (in_x, in_y), zoom = self._centres[sprite.shown], size / _ART_WIDTH
        # ipycanvas copies only whole canvases, so all but this art is clipped away.
        with _within(canvas, *sprite.bounds[:4]):
            if alpha < 1:
                canvas.global_alpha = alpha
            canvas.draw_image(self.canvas, x - in_x * zoom, y - in_y * zoom, _SHEET_SIDE * zoom)


@cache
def sprite_sheet() -> _SpriteSheet:
    return _SpriteSheet()

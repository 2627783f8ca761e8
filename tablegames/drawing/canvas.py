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
_SHEET_SIDE = 2048
_MARGIN = 2
_PATH_COMMANDS = {
    "M": ("move_to", 2),
    "L": ("line_to", 2),
    "Q": ("quadratic_curve_to", 4),
    "C": ("bezier_curve_to", 6),
    "Z": ("close_path", 0),
}


def paint(canvas: Canvas, shapes: Sequence[Shape], region: Rect | None = None) -> None:
    """Replace what is in `region` by the shapes. With no region, paint over what is there."""
    if region:
        shapes = [shape for shape in shapes if may_touch(shape, region)]
    sheet = sprite_sheet()
    with _one_message(sheet.elsewhere):
        sheet.stock([shape for shape in shapes if isinstance(shape, Sprite)])
        with _Pen(canvas).moved(0, 0, DENSITY) as pen:
            if region:
                pen.keep_within(*region[:4])
                canvas.clear_rect(*region[:4])
            for shape in shapes:
                if isinstance(shape, Sprite):
                    sheet.copy(shape, pen)
                else:
                    pen.draw(shape)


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


class _Pen:
    """Draws shapes, and sends a style only when it changes."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self._style: dict[str, object] = {}

    def style(self, **style: object) -> None:
        for name, value in style.items():
            if self._style.get(name) != value:
                self._style[name] = value
                setattr(self.canvas, name, value)

    @contextmanager
    def moved(self, x: float, y: float, scale: float) -> Iterator["_Pen"]:
        outer_style = dict(self._style)
        self.canvas.save()
        self.canvas.transform(scale, 0, 0, scale, x, y)
        try:
            yield self
        finally:
            self.canvas.restore()
            self._style = outer_style

    def keep_within(self, x: float, y: float, width: float, height: float) -> None:
        self.canvas.begin_path()
        self.canvas.rect(x, y, width, height)
        self.canvas.clip()

    def draw(self, shape: Shape) -> None:
        if isinstance(shape, Sprite):
            shape = Group(shape.art.shapes, shape.pose.x, shape.pose.y, shape.pose.size / 100)
        if isinstance(shape, Group):
            with self.moved(shape.x, shape.y, shape.scale):
                for part in shape.shapes:
                    self.draw(part)
        elif isinstance(shape, Text):
            self._write(shape)
        else:
            self._trace(shape)
            if shape.fill:
                self.style(fill_style=shape.fill)
                self.canvas.fill()
            if shape.stroke:
                self._outline(shape.stroke, shape.line)
                self.canvas.stroke()

    def _outline(self, colour: str, width: float) -> None:
        self.style(stroke_style=colour, line_width=width, line_cap="round", line_join="round")

    def _write(self, text: Text) -> None:
        font = f"{'bold ' if text.bold else ''}{text.size:g}px {FONT}"
        self.style(font=font, text_align=text.align, fill_style=text.fill)
        where = (text.text, text.x, text.baseline, text.room or None)
        if text.halo:
            self._outline(text.halo, text.size / 5)
            self.canvas.stroke_text(*where)
        self.canvas.fill_text(*where)

    def _trace(self, shape: Rect | Oval | Path) -> None:
        canvas = self.canvas
        canvas.begin_path()
        if isinstance(shape, Oval):
            canvas.ellipse(*shape[:4], math.radians(shape.tilt), 0, math.tau)
        elif isinstance(shape, Path):
            words = iter(shape.data.split())
            for word in words:
                method, arguments = _PATH_COMMANDS[word]
                getattr(canvas, method)(*[float(next(words)) for _ in range(arguments)])
        elif shape.radius:
            left, top = shape.x, shape.y
            right, bottom = left + shape.width, top + shape.height
            corners = [(right, top), (right, bottom), (left, bottom), (left, top), (right, top)]
            canvas.move_to(left + shape.radius, top)
            for corner, following in pairwise(corners):
                canvas.arc_to(*corner, *following, shape.radius)
            canvas.close_path()
        else:
            canvas.rect(*shape[:4])


class _SpriteSheet:
    """The hidden canvas that holds painted art, in rows. When it is full it starts again."""

    def __init__(self) -> None:
        self.canvas = Canvas(width=_SHEET_SIDE, height=_SHEET_SIDE)
        self.elsewhere = Canvas(width=1, height=1)
        self.forget()

    def forget(self) -> None:
        """Treat the sheet as blank, as it is in a page that has just loaded."""
        self._corners: dict[tuple[Art, int], tuple[int, int]] = {}
        self._x = self._y = self._row_height = 0

    def has(self, shape: Shape) -> bool:
        """Whether a shape can be drawn without first painting its art."""
        return not isinstance(shape, Sprite) or _entry(shape) in self._corners

    def stock(self, sprites: Sequence[Sprite]) -> None:
        """Paint the art that a frame lacks. All at once, since each change copies the sheet."""
        if not all(map(self._add, sprites)):
            self.forget()
            all(map(self._add, sprites))

    def _add(self, sprite: Sprite) -> bool:
        art, width = entry = _entry(sprite)
        if entry in self._corners:
            return True
        height = math.ceil(width * art.height / 100)
        if self._x + width > _SHEET_SIDE:
            self._x, self._y, self._row_height = 0, self._y + self._row_height + _MARGIN, 0
        if self._y + height > _SHEET_SIDE:
            return False
        if not self._corners:
            self.canvas.clear_rect(0, 0, _SHEET_SIDE, _SHEET_SIDE)
        centre = (self._x + width / 2, self._y + height / 2)
        _Pen(self.canvas).draw(Group(art.shapes, *centre, width / 100))
        self._corners[entry] = (self._x, self._y)
        self._x += width + _MARGIN
        self._row_height = max(self._row_height, height)
        return True

    def copy(self, sprite: Sprite, pen: _Pen) -> None:
        (x, y, size, alpha), entry = sprite.pose, _entry(sprite)
        if alpha <= 0:
            return
        if entry not in self._corners:  # more art than one sheet holds
            pen.draw(sprite)
            return
        height, zoom = size * sprite.art.height / 100, size / entry[1]
        left, top = x - size / 2, y - height / 2
        corner_x, corner_y = self._corners[entry]
        canvas = pen.canvas
        canvas.save()
        if alpha < 1:
            canvas.global_alpha = alpha
        # ipycanvas copies only whole canvases, so all but this art is clipped away.
        pen.keep_within(round(left, 2), round(top, 2), round(size, 2), round(height, 2))
        origin = round(left - corner_x * zoom, 2), round(top - corner_y * zoom, 2)
        canvas.draw_image(self.canvas, *origin, round(_SHEET_SIDE * zoom, 2))
        canvas.restore()


def _entry(sprite: Sprite) -> tuple[Art, int]:
    """The art and the width it is painted at: one of a few, so that a moving sprite reuses it."""
    pixels = DENSITY * max(sprite.pose.size, 16)
    return sprite.art, round(2 ** (math.ceil(2 * math.log2(pixels)) / 2))


@cache
def sprite_sheet() -> _SpriteSheet:
    return _SpriteSheet()

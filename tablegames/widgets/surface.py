"""A canvas that shows scenes, moves from one to the next, and reports taps and keys."""

import time
from collections.abc import Callable, Sequence

import ipywidgets
from ipycanvas import Canvas

from tablegames.drawing import motion, palette
from tablegames.drawing.canvas import DENSITY, paint, sprite_sheet
from tablegames.drawing.shapes import Rect, Scene, Shape, Target
from tablegames.execution import Timer, call_now
from tablegames.widgets.controls import PAGE, Messages, Widget, box

_SECONDS_A_LEG = 0.26
_SECONDS_A_FRAME = 1 / 36
_ARROW_KEYS = {"ArrowRight": 1, "ArrowDown": 1, "ArrowLeft": -1, "ArrowUp": -1}


class Surface:
    def __init__(
        self,
        width: float,
        height: float,
        messages: Messages,
        on_tap: Callable[[Target], object] | None = None,
        on_cursor: Callable[[Target | None], object] = lambda cursor: None,
    ) -> None:
        self.scene = self._previous = Scene(width, height, ())
        self.buttons: Sequence[Target] = ()  # further stops for the keyboard, below the picture
        self._messages, self._on_tap, self._on_cursor = messages, on_tap, on_cursor
        self._shapes: list[Shape] = []
        self._cursor: Target | None = None  # where the keyboard is
        self._has_just_moved = False
        self._timer, self._started = Timer(), 0.0
        self.canvas = Canvas(width=width * DENSITY, height=height * DENSITY)
        self.canvas.on_client_ready(messages.guard(self._page_loaded))
        self._mirror = _spoken_label("")
        self.widget = box("tg-surface", self.canvas, self._mirror)
        if on_tap:
            # taps.js sends a tap as the one, and the second tap of a double click as the other.
            self.canvas.on_mouse_down(messages.guard(self._press))
            self.canvas.on_mouse_up(messages.guard(self._press_again))
            self.canvas.on_key_down(messages.guard(self._key))
            keys = "Next is the picture. There the arrow keys choose, Enter taps and Tab moves on."
            self.widget.children = (_spoken_label(keys), *self.widget.children)
        else:
            self.widget.add_class("tg-display-only")

    def show(self, scene: Scene, *, animate: bool = True) -> None:
        """Taps go by the new scene at once, so none is lost to an animation."""
        self._previous = self.scene
        self._started = time.monotonic() - _SECONDS_A_FRAME if animate and PAGE.animate else 0.0
        self._take(scene)
        is_moving = self._started and self._previous.shapes and motion.legs(self._shapes)
        call_now(self._paint_first_frame if is_moving else self._paint)

    def amend(self, scene: Scene) -> None:
        """Change details of the scene, and let what is moving move on."""
        self._take(scene)
        call_now(self._paint)

    def stop(self) -> None:
        self._timer.stop()

    def _take(self, scene: Scene) -> None:
        self.scene, self._shapes = scene, motion.with_routes(self._previous, scene)
        if self._cursor:
            still_there = [
                each for each in scene.targets if each.is_open and each[:2] == self._cursor[:2]
            ]
            self._move_cursor(still_there[0] if still_there else None)

    def _paint_first_frame(self) -> None:
        """This answers a tap, so it is only the part that moves, without any art that is new."""
        before, after = (
            motion.frame(self._shapes, at) for at in (0, _SECONDS_A_FRAME / _SECONDS_A_LEG)
        )
        paint(
            self.canvas,
            list(filter(sprite_sheet().has, after)),
            motion.changed_region(before, after),
        )
        self._timer.start(_SECONDS_A_FRAME, self._messages.guard(self._paint))

    def _paint(self, shown: list[Shape] | None = None) -> None:
        """Paint this moment's frame: all of it, or only where it differs from the one `shown`."""
        elapsed = (time.monotonic() - self._started) / _SECONDS_A_LEG if self._started else 99
        shapes = motion.frame(self._shapes, elapsed)
        whole = Rect(0, 0, self.scene.width, self.scene.height)
        region = motion.changed_region(shown, shapes) if shown else whole
        paint(self.canvas, shapes + _outline(self._cursor) if self._cursor else shapes, region)
        self._mirror.value = self.scene.description
        if elapsed < motion.legs(self._shapes):
            self._timer.start(_SECONDS_A_FRAME, self._messages.guard(lambda: self._paint(shapes)))
        else:
            self._timer.stop()

    def _page_loaded(self) -> None:
        sprite_sheet().forget()
        self._paint()

    def _press(self, x: float, y: float) -> None:
        self._move_cursor(None)
        self._has_just_moved = False
        if target := self.scene.target_at(x / DENSITY, y / DENSITY):
            self._tap(target)

    def _press_again(self, x: float, y: float) -> None:
        """A double click may try a stick and lay it, but never makes two moves."""
        if not self._has_just_moved:
            self._press(x, y)

    def _tap(self, target: Target) -> None:
        if self._on_tap and not PAGE.is_late:
            self._has_just_moved = hasattr(target.wish, "move")
            self._on_tap(target)

    def _key(self, key: str, *_modifiers: bool) -> None:
        stops = [target for target in (*self.scene.targets, *self.buttons) if target.is_open]
        is_tap = key in ("Enter", " ")
        if is_tap and (self._cursor or len(stops) == 1):
            self._tap(self._cursor or stops[0])
        elif stops:
            cursor = _next_target(stops, self._cursor, "ArrowRight" if is_tap else key)
            self._move_cursor(cursor)
            self._messages.say("Enter chooses", cursor.label)
            self._paint()

    def _move_cursor(self, cursor: Target | None) -> None:
        self._cursor = cursor
        self._on_cursor(cursor)


def _next_target(targets: list[Target], cursor: Target | None, key: str) -> Target:
    """Left and right go through every target in reading order; up and down change rows."""
    step = _ARROW_KEYS[key]
    ordered = sorted(targets, key=lambda target: (step * target.y, step * target.x))
    if cursor is None:
        return ordered[0]
    x, y = cursor[:2]
    later = [t for t in ordered if (step * t.y, step * t.x) > (step * y, step * x)]
    if key in ("ArrowUp", "ArrowDown"):
        other_rows = [target for target in later if target.y != y]
        return min(other_rows, key=lambda t: abs(t.y - y) + abs(t.x - x) * 0.9, default=ordered[0])
    return (later or ordered)[0]


def _outline(target: Target) -> list[Shape]:
    x, y, width, height = target[:4]
    frame = Rect(x - width / 2 + 3, y - height / 2 + 3, width - 6, height - 6, radius=10)
    return [
        frame._replace(stroke=palette.INK, line=6),
        frame._replace(stroke=palette.WHITE, line=3),
    ]


def _spoken_label(text: str) -> Widget:
    """Text for a screen reader, which others see only while it has the focus."""
    return ipywidgets.Label(text, tabbable=True, _dom_classes=["tg-spoken", "mathjax_ignore"])

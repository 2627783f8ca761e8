"""A canvas that shows scenes, moves from one to the next, and reports taps and keys."""

import time
from collections.abc import Callable

import ipywidgets
from ipycanvas import Canvas

from tablegames.drawing import motion, palette
from tablegames.drawing.canvas import DENSITY, paint, sprite_sheet
from tablegames.drawing.shapes import Rect, Scene, Shape, Target
from tablegames.widgets.clock import LOCK, Timer
from tablegames.widgets.controls import PREFERENCES, Messages, Widget, box

_SECONDS_A_LEG = 0.26
_SECONDS_A_FRAME = 1 / 40
_ARROW_KEYS = {"ArrowRight": 1, "ArrowDown": 1, "ArrowLeft": -1, "ArrowUp": -1}


class Surface:
    def __init__(
        self,
        width: float,
        height: float,
        messages: Messages,
        on_tap: Callable[[Target], object] | None = None,
    ) -> None:
        self.scene = Scene(width, height, ())
        self._messages, self._on_tap = messages, on_tap
        self._shapes: list[Shape] = []
        self._cursor: Target | None = None  # where the keyboard is
        self._timer, self._started = Timer(), 0.0
        self.canvas = Canvas(width=width * DENSITY, height=height * DENSITY)
        self.canvas.on_client_ready(messages.guard(self._page_loaded))
        self.canvas.on_key_down(messages.guard(self._key))
        if on_tap:
            # A finger fires only the touch event, and a mouse only the other.
            self.canvas.on_mouse_down(messages.guard(self._click))
            self.canvas.on_touch_start(messages.guard(lambda touches: self._press(*touches[-1])))
        # The canvas swallows every key, so it hands Tab on to the labels on either side of it.
        keys = "Next is the picture. There the arrow keys choose, Enter taps and Tab moves on."
        self._before = _spoken_label(keys if on_tap else "", is_stop=bool(on_tap))
        self._mirror = _spoken_label("", is_stop=True)
        classes = "tg-surface" if on_tap else "tg-surface tg-display-only"
        self.widget = box(classes, self._before, self.canvas, self._mirror)

    def show(self, scene: Scene, *, animate: bool = True) -> None:
        """Taps go by the new scene at once, so none is lost to an animation."""
        with LOCK:
            self._shapes = motion.with_routes(self.scene, scene)
            self.scene = scene
            self._cursor = self._cursor and scene.target_at(*self._cursor[:2])
            moves = animate and PREFERENCES.animate
            self._started = time.monotonic() - _SECONDS_A_FRAME if moves else 0.0
            self._paint()
            self._mirror.value = scene.description

    def stop(self) -> None:
        self._timer.stop()

    def _paint(self) -> None:
        elapsed = (time.monotonic() - self._started) / _SECONDS_A_LEG if self._started else 99
        shapes = motion.frame(self._shapes, elapsed)
        paint(self.canvas, shapes + _outline(self._cursor) if self._cursor else shapes)
        if elapsed < motion.legs(self._shapes):
            self._timer.start(_SECONDS_A_FRAME, self._messages.guard(self._paint))
        else:
            self._timer.stop()

    def _page_loaded(self) -> None:
        sprite_sheet().forget()
        self._paint()

    def _click(self, x: float, y: float) -> None:
        try:
            self._press(x, y)
        finally:
            self.canvas.blur()  # or it would go on swallowing the notebook's shortcuts

    def _press(self, x: float, y: float) -> None:
        self._cursor = None
        if target := self.scene.target_at(x / DENSITY, y / DENSITY):
            self._tap(target)

    def _tap(self, target: Target) -> None:
        assert self._on_tap
        # The outline answers the finger before the move is worked out.
        paint(self.canvas, _outline(target), clear=False)
        self._timer.start(_SECONDS_A_LEG, self._messages.guard(self._paint))
        time.sleep(0.001)  # lets the kernel's sending thread run
        self._on_tap(target)

    def _key(self, key: str, is_shifted: bool, *_: bool) -> None:
        targets = [target for target in self.scene.targets if target.is_open]
        if key in ("Tab", "Escape"):
            self._cursor = None
            self._paint()
            (self._before if is_shifted else self._mirror).focus()
        elif key in _ARROW_KEYS and targets:
            self._cursor = _next_target(targets, self._cursor, key)
            self._messages.say(self._cursor.label)
            self._paint()
        elif key in ("Enter", " ") and self._cursor:
            self._tap(self._cursor)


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


def _spoken_label(text: str, is_stop: bool) -> Widget:
    """Text for a screen reader, which others see only while it has the focus."""
    return ipywidgets.Label(text, tabbable=is_stop, _dom_classes=["tg-spoken", "mathjax_ignore"])

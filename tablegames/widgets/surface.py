"""A canvas that shows scenes, and moves from one to the next."""

import time
from collections.abc import Callable

import ipywidgets
from ipycanvas import Canvas

from tablegames.drawing import motion
from tablegames.drawing.canvas import DENSITY, paint, sprite_sheet
from tablegames.drawing.shapes import Rect, Scene, Shape
from tablegames.execution import Timer, call_now
from tablegames.widgets.controls import PAGE, Messages, box

_SECONDS_A_LEG = 0.26
_SECONDS_A_FRAME = 1 / 36


class Surface:
    def __init__(self, width: float, height: float, messages: Messages) -> None:
        self.scene = self._previous = Scene(width, height, ())
        self._messages = messages
        self._shapes: list[Shape] = []
        self._on_top: list[Shape] = []
        self._afterwards: Callable[[], object] | None = None
        self._timer, self._started = Timer(), 0.0
        self.canvas = Canvas(width=width * DENSITY, height=height * DENSITY)
        self.canvas.on_client_ready(messages.guard(self._page_loaded))
        # For a screen reader. Others see it only while it has the focus.
        self._mirror = ipywidgets.Label(tabbable=True, _dom_classes=["tg-spoken", "mathjax_ignore"])
        self.widget = box("tg-surface", self.canvas, self._mirror)

    def show(
        self, scene: Scene, *, animate: bool = True, afterwards: Callable[[], object] | None = None
    ) -> None:
        """`afterwards` waits for a movement's first frame, which any other message would delay."""
        self._previous, self._afterwards = self.scene, afterwards
        self._started = time.monotonic() - _SECONDS_A_FRAME if animate and PAGE.animate else 0.0
        self._take(scene)
        is_moving = self._started and self._previous.shapes and motion.legs(self._shapes)
        call_now(self._paint_first_frame if is_moving else self._paint)

    def amend(self, scene: Scene) -> None:
        self._take(scene)
        call_now(self._paint)

    def catch_up(self) -> None:
        """Do now what was to come after the first frame."""
        afterwards, self._afterwards = self._afterwards, None
        if afterwards:
            afterwards()

    def _take(self, scene: Scene) -> None:
        self.scene, self._shapes = scene, motion.with_routes(self._previous, scene)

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
        paint(self.canvas, shapes + self._on_top, region)
        self._mirror.value = self.scene.description
        if elapsed < motion.legs(self._shapes):
            self._timer.start(_SECONDS_A_FRAME, self._messages.guard(lambda: self._paint(shapes)))
        else:
            self._timer.stop()
        self.catch_up()

    def _page_loaded(self) -> None:
        sprite_sheet().forget()
        self._paint()

"""A surface whose targets are chosen by a tap or by keys."""

from collections.abc import Callable, Sequence
from typing import Any

from tablegames.drawing import palette
from tablegames.drawing.shapes import Rect, Scene, Shape, Target
from tablegames.widgets.controls import Messages
from tablegames.widgets.page import Page
from tablegames.widgets.surface import Surface

_ARROW_KEYS = {"ArrowRight": 1, "ArrowDown": 1, "ArrowLeft": -1, "ArrowUp": -1}


class TappableSurface(Surface):
    """Taps go by the newest scene at once, so none is lost to an animation."""

    def __init__(
        self,
        size: tuple[float, float],
        messages: Messages,
        page: Page,
        on_wish: Callable[[Any], object],
    ) -> None:
        super().__init__(*size, messages)
        self.buttons: Sequence[Target] = ()  # further stops for the keyboard, below the picture
        self.on_cursor: Callable[[Target | None], object] = lambda cursor: None
        self._on_wish = on_wish
        self._cursor: Target | None = None  # where the keyboard is
        self._tapped: Target | None = None
        self.widget.add_class("tg-tappable")
        page.on_tap.append(self._tap)
        page.on_key.append(self._key)

    def _take(self, scene: Scene) -> None:
        super()._take(scene)
        if self._cursor:
            still_there = [
                each for each in scene.targets if each.is_open and each[:2] == self._cursor[:2]
            ]
            self._move_cursor(still_there[0] if still_there else None)

    def _tap(self, across: float, down: float, is_second: bool) -> None:
        """`across` and `down` go from 0 to 1, and `is_second` is of a double click."""
        target = self.scene.target_at(across * self.scene.width, down * self.scene.height)
        first, self._tapped = self._tapped, target
        self._move_cursor(None)
        # A double click may try a stick and lay it, but presses nothing that has just come.
        is_confirmation = target and first and target.confirms and target[:2] == first[:2]
        if target and (is_confirmation or not is_second):
            self._on_wish(target.wish)

    def _key(self, key: str) -> None:
        self.catch_up()
        stops = [target for target in (*self.scene.targets, *self.buttons) if target.is_open]
        is_tap = key not in _ARROW_KEYS
        if is_tap and (self._cursor or len(stops) == 1):
            self._on_wish((self._cursor or stops[0]).wish)
        elif stops:
            cursor = _next_target(stops, self._cursor, "ArrowRight" if is_tap else key)
            self._move_cursor(cursor)
            self._messages.say("Enter chooses", cursor.label)
            self._paint()

    def _move_cursor(self, cursor: Target | None) -> None:
        self._cursor, self._on_top = cursor, _outline(cursor) if cursor else []
        self.on_cursor(cursor)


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

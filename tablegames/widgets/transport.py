"""First, back, play, next, last and a slider: the controls of a stepper or a replay."""

from collections.abc import Callable

import ipywidgets

from tablegames.execution import Timer
from tablegames.widgets.controls import Messages, box, show

_SECONDS_A_STEP = 1.5


class Transport:
    def __init__(
        self,
        messages: Messages,
        on_move: Callable[[int], object],
        unit: str = "Step",
        is_compact: bool = False,
    ) -> None:
        """`on_move` is called with the position that was left."""
        self._messages, self._on_move, self._timer = messages, on_move, Timer()
        self.position = self.last = 0
        self._play = messages.button("Play", self._play_or_pause)
        self._slider = ipywidgets.IntSlider(description=unit, readout=True)
        messages.watch(self._slider, lambda: self.jump(self._slider.value))
        # None of these is ever disabled: a button that goes dead drops the keyboard's focus.
        buttons = [
            messages.button("First", lambda: self.jump(0)),
            messages.button("Back", lambda: self.jump(self.position - 1)),
            self._play,
            messages.button("Next", lambda: self.jump(self.position + 1)),
            messages.button("Last", lambda: self.jump(self.last)),
        ]
        for extra in (buttons[0], buttons[-1]):
            show(extra, not is_compact)
        self.widget = box(
            "tg-transport",
            box("tg-row tg-even", *buttons),
            box("tg-row", self._slider),
        )

    def reset(self, last: int, position: int) -> None:
        self.pause()
        self.position, self.last = min(position, last), last
        # Sent one at a time: given both at once, the browser clamps the value to the old maximum.
        with self._messages.muted():
            self._slider.max = last
            self._slider.value = self.position

    def jump(self, position: int) -> None:
        self.pause()
        self._go(position)

    def pause(self) -> None:
        self._timer.stop()
        self._play.description = "Play"

    def _go(self, position: int) -> None:
        left, self.position = self.position, max(0, min(self.last, position))
        with self._messages.muted():
            self._slider.value = self.position
        self._on_move(left)

    def _play_or_pause(self) -> None:
        if self._timer.is_running:
            self.pause()
        else:
            self._advance(0 if self.position == self.last else self.position + 1)

    def _advance(self, position: int) -> None:
        if position < self.last:
            self._play.description = "Pause"
            advance = self._messages.guard(lambda: self._advance(position + 1))
            self._timer.start(_SECONDS_A_STEP, advance)
        else:
            self.pause()
        self._go(position)

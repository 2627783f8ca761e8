"""Shows any breakdown, one step at a time."""

from collections.abc import Callable
from html import escape

from tablegames.core.words import signed
from tablegames.scenes.breakdown import Breakdown, Step
from tablegames.scenes.sizes import BREAKDOWN_HEIGHT, BREAKDOWN_WIDTH
from tablegames.widgets.controls import Messages, box, html
from tablegames.widgets.surface import Surface
from tablegames.widgets.transport import Transport


class Stepper:
    def __init__(
        self,
        messages: Messages,
        size: tuple[int, int] = (BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT),
        stand_in: Callable[[int, bool], Step | None] = lambda position, is_next: None,
    ) -> None:
        """`stand_in` hears of each step before it is shown, and may give another to show first."""
        self.breakdown, self._stand_in = Breakdown(()), stand_in
        self.surface = Surface(*size, messages)
        self.transport = Transport(messages, self._moved)
        self._note, self._sentence = html("tg-note"), html("tg-sentence")
        self.words = box("tg-words", self._sentence, self.transport.widget, self._note)
        self.widget = box("tg-stepper", self.surface.widget, self.words)

    def load(self, breakdown: Breakdown, *, at_end: bool, animate: bool = False) -> None:
        self.breakdown, last = breakdown, len(breakdown.steps) - 1
        self._note.value = escape(breakdown.note)
        self.transport.reset(last, last if at_end else 0)
        self.present(animate=animate)

    def swap(self, breakdown: Breakdown) -> None:
        """Show another breakdown at the same step. If it is playing, it plays on."""
        self.breakdown = breakdown
        self.transport.resize(len(breakdown.steps) - 1, self.transport.position)
        self.present(animate=True)

    def stop(self) -> None:
        self.transport.pause()
        self.surface.stop()

    def _moved(self, left: int) -> None:
        self.present(
            is_next=self.transport.position == left + 1, animate=self.transport.position != left
        )

    def present(self, *, is_next: bool = False, animate: bool = False) -> None:
        position = self.transport.position
        step = self._stand_in(position, is_next) or self.breakdown.steps[position]
        if (scene := step.draw()) != self.surface.scene:
            self.surface.show(scene, animate=animate)
        # Only a step that the user asked for is announced, not one that follows the game.
        role = ' role="alert"' if is_next or position != self.transport.last else ""
        self._sentence.value = (
            f'<div class="tg-step"{role}><span>{escape(step.text)}</span><span class="tg-total">'
            f"<small>{escape(self.breakdown.total_name)}</small> {signed(step.total)}</span></div>"
        )

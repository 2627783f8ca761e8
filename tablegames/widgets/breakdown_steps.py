"""Shows any breakdown, one step at a time."""

from html import escape

from tablegames.core.words import signed
from tablegames.scenes.breakdown import Breakdown
from tablegames.scenes.sizes import BREAKDOWN_HEIGHT, BREAKDOWN_WIDTH
from tablegames.widgets.controls import Messages, box, html
from tablegames.widgets.surface import Surface
from tablegames.widgets.transport import Transport


class Stepper:
    def __init__(self, messages: Messages) -> None:
        self.breakdown = Breakdown(())
        self.surface = Surface(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, messages)
        self.transport = Transport(messages, self._moved)
        self._sentence = html("tg-sentence")
        words = box("tg-words", self._sentence, self.transport.widget)
        self.widget = box("tg-stepper", self.surface.widget, words)

    def load(self, breakdown: Breakdown, *, at_end: bool, animate: bool = False) -> None:
        self.breakdown, last = breakdown, len(breakdown.steps) - 1
        self.transport.reset(last, last if at_end else 0)
        self._present(animate)

    def swap(self, breakdown: Breakdown) -> None:
        """Show another breakdown at the same step. If it is playing, it plays on."""
        self.breakdown = breakdown
        self.transport.resize(len(breakdown.steps) - 1, self.transport.position)
        self._present(animate=True)

    def stop(self) -> None:
        self.transport.pause()
        self.surface.stop()

    def _moved(self, left: int) -> None:
        self._present(animate=self.transport.position != left, is_asked_for=True)

    def _present(self, animate: bool, is_asked_for: bool = False) -> None:
        step = self.breakdown.steps[self.transport.position]
        if (scene := step.draw()) != self.surface.scene:
            self.surface.show(scene, animate=animate)
        # Only a step that the user asked for is announced, not one that follows the game.
        role = ' role="alert"' if is_asked_for else ""
        name = self.breakdown.total_name
        total = f"<small>{escape(name)}</small> {signed(step.total)}" if name else ""
        self._sentence.value = (
            f'<div class="tg-step"{role}><span>{escape(step.text)}</span>'
            f'<span class="tg-total">{total}</span></div>'
        )

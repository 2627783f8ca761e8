"""Shows one step of any breakdown: its picture, its sentence and the running total."""

from html import escape

from tablegames.core.words import signed
from tablegames.scenes.breakdown import Breakdown
from tablegames.scenes.sizes import BREAKDOWN_HEIGHT, BREAKDOWN_WIDTH
from tablegames.widgets.controls import Messages, html
from tablegames.widgets.surface import Surface


class StepDisplay:
    def __init__(self, messages: Messages) -> None:
        self.surface = Surface(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, messages)
        self.sentence = html("tg-sentence mathjax_ignore")

    def show(self, breakdown: Breakdown, number: int, animate: bool, is_asked_for: bool) -> None:
        step = breakdown.steps[number]
        if (scene := step.draw()) != self.surface.scene:
            self.surface.show(scene, animate=animate)
        # Only a step that the user asked for is announced, not one that follows the game.
        role = ' role="alert"' if is_asked_for else ""
        name = breakdown.total_name
        total = f"<small>{escape(name)}</small> {signed(step.total)}" if name else ""
        self.sentence.value = (
            f'<div class="tg-step"{role}><span>{escape(step.text)}</span>'
            f'<span class="tg-total">{total}</span></div>'
        )

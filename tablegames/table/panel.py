"""The breakdown beside the board, and the way to step through it."""

from collections.abc import Callable

from tablegames.scenes.breakdown import Breakdown
from tablegames.stepper.view import SolverView
from tablegames.widgets.breakdown_steps import StepDisplay
from tablegames.widgets.component import Component
from tablegames.widgets.controls import Messages, box, show


class Panel:
    def __init__(self, messages: Messages, look_closer: Callable[[Component], object]) -> None:
        self.display, self._look_closer = StepDisplay(messages), look_closer
        self._breakdown, self._step = Breakdown(()), 0
        # Neither is ever disabled: a button that goes dead drops the keyboard's focus.
        self._back = messages.button("Step back", lambda: self._go(max(0, self._step - 1)))
        self._next = messages.button("Step by step", self._step_on, "tg-step-on")
        self._solver = messages.button("Open the solver", self._open_solver)
        show(self._solver, False)
        steps = box("tg-row tg-steps", self._back, self._next, self._solver)
        self.widget = box("tg-side", steps, self.display.surface.widget, self.display.sentence)

    @property
    def is_stepping(self) -> bool:
        return self._step < len(self._breakdown.steps) - 1

    def load(self, breakdown: Breakdown, keeps_place: bool) -> None:
        """Show the last step, unless someone is going through this same breakdown."""
        is_same, last = breakdown.subject == self._breakdown.subject, len(breakdown.steps) - 1
        step = min(self._step, last) if keeps_place and is_same and self.is_stepping else last
        self._breakdown = breakdown
        self._go(step, animate=is_same, is_asked_for=False)
        show(self._back, last > 0)
        show(self._next, last > 0)
        show(self._solver, breakdown.plates is not None)

    def _step_on(self) -> None:
        self._go(self._step + 1 if self.is_stepping else 0)

    def _go(self, step: int, animate: bool = True, is_asked_for: bool = True) -> None:
        if self._breakdown.steps:  # the first breakdown comes a moment after the board
            self._step = step
            self.display.show(self._breakdown, step, animate, is_asked_for)
            self._next.description = "Next step" if self.is_stepping else "Step by step"

    def _open_solver(self) -> None:
        self._look_closer(SolverView(self._breakdown.plates or "", predict=False, coarse=False))

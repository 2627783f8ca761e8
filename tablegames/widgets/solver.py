"""The solver, step by step: its table, its source, and a mode that asks before it shows."""

import inspect
from html import escape

import ipywidgets

from tablegames.core.errors import UnreadableError
from tablegames.scenes.breakdown import Step
from tablegames.scenes.plates.solver_steps import SolverStep, solver_breakdown
from tablegames.scenes.plates.solver_table import HEIGHT, WIDTH
from tablegames.scoring.choices import choices
from tablegames.widgets.component import Component
from tablegames.widgets.controls import Messages, box, checkbox, html, show
from tablegames.widgets.hand_picker import HandPicker
from tablegames.widgets.stepper import Stepper


class SolverView(Component):
    _title = "The solver, step by step"

    def __init__(self, plates: str, predict: bool, coarse: bool) -> None:
        super().__init__()
        messages, self._marking = self._messages, Messages()
        self._plates = plates
        self._asking_at: int | None = None
        self._right = self._answered = 0
        self._stepper = Stepper(messages, (WIDTH, HEIGHT), self._before_showing)
        self._coarse = checkbox("One step per number", coarse)
        self._predict = checkbox("Predict", predict)
        messages.watch(self._coarse, lambda: self._load(self._plates))
        messages.watch(self._predict, self._stepper.present)
        self._code, self._tried = html("tg-code"), html("tg-choices")
        self._answer = ipywidgets.Text(description="Your answer", continuous_update=False)
        self._answer.layout.width = "170px"
        self._marking.watch(self._answer, self._mark)
        check = self._marking.button("Check", self._mark)
        self._quiz = box("tg-row", self._answer, check, self._marking.widget)
        *words, note = self._stepper.words.children
        self._stepper.words.children = (*words, self._quiz, self._tried, note)
        below = box("tg-below", self._stepper.words, self._code)
        self._stepper.widget.children = (self._stepper.surface.widget, below)
        picker = HandPicker(messages, self._load)
        row = picker.row(self._coarse, self._predict, self._animation)
        self._build(row, messages.widget, self._stepper.widget)
        picker.pick(" ".join(plates))

    def _load(self, plates: str) -> None:
        self._plates, self._right, self._answered = plates, 0, 0
        self._stepper.load(solver_breakdown(plates, self._coarse.value), at_end=False)

    def _before_showing(self, position: int, is_next: bool) -> Step:
        transport, was_asking, self._asking_at = self._stepper.transport, self._asking_at, None
        if is_next and was_asking is not None:  # Next gives away the answer before it goes on
            position, is_next = was_asking, False
            transport.reset(transport.last, position)
        step = self._stepper.breakdown.steps[position]
        assert isinstance(step, SolverStep)
        if self._predict.value and is_next and isinstance(step.question, SolverStep):
            self._asking_at, step = position, step.question
            transport.pause()
        show(self._quiz, self._predict.value)
        self._marking.say("")
        self._tried.value = f"<ul>{''.join(f'<li>{escape(t)}</li>' for t in step.tried[-3:])}</ul>"
        self._code.value = _marked_source(step.line)
        return step

    def _mark(self) -> None:
        typed = self._answer.value.strip()
        if self._asking_at is None:
            if not self._marking.widget.value:  # a click on Check also commits the text box
                self._marking.say("Press Next for a question.")
            return
        if not (typed.isdecimal() and len(typed) < 10):
            raise UnreadableError("Type a whole number.")
        answer = self._stepper.breakdown.steps[self._asking_at].total
        self._stepper.present()
        is_right = int(typed) == answer
        self._right, self._answered = self._right + is_right, self._answered + 1
        words = "Right!" if is_right else f"Not {typed}: it is {answer}."
        tone = "praise" if is_right else "refusal"
        self._marking.say(words, f"{self._right} of {self._answered}", tone)
        with self._marking.muted():
            self._answer.value = ""

    def _stop(self) -> None:
        self._stepper.stop()


def _marked_source(current: int | None) -> str:
    lines = [
        f"<mark>▶{escape(line)}</mark>" if index == current else f"<span> {escape(line)}</span>"
        for index, line in enumerate(inspect.getsource(choices).splitlines())
    ]
    return f"<pre>{''.join(lines)}</pre>"

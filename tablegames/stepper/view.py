"""`fill_table` step by step: the table, a caption, the line of `choices`, and Predict."""

from html import escape
from typing import Any

from tablegames.stepper.catch import CatchProblem
from tablegames.stepper.grid import WIDTH
from tablegames.stepper.hand_picker import HandPicker
from tablegames.stepper.problem import Problem
from tablegames.stepper.quiz import Quiz
from tablegames.stepper.recording import Recording
from tablegames.stepper.steps import Steps, TableStep
from tablegames.widgets.component import Component
from tablegames.widgets.controls import box, checkbox, html, show, style_sheet
from tablegames.widgets.surface import Surface
from tablegames.widgets.transport import Transport

_LEAST_ZOOM = 0.75
_PHONE_VIEW = 400  # about how much of the table's width a phone shows
_TABLE_AND_CODE, _LINE_OF_CODE = 480, 20  # heights that fit a small laptop


class ProblemView(Component):
    """A table that fills step by step.

    `total` is the best total, or None if no path may stop. `path` has the states from start to
    end, or none.
    """

    _title = "The table, step by step"
    _lines_lost = 0  # of code, to what a subclass adds

    def __init__(self, problem: Problem, predict: bool, coarse: bool = False) -> None:
        self._recording = Recording(problem)  # first, so that a faulty problem leaves no widgets
        self._steps = Steps(self._recording, coarse)
        super().__init__()
        messages = self._messages
        self._asking_at: int | None = None
        self._surface = Surface(WIDTH, self._steps.grid.height, messages)
        # On a narrow screen the picture is cropped rather than made smaller than this.
        self._surface.canvas.layout.min_height = f"{_LEAST_ZOOM * self._steps.grid.height:.0f}px"
        self._transport = Transport(messages, self._moved)
        self._caption, self._code = html("tg-caption"), html("tg-source")
        self._quiz = Quiz(self._reveal, lambda: self._transport.jump(self._transport.position + 1))
        self._coarse = messages.watch(checkbox("Whole columns", coarse), self._cut_again)
        self._predict = messages.watch(checkbox("Predict", predict), self._present)
        self._options = box("tg-row tg-options", self._coarse, self._predict)
        body = box(
            "tg-column tg-stepping",
            self._surface.widget,
            box("tg-row tg-wrap", self._transport.widget, self._options),
            box("tg-telling", self._caption, self._quiz.widget),
            self._code,
        )
        self._build(style_sheet(__package__, "solver.css"), *self._above(), messages.widget, body)
        self._begin()

    @property
    def total(self) -> Any:
        return self._recording.total

    @property
    def path(self) -> list[Any]:
        return list(self._recording.path)

    def _above(self) -> list[Any]:
        return []

    def _cut_again(self) -> None:
        self._steps = Steps(self._recording, self._coarse.value)
        self._begin()

    def _begin(self) -> None:
        self._source = self._recording.problem.source()
        self._quiz.start_again()
        # With no way to the end, the reason is the first thing to know.
        self._transport.reset(self._steps.last, 0 if self.path else self._steps.last)
        self._present()

    def _moved(self, left: int) -> None:
        position = self._transport.position
        is_next = position == left + 1
        if self._asking_at is not None and (is_next or self._quiz.has_guess):
            self._transport.reset(self._steps.last, self._asking_at)
            self._quiz.mark()
        elif self._predict.value and is_next and (question := self._steps.question(position)):
            self._transport.pause()
            self._asking_at = position
            self._quiz.ask(question.answer)
            self._show(question)
        else:
            self._present(animate=is_next)

    def _present(self, animate: bool = False) -> None:
        self._quiz.ask(None)
        show(self._quiz.widget, self._predict.value)
        self._reveal(animate)

    def _reveal(self, animate: bool = False) -> None:
        self._asking_at = None
        self._show(self._steps.step(self._transport.position), animate)

    def _show(self, step: TableStep, animate: bool = False) -> None:
        self._surface.show(step.scene, animate=animate)
        # Where the picture is cropped, the part in view follows the step.
        share = ((step.focus or 0) - _PHONE_VIEW / 2) / (WIDTH - _PHONE_VIEW)
        layout = self._surface.canvas.layout
        layout.object_fit = "contain" if step.focus is None else "cover"
        layout.object_position = f"{min(1, max(0, share)):.0%} 0"
        self._caption.value = f'<div class="tg-step" role="alert">{escape(step.text)}</div>'
        room = (_TABLE_AND_CODE - self._steps.grid.height) // _LINE_OF_CODE - self._lines_lost
        self._code.value = _marked(self._source, step.line, room)

    def _stop(self) -> None:
        self._transport.pause()
        self._surface.stop()
        self._quiz.stop()


class SolverView(ProblemView):
    """The same, on the game's own problem, for any hand."""

    _title = "The solver, step by step"
    _lines_lost = 1

    def __init__(self, plates: str, predict: bool, coarse: bool) -> None:
        super().__init__(CatchProblem(plates), predict, coarse)
        self._picker.write(plates)

    def _above(self) -> list[Any]:
        self._picker = HandPicker(self._messages, self._load)
        return [self._picker.row(self._animation)]

    def _load(self, plates: str) -> None:
        self._recording = Recording(CatchProblem(plates))
        self._cut_again()


def _marked(source: dict[int, str], current: int | None, room: int) -> str:
    """As many lines as there is room for. They move only when the marked one is out of view."""
    if not source:
        return ""
    numbers = list(source)
    first = max(0, len(numbers) - room)  # the yields are mostly near the end
    if current in source:
        while numbers.index(current) < first:
            first = max(0, first - room + 1)
    lines = [
        f"<mark>{escape(source[number])}</mark>"
        if number == current
        else f"<span>{escape(source[number])}</span>"
        for number in numbers[first : first + room]
    ]
    letters = max(map(len, source.values())) + 3
    return f'<pre style="--tg-letters: {letters}">{"".join(lines)}</pre>'

"""`fill_table` step by step: the table, a caption, the line of `choices`, and Predict."""

from tablegames.stepper.catch import CatchProblem
from tablegames.stepper.grid import WIDTH
from tablegames.stepper.hand_picker import HandPicker
from tablegames.stepper.problem import Problem
from tablegames.stepper.recording import Recording
from tablegames.stepper.stepping import Stepping
from tablegames.stepper.steps import Steps, TableStep
from tablegames.widgets.controls import box, style_sheet
from tablegames.widgets.surface import Surface

_LEAST_ZOOM = 0.75
_PHONE_VIEW = 400  # about how much of the table's width a phone shows
_TABLE_AND_CODE, _LINE_OF_CODE = 480, 20  # heights that fit a small laptop


class ProblemView(Stepping):
    """A table that fills step by step.

    `total` is the best total, or None if no path may stop. `path` has the states from start to
    end, or none.
    """

    _title = "The table, step by step"
    _steps: Steps
    _lines_lost = 0  # of code, to what a subclass adds

    def __init__(self, problem: Problem, predict: bool, coarse: bool = False) -> None:
        self._record(problem)  # first, so that a faulty problem leaves no widgets
        self._steps = Steps(self._recording, coarse)
        super().__init__("Whole columns", coarse, predict)
        self._surface = Surface(WIDTH, self._steps.grid.height, self._messages)
        # On a narrow screen the picture is cropped rather than made smaller than this.
        self._surface.canvas.layout.min_height = f"{_LEAST_ZOOM * self._steps.grid.height:.0f}px"
        body = box(
            "tg-column tg-stepping",
            self._surface.widget,
            self._controls,
            box("tg-telling", self._caption, self._quiz.widget),
            self._code,
        )
        self._build(style_sheet(__package__, "solver.css"), self._messages.widget, body)
        self._start()

    def _record(self, problem: Problem) -> None:
        self._recording = Recording(problem)
        self._source = problem.source()
        self.total, self.path = self._recording.total, list(self._recording.path)

    def _cut_again(self) -> None:
        self._steps = Steps(self._recording, self._coarse.value)
        self._start()

    def _start(self) -> None:
        # With no way to the end, the reason is the first thing to know.
        self._begin(self._steps.last, 0 if self._recording.path else self._steps.last)

    def _show(self, step: TableStep, animate: bool) -> None:
        self._surface.show(step.scene, animate=animate)
        # Where the picture is cropped, the part in view follows the step.
        share = ((step.focus or 0) - _PHONE_VIEW / 2) / (WIDTH - _PHONE_VIEW)
        layout = self._surface.canvas.layout
        layout.object_fit = "contain" if step.focus is None else "cover"
        layout.object_position = f"{min(1, max(0, share)):.0%} 0"
        room = (_TABLE_AND_CODE - self._steps.grid.height) // _LINE_OF_CODE - self._lines_lost
        self._tell(step.text, self._source, step.line, room)

    def _stop(self) -> None:
        super()._stop()
        self._surface.stop()


class SolverView(ProblemView):
    """The same, on the game's own problem, for any hand."""

    _title = "The solver, step by step"
    _lines_lost = 1

    def __init__(self, plates: str, predict: bool, coarse: bool) -> None:
        super().__init__(CatchProblem(plates), predict, coarse)
        self._picker = HandPicker(self._messages, self._load)
        self._picker.write(plates)
        self.widget.children = self._picker.row(self._animation), *self.widget.children

    def _load(self, plates: str) -> None:
        self._record(CatchProblem(plates))
        self._cut_again()

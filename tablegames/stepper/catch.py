"""The game's scoring as a problem for the stepper, with its short cuts and its rule for ties."""

from collections.abc import Iterator
from typing import Any

from tablegames.core.words import counted, listed
from tablegames.scoring import speedups
from tablegames.scoring.choices import Stage, choices, may_stop, stages_of, start_of
from tablegames.scoring.explanation import plate_words
from tablegames.scoring.solver import POINT, untidiness
from tablegames.stepper.problem import Problem, Way


class CatchProblem(Problem):
    def __init__(self, plates: str) -> None:
        self.plates, fewer_wilds = plates, speedups.spare_wilds_as_eights(plates)
        super().__init__(
            choices, start_of(fewer_wilds), stages_of(fewer_wilds), may_stop, as_plates=True
        )
        self._quick_stages = speedups.quick_stages(fewer_wilds)

    def offers(self, state: Any, column: int) -> Iterator[Way]:
        stage, ahead = self._quick_stages[column - 1]
        worth_trying = set(speedups.worth_trying(state, stage, choices(state, stage)))
        for way in super().offers(state, column):
            if (way.after, way.points) in worth_trying:
                way.gain = way.points * POINT - untidiness(stage, way.after, way.points)
                way.arrives = not speedups.is_dead_end(way.after, ahead)
                way.words = _words(way, stage)
                yield way


def _words(way: Way, stage: Stage) -> str:
    (number, count), (runs_before, _), (runs, _) = stage, way.state, way.after
    laid, started = way.points // number, runs.count(1)
    extended, in_set = len(runs) - started, laid - len(runs)
    doings = {"end": len(runs_before) - extended, "extend": extended, "start": started}
    parts = [
        f"{verb} {'a run' if many == 1 else f'{many} runs'}"
        for verb, many in doings.items()
        if many
    ]
    if in_set:
        parts.append(f"make a set of {in_set}")
    if count > laid:
        parts.append(f"leave {plate_words(str(number))} over")
    words = listed(parts) or f"lay nothing, as there is no {number}"
    return f"{words}, using {counted(laid - count, 'wild')}" if laid > count else words

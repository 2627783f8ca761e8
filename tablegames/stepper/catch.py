"""The game's scoring as a problem for the stepper, with its short cuts and its rule for ties."""

from collections.abc import Iterator

from tablegames.core.words import counted, listed
from tablegames.scoring import speedups
from tablegames.scoring.choices import State, choices, may_stop, stages_of, start_of
from tablegames.scoring.explanation import plate_words
from tablegames.scoring.solver import POINT, untidiness
from tablegames.stepper.problem import Problem, Yielded


class CatchProblem(Problem):
    def __init__(self, plates: str) -> None:
        self.plates, fewer_wilds = plates, speedups.spare_wilds_as_eights(plates)
        super().__init__(
            choices, start_of(fewer_wilds), stages_of(fewer_wilds), may_stop, as_plates=True
        )
        self._quick_stages = speedups.quick_stages(fewer_wilds)

    def offers(self, state: State, column: int) -> Iterator[Yielded]:  # type: ignore[override]
        stage, _ = self._quick_stages[column - 1]
        worth_trying = set(speedups.worth_trying(state, stage, choices(state, stage)))
        return (offer for offer in super().offers(state, column) if offer[:2] in worth_trying)

    def worth(self, offer: Yielded, column: int) -> int:
        stage, _ = self._quick_stages[column - 1]
        return int(offer.points) * POINT - untidiness(stage, offer.after, offer.points)

    def is_dead_end(self, offer: Yielded, column: int) -> bool:
        _, ahead = self._quick_stages[column - 1]
        return speedups.is_dead_end(offer.after, ahead)

    def words(self, state: State, offer: Yielded, column: int) -> str:
        (number, count), _ = self._quick_stages[column - 1]
        (runs_before, _), (runs, _) = state, offer.after
        laid, started = offer.points // number, runs.count(1)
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

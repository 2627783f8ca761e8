"""Records `fill_table` at work: each way that it tries, and what becomes of it."""

from collections.abc import Callable, Iterator
from typing import Any

from tablegames.core.table import best_ending, fill_table, way_back
from tablegames.stepper.problem import MOST_WAYS, Problem, StudentCodeError, Way

RIVALS = 4  # what is drawn of a column that has too many states, besides the winner


class Recording:
    def __init__(self, problem: Problem, on_box: Callable[[], None] = lambda: None) -> None:
        self.problem, self.tried, self._on_box = problem, 0, on_box
        start = Way(0, None, problem.start, is_kept=True)
        self.ways = [[start]]  # for each column that was reached, in the order tried
        self.boxes = [{problem.start: start}]  # for each such column, the way that each state kept
        table = fill_table(self._watched, problem.start, range(1, len(problem.stages) + 1))
        self.endings = {state for state in table[-1] if problem.may_stop(state)}
        self.path: list[Any] = []
        if self.endings:
            self.path = way_back(table, best_ending(table, self.endings.__contains__))
        self.winners = [self.boxes[column][state] for column, state in enumerate(self.path)]
        self.total: Any = self.winners[-1].total if self.path else None

    def _watched(self, state: object, column: int) -> Iterator[tuple[Any, Any]]:
        self._on_box()
        if column == len(self.ways):
            self.ways.append([])
            self.boxes.append({})
        ways, boxes, source = self.ways[column], self.boxes[column], self.boxes[column - 1][state]
        for way in self.problem.offers(state, column):
            self.tried += 1
            if self.tried > MOST_WAYS:
                raise StudentCodeError(
                    f"That is more than {MOST_WAYS:,} ways to try, by stage {column:,} of "
                    f"{len(self.problem.stages):,}; the fullest column has "
                    f"{max(map(len, self.boxes)):,} states. Look for a smaller state, which "
                    "remembers only what the later stages need to know, or try a smaller input. "
                    "If `choices` loops, see that its loop ends."
                )
            ways.append(way)
            if way.arrives:
                way.total, way.worth = source.total + way.points, source.worth + way.gain
                way.rival = boxes.get(way.after)
                if way.rival is None or way.worth > way.rival.worth:
                    way.is_kept, boxes[way.after] = True, way
                yield way.after, way.gain

    def why_no_way(self, stage_name: Callable[[int], str] = "stage {}".format) -> str:
        if self.boxes[-1]:
            return (
                "There is no way to the end: may_stop is false for every state in the last "
                "column. See that it returns True for the states in which a path may stop."
            )
        return (
            f"There is no way to the end: at {stage_name(len(self.ways) - 1)}, your function "
            "yields nothing from any state. Is a choice missing, such as doing nothing?"
        )

    def states_to_draw(self, most: int) -> list[list[Any]]:
        """Each column's states; of too many, the winner and the others with the best totals."""
        columns = []
        for column, boxes in enumerate(self.boxes):
            winner = self.path[column : column + 1]
            standing = {state: (state in winner, way.worth) for state, way in boxes.items()}
            ranked = sorted(boxes, key=standing.__getitem__, reverse=True)
            columns.append(list(boxes) if len(boxes) <= most else ranked[: 1 + RIVALS])
        return columns

"""Records `fill_table` at work: each way that it tries, and what becomes of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from tablegames.core.reading import quoted
from tablegames.core.table import best_ending, fill_table, way_back
from tablegames.stepper.problem import MOST_WAYS, Problem, StudentCodeError, Yielded

RIVALS = 4  # what is drawn of a column that has too many states, besides the winner


class Fate(Enum):
    FIRST = auto()  # into its box
    BETTER = auto()
    NO_BETTER = auto()
    DEAD_END = auto()  # a choice that the problem knows to lead nowhere
    STUCK = auto()  # a state from which there is no choice


@dataclass(slots=True, eq=False)
class Way:
    """One choice, tried from one state."""

    column: int  # the one that it leads into
    state: Any
    offer: Yielded
    fate: Fate
    total: Any = 0
    worth: Any = 0  # the total as `fill_table` sees it
    rival: "Way | None" = None  # the way that held the box until then

    @property
    def is_kept(self) -> bool:
        return self.fate in (Fate.FIRST, Fate.BETTER)

    @property
    def arrives(self) -> bool:
        return self.fate not in (Fate.DEAD_END, Fate.STUCK)


class Recording:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.tried = problem, 0
        start = Way(0, None, Yielded(problem.start, 0, "", None), Fate.FIRST)
        self.ways = [[start]]  # for each column that was reached, in the order tried
        self.boxes = [{problem.start: start}]  # for each such column, the way that each state kept
        table = fill_table(self._watched, problem.start, range(1, len(problem.stages) + 1))
        self.endings = {state for state in table[-1] if problem.may_stop(state)}
        self.path: list[Any] = []
        self.total: Any = None
        if self.endings:
            self.path = way_back(table, best_ending(table, self.endings.__contains__))
            self.total = self.boxes[-1][self.path[-1]].total

    def _watched(self, state: object, column: int) -> Iterator[tuple[Any, Any]]:
        if column == len(self.ways):
            self.ways.append([])
            self.boxes.append({})
        ways, boxes, source = self.ways[column], self.boxes[column], self.boxes[column - 1][state]
        tried_before = self.tried
        for offer in self.problem.offers(state, column):
            self._count(column, self.tried - tried_before, state)
            if self.problem.is_dead_end(offer, column):
                ways.append(Way(column, state, offer, Fate.DEAD_END))
                continue
            gain, rival = self.problem.worth(offer, column), boxes.get(offer.after)
            total, worth = source.total + offer.points, source.worth + gain
            if rival is None:
                fate = Fate.FIRST
            else:
                fate = Fate.BETTER if worth > rival.worth else Fate.NO_BETTER
            ways.append(Way(column, state, offer, fate, total, worth, rival))
            if fate is not Fate.NO_BETTER:
                boxes[offer.after] = ways[-1]
            yield offer.after, gain
        if self.tried == tried_before:
            ways.append(Way(column, state, Yielded(None, 0, "", None), Fate.STUCK))

    def _count(self, column: int, from_here: int, state: object) -> None:
        self.tried += 1
        if self.tried > MOST_WAYS and from_here > MOST_WAYS // 2:
            raise StudentCodeError(
                f"`choices` has yielded {from_here:,} ways from the one state {quoted(state)}, and "
                "still goes on. See that its loop ends."
            )
        if self.tried > MOST_WAYS:
            raise StudentCodeError(
                f"That is more than {MOST_WAYS:,} ways to try, by stage {column:,} of "
                f"{len(self.problem.stages):,}; the fullest column has "
                f"{max(map(len, self.boxes)):,} states. Look for a smaller state, which remembers "
                "only what the later stages need to know, or try a smaller input."
            )

    def states_to_draw(self, most: int) -> list[list[Any]]:
        """Each column's states; of too many, the winner and those that can end nearest to it."""
        columns: list[list[Any]] = []
        to_come = dict.fromkeys(self.endings, 0)  # the most that can be gained from each state
        for column in reversed(range(len(self.boxes))):
            columns.append(self._best_of(column, to_come, most))
            later, to_come = to_come, {}
            for way in self.ways[column] if column else ():
                if way.arrives and way.offer.after in later:
                    gain = self.problem.worth(way.offer, column) + later[way.offer.after]
                    to_come[way.state] = max(gain, to_come.get(way.state, gain))
        return columns[::-1]

    def _best_of(self, column: int, to_come: dict[Any, Any], most: int) -> list[Any]:
        boxes = self.boxes[column]
        if len(boxes) <= most:
            return list(boxes)

        def promise(state: object) -> tuple[bool, bool, Any]:
            wins = bool(self.path) and state == self.path[column]
            return wins, state in to_come, boxes[state].worth + to_come.get(state, 0)

        return sorted(boxes, key=promise, reverse=True)[: 1 + RIVALS]

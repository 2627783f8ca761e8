"""Judges a memory: fills a table that keeps one past to a box, and looks for where it loses."""

from collections.abc import Callable, Hashable, Iterator
from functools import cache
from itertools import combinations
from typing import Any, Literal, NamedTuple

from tablegames.stepper.problem import (
    StudentCodeError,
    failure,
    name_of,
    require_function,
    require_state,
)
from tablegames.stepper.remember.problems import PROBLEMS, Given, Rules

Memory = Callable[[Any], Hashable]
_LARGER_INPUTS, _LARGER_SIZE, _LARGE_SIZE = 20, 8, 12


class Way(NamedTuple):
    place: int  # how many stages it has come through
    total: int
    past: Any


class Table:
    def __init__(self, rules: Rules, given: Given, memory: Memory, is_lucky: bool = False) -> None:
        """In a tie, a lucky table keeps the way that ends better, and any other the worse."""
        self.rules, self.given, self.memory = rules, given, memory
        self.stages = rules.stages(given)
        self._to_come: dict[Any, tuple[int, int]] = {}
        self.start = Way(0, 0, rules.start(given))
        self.columns: list[dict[Hashable, Way]] = [{"start": self.start}]
        for _ in self.stages:
            column: dict[Hashable, Way] = {}
            for before in self.columns[-1].values():
                for way in self.onward(before):
                    rival = column.setdefault(box := self.box(way), way)
                    if way.total > rival.total:
                        column[box] = way
                    elif way is not rival and way.total == rival.total:
                        column[box] = (max if is_lucky else min)(rival, way, key=self.outlook)
            self.columns.append(column)

    def box(self, way: Way) -> Hashable:
        """Nothing follows the last stage, so nothing need be remembered there."""
        return self.memory(way.past) if way.place < len(self.stages) else "end"

    def onward(self, way: Way) -> Iterator[Way]:
        if way.place < len(self.stages):
            for past, points in self.rules.ways(self.given, way.past, self.stages[way.place]):
                yield Way(way.place + 1, way.total + points, past)

    def outlook(self, way: Way) -> tuple[int, int]:
        """How far a way can get, and its total there, if it is played on as well as can be."""
        key = way.place, self.rules.needs(way.past)
        if key not in self._to_come:
            place, total = max(map(self.outlook, self.onward(way)), default=way[:2])
            self._to_come[key] = place, total - way.total
        place, gain = self._to_come[key]
        return place, way.total + gain

    def played_on(self, way: Way) -> Way:
        best = max(self.onward(way), key=self.outlook, default=None)
        return self.played_on(best) if best else way

    def loss(self) -> tuple[Way, Way] | None:
        """If it misses the best total: the way that was kept, and the last best one forgotten."""
        best = self.outlook(self.start)
        if not best[1] or any(way[:2] == best for way in self.columns[-1].values()):
            return None  # an input on which nothing scores would show nothing
        ways = (way for column in self.columns for way in column.values())
        *_, last = (way for way in ways if self.outlook(way) == best)
        forgotten = max(self.onward(last), key=self.outlook)
        return self.columns[forgotten.place][self.box(forgotten)], forgotten

    def twins(self) -> tuple[Way, Way] | None:
        """Two ways in different boxes that have the same futures: those with most to gain."""
        pairs = [
            (one, other)
            for column in self.columns
            if len({self.rules.needs(way.past) for way in column.values()}) < len(column)
            for one, other in combinations(column.values(), 2)
            if self.rules.needs(one.past) == self.rules.needs(other.past)
        ]
        return max(pairs, key=lambda pair: self.outlook(pair[0]._replace(total=0)), default=None)

    def boxes(self) -> int:
        return sum(map(len, self.columns))


class Finding(NamedTuple):
    verdict: Literal["too little", "enough", "too much"]
    table: Table
    pair: tuple[Way, Way] | None = None  # kept and forgotten, or the two that are kept apart
    tried: int = 0  # inputs
    boxes: tuple[int, int] = (0, 0)  # used and needed, on a large input


def judge(rules: Rules, memory: Memory) -> Finding:
    memory = cache(memory)
    larger = [rules.larger(_LARGER_SIZE, seed) for seed in range(_LARGER_INPUTS)]
    tables = []
    for inputs in (rules.small, [rules.example, *larger]):
        by_a_tie = None
        for given in inputs:
            tables.append(table := Table(rules, given, memory))
            if table.loss():
                # A loss that luck cannot mend shows more than one that hangs on a tie.
                if Table(rules, given, memory, is_lucky=True).loss():
                    return _shrunk(rules, given, memory, is_lucky=True)
                by_a_tie = by_a_tie or given
        if by_a_tie:
            return _shrunk(rules, by_a_tie, memory, is_lucky=False)
    example = tables[len(rules.small)]
    for table in (example, *tables):
        if twins := table.twins():
            large = rules.larger(_LARGE_SIZE, 0)
            used, needed = (Table(rules, large, each).boxes() for each in (memory, rules.needs))
            return Finding("too much", table, twins, len(tables), (used, needed))
    return Finding("enough", example, tried=len(tables))


def _shrunk(rules: Rules, given: Given, memory: Memory, is_lucky: bool) -> Finding:
    for place in range(len(given)):
        smaller = given[:place] + given[place + 1 :]
        if Table(rules, smaller, memory, is_lucky).loss():
            return _shrunk(rules, smaller, memory, is_lucky)
    table = Table(rules, given, memory, is_lucky)
    return Finding("too little", table, table.loss())


def explaining(memory: Memory) -> Memory:
    require_function(memory, "memory")
    name = name_of(memory)

    def box_of(past: Any) -> Hashable:
        try:
            remembered = memory(past)
        except Exception as error:
            raise StudentCodeError(f"{failure(name, error)} The past was {past}.") from error
        require_state(remembered, f"`{name}` returned")
        if isinstance(remembered, Iterator):
            raise StudentCodeError(f"`{name}` returned a generator. Put `tuple(...)` round it.")
        return remembered

    return box_of


def boxes_asked_for(memory: Memory, problem: str) -> list[str] | str:
    """For a check: the name of each past's box, in the order that `judge` asks; or the fault."""
    box_of, names, asked = explaining(memory), dict[Hashable, str](), []

    def noting(past: Any) -> str:
        box = box_of(past)
        asked.append(names.setdefault(box, repr(box)))
        return asked[-1]

    try:
        judge(PROBLEMS[problem], noting)
    except StudentCodeError as fault:
        return str(fault)
    return asked

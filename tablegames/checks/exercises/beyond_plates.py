"""The exercises of notebook 07, in which the student chooses the state."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import combinations_with_replacement, product
from math import ceil
from random import Random
from typing import Any

from tablegames.checks.answer import Answer, checked
from tablegames.checks.base import Case, Judgement, watch_call
from tablegames.checks.exercises.generated import Generated
from tablegames.checks.solving import with_solve
from tablegames.checks.trials import Adapter
from tablegames.checks.verdict import Kind
from tablegames.core.chance import pick, shuffled
from tablegames.core.words import counted
from tablegames.smash.cards import CLEARING, DECK, JOKER, RANKS
from tablegames.stepper.problem import Problem
from tablegames.stepper.recording import Recording

_LEEWAY = 3  # a table may have this many times the boxes of ours


class TableExercise(Generated):
    how_to_fill_less = (
        "Its state is too large, or it has too many stages, or it reaches states that the rules "
        "do not allow. A state should hold only what the later stages need to know: "
        "neither the choices made so far, nor their total, which the table keeps for you."
    )

    @abstractmethod
    def problem(self, case: Case) -> Problem:
        """Our own answer."""

    @cached_property
    def _boxes(self) -> int:
        """Those that our answer goes on from, on the heavy input."""
        return sum(map(len, Recording(self.problem(self.heavy)).boxes[:-1]))

    @property
    def adapter(self) -> Adapter:  # type: ignore[override]
        return partial(with_solve, {self.heavy: _LEEWAY * self._boxes})

    def right(self, case: Case) -> int:
        return int(Recording(self.problem(case)).total)

    def phrase(self, case: Case) -> str:
        named = [f"{name} = {value}" for name, value in zip(self.parameters, case, strict=True)]
        return f"a large {self.noun}" if case == self.heavy else f"`{', '.join(named)}`"

    def call_to_try(self, answer: Answer, case: Case) -> str:
        solve = answer.fact("parameters", list)[len(case) :]
        if solve and solve[0] in (answer.fact("names", list) or solve):
            return f"{answer.name}({', '.join(map(repr, case))}, step_through)"
        return watch_call(answer, [*case, None] if solve else case)

    def judgement(self, case: Case, result: Any) -> Judgement:
        total, fault, _, boxes = result
        if case == self.heavy and boxes > (most := _LEEWAY * self._boxes):
            did = f"filled more than {most:,} boxes, where {self._boxes:,} are enough"
            return Judgement(Kind.TOO_MUCH_WORK, did, self.how_to_fill_less)
        if fault:
            return Judgement(Kind.WRONG_FORM, "got no total from `solve`", checked(fault, str))
        return super().judgement(case, total)


Ways = Iterator[tuple[Any, int]]
Flowers = tuple[tuple[int, ...], ...]  # flowers[column][row]


def _lawn(columns: str) -> Flowers:
    return tuple(tuple(map(int, column)) for column in columns.split())


def _lawns_of(fields: int) -> Iterator[Flowers]:
    """With white flowers only, and the fewest first."""
    for beds in sorted(product((0, 1), repeat=fields), key=sum):
        for rows in range(1, fields + 1):
            if fields % rows == 0:
                yield tuple(beds[top : top + rows] for top in range(0, fields, rows))


def _random_lawn(columns: int, rows: int, rng: Random) -> Flowers:
    return tuple(tuple(pick((0, 0, 1, 2), rng) for _ in range(rows)) for _ in range(columns))


class _OnALawn(TableExercise):
    noun = "lawn"

    def size(self, case: Case) -> int:
        return sum(map(len, case[0]))

    def simpler(self, case: Case) -> Iterable[Case]:
        """A lawn cannot lose a column, since its sticks and steps would no longer fit."""
        return []


def _random_crossing(columns: int, rows: int, rng: Random) -> Case:
    clear = pick(range(rows), rng)  # a row with no sticks, so that the lawn can be crossed
    sticks = [
        tuple(row for row in range(rows) if row != clear and rng.random() < 0.25)
        for _ in range(columns - 1)
    ]
    return _random_lawn(columns, rows, rng), ((), *sticks)


class Crossing(_OnALawn):
    """(flowers, sticks), where sticks[column] has the rows with a stick on their left."""

    parameters = "flowers", "sticks"
    heavy = _random_crossing(60, 7, Random(1))

    def problem(self, case: Case) -> Problem:
        flowers, sticks = case

        def choices(row: int | None, column: int) -> Ways:
            for after, worth in enumerate(flowers[column]):
                is_barred = row in sticks[column] or after in sticks[column]
                if row is None or (abs(after - row) <= 1 and not is_barred):
                    yield after, worth

        return Problem(choices, None, range(len(flowers)))

    def every(self, size: int) -> Iterator[Case]:
        """With one stick at most, which never bars a lawn of two rows or more."""
        for flowers in _lawns_of(size):
            bare, rows = ((),) * len(flowers), len(flowers[0])
            yield flowers, bare
            for column, row in product(range(1, len(flowers)), range(rows if rows > 1 else 0)):
                yield flowers, (*bare[:column], (row,), *bare[column + 1 :])

    def at_random(self, rng: Random) -> Case:
        return _random_crossing(pick(range(3, 8), rng), pick(range(3, 6), rng), rng)


def _random_seeds(count: int, rng: Random) -> tuple[tuple[int, int], ...]:
    return tuple((pick(range(1, 7), rng), pick(range(1, 10), rng)) for _ in range(count))


class Pouch(TableExercise):
    parameters = "seeds", "room"
    noun, always_up_to = "pile", 3
    heavy = (_random_seeds(60, Random(1)), 30)

    def problem(self, case: Case) -> Problem:
        def choices(room: int, seed: tuple[int, int]) -> Ways:
            size, worth = seed
            yield room, 0
            if size <= room:
                yield room - size, worth

        return Problem(choices, case[1], case[0])

    def every(self, size: int) -> Iterable[Case]:
        piles = product(product((1, 2, 3), (1, 2)), repeat=size)
        return product(piles, range(5))

    def at_random(self, rng: Random) -> Case:
        return _random_seeds(pick(range(4, 10), rng), rng), pick(range(3, 16), rng)


class FewestPlays(TableExercise):
    parameters = "cards", "jokers"  # the cards are sorted ranks
    always_up_to = 4
    smaller_is_complete = True
    heavy = ((*sorted([*RANKS, 2, 5, 5, 9]),), DECK.count(JOKER))

    def problem(self, case: Case) -> Problem:
        cards, jokers = case

        def choices(left: int, rank: int) -> Ways:
            for used in range(left + 1):
                yield left - used, ceil((cards.count(rank) + used) / CLEARING)

        return Problem(choices, jokers, RANKS, may_stop=lambda left: left == 0, best=min)

    def every(self, size: int) -> Iterator[Case]:
        for jokers in range(min(size, DECK.count(JOKER)) + 1):
            for cards in combinations_with_replacement(RANKS, size - jokers):
                if all(cards.count(rank) <= CLEARING for rank in cards):
                    yield cards, jokers

    def revealing_inputs(self) -> list[Case]:
        return [
            ((12,), 3),
            ((), 4),
            ((5,), 4),
            ((7, 7, 7, 7), 1),
            ((7, 7, 7), 2),
            ((3, 3, 3, 9, 9, 9), 2),
            ((3, 3, 3, 9, 9, 9), 4),
            ((1, 1, 6, 6, 6, 6, 12, 12, 12), 3),
        ]

    def at_random(self, rng: Random) -> Case:
        ranks = shuffled(RANKS, rng)[: pick(range(2, 6), rng)]
        cards = [rank for rank in ranks for _ in range(pick((1, 2, 3, 3, 4, 4), rng))]
        return tuple(sorted(cards)), pick(range(DECK.count(JOKER) + 1), rng)

    def size(self, case: Case) -> int:
        return len(case[0]) + int(case[1])

    def in_words(self, case: Case) -> str:
        return " ".join([*map(str, case[0]), *[JOKER] * case[1]])


class RisingLine(TableExercise):
    """The longest increasing subsequence."""

    parameters = ("heights",)
    noun, always_up_to = "line", 4
    # All differ, so that a state may as well be a place in the line as a height. They mostly
    # rise, so that many different numbers of people can end in each.
    heavy = (tuple(sorted(range(120, 200), key=lambda height: height + height * 7 % 11)),)

    def problem(self, case: Case) -> Problem:
        def choices(last: int, height: int) -> Ways:
            yield last, 0
            if height > last:
                yield height, 1

        return Problem(choices, 0, case[0])

    def every(self, size: int) -> Iterable[Case]:
        return ((line,) for line in product((150, 160, 170, 180), repeat=size))

    def at_random(self, rng: Random) -> Case:
        return (tuple(pick(range(140, 200, 5), rng) for _ in range(pick(range(5, 12), rng))),)

    def in_words(self, case: Case) -> str:
        return " ".join(map(str, case[0]))


class FreeTrail(_OnALawn):
    """(flowers, steps). The mole starts on the field (0, 0), which has no flowers."""

    parameters = "flowers", "steps"
    heavy = (_lawn("01 20 12 01 20 11"), 11)
    how_to_fill_less = (
        "The mole must always move. The future needs to know where it is and which fields were "
        "visited, but not in what order. Keep them in a `frozenset`, and add one with "
        "`visited | {field}`."
    )

    def judgement(self, case: Case, result: Any) -> Judgement:
        """A wrong number of stages is the first thing to mend."""
        judgement, steps, stages = super().judgement(case, result), case[1], result[2]
        if stages in (None, steps):
            return judgement
        advice = f"It has {counted(checked(stages, int), 'stage')} for {counted(steps, 'step')}."
        return judgement._replace(advice=advice)

    def problem(self, case: Case) -> Problem:
        flowers, steps = case

        def choices(state: Any, _: int) -> Ways:
            (column, row), visited = state
            for x, y in product(range(len(flowers)), range(len(flowers[0]))):
                if max(abs(x - column), abs(y - row)) == 1 and (x, y) not in visited:
                    yield ((x, y), visited | {(x, y)}), flowers[x][y]

        return Problem(choices, ((0, 0), frozenset({(0, 0)})), range(steps))

    def every(self, size: int) -> Iterable[Case]:
        lawns = [lawn for lawn in _lawns_of(size) if not lawn[0][0]]
        return product(lawns, range(1, size))

    def revealing_inputs(self) -> list[Case]:
        lawns = {"00 01": 1, "02 10": 2, "001 000 100": 3, "000 000 002": 1, "020 000 002": 4}
        lawns |= {"00 20 00 01": 3, "0102 2000": 4, "010 202 001 120": 5}
        return [(_lawn(lawn), steps) for lawn, steps in lawns.items()]

    def at_random(self, rng: Random) -> Case:
        first, *others = _random_lawn(pick((3, 4), rng), pick((3, 4), rng), rng)
        return ((0, *first[1:]), *others), pick(range(2, 6), rng)

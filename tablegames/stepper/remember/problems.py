"""Problems that are decided one stage at a time. An input, `given`, is a tuple of items."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations_with_replacement, permutations, product
from random import Random
from typing import Any, NamedTuple

from tablegames.core.chance import shuffled
from tablegames.core.words import counted, listed
from tablegames.scoring.choices import choices
from tablegames.scoring.rules import HIGHEST, SHORTEST_RUN, SMALLEST_SET, WILD
from tablegames.stepper.remember import rows

Given = tuple[Any, ...]
Tick = Callable[[Any], str]  # gives the words that stand in a past's box


def taken(past: Given) -> list[Any]:
    return [item for item in past if item is not None]


def tuples_of(items: Iterable[Any], longest: int) -> list[Given]:
    return [given for length in range(2, longest + 1) for given in product(items, repeat=length)]


class Rules:
    """No two neighbours. It is also the pattern for the other problems, which change a part."""

    rules = "Take plates from a row, but never two neighbours, for the highest sum."
    stage_name = "plate"
    example: Given = (4, 5, 3, 1, 6)
    small: Sequence[Given] = tuples_of((1, 2, 4), 5)  # all are tried, the shortest first
    items: Sequence[Any] = (1, 2, 3, 4, 5, 6, 7, 8) * 2  # larger inputs are drawn from these
    ticks: Mapping[str, Tick] = {
        "how many plates were taken": lambda past: f"{len(taken(past))} taken",
        "the largest plate taken": lambda past: f"largest {max(taken(past), default=0)}",
        "whether the first was taken": lambda past: "took first" if past[0] else "skipped first",
        "whether the last was taken": lambda past: "took last" if past[-1] else "skipped last",
    }
    points: Callable[[Any], int] = staticmethod(lambda item: item)
    draw: Callable[..., rows.Row] = rows.plates_in_a_row

    def larger(self, size: int, seed: int) -> Given:
        return tuple(shuffled(self.items, Random(seed))[:size])

    def stages(self, given: Given) -> Sequence[Any]:
        return given

    def start(self, given: Given) -> Any:
        return ()

    def ways(self, given: Given, past: Any, stage: Any) -> Iterator[tuple[Any, int]]:
        """Each legal way on: the longer past, and the points."""
        yield (*past, None), 0
        if self.may_take(past, stage):
            yield (*past, stage), self.points(stage)

    def may_take(self, past: Given, item: Any) -> bool:
        return not self.needs(past)

    def needs(self, past: Any) -> Any:
        """Two pasts that agree in this have the same futures."""
        return bool(taken(past[-1:]))


def _streak(past: Given) -> int:
    return (*past[::-1], None).index(None)


class NeverThree(Rules):
    rules = "Take plates from a row, but never three that lie side by side, for the highest sum."
    ticks: Mapping[str, Tick] = {
        **Rules.ticks,
        "how many were taken since the last gap": lambda past: f"{_streak(past)} since a gap",
    }

    def may_take(self, past: Given, item: Any) -> bool:
        return _streak(past) < 2

    def needs(self, past: Any) -> Any:
        return _streak(past)


class Pouch(Rules):
    rules = f"Take seeds of the most worth. Their sizes may add up to {rows.ROOM} at most."
    stage_name = "seed"
    example = ((3, 7), (2, 4), (1, 2), (4, 5))
    small = tuples_of(list(product((1, 2, 3, 4), (2, 3))), 3)
    items = tuple(product(range(1, 6), range(1, 9)))
    ticks: Mapping[str, Tick] = {
        "how many seeds were taken": lambda past: f"{len(taken(past))} taken",
        "their worth": lambda past: f"worth {sum(worth for _, worth in taken(past))}",
        "the largest size taken": lambda past: f"largest {max(taken(past), default=[0])[0]}",
        "their sizes, added up": lambda past: f"size {sum(size for size, _ in taken(past))}",
    }
    points = staticmethod(lambda seed: seed[1])
    draw = rows.seeds

    def may_take(self, past: Given, item: Any) -> bool:
        return bool(self.needs(past) + item[0] <= rows.ROOM)

    def needs(self, past: Any) -> Any:
        return sum(size for size, _ in taken(past))


class RisingLine(Rules):
    rules = "Keep as many people as you can. Each must be taller than the one kept before."
    stage_name = "person"
    example = (160, 180, 150, 165, 170)
    small = tuple(line for n in range(2, 6) for line in permutations(range(150, 200, 10)[:n]))
    items = range(141, 196)
    ticks: Mapping[str, Tick] = {
        "how many stay": lambda past: f"{len(taken(past))} stay",
        "whether the last person stays": lambda past: f"last {'stays' if past[-1] else 'is out'}",
        "the shortest who stays": lambda past: f"shortest {min(taken(past), default=0)}",
        "the tallest who stays": lambda past: f"tallest {max(taken(past), default=0)}",
    }
    points = staticmethod(lambda height: 1)
    draw = rows.people

    def may_take(self, past: Given, item: Any) -> bool:
        return bool(item > self.needs(past))

    def needs(self, past: Any) -> Any:
        return max(taken(past), default=0)


class Cheese(Rules):
    rules = "Each day, eat the cheese at one end of the shelf. It scores its number times the day."
    stage_name = "day"
    example = (2, 3, 5, 1, 4)
    ticks: Mapping[str, Tick] = {
        "the end that was eaten last": lambda past: f"{past[-1]} end last",
        "the end that was eaten first": lambda past: f"{past[0]} end first",
        "how many were eaten from the left": lambda past: f"{past.count('left')} from the left",
    }
    draw = rows.cheeses

    def stages(self, given: Given) -> Sequence[Any]:
        return range(1, len(given) + 1)

    def ways(self, given: Given, past: Any, stage: Any) -> Iterator[tuple[Any, int]]:
        yield (*past, "left"), stage * given[past.count("left")]
        yield (*past, "right"), stage * given[-1 - past.count("right")]

    def needs(self, past: Any) -> Any:
        return past.count("left")


class Laid(NamedTuple):
    """The past of sets and runs."""

    runs: tuple[Given, ...] = ()  # the open ones, shortest first
    wilds: int = 0  # that are left
    melds: tuple[Given, ...] = ()  # sets, and runs that have ended
    became: Given = ()  # the numbers that wilds stand for


def _lengths(runs: Iterable[Given], name: str = "length", longest: int = SHORTEST_RUN) -> str:
    lengths = [len(run) if len(run) < longest else f"{longest}+" for run in runs]
    return f"{name} {listed(lengths)}" if lengths else "no run"


def _hands(numbers: Iterable[Any], sizes: Iterable[int]) -> list[Given]:
    return [hand for size in sizes for hand in combinations_with_replacement(numbers, size)]


class Plates(Rules):
    rules = "Lay sets and runs. A run scores at once, but must grow to three plates."
    stage_name = "number"
    example: Given = (3, 4, 5, 5, 6, 7)
    small = tuple(hand for hand in _hands(range(1, 7), range(2, 9)) if len({*hand}) == hand[-1])
    # Only where three runs overlap does it show that each run's length is needed.
    small += tuple(tuple(map(int, hand)) for hand in ("123334456", "1112222334", "12222333445"))
    items: Given = (1, 2, 3, 4, 5, 6) * 4
    ticks: Mapping[str, Tick] = {
        "whether a run is open": lambda past: "in a run" if past.runs else "no run",
        "how many runs are open": lambda past: counted(len(past.runs), "run"),
        "the shortest open run (1, 2 or 3+)": lambda past: _lengths(past.runs[:1], "shortest"),
        "how many sets and runs are finished": lambda past: f"{len(past.melds)} finished",
        "each open run's exact length": lambda past: _lengths(past.runs, longest=HIGHEST),
        "each open run's length (1, 2 or 3+)": lambda past: _lengths(past.runs),
    }
    draw = rows.melds

    def larger(self, size: int, seed: int) -> Given:
        return tuple(sorted(super().larger(size + 3, seed), key=lambda n: (n == WILD, n)))

    def stages(self, given: Given) -> Sequence[Any]:
        numbers, wilds = [plate for plate in given if plate != WILD], given.count(WILD)
        lowest, highest = min(numbers, default=HIGHEST), HIGHEST if wilds else max(numbers)
        return [*range(max(1, lowest - wilds), highest + 1), "end"]

    def start(self, given: Given) -> Any:
        return Laid(wilds=given.count(WILD))

    def ways(self, given: Given, past: Any, stage: Any) -> Iterator[tuple[Any, int]]:
        if stage == "end":
            if all(len(run) >= SHORTEST_RUN for run in past.runs):
                yield past._replace(runs=(), melds=past.melds + past.runs), 0
            return
        count = given.count(stage)
        for (lengths, wilds), points in choices(self.needs(past), (stage, count)):
            in_runs, used = len(lengths), past.wilds - wilds
            longer = [(*run, stage) for run in past.runs[:in_runs]]
            runs = (*[(stage,)] * (in_runs - len(longer)), *longer)
            melds, rest = past.melds + past.runs[in_runs:], count + used - in_runs
            if rest >= SMALLEST_SET:
                melds += ((stage,) * rest,)
            yield Laid(runs, wilds, melds, past.became + (stage,) * used), points

    def needs(self, past: Any) -> Any:
        return tuple(min(len(run), SHORTEST_RUN) for run in past.runs), past.wilds


class Wilds(Plates):
    rules = "Lay sets and runs. A wild stands for any number."
    example = (5, 6, 8, WILD)
    small = tuple(h for h in _hands((5, 6, 7, 8, WILD), range(2, 6)) if h.count(WILD) in (1, 2))
    items = (4, 5, 6, 7, 8, WILD) * 2 + (6, 7)
    ticks: Mapping[str, Tick] = {
        "each open run's length (1, 2 or 3+)": lambda past: _lengths(past.runs),
        "whether a wild is left": lambda past: "a wild left" if past.wilds else "no wild",
        "how many wilds are left": lambda past: counted(past.wilds, "wild"),
        "which numbers the wilds became": lambda past: f"wilds as {[*past.became]}",
    }


PROBLEMS = {
    "no neighbours": Rules(),
    "pouch": Pouch(),
    "rising line": RisingLine(),
    "plates": Plates(),
    "wilds": Wilds(),
    "never three": NeverThree(),
    "cheese": Cheese(),
}

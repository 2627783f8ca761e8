"""Problems that are decided one stage at a time. An input, `given`, is a tuple of items."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement, permutations, product
from random import Random
from typing import Any, NamedTuple

from tablegames.core.chance import shuffled
from tablegames.core.words import counted, listed
from tablegames.scoring.choices import choices
from tablegames.scoring.rules import HIGHEST, SHORTEST_RUN, SMALLEST_SET, WILD
from tablegames.stepper.remember import rows

Given = tuple[Any, ...]


def _taken(past: Given) -> list[Any]:
    return [item for item in past if item is not None]


def _tuples(items: Iterable[Any], longest: int) -> tuple[Given, ...]:
    return tuple(given for n in range(2, longest + 1) for given in product(items, repeat=n))


@dataclass(frozen=True)
class Rules:
    """Each item is taken or left. A past holds the item, or else None, for each so far."""

    in_words: str
    needs: Callable[[Any], Any]  # two pasts that agree in this have the same futures
    ticks: Mapping[str, Callable[[Any], str]]  # each gives the words that stand in a past's box
    may_take: Callable[[Any, Any], bool] = lambda needed, item: True
    points: Callable[[Any], int] = lambda item: item
    draw: Callable[..., rows.Row] = rows.plates_in_a_row
    stage_name: str = "plate"
    example: Given = (4, 5, 3, 1, 6)
    small: Sequence[Given] = _tuples((1, 2, 4), 5)  # all are tried, the shortest first
    items: Sequence[Any] = (1, 2, 3, 4, 5, 6, 7, 8) * 2  # larger inputs are drawn from these

    def spoken(self, past: Any) -> str:
        return listed(f"take {item}" if item else "skip" for item in past)

    def larger(self, size: int, seed: int) -> Given:
        return tuple(shuffled(self.items, Random(seed))[:size])

    def stages(self, given: Given) -> Sequence[Any]:
        return given

    def start(self, given: Given) -> Any:
        return ()

    def ways(self, given: Given, past: Any, stage: Any) -> Iterator[tuple[Any, int]]:
        """Each legal way on: the longer past, and the points."""
        yield (*past, None), 0
        if self.may_take(self.needs(past), stage):
            yield (*past, stage), self.points(stage)


class Shelf(Rules):
    def stages(self, given: Given) -> Sequence[Any]:
        return range(1, len(given) + 1)

    def ways(self, given: Given, past: Any, stage: Any) -> Iterator[tuple[Any, int]]:
        yield (*past, "left"), stage * given[past.count("left")]
        yield (*past, "right"), stage * given[-1 - past.count("right")]


class Laid(NamedTuple):
    """The past of sets and runs."""

    runs: tuple[Given, ...] = ()  # the open ones, shortest first
    wilds: int = 0  # that are left
    melds: tuple[Given, ...] = ()  # sets, and runs that have ended
    became: Given = ()  # the numbers that wilds stand for


class Melds(Rules):
    def spoken(self, past: Any) -> str:
        return f"finished {listed(past.melds) or 'none'}, open {listed(past.runs) or 'none'}"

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


def _lengths(runs: Iterable[Given], name: str = "length", longest: int = SHORTEST_RUN) -> str:
    lengths = [len(run) if len(run) < longest else f"{longest}+" for run in runs]
    return f"{name} {listed(lengths)}" if lengths else "no run"


def _hands(numbers: Iterable[Any], sizes: Iterable[int]) -> list[Given]:
    return [hand for size in sizes for hand in combinations_with_replacement(numbers, size)]


def _streak(past: Given) -> int:
    return (*past[::-1], None).index(None)


_NO_NEIGHBOURS = Rules(
    "Take plates from a row, but never two neighbours, for the highest sum.",
    needs=_streak,
    may_take=lambda streak, plate: streak == 0,
    ticks={
        "how many plates were taken": lambda past: f"{len(_taken(past))} taken",
        "the largest plate taken": lambda past: f"largest {max(_taken(past), default=0)}",
        "whether the first was taken": lambda past: "took first" if past[0] else "skipped first",
        "whether the last was taken": lambda past: "took last" if past[-1] else "skipped last",
    },
)
_NEVER_THREE = Rules(
    "Take plates from a row, but never three that lie side by side, for the highest sum.",
    needs=_streak,
    may_take=lambda streak, plate: streak < 2,
    ticks={
        **_NO_NEIGHBOURS.ticks,
        "how many were taken since the last skip": lambda past: f"{_streak(past)} since a skip",
    },
)
_POUCH = Rules(
    f"Take seeds of the most worth. Their sizes may add up to {rows.ROOM} at most.",
    needs=lambda past: sum(size for size, _ in _taken(past)),
    may_take=lambda filled, seed: filled + seed[0] <= rows.ROOM,
    points=lambda seed: seed[1],
    ticks={
        "how many seeds were taken": lambda past: f"{len(_taken(past))} taken",
        "their worth": lambda past: f"worth {sum(worth for _, worth in _taken(past))}",
        "the largest size taken": lambda past: f"largest {max(_taken(past), default=[0])[0]}",
        "their sizes, added up": lambda past: f"size {sum(size for size, _ in _taken(past))}",
    },
    draw=rows.seeds,
    stage_name="seed",
    example=((3, 7), (2, 4), (1, 2), (4, 5)),
    small=_tuples(list(product((1, 2, 3, 4), (2, 3))), 3),
    items=list(product(range(1, 6), range(1, 9))),
)
_RISING_LINE = Rules(
    "Keep as many people as you can. Each must be taller than the one kept before.",
    needs=lambda past: max(_taken(past), default=0),
    may_take=lambda tallest, height: height > tallest,
    points=lambda height: 1,
    ticks={
        "how many stay": lambda past: f"{len(_taken(past))} stay",
        "whether the last person stays": lambda past: f"last {'stays' if past[-1] else 'is out'}",
        "the shortest who stays": lambda past: f"shortest {min(_taken(past), default=0)}",
        "the tallest who stays": lambda past: f"tallest {max(_taken(past), default=0)}",
    },
    draw=rows.people,
    stage_name="person",
    example=(160, 180, 150, 165, 170),
    small=[line for n in range(2, 6) for line in permutations(range(150, 200, 10)[:n])],
    items=range(141, 196),
)
_CHEESE = Shelf(
    "Each day, eat the cheese at one end of the shelf. It scores its number times the day.",
    needs=lambda past: past.count("left"),
    ticks={
        "the end that was eaten last": lambda past: f"{past[-1]} end last",
        "how many were eaten from the left": lambda past: f"{past.count('left')} from the left",
    },
    draw=rows.cheeses,
    stage_name="day",
    example=(2, 3, 5, 1, 4),
)
# Only where runs overlap does it show that each run's length is needed.
_OVERLAPS = [tuple(map(int, h)) for h in ("1123345", "123334456", "1112222334", "12222333445")]
_PLATES = Melds(
    "Lay sets and runs. A run scores at once, but must grow to three plates.",
    needs=lambda past: (tuple(min(len(run), SHORTEST_RUN) for run in past.runs), past.wilds),
    ticks={
        "whether a run is open": lambda past: "in a run" if past.runs else "no run",
        "how many runs are open": lambda past: counted(len(past.runs), "run"),
        "the shortest open run (1, 2 or 3+)": lambda past: _lengths(past.runs[:1], "shortest"),
        "how many sets and runs are finished": lambda past: f"{len(past.melds)} finished",
        "each open run's exact length": lambda past: _lengths(past.runs, longest=HIGHEST),
        "each open run's length (1, 2 or 3+)": lambda past: _lengths(past.runs),
    },
    draw=rows.melds,
    stage_name="number",
    example=(3, 4, 5, 5, 6, 7),
    small=[h for h in _hands(range(1, 7), range(2, 9)) if len({*h}) == h[-1]] + _OVERLAPS,
    items=(1, 2, 3, 4, 5, 6) * 4,
)
_WILDS = replace(
    _PLATES,
    in_words="Lay sets and runs. A wild stands for any number.",
    ticks={
        "each open run's length (1, 2 or 3+)": lambda past: _lengths(past.runs),
        "whether a wild is left": lambda past: "a wild left" if past.wilds else "no wild",
        "how many wilds are left": lambda past: counted(past.wilds, "wild"),
        "which numbers the wilds became": lambda past: f"wilds as {[*past.became]}",
    },
    example=(5, 6, 8, WILD),
    small=[h for h in _hands((5, 6, 7, 8, WILD), (2, 3, 4)) if h.count(WILD) in (1, 2)] + _OVERLAPS,
    items=(4, 5, 6, 7, 8, WILD) * 2 + (6, 7),
)
PROBLEMS = {
    "no neighbours": _NO_NEIGHBOURS,
    "pouch": _POUCH,
    "rising line": _RISING_LINE,
    "plates": _PLATES,
    "wilds": _WILDS,
    "never three": _NEVER_THREE,
    "cheese": _CHEESE,
}

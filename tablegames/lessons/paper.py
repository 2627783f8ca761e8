"""The worksheet for the first two lessons, and its key."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from tablegames.core.chance import Seed, pick, seeded, shuffled
from tablegames.core.reading import as_int, quoted, switch
from tablegames.core.table import Choices, best_ending, fill_table, way_back
from tablegames.core.words import spelt
from tablegames.hamsters.dealing import numbered_hand, random_hand
from tablegames.lessons.sheet import Worksheet, blank, table, task
from tablegames.scoring import Meld, arrange, score
from tablegames.scoring.choices import choices
from tablegames.scoring.greedy import points, runs_first
from tablegames.scoring.rules import FOOD_NUMBERS, SHORTEST_RUN, SMALLEST_SET, WILD


def worksheet(*, seed: Seed = None, key: bool = False) -> Worksheet:
    """A sheet to save and print. With `key=True`, the same seed gives its answers."""
    if seed is None:
        seed = pick(range(1, 10_000), seeded(None))  # one that can be read off the sheet
    rng, number = seeded(seed), as_int(seed)
    label = quoted(seed if number is None else number)
    tasks = _hands_to_lay_out, _greedy_fails, _row_of_plates, _one_run_at_a_time
    return Worksheet(
        f"{'Key to worksheet' if switch(key, 'key') else 'Worksheet'} {label}",
        [part for make in tasks for part in make(rng)],
        f"worksheet-{label}" if label.isdecimal() else "worksheet",
        key,
    )


def _plates(plates: Iterable[object]) -> str:
    return " ".join(f"<i>{plate}</i>" for plate in plates)


def _hand(plates: Sequence[object], label: str, melds: Sequence[Meld]) -> str:
    """The plates, if any, and room for their melds and score."""
    laid = " | ".join(str(meld).removeprefix(f"{meld.kind} ") for meld in melds)
    blanks = blank(label, laid or "nothing"), blank("Score", points(list(melds)))
    return f"<div><span>{_plates(plates)}</span>\n{' '.join(blanks)}</div>"


def _table_to_fill(
    choices: Choices, names: dict[Any, str], endings: Sequence[object], stages: dict[Any, list[int]]
) -> Iterator[str]:
    """A row for each state, and a column under each stage's plates. The first is filled in."""
    filled = fill_table(choices, next(iter(names)), stages)
    end = best_ending(filled, endings.__contains__)

    def cell(state: object, column: int) -> str:
        total = filled[column][state][0] if state in filled[column] else "–"
        ringed = f"<i>{total}</i>" if way_back(filled, end)[column] == state else total
        return f"<td><ins>{ringed}</ins></td>" if column else f"<td>{total}</td>"

    rows = [(name, [cell(state, n) for n in range(len(filled))]) for state, name in names.items()]
    yield table(["start", *map(_plates, stages.values())], rows)
    yield f"<div><span></span>{blank('Best total', filled[-1][end][0])}</div>"


def _hands_to_lay_out(rng: Random) -> Iterator[str]:
    yield task(
        "1. Lay it out",
        f"A set is {spelt(SMALLEST_SET)} or more of one number, and a run {spelt(SHORTEST_RUN)} or "
        "more numbers in a row. Each scores its sum.",
        "A plate is used once, and ? stands for any number. Find the highest score.",
    )
    for size, wilds in ((6, []), (8, []), (6, [WILD])):
        hand = [*random_hand(size, seed=pick(range(10**9), rng)).split(), *wilds]
        yield _hand(hand, "Sets, runs", arrange(hand).melds)


def _greedy_fails(rng: Random) -> Iterator[str]:
    yield task(
        "2. Greedy fails",
        "A greedy player lays the richest run for as long as there is one, and then the sets. "
        "Do better.",
    )
    hand = numbered_hand(7, rng)
    while points(runs_first(hand)) == score(hand):
        hand = numbered_hand(7, rng)
    yield _hand(hand, "Greedy", runs_first(hand))
    yield _hand([], "Best", arrange(hand).melds)


def _no_neighbours(last: str, plate: int) -> Iterator[tuple[str, int]]:
    yield "skipped", 0
    if last == "skipped":
        yield "took", plate


def _row_of_plates(rng: Random) -> Iterator[str]:
    yield task(
        "3. No two neighbours",
        "Take plates from this row, but never two that lie side by side. In each box write the "
        "best total that reaches it. Then walk back from the best ending, and ring the boxes on "
        "the way.",
    )
    row = shuffled(FOOD_NUMBERS, rng)[:7]
    names = {"skipped": "skipped it", "took": "took it"}
    yield from _table_to_fill(_no_neighbours, names, list(names), {plate: [plate] for plate in row})


def _one_run(length: int, stage: tuple[int, int]) -> Iterator[tuple[int, int]]:
    """The game's choices, with at most one run open."""
    runs = (length,) if length else ()
    for (after, _), gain in choices((runs, 0), stage):
        if len(after) <= 1:
            yield sum(after), gain


def _one_run_at_a_time(rng: Random) -> Iterator[str]:
    yield task(
        "4. Sets, and one run at a time",
        "At each number, one plate may extend the run, or start one if there is none. The others "
        "make a set if they can.",
        "A plate scores as it joins the run, so a short run must go on, and cannot be the ending.",
        "Write – where no way leads. Then walk back, as above.",
    )
    lowest = pick(FOOD_NUMBERS[:-4], rng)
    counts = shuffled((1, 1, 2, 2, 3), rng)
    names = {0: "no run", **{length: f"a run of {length}" for length in range(1, SHORTEST_RUN + 1)}}
    names[SHORTEST_RUN] += " or more"
    stages = {(number, count): [number] * count for number, count in enumerate(counts, lowest)}
    yield from _table_to_fill(_one_run, names, (0, SHORTEST_RUN), stages)

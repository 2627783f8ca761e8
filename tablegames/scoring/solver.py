"""The best score of a catch, by dynamic programming over the numbers 1 to 8.

set       two or more plates of one number
run       three or more consecutive numbers; it is *open* while it may still grow
state     all that the higher numbers need to know about what was done with the lower ones
choice    one way to use the plates of one number: the next state, and how many plates score
column    for each state, the most points that reach it
table     one column to start from, and one more after each number

Why each shortcut is safe is set out in docs/scoring.md, and checked in the tests.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement

HIGHEST = 8
FULL_RUN = 3
# Any four runs through one number can be laid again with fewer plates in runs.
MOST_RUNS = 3
# No catch gains from more than three wilds below 8, and two more make a set of 8s.
ENOUGH_WILDS = 5


@dataclass(frozen=True, eq=False)  # each state exists once, so a table finds it by identity
class State:
    runs: tuple[int, ...]  # lengths of the open runs, shortest first; 3 means "3 or more"
    wilds: int  # wilds left


STATES = {
    (runs, wilds): State(runs, wilds)
    for how_many in range(MOST_RUNS + 1)
    for runs in combinations_with_replacement((1, 2, FULL_RUN), how_many)
    for wilds in range(ENOUGH_WILDS + 1)
}

Counts = tuple[int, ...]  # counts[n] plates show the number n; counts[0] is unused
Table = list[dict[State, int]]


def fill_table(counts: Counts, wilds: int) -> Table:
    table = [{STATES[(), wilds]: 0}]
    for number in range(1, HIGHEST + 1):
        count, is_last = counts[number], number == HIGHEST
        hopeful = finishable(counts[number + 1 : number + 3])
        column: dict[State, int] = {}
        for state, points in table[-1].items():
            for after, laid in choices(state, count, is_last):
                if after not in hopeful:
                    continue  # a run that can never be finished
                total = points + laid * number
                if total > column.get(after, -1):
                    column[after] = total  # the best way here so far
        table.append(column)
    return table


@lru_cache(maxsize=4096)
def choices(state: State, count: int, is_last: bool) -> list[tuple[State, int]]:
    """The ways to use `count` plates of one number."""
    found = []
    too_short = sum(length < FULL_RUN for length in state.runs)
    for in_runs in range(too_short, MOST_RUNS + 1):
        # Extend runs: the short ones must go on, the full ones may.
        runs = [min(length + 1, FULL_RUN) for length in state.runs[:in_runs]]
        # Start runs, once every open run has its plate.
        runs = [1] * (in_runs - len(runs)) + runs
        # Wilds stand in for the plates that the runs lack.
        rest, wilds = max(0, count - in_runs), state.wilds - max(0, in_runs - count)
        if wilds < 0:
            break
        # Make a set of the rest: with one wild or none, or as 8s with them all.
        for added in [wilds] if is_last else range(min(wilds, rest, 1) + 1):
            in_set = rest + added if rest + added >= 2 else 0
            found.append((STATES[tuple(runs), wilds - added], in_runs + in_set))
    return found


def finishable(ahead: Counts) -> frozenset[State]:
    """The states whose short runs can be finished, given the counts of the next two numbers."""
    return _finishable(*[count if count < MOST_RUNS else MOST_RUNS for count in ahead])


@lru_cache(maxsize=32)
def _finishable(*ahead: int) -> frozenset[State]:
    def can_finish(state: State) -> bool:
        needed = (state.runs.count(1) + state.runs.count(2), state.runs.count(1))
        lacking = sum(max(0, need - count) for need, count in zip(needed, ahead, strict=False))
        return lacking <= state.wilds and not any(needed[len(ahead) :])  # there is no 9

    return frozenset(filter(can_finish, STATES.values()))


def tally(plates: str) -> tuple[Counts, int]:
    """The counts and the wilds of a catch. Wilds past enough are counted as 8s."""
    counts = [0, *map(plates.count, "12345678")]
    wilds = plates.count("?")
    counts[HIGHEST] += max(0, wilds - ENOUGH_WILDS)
    return tuple(counts), min(wilds, ENOUGH_WILDS)


def best_points(plates: str) -> int:
    """What the sets and runs of the best layout are worth."""
    return max(fill_table(*tally(plates))[-1].values())

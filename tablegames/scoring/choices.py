"""Scoring as a problem for `fill_table`.

stage  a number, and how many plates show it
state  the lengths of the open runs, shortest first, and the wilds that are left

A run is open while it may still grow. Its plates score at once, since a short run must go on.
"""

from collections.abc import Iterator

from tablegames.scoring.rules import NUMBERS, SHORTEST_RUN, SMALLEST_SET, WILD

Runs = tuple[int, ...]
State = tuple[Runs, int]
Stage = tuple[int, int]


def choices(state: State, stage: Stage) -> Iterator[tuple[State, int]]:
    """Every way to use the plates of one number."""
    runs, wilds = state
    number, count = stage
    for in_runs in range(too_short(runs), count + wilds + 1):
        lacking = max(0, in_runs - count)
        for used in range(lacking, wilds + 1):  # wilds that become this number
            after = (grown(runs, in_runs), wilds - used)
            rest = count + used - in_runs
            if rest >= SMALLEST_SET:
                yield after, number * (in_runs + rest)  # the rest make a set
            else:
                yield after, number * in_runs  # the rest are left over


def too_short(runs: Runs) -> int:
    return sum(length < SHORTEST_RUN for length in runs)


def grown(runs: Runs, plates: int) -> Runs:
    """The shortest runs get a plate each, and the others end. Spare plates start new runs."""
    # Runs of SHORTEST_RUN or more behave alike, so count them all as that long.
    longer = [min(length + 1, SHORTEST_RUN) for length in runs[:plates]]
    started = [1] * (plates - len(longer))
    return (*started, *longer)


def may_stop(state: State) -> bool:
    runs, _ = state
    return not too_short(runs)


def start_of(plates: str) -> State:
    return (), plates.count(WILD)


def stages_of(plates: str) -> list[Stage]:
    return [(int(number), plates.count(number)) for number in NUMBERS]

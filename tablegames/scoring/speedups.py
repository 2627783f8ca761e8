"""Ways to do less work for the same answer. docs/scoring.md says why each is safe."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from tablegames.core.table import best_ending, fill_table
from tablegames.scoring.choices import Stage, State, choices, may_stop, stages_of, start_of
from tablegames.scoring.rules import HIGHEST, SHORTEST_RUN, SMALLEST_SET, WILD

# They are proven for the usual rules only. With False the solver tries every choice.
IN_USE = (SMALLEST_SET, SHORTEST_RUN) == (2, 3)

# Neither is a setting: with less the score can be wrong, and more is only slower.
MOST_RUNS = 3  # any four runs through one number can be laid again with fewer plates in runs
ENOUGH_WILDS = 5  # no catch gains from more than three below 8, and two more make a set of 8s

Choice = tuple[State, int]
Ahead = tuple[int, ...]  # how many plates show each of the next two numbers, up to MOST_RUNS


def spare_wilds_as_eights(plates: str) -> str:
    spare = plates.count(WILD) - ENOUGH_WILDS
    return plates.replace(WILD, str(HIGHEST), spare) if IN_USE and spare > 0 else plates


def points_if_nothing_is_lost(plates: str) -> int | None:
    """If every plate can score with each wild as an 8, nothing beats that. It is quick to see."""
    if not IN_USE:
        return None
    as_eights = plates.replace(WILD, str(HIGHEST))
    stages = stages_of(as_eights)
    everything = sum([number * count for number, count in stages])
    sets_take_all = not any(0 < count < SMALLEST_SET for _, count in stages)
    if sets_take_all or (WILD in plates and best_points(as_eights) == everything):
        return everything
    return None


def best_points(plates: str) -> int:
    table = fill_table(quick_choices, start_of(plates), quick_stages(plates))
    points: int = table[-1][best_ending(table, may_stop)][0]
    return points


def worth_trying(state: State, stage: Stage, offered: Iterable[Choice]) -> Iterator[Choice]:
    """Leaves out choices with too many runs, or that waste a wild."""
    (_, wilds), (number, count) = state, stage
    for choice in offered:
        (runs, wilds_left), _ = choice
        if IN_USE and len(runs) > MOST_RUNS:
            return  # those that follow have more still
        lacking = max(0, len(runs) - count)
        joining_the_set = wilds - wilds_left - lacking
        if number == HIGHEST:
            is_thrifty = wilds_left == 0
        else:
            is_thrifty = joining_the_set == 0 or (joining_the_set == 1 and count > len(runs))
        if is_thrifty or not IN_USE:
            yield choice


@lru_cache(maxsize=4096)
def is_dead_end(state: State, ahead: Ahead) -> bool:
    """Whether the next two numbers and the wilds cannot finish the short runs."""
    runs, wilds = state
    needed = (runs.count(1) + runs.count(2), runs.count(1))
    lacking = sum(max(0, need - count) for need, count in zip(needed, ahead, strict=False))
    goes_past_the_highest = any(needed[len(ahead) :])
    return IN_USE and (lacking > wilds or goes_past_the_highest)


def quick_stages(plates: str) -> list[tuple[Stage, Ahead]]:
    stages = stages_of(plates)
    counts = tuple([count if count < MOST_RUNS else MOST_RUNS for _, count in stages])
    return [(stage, counts[place + 1 : place + 3]) for place, stage in enumerate(stages)]


@lru_cache(maxsize=16384)
def quick_choices(state: State, quick_stage: tuple[Stage, Ahead]) -> list[Choice]:
    stage, ahead = quick_stage
    return [
        choice for choice in _thrifty_choices(state, stage) if not is_dead_end(choice[0], ahead)
    ]


@lru_cache(maxsize=8192)
def _thrifty_choices(state: State, stage: Stage) -> list[Choice]:
    return list(worth_trying(state, stage, choices(state, stage)))

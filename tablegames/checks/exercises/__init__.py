"""The built-in exercises. All their right answers are in this folder, which no sandbox has."""

from functools import cache, partial
from pathlib import Path

from tablegames.checks.base import Exercise
from tablegames.checks.exercises import beyond_plates, plates, steps
from tablegames.checks.saved import read_exercise
from tablegames.scoring.greedy import best_under, richest, runs_in, sets_in

_ALL: list[Exercise] = [
    plates.Plates("sets only", sets_in),
    plates.Plates("best run", lambda hand: richest(runs_in(hand))),
    plates.BeatGreedy("beat greedy"),
    plates.FewTrays("few trays", plates.fill_trays, largest=10),
    plates.Plates("recursion"),  # any scorer of whole hands
    plates.Plates("bug hunt"),
    plates.Plates("one run at a time", partial(best_under, runs_overlap=False)),
    plates.WholeTable("the table", largest=20),
    plates.Wilds("wilds"),
    plates.SetsOfThree("sets of three", partial(best_under, smallest_set=3)),
    plates.WalkBack("walk back", partial(best_under, runs_overlap=False)),
    beyond_plates.Crossing("crossing"),
    beyond_plates.Pouch("cheek pouch"),
    beyond_plates.FewestPlays("fewest plays"),
    beyond_plates.RisingLine("rising line"),
    beyond_plates.FreeTrail("free trail"),
    *steps.STEPS,
]
EXERCISES = {exercise.name: exercise for exercise in _ALL}

# Those of notebook 08 are saved as a teacher's are, in files that are named after them.
_CLASSICS = {
    name: Path(__file__).with_name("classics") / f"{name.replace(' ', '_')}.json"
    for name in ("stairs", "ways to pay", "common subsequence", "common letters")
}
NAMES = [*EXERCISES, *_CLASSICS]
_read = cache(read_exercise)


def built_in(name: str) -> Exercise | None:
    return _read(_CLASSICS[name]) if name in _CLASSICS else EXERCISES.get(name)

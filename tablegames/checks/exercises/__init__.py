"""The exercises, by the names that `check` takes, in the order of the notebooks."""

from functools import partial
from pathlib import Path

from tablegames.checks.exercises import beyond_plates, plates
from tablegames.checks.exercises.base import Exercise
from tablegames.scoring.greedy import best_under, richest, runs_in, sets_in

BEAT_GREEDY = "beat greedy"  # the one whose answer is a hand, and not a function

EXERCISES: dict[str, Exercise] = {
    "sets only": plates.Plates("sets_only", sets_in),
    "best run": plates.Plates("best_run", lambda hand: richest(runs_in(hand))),
    "few trays": plates.FewTrays("best_with_trays", plates.fill_trays, largest=10),
    "recursion": plates.Plates("best"),  # any scorer of whole hands; in older copies of 03
    "bug hunt": plates.Plates("nearly_best"),
    "one run at a time": plates.FirstTable("one_run_at_a_time", plates.one_run_at_a_time),
    "the table": plates.WholeTable("table_score", largest=20),
    "wilds": plates.Wilds("with_wilds"),
    "sets of three": plates.SetsOfThree("sets_of_three", partial(best_under, smallest_set=3)),
    "walk back": plates.WalkBack("best_melds", plates.one_run_at_a_time),
    "crossing": beyond_plates.Crossing(),
    "cheek pouch": beyond_plates.Pouch(),
    "fewest plays": beyond_plates.FewestPlays(),
    "rising line": beyond_plates.RisingLine(),
    "free trail": beyond_plates.FreeTrail(),
}

_names = [(name, exercise.answer_name) for name, exercise in EXERCISES.items()]

# Those of notebook 08 are saved exercises, in files that are named after their answers.
CLASSICS = {
    path.stem.replace("_", " "): path
    for path in sorted(Path(__file__).with_name("classics").glob("*.json"))
}
_names += [(name, path.stem) for name, path in CLASSICS.items()]

# What the notebooks call each answer.
ANSWER_NAMES = dict([*_names[:2], (BEAT_GREEDY, "my_hand"), *_names[2:]])

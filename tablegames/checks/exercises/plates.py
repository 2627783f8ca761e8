"""The exercises of notebook 03. In each the first argument is a sorted tuple of plates."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations_with_replacement
from random import Random
from typing import Any

from tablegames.checks.answer import Answer
from tablegames.checks.base import Case, Exercise, Judgement, Work, judgement_on, ruling
from tablegames.checks.exercises.generated import Generated
from tablegames.checks.trials import as_lists
from tablegames.checks.values import in_words
from tablegames.checks.verdict import NOT_ATTEMPTED, Kind, Verdict
from tablegames.core.chance import pick, shuffled
from tablegames.core.errors import IllegalMoveError, UnreadableError
from tablegames.core.words import counted
from tablegames.drawing.shapes import Scene
from tablegames.hamsters.dealing import numbered_hand
from tablegames.scenes.plates.layouts import layout_picture, side_by_side
from tablegames.scoring import Meld, arrange
from tablegames.scoring.greedy import (
    Numbers,
    points,
    richest_first,
    runs_in,
    sets_in,
    without,
)
from tablegames.scoring.laying import meld_of
from tablegames.scoring.layout import lay_out
from tablegames.scoring.reading import read_plates
from tablegames.scoring.rules import FOOD_NUMBERS, HIGHEST, SMALLEST_SET, WILD

_MARGIN = 10  # by which a hand must beat the greedy rule


def _hand(digits: Iterable[str]) -> Numbers:
    return tuple(map(int, digits))


def _hands_of(size: int) -> Iterator[Numbers]:
    return combinations_with_replacement(FOOD_NUMBERS, size)


def _random_hand(largest: int, rng: Random) -> Numbers:
    size = pick(range(7, largest + 1), rng)
    if rng.random() < 0.5:
        return numbered_hand(size, rng)
    heap: list[int] = []  # of runs, which a fair deal seldom gives side by side
    while len(heap) < size:
        low = pick(range(1, HIGHEST - 1), rng)
        heap += range(low, min(low + pick((3, 3, 4), rng), HIGHEST + 1))
    return tuple(sorted(shuffled(heap, rng)[:size]))


class BeatGreedy(Exercise):
    takes_a_function = False

    def verdict(self, answer: Answer) -> Verdict:
        try:
            plates = read_plates(answer.value)
        except UnreadableError as error:
            return Verdict(Kind.WRONG_FORM, f"Not yet. {error}")
        if not plates:
            return NOT_ATTEMPTED
        if not plates.isdigit():
            return Verdict(Kind.WRONG_FORM, "Not yet. Use only the numbers 1 to 8 here.")
        greedy, best = lay_out(plates, richest_first(_hand(sorted(plates)))), arrange(plates)
        scores = f"Greedy gets {greedy.score}, and the best layout {best.score}."
        picture = side_by_side([("Richest meld first", greedy), ("The best", best)])
        if best.score - greedy.score >= _MARGIN:
            return Verdict(Kind.RIGHT, f"Right! {scores}", picture=picture)
        text = f"Not yet. {scores} Find a gap of {_MARGIN} or more."
        return Verdict(Kind.WRONG, text, " ".join(plates), picture)


def _best_melds(plates: Numbers, wilds: int = 0) -> list[Meld]:
    return list(arrange([*plates, *WILD * wilds]).melds)


class Plates(Generated):
    """`melds` gives the best ones, by the rules of the exercise."""

    smaller_is_complete = True
    revealing: tuple[str, ...] = (
        *("1188", "888", "178", "1245", "3455", "66778", "67888", "122334", "123567", "345567"),
        *("12345678", "45556667", "122333445", "1223344556"),
    )

    def __init__(
        self, name: str, melds: Callable[..., list[Meld]] = _best_melds, largest: int = 12
    ) -> None:
        super().__init__(name)
        self.melds, self.largest = melds, largest

    def plates(self, case: Case) -> str:
        return "".join(map(str, case[0]))

    def right(self, case: Case) -> int:
        return points(self.melds(*case))

    def every(self, size: int) -> Iterable[Case]:
        return ((hand,) for hand in _hands_of(size))

    def revealing_inputs(self) -> list[Case]:
        return [(_hand(digits),) for digits in self.revealing]

    def at_random(self, rng: Random) -> Case:
        return (_random_hand(self.largest, rng),)

    def size(self, case: Case) -> int:
        return len(self.plates(case))

    def in_words(self, case: Case) -> str:
        return " ".join(self.plates(case))

    def picture(self, case: Case, title: str) -> Scene:
        return layout_picture(lay_out(self.plates(case), self.melds(*case)), title)


class WholeTable(Plates):
    heavy = (tuple(sorted(_hand("1234567" * 40 + "8"))),)
    how_to_do_less = (
        "Go number by number, and remember only the open runs: at most three, "
        "each of length 1, 2 or 3. A cache of whole hands is too large."
    )


class Wilds(Plates):
    """The second argument is the number of wilds."""

    heavy = (_hand("1357"), 13)
    work = Work(4_000_000)  # a right answer with no limit on the open runs needs a tenth
    how_to_do_less = (
        "Do not try every value for every wild. Let the state hold how many wilds are left, "
        "beside at most three open runs, and choose at each number how many become that number."
    )

    def plates(self, case: Case) -> str:
        return super().plates(case) + WILD * int(case[1])

    def every(self, size: int) -> Iterable[Case]:
        return ((hand, wilds) for wilds in range(size + 1) for hand in _hands_of(size - wilds))

    def revealing_inputs(self) -> list[Case]:
        hands = ["1?", "8?", "??", "13?", "78?", "14??", "11?", "3455", "1246??", "1245778?"]
        hands += ["12346788?", "122333445", "12233445?", "123567??"]
        return [(_hand(hand.strip(WILD)), hand.count(WILD)) for hand in hands]

    def at_random(self, rng: Random) -> Case:
        return _random_hand(self.largest, rng), pick(range(4), rng)

    def simpler(self, case: Case) -> Iterable[Case]:
        return [*super().simpler(case), (case[0], max(0, case[1] - 1))]


class SetsOfThree(Plates):
    # With no pairs to fall back on, these need four, five and six runs side by side.
    revealing = (*Plates.revealing, "112222333344", "112222333334445", "112222333333444455")


def fill_trays(plates: Numbers, trays: int) -> list[Meld]:
    options = [sorted(sets_in(plates), key=lambda meld: -meld.points)[:trays]]
    if trays:
        options += [[run, *fill_trays(without(plates, run), trays - 1)] for run in runs_in(plates)]
    return max(options, key=points)


class FewTrays(Plates):
    """The second argument is the number of trays."""

    always_up_to = 5

    def every(self, size: int) -> Iterable[Case]:
        most_of_use = size // SMALLEST_SET
        return ((hand, trays) for hand in _hands_of(size) for trays in range(most_of_use + 2))

    def revealing_inputs(self) -> list[Case]:
        hands = {"1188": 1, "88": 0, "888": 2, "3455": 1, "66778": 2, "67888": 2, "112233": 2}
        hands |= {"345567": 2, "12345678": 1, "11223344": 3, "122333445": 3, "1144668": 2}
        return [(_hand(digits), trays) for digits, trays in hands.items()]

    def at_random(self, rng: Random) -> Case:
        return _random_hand(self.largest, rng), pick(range(1, 5), rng)

    def phrase(self, case: Case) -> str:
        return f"{super().phrase(case)}, with {counted(case[1], 'tray')},"


class WalkBack(Plates):
    """The answer is the melds themselves, and any of the best layouts will do."""

    right_answer_name = "The best score"
    adapter = staticmethod(as_lists)

    def judgement(self, case: Case, result: Any) -> Judgement:
        said = ruling(_judge_melds, result, self.right(case), case)
        return judgement_on(result, said, "a list")


def _judge_melds(melds: Any, best: int, hand: Numbers) -> bool | str:
    for meld in melds:
        if not isinstance(meld, list) or not all(type(plate) is int for plate in meld):
            return f"Each meld must be a list of numbers, and {in_words(meld)} is not."
    if not isinstance(melds, list):
        return False
    if lacking := Counter(plate for meld in melds for plate in meld) - Counter(hand):
        return f"That uses more {min(lacking)}s than the hand has."
    try:
        laid = [meld_of([(str(plate), plate) for plate in meld]) for meld in melds]
    except IllegalMoveError as fault:
        return str(fault)
    in_runs = Counter(plate for meld in laid if meld.kind == "run" for plate in meld.numbers)
    if shared := [number for number, runs in in_runs.items() if runs > 1]:
        return f"Two runs share the number {min(shared)}, which this exercise does not allow."
    return (total := sum(map(sum, melds))) == best or f"Your melds score {total}."

"""The exercises: for each, the right layout of a hand and the hands to try."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement
from random import Random

from tablegames.core.chance import pick
from tablegames.hamsters.random_hands import numbered_hand
from tablegames.scoring import Layout, Meld, arrange
from tablegames.scoring.greedy import Numbers, best_under, richest, runs_in, sets_in
from tablegames.scoring.layout import lay_out
from tablegames.scoring.rules import NUMBERS, WILD

# Hands that need three runs side by side, and long runs.
_AWKWARD = ("122333445", "455666778", "12345678", "1122334", "1223344556")


@dataclass(frozen=True)
class Exercise:
    melds: Callable[[Numbers], list[Meld]] | None = None  # by default, the game's own rules
    largest: int = 14
    has_wilds: bool = False

    def layout(self, plates: str) -> Layout:
        if self.melds is None:
            return arrange(list(plates))
        return lay_out(plates, self.melds(tuple(map(int, plates))))

    def arguments(self, plates: str) -> tuple[object, ...]:
        numbers = tuple(int(plate) for plate in plates if plate != WILD)
        return (numbers, plates.count(WILD)) if self.has_wilds else (numbers,)

    def every_hand(self, size: int) -> Iterator[str]:
        kinds = NUMBERS + WILD if self.has_wilds else NUMBERS
        return map("".join, combinations_with_replacement(kinds, size))

    def larger_hands(self) -> list[str]:
        rng, hands = Random(0), list(_AWKWARD)
        for size in [*range(7, min(self.largest, 20) + 1)] * 12:
            wilds, hand = WILD * pick(range(4), rng), "".join(map(str, numbered_hand(size, rng)))
            hands.append(hand + wilds if self.has_wilds else hand)
        if self.largest > 20:  # out of reach for a recursion on the plates, cached or not
            hands.append("".join(sorted("1234567" * (self.largest // 7) + "8")))
        return sorted(hands, key=len)


EXERCISES = {
    "sets only": Exercise(sets_in),
    "best run": Exercise(lambda numbers: richest(runs_in(numbers))),
    "recursion": Exercise(largest=12),
    "bug hunt": Exercise(largest=12),
    "one run at a time": Exercise(lambda numbers: best_under(numbers, runs_overlap=False)),
    "the table": Exercise(largest=280),
    "wilds": Exercise(has_wilds=True),
    "sets of three": Exercise(lambda numbers: best_under(numbers, smallest_set=3), largest=12),
}
BEAT_GREEDY, MARGIN = "beat greedy", 10

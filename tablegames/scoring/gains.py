"""What one more plate does to a catch."""

from collections import Counter
from collections.abc import Sequence

from tablegames.core.words import spelt
from tablegames.scoring.explanation import plate_words
from tablegames.scoring.layout import Meld, plates_in
from tablegames.scoring.rules import BROKEN, STAR, WILD
from tablegames.scoring.solver import arrange, score

_LONGEST_LISTED = 4  # a longer run is named by its ends


def gain_from(catch: Sequence[str], plate: str | None) -> int:
    return score([*catch, plate]) - score(list(catch)) if plate else 0


def new_melds(before: Sequence[Meld], after: Sequence[Meld]) -> list[Meld]:
    return list((Counter(after) - Counter(before)).elements())


def meld_words(meld: Meld, copies: int = 1) -> str:
    """A meld in a sentence: "the pair of 5s", "the run 5 6 7", "the two runs 5 6 7"."""
    low, high, size = meld.numbers[0], meld.numbers[-1], len(meld.numbers)
    if meld.kind == "set":
        return f"the pair of {low}s" if size == 2 else f"the set of {spelt(size)} {low}s"
    numbers = f"{low} to {high}" if size > _LONGEST_LISTED else " ".join(map(str, meld.numbers))
    return f"the run {numbers}" if copies == 1 else f"the {spelt(copies)} runs {numbers}"


def plate_and_its_use(catch: Sequence[str], plate: str | None) -> str:
    """The plate with what it would do: "the 6 that finishes the run 5 6 7"."""
    if plate is None:
        return "nothing"
    if plate in (BROKEN, STAR):
        return plate_words(plate)
    if not gain_from(catch, plate):
        return f"{plate_words(plate)} that adds nothing yet"
    before, after = arrange(list(catch)).melds, arrange([*catch, plate]).melds
    made = new_melds(before, after)
    meld = next((each for each in made if plate in dict(plates_in(each))), made[0])
    verb = "makes" if new_melds(after, before) else "finishes"
    others = " and changes another meld" if len(made) > 1 else ""
    return f"the {'wild' if plate == WILD else plate} that {verb} {meld_words(meld)}{others}"

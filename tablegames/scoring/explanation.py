"""The best layout, laid one meld at a time with a sentence for each."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from tablegames.core.words import capital, counted, listed, signed, spelt
from tablegames.scoring.layout import Meld
from tablegames.scoring.reading import Hand, read_plates
from tablegames.scoring.rules import BROKEN, BROKEN_COST, STAR, WILD
from tablegames.scoring.solver import arrange

_LONGEST_SUM = 6  # a longer set is written as a product


@dataclass(frozen=True)
class LayingStep:
    """One step: its sentence as `text`, and the running `total` after it."""

    text: str
    total: int


def explain(hand: Hand) -> list[LayingStep]:
    """The layout of `arrange(hand)` being laid: steps with a `text` and a running `total`."""
    plates = read_plates(hand)
    layout = arrange(list(plates))
    opening = f"{counted(len(plates), 'plate')} to lay out in sets and runs."
    sentences = [(opening if plates else "No plates yet, so the score is 0.", 0)]
    sentences += [(_meld_sentence(meld), meld.points) for meld in layout.melds]
    if idle := [plate for plate in layout.leftover if plate != BROKEN]:
        sentences.append((f"Left over, for no points: {plates_in_words(idle)}.", 0))
    if broken := plates.count(BROKEN):
        cost = BROKEN_COST * broken
        sentences.append(
            (f"{counted(broken, 'broken plate')} at −{BROKEN_COST}: that costs {cost}.", -cost)
        )
    if plates:
        sentences.append((f"The score is {signed(layout.score)}. No other layout scores more.", 0))
    steps, total = [], 0
    for text, points in sentences:
        total += points
        steps.append(LayingStep(text, total))
    return steps


def plate_words(plate: str) -> str:
    """A plate in a sentence: "a 5", "an 8", "a wild"."""
    special = {WILD: "a wild", STAR: "a star", BROKEN: "a broken plate", "8": "an 8"}
    return special.get(plate, f"a {plate}")


def plates_in_words(plates: Iterable[str]) -> str:
    """For instance "two 5s and a wild"."""
    groups = []
    for plate, count in Counter(plates).items():
        one = plate_words(plate)
        groups.append(one if count == 1 else f"{spelt(count)} {one.partition(' ')[2]}s")
    return listed(groups)


def _meld_sentence(meld: Meld) -> str:
    low, high, size = meld.numbers[0], meld.numbers[-1], len(meld.numbers)
    name = f"A set of {low}s" if meld.kind == "set" else f"A run from {low} to {high}"
    is_long_set = meld.kind == "set" and size > _LONGEST_SUM
    working = f"{size} × {low}" if is_long_set else " + ".join(map(str, meld.numbers))
    sentence = f"{name}: {working} = {meld.points}."
    if len(meld.wilds) == 1:
        return f"{sentence} The wild becomes {plate_words(str(meld.wilds[0]))}."
    if meld.wilds:
        became = f"{low}s" if meld.kind == "set" else listed(meld.wilds)
        return f"{sentence} {capital(counted(len(meld.wilds), 'wild'))} become {became}."
    return sentence

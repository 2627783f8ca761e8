"""A catch laid out in sets and runs."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from tablegames.core.drawable import Drawable
from tablegames.scoring.rules import BROKEN, BROKEN_COST, PLATES, WILD


@dataclass(frozen=True)
class Meld:
    """A set or a run.

    `numbers` has one entry for each plate, and `wilds` those of them that a wild stands for.
    """

    kind: Literal["set", "run"]
    numbers: tuple[int, ...]
    wilds: tuple[int, ...] = ()

    @property
    def points(self) -> int:
        """The sum of the numbers."""
        return sum(self.numbers)

    def __str__(self) -> str:
        plates = (f"?={number}" if plate == WILD else plate for plate, number in plates_in(self))
        return f"{self.kind} {' '.join(plates)}"


def plates_in(meld: Meld) -> list[tuple[str, int]]:
    """Each plate with the number it counts as. In a set the wilds lie last."""
    if meld.kind == "run":
        return [(WILD if number in meld.wilds else str(number), number) for number in meld.numbers]
    number, real = meld.numbers[0], len(meld.numbers) - len(meld.wilds)
    return [(str(number), number)] * real + [(WILD, number)] * len(meld.wilds)


@dataclass(frozen=True, repr=False)
class Layout(Drawable):
    """A catch laid out: its `score`, its `melds`, and as `leftover` every other plate.

    Extra pushes and broken plates are among the leftover.
    """

    score: int
    melds: tuple[Meld, ...]
    leftover: tuple[str, ...]

    def summary(self) -> str:
        parts = [str(meld) for meld in self.melds]
        if self.leftover:
            parts.append(f"left over {' '.join(self.leftover)}")
        return f"Layout scoring {self.score}: {' | '.join(parts) or 'no plates'}"

    def __repr__(self) -> str:
        return f"<{self.summary()}>"


def lay_out(plates: str, melds: list[Meld]) -> Layout:
    rest = Counter(plates) - Counter(plate for meld in melds for plate, _ in plates_in(meld))
    points = sum(meld.points for meld in melds) - BROKEN_COST * rest[BROKEN]
    return Layout(points, tuple(melds), tuple(sorted(rest.elements(), key=PLATES.index)))

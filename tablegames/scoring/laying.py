"""A person's own layout, made one plate at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from tablegames.core.errors import IllegalMoveError
from tablegames.core.words import spelt
from tablegames.scoring.layout import Layout, Meld, lay_out, plates_in
from tablegames.scoring.rules import BROKEN, BROKEN_COST, SHORTEST_RUN, SMALLEST_SET, STAR, WILD


def meld_of(plates: Sequence[tuple[str, int]]) -> Meld:
    """The meld of these plates, each given with the number it counts as; or why there is none."""
    numbers = tuple(sorted(number for _, number in plates))
    wilds = tuple(sorted(number for plate, number in plates if plate == WILD))
    if 0 in numbers:
        raise IllegalMoveError("First choose the number that the wild stands for.")
    if len(numbers) < SMALLEST_SET:
        raise IllegalMoveError(f"A meld needs at least {spelt(SMALLEST_SET)} plates.")
    if numbers[0] == numbers[-1]:
        return Meld("set", numbers, wilds)
    if numbers != tuple(range(numbers[0], numbers[0] + len(numbers))):
        written = " ".join(map(str, numbers))
        raise IllegalMoveError(f"{written} is neither one number nor numbers in a row.")
    if len(numbers) < SHORTEST_RUN:
        raise IllegalMoveError(f"A run needs at least {spelt(SHORTEST_RUN)} plates.")
    return Meld("run", numbers, wilds)


def melds_held(melds: Iterable[Meld], plates: Iterable[str]) -> tuple[Meld, ...]:
    """Those that the plates are enough for. Undo can take a plate away."""
    held, loose = [], Counter(plates)
    for meld in melds:
        if (needed := Counter(plate for plate, _ in plates_in(meld))) <= loose:
            held.append(meld)
            loose -= needed
    return tuple(held)


@dataclass(frozen=True)
class Laying:
    plates: str
    melds: tuple[Meld, ...] = ()
    # Each by its place among the loose plates, with its number: 0 for a wild that has none yet.
    chosen: tuple[tuple[int, int], ...] = ()

    @property
    def layout(self) -> Layout:
        return lay_out(self.plates, list(self.melds))

    def toggled(self, place: int) -> Laying:
        plate = self.layout.leftover[place]
        if plate == STAR:
            raise IllegalMoveError("A star is an extra push. It goes in no meld.")
        if plate == BROKEN:
            raise IllegalMoveError(f"A broken plate goes in no meld. It costs {BROKEN_COST}.")
        others = tuple(pair for pair in self.chosen if pair[1] and pair[0] != place)
        if place in dict(self.chosen):
            return replace(self, chosen=others)
        return replace(self, chosen=(*others, (place, 0 if plate == WILD else int(plate))))

    def with_wild_as(self, number: int) -> Laying:
        return replace(self, chosen=tuple((place, n or number) for place, n in self.chosen))

    def with_meld_laid(self) -> Laying:
        return Laying(self.plates, (*self.melds, meld_of(self._chosen_plates())))

    def with_meld_tapped(self, place: int) -> Laying:
        """The chosen plates join it. If there are none, it is taken back."""
        plates = [*plates_in(self.melds[place]), *self._chosen_plates()]
        grown = [meld_of(plates)] if self.chosen else []
        return Laying(self.plates, (*self.melds[:place], *grown, *self.melds[place + 1 :]))

    def _chosen_plates(self) -> list[tuple[str, int]]:
        return [(self.layout.leftover[place], number) for place, number in self.chosen]

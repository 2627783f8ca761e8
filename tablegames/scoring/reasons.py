"""Why the best layout is best: a layout that tempts, and the plate on which it goes wrong."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tablegames.core.words import listed
from tablegames.scoring.explanation import plate_words
from tablegames.scoring.gains import meld_words, new_melds
from tablegames.scoring.greedy import runs_in, sets_in
from tablegames.scoring.layout import Layout, Meld, lay_out, plates_in
from tablegames.scoring.reading import Hand, read_plates
from tablegames.scoring.rules import FOOD_NUMBERS, NUMBERS, WILD
from tablegames.scoring.solver import arrange


class Rival(NamedTuple):
    """A tempting layout that scores less than the best."""

    name: str
    layout: Layout
    plate: str  # the one that makes the difference
    taker: Meld | None  # where this layout has it; None if it is left over
    needers: Sequence[Meld]  # where the best layout has it
    shortfall: int

    @property
    def reason(self) -> str:
        who = listed(
            meld_words(meld, copies)
            for meld, copies in Counter(replace(each, wilds=()) for each in self.needers).items()
        )
        if self.taker is None:
            why = f"it leaves {plate_words(self.plate)} over, which could be in {who}"
        elif _is_one_meld(self.taker, self.needers[0]):
            low, high = str(min(self.taker.wilds)), str(max(self.needers[0].wilds))
            why = f"a wild counts as {plate_words(low)}, and could be {plate_words(high)} in {who}"
        else:
            plate = "wild" if self.plate == WILD else self.plate
            s, needs = ("", "needs") if len(self.needers) == 1 else ("s", "need")
            why = f"{meld_words(self.taker)} takes the {plate}{s} that {who} {needs}"
        return f"{self.name} scores {self.shortfall} less: {why}."


def why_best(hand: Hand) -> str:
    plates = read_plates(hand)
    if rival := rival_of(plates):
        return rival.reason
    if not arrange(list(plates)).melds:
        return "No set or run can be made yet."
    return "There is no trap here: sets first scores as much."


def rival_of(plates: str, is_in_order: bool = False) -> Rival | None:
    """The first tempting layout that falls short. If the plates are in order, the last is new."""
    best = arrange(list(plates))
    for name, laid_first in _temptations(plates, is_in_order):
        if rival := as_a_rival(name, _completed(laid_first, plates), best, laid_first):
            return rival
    return None


def as_a_rival(name: str, layout: Layout, best: Layout, first: Sequence[Meld] = ()) -> Rival | None:
    """None if it is as good. The melds that were laid `first` are the first to be blamed."""
    shortfall = best.score - layout.score
    return Rival(name, layout, *_blame(layout, best, first), shortfall) if shortfall else None


def _temptations(plates: str, is_in_order: bool) -> Iterator[tuple[str, Sequence[Meld]]]:
    numbers, wilds = tuple(sorted(int(p) for p in plates if p in NUMBERS)), plates.count(WILD)
    # Every run that can be made, with a wild for each number that is missing.
    every = (run.numbers for run in runs_in(tuple(FOOD_NUMBERS)))
    runs = [Meld("run", run, tuple(n for n in run if n not in numbers)) for run in every]
    runs = [run for run in runs if len(run.wilds) <= wilds]
    if is_in_order:
        yield "Keeping the old melds", arrange(list(plates[:-1])).melds
    yield "Sets first", sets_in(numbers)
    yield "Longest run first", _longest(runs_in(numbers))
    if wilds:
        bridged = [run for run in runs if len(run.wilds) == 1 and run.wilds[0] in run.numbers[1:-1]]
        yield "The wild in the gap", _longest(bridged)
        yield "Longest run first", _longest(runs)


def _longest(runs: list[Meld]) -> list[Meld]:
    return sorted(runs, key=lambda run: (len(run.numbers), run.points))[-1:]


def _completed(melds: Sequence[Meld], plates: str) -> Layout:
    """These melds, and the rest laid as a careful player would who breaks none of them.

    A meld takes on a loose plate for as long as that raises the score.
    """

    def with_the_rest(laid: Sequence[Meld]) -> Layout:
        return lay_out(plates, [*laid, *arrange(lay_out(plates, list(laid)).leftover).melds])

    while True:
        loose = lay_out(plates, list(melds)).leftover
        grown = [
            [*melds[:place], longer, *melds[place + 1 :]]
            for place, meld in enumerate(melds)
            for longer in _with_one_more(meld, loose)
        ]
        better = max([melds, *grown], key=lambda laid: with_the_rest(laid).score)
        if better is melds:
            return with_the_rest(melds)
        melds = better


def _with_one_more(meld: Meld, loose: Sequence[str]) -> Iterator[Meld]:
    low, high = meld.numbers[0], meld.numbers[-1]
    for number in (low,) if meld.kind == "set" else (low - 1, high + 1):
        numbers = tuple(sorted((*meld.numbers, number)))
        if str(number) in loose:
            yield Meld(meld.kind, numbers, meld.wilds)
        elif WILD in loose and number in FOOD_NUMBERS:
            yield Meld(meld.kind, numbers, tuple(sorted((*meld.wilds, number))))


def _blame(
    rival: Layout, best: Layout, laid_first: Sequence[Meld]
) -> tuple[str, Meld | None, list[Meld]]:
    """The plate that makes the difference, and where each layout has it.

    A layout falls short in only two ways: it leaves a plate over, or makes less of a wild.
    """
    wasted = Counter(rival.leftover) - Counter(best.leftover)
    takers, needers = new_melds(best.melds, rival.melds), new_melds(rival.melds, best.melds)

    def is_a_clash(taker: Meld, needer: Meld, plate: str) -> bool:
        if plate not in _held(needer) or _is_one_meld(taker, needer):
            return False
        if plate == WILD:
            could_be_more = max(needer.wilds) > min(taker.wilds)
            displaces_a_plate = any(str(number) in wasted for number in taker.wilds)
            if could_be_more or displaces_a_plate:
                return True
        is_lacking = rival.leftover.count(plate) < _held(needer)[plate]
        return is_lacking and bool(_held(needer) & wasted)

    needers.sort(key=lambda meld: -meld.points)
    for taker in sorted(takers, key=lambda meld: meld not in laid_first):
        for plate in sorted(_held(taker), reverse=True):  # the wild, then from the highest down
            if robbed := [each for each in needers if is_a_clash(taker, each, plate)]:
                return plate, taker, robbed[: _held(taker)[plate]]
    if wasted:
        plate = max(wasted)
        return plate, None, [next(meld for meld in needers if plate in _held(meld))]
    taker = min((meld for meld in takers if meld.wilds), key=lambda meld: min(meld.wilds))
    return WILD, taker, [max(needers, key=lambda meld: max(meld.wilds, default=0))]


def _is_one_meld(one: Meld, other: Meld) -> bool:
    first, second = Counter(one.numbers), Counter(other.numbers)
    return first <= second or second <= first


def _held(meld: Meld) -> Counter[str]:
    return Counter(plate for plate, _ in plates_in(meld))

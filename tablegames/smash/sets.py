"""The best split of a hand into sets, by dynamic programming over its ranks.

A four or a star clears the table, so its player leads again. The best split has the fewest
plays that give up the lead, and then the fewest plays.
"""

from collections import Counter
from functools import cache
from math import ceil

from tablegames.smash.cards import CLEARING, STAR, Cards, in_order, ranks_and_stand_ins


def keeps_lead(play: Cards) -> bool:
    return len(play) == CLEARING or play == (STAR,)


def best_split(hand: Cards) -> list[Cards]:
    """The plays, lowest rank first, then those of stand-ins alone, then the stars."""
    counts, stand_ins = ranks_and_stand_ins(hand)

    @cache
    def best(done: int, spare: int) -> tuple[int, int, tuple[int, ...]]:
        """Leads given up, plays, and the stand-ins for each rank after the first `done`."""
        if done == len(counts):
            return (1 if spare % CLEARING else 0), ceil(spare / CLEARING), ()
        room, options = CLEARING - counts[done][1], []
        for added in range(min(room, spare), -1, -1):  # in a tie the low rank gets the help
            leads, plays, rest = best(done + 1, spare - added)
            if added < room:  # it is no four
                leads += 1
            options.append((leads, plays + 1, (added, *rest)))
        return min(options, key=lambda option: option[:2])

    split, waiting = [], list(stand_ins)
    for (rank, count), added in zip(counts, best(0, len(stand_ins))[2], strict=True):
        # Jokers come first among the stand-ins and go to the fours, where most effects are lost.
        end = 0 if count + added == CLEARING else -1
        helpers = [waiting.pop(end) for _ in range(added)]
        split.append(in_order([str(rank)] * count + helpers))
    for start in range(0, len(waiting), CLEARING):
        split.append(tuple(waiting[start : start + CLEARING]))
    return split + [(STAR,)] * hand.count(STAR)


def plays_needed(hand: Cards, without: Cards = ()) -> int:
    return len(best_split(in_order((Counter(hand) - Counter(without)).elements())))

"""Whether the gardener can shut the mole in, whatever the mole does. The search is exact.

escape  the edges that the mole needs free to stay out of every trap, as bits

Only a stick on one of an escape's edges can spoil it, so of the many sticks few need trying.
"""

from functools import lru_cache

from tablegames.core.bots import Budget, BudgetSpentError
from tablegames.mole.lawn import MARKERS
from tablegames.mole.moves import Field
from tablegames.mole.rules import View

STICKS_AHEAD = 3
_MOST_WORK = 40_000


def sticks_to_trap(
    view: View, way: Field, most: int = STICKS_AHEAD, most_work: int = 10**9
) -> int | None:
    """The fewest sticks that are sure to shut the mole in once it goes this way.

    0 is a dead end, and None means more than the `most` that are tried.
    """
    lawn, budget = view.position.lawn, Budget(most_work)

    def escape(field: int, visited: int, sticks: int, to_come: int) -> int | None:
        """An escape from the sticks `to_come`, with the gardener to move; None if there is none."""
        if visited.bit_count() == MARKERS:
            return 0
        found = reply(field, visited, sticks, to_come)
        if found is None or to_come == 0:
            return found
        budget.spend()
        threats = found  # the sticks that spoil every escape found so far
        while threats:
            stick = threats & -threats  # the lowest bit
            other = reply(field, visited, sticks | stick, to_come)
            if other is None:
                return None
            found |= other
            threats &= other
        return found

    def reply(field: int, visited: int, sticks: int, to_come: int) -> int | None:
        """An escape that begins with a step of the mole's, now that one of the sticks is laid."""
        for way, bit, one_side, other_side in lawn.steps[field]:
            edges = other_side if sticks & one_side else one_side
            if not (visited & bit or sticks & edges):
                onward = escape(way, visited | bit, sticks, to_come - 1) if to_come else 0
                if onward is not None:
                    return edges | onward
        return None

    start, visited = lawn.field_numbers[way], lawn.visited((*view.trail, way))
    for to_come in range(most + 1):
        if escape(start, visited, lawn.blocked(view.sticks), to_come) is None:
            return to_come
    return None


@lru_cache(maxsize=1024)
def is_trap_within(view: View, way: Field, sticks: int) -> bool | None:
    """For looking further than the rings do. None if it takes too long to tell."""
    try:
        return sticks_to_trap(view, way, sticks, _MOST_WORK) is not None
    except BudgetSpentError:
        return None

"""Whether the gardener can shut the mole in, whatever the mole does. The search is exact.

escape  the edges that the mole needs free to stay out of every trap, as bits

Only a stick on one of an escape's edges can spoil it, so of the many sticks few need trying.
"""

from tablegames.mole.lawn import MARKERS, Lawn, bits
from tablegames.mole.moves import Field
from tablegames.mole.rules import View, lawn_in, numbered

STICKS_AHEAD = 3


def sticks_to_trap(view: View, way: Field, most: int = STICKS_AHEAD) -> int | None:
    """The fewest sticks that are sure to shut the mole in once it goes this way.

    0 is a dead end, and None means more than the `most` that are tried.
    """
    lawn = lawn_in(view)
    trail, sticks = numbered(lawn, view)
    field = lawn.field_numbers[way]
    for to_come in range(most + 1):
        if _escape(lawn, field, bits((*trail, field)), bits(sticks), to_come) is None:
            return to_come
    return None


def _escape(lawn: Lawn, field: int, visited: int, sticks: int, to_come: int) -> int | None:
    """An escape from the sticks `to_come`, with the gardener to move; None if there is none."""
    if visited.bit_count() == MARKERS:
        return 0
    escape = _reply(lawn, field, visited, sticks, to_come)
    if escape is None or to_come == 0:
        return escape
    threats = escape  # the sticks that spoil every escape found so far
    while threats:
        stick = threats & -threats  # the lowest bit
        other = _reply(lawn, field, visited, sticks | stick, to_come)
        if other is None:
            return None
        escape |= other
        threats &= other
    return escape


def _reply(lawn: Lawn, field: int, visited: int, sticks: int, to_come: int) -> int | None:
    """An escape that begins with a step of the mole's, now that one of the sticks is laid."""
    for way, bit, one_side, other_side in lawn.steps[field]:
        edges = other_side if sticks & one_side else one_side
        if not (visited & bit or sticks & edges):
            onward = _escape(lawn, way, visited | bit, sticks, to_come - 1) if to_come else 0
            if onward is not None:
                return edges | onward
    return None

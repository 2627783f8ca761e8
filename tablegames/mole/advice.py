"""The hint: the strong bot's move, with its reason in words."""

from random import Random

from tablegames.core.bots import Hint
from tablegames.core.words import counted
from tablegames.mole.bots import BUDGET, best_move, flowers_on
from tablegames.mole.lawn import LIGHT_MARKERS, MARKERS
from tablegames.mole.moves import Move, Stick
from tablegames.mole.rules import View


def hint(view: View) -> Hint[Move]:
    """The strong bot's move, and why."""
    move = best_move(view, Random(0), BUDGET)
    return Hint(move, _reason(view, move))


def _reason(view: View, move: Move) -> str:
    ways = len(view.ways(move))
    if isinstance(move, Stick):
        closed = len(view.ways()) - ways
        if not ways:
            return f"Lay {move}: it shuts the mole in."
        if closed:
            return f"Lay {move}: it closes {counted(closed, 'way')}, and looks worst for the mole."
        return f"Lay {move}: it closes no way yet, but narrows where the mole is heading."
    points = flowers_on(view, move) + (len(view.trail) >= LIGHT_MARKERS)
    wins = f"it wins {counted(points, 'point')}" if points else "it wins nothing yet"
    if not ways or len(view.trail) + 1 == MARKERS:
        return f"Go to {move}: {wins} as the round ends."
    return f"Go to {move}: {wins}, keeps {counted(ways, 'way')} open, and looks best further on."

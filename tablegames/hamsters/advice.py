"""The hint: the strong bot's move, with its reason in words."""

from random import Random

from tablegames.core.bots import Hint
from tablegames.core.words import signed
from tablegames.hamsters.bots import BUDGET, best_move, gain_from
from tablegames.hamsters.moves import END, HOP, SPEND, Move
from tablegames.hamsters.rules import View
from tablegames.scoring.explanation import plate_words


def hint(view: View) -> Hint[Move]:
    """The strong bot's move, and why."""
    move = best_move(view, Random(0), BUDGET)
    return Hint(move, _reason(view, move))


def _reason(view: View, move: Move) -> str:
    if move == HOP:
        return "Hop off: every push is barred."
    if move == SPEND:
        return "Spend an extra push: using it now looks better than saving it."
    if move == END:
        if SPEND in view.legal_moves():
            return "End the turn: the extra push looks worth more if you save it."
        return "End the turn: no push is left."
    catch, plate = view.catches[view.to_move], view.falls(move)
    gain = gain_from(catch, plate)
    worth = f"{signed(gain, plus=True)} now" if gain else "no points yet"
    won = f"it wins {plate_words(plate)} ({worth})" if plate else "none falls"
    others = [gain_from(catch, view.falls(other)) for other in view.legal_moves() if other != move]
    if not others:
        return f"Push {move}: it is the only push open."
    if gain > max(others):
        return f"Push {move}: {won}, more than any other push."
    if gain == max(others):
        return f"Push {move}: {won}, and the pushes that follow look best from there."
    return f"Push {move}: {won}; another adds more at once, but this leads to better plates."

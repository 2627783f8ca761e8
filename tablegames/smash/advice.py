"""The hint: the strong bot's move, with its reason in words."""

from random import Random

from tablegames.core.bots import Hint
from tablegames.core.words import counted
from tablegames.smash.bots import BUDGET, best_move, clears
from tablegames.smash.cards import PASS, Move
from tablegames.smash.rules import View


def hint(view: View) -> Hint[Move]:
    """The strong bot's move, and why."""
    move = best_move(view, Random(0), BUDGET)
    return Hint(move, _reason(view, move))


def _reason(view: View, move: Move) -> str:
    if move.kind == "give":
        return f"Give the {move.cards[0]}: your hand did best without it in trial deals."
    if move == PASS:
        if len(view.legal_moves()) == 1:
            return "Pass: nothing in your hand can follow."
        return "Pass: the cards that could follow did better when kept for later."
    if len(move.cards) == len(view.hand):
        return f"Play {move}: it empties your hand."
    if clears(view, move):
        return f"Play {move}: it clears the table, so you lead again."
    shed = counted(len(move.cards), "card")
    return f"Play {move}: it sheds {shed}, and placed best in trial deals with guessed hands."

"""What a move does to the plays that a hand needs, the hint, and the review of a move."""

from collections.abc import Sequence
from random import Random

from tablegames.core.bots import A_GUESS, Hint, Lapse, Work
from tablegames.core.words import counted
from tablegames.smash.bots import BUDGET, best_move, clears
from tablegames.smash.cards import (
    PASS,
    Cards,
    Move,
    cards_in_words,
    play_in_words,
    ranks_and_stand_ins,
)
from tablegames.smash.rules import View
from tablegames.smash.sets import plays_needed


def need_words(hand: Cards, cards: Cards) -> str:
    """For instance "needs 6 plays, not 7", of the hand without the cards."""
    before, after = plays_needed(hand), plays_needed(hand, without=cards)
    if not after:
        return "is empty"
    if after == before:
        return f"still needs {counted(after, 'play')}"
    return f"needs {counted(after, 'play')}, not {before}"


def playable_cards(view: View) -> frozenset[str]:
    return frozenset(card for move in view.legal_moves() for card in move.cards)


def saving_play(view: View) -> Move | None:
    """A play after which the hand needs one fewer, with the fewest stand-ins; never a star."""
    needed = plays_needed(view.hand)
    saving = [
        move
        for move in view.legal_moves()
        if move.rank is not None and plays_needed(view.hand, without=move.cards) < needed
    ]
    return min(saving, key=_stand_ins, default=None)


def _stand_ins(move: Move) -> int:
    _, stand_ins = ranks_and_stand_ins(move.cards)
    return len(stand_ins)


def advise(view: View) -> Work[Hint]:
    move = yield from best_move(view, Random(0), BUDGET)
    if view.legal_moves() == (PASS,):
        return Hint(move, "Pass: nothing in your hand can follow.")
    if move == PASS:
        return Hint(move, "Pass. You could follow, but the bot guesses that it is better to wait.")
    then = f"the hand then {need_words(view.hand, move.cards)}"
    if move.kind == "give":
        return Hint(move, f"Give {cards_in_words(move.cards)}: {then}. {A_GUESS}")
    if len(move.cards) == len(view.hand):
        return Hint(move, f"Lay {play_in_words(move)}: it empties your hand.")
    lead = ". It clears the table, so you lead again" if clears(view, move) else ""
    return Hint(move, f"Lay {play_in_words(move)}: {then}{lead}. {A_GUESS}")


def demand(view: View) -> str:
    wanted = view.position.pile.wanted()
    ranks = wanted if view.effect == "free" else f"rank {wanted}"
    return f"{counted(view.count, 'card')} of {ranks}"


def review_move(view: View, moves: Sequence[Move]) -> Work[Lapse | None]:
    """A play that brought the hand no nearer to empty, where `saving_play` would have.

    The figure cannot judge a pass, a gift, keeping the lead, or when to spend a star or a stand-in.
    """
    yield
    move, needed = moves[0], plays_needed(view.hand)
    if move.kind != "play" or clears(view, move) or plays_needed(view.hand, move.cards) < needed:
        return None
    better = saving_play(view)
    if not better or _stand_ins(better) > _stand_ins(move):
        return None
    words = f"This cost you one play. After {play_in_words(move)} your hand still needed {needed}."
    return Lapse(better, 1, f"{words} After {play_in_words(better)} it would need {needed - 1}.")

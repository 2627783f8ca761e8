"""What a move does to the plays that a hand needs, the hint, and the review of a move."""

from collections.abc import Sequence
from random import Random

from tablegames.core.bots import Hint, Lapse
from tablegames.core.words import counted
from tablegames.smash.bots import BUDGET, best_move, clears
from tablegames.smash.cards import PASS, PLAY_STAR, Cards, Move, sort_out
from tablegames.smash.rules import View, pile_in
from tablegames.smash.sets import plays_needed

_A_GUESS = "That this is best is a guess, from trial deals with guessed hands."


def need_words(hand: Cards, cards: Cards) -> str:
    """For instance "the hand then needs 6 plays, not 7"."""
    before, after = plays_needed(hand), plays_needed(hand, without=cards)
    if after == before:
        return f"the hand then still needs {counted(after, 'play')}"
    return f"the hand then needs {counted(after, 'play')}, not {before}"


def hint(view: View) -> Hint[Move]:
    """The strong bot's move, and why."""
    move = best_move(view, Random(0), BUDGET)
    return Hint(move, _reason(view, move))


def _reason(view: View, move: Move) -> str:
    if move.kind == "give":
        return f"Give the {move.cards[0]}: {need_words(view.hand, move.cards)}. {_A_GUESS}"
    if view.legal_moves() == (PASS,):
        return f"Pass: you do not hold {demand(view)}."
    if move == PASS:
        other = view.legal_moves()[0]
        words = f"You could play {other}: {need_words(view.hand, other.cards)}."
        return f"Pass. {words} Keeping it did better in trial deals, which is only a guess."
    if len(move.cards) == len(view.hand):
        return f"Play {move}: it empties your hand."
    lead = ". It clears the table, so you lead again" if clears(view, move) else ""
    return f"Play {move}: {need_words(view.hand, move.cards)}{lead}. {_A_GUESS}"


def demand(view: View) -> str:
    """What a follower must lay."""
    wanted = pile_in(view).wanted()
    ranks = wanted if view.effect == "free" else f"rank {wanted}"
    return f"{counted(view.count, 'card')} of {ranks}"


def review_move(view: View, played: Sequence[Move]) -> Lapse | None:
    """A play that broke up a set, where another would have brought the hand nearer to empty.

    The figure cannot judge a pass, a gift, keeping the lead, or when to spend a star or a stand-in.
    """
    move = played[0]
    if move.kind != "play" or clears(view, move):
        return None
    stand_ins = len(sort_out(move.cards)[1])
    others = [
        other
        for other in view.legal_moves()
        if other not in (PASS, PLAY_STAR) and len(sort_out(other.cards)[1]) <= stand_ins
    ]
    better = min(others, key=lambda other: plays_needed(view.hand, without=other.cards))
    left, could_be = plays_needed(view.hand, move.cards), plays_needed(view.hand, better.cards)
    if left == could_be:
        return None
    words = f"Played: {move}, which left a hand that needs {counted(left, 'play')}."
    words += f" Better: {better}, after which it needs {counted(could_be, 'play')}."
    return Lapse(better, left - could_be, words)

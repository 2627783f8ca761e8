from collections.abc import Sequence
from dataclasses import replace
from math import ceil, log2
from random import Random

from tablegames.core.bots import Work, moves_to_choose_from
from tablegames.smash.cards import CARDS, CLEARING, RANK_OF, Move, ranks_and_stand_ins
from tablegames.smash.rules import State, View

BUDGET = 10_000  # moves played out for one move
_CANDIDATES = 8
_FIRST_PLACE_BONUS = 1


def _greedy_order(move: Move) -> tuple[int, int, int]:
    if move.rank is None:  # a gift, a star or a pass
        return (CLEARING + 1, CARDS.index(move.cards[0]), 0) if move.cards else (CLEARING + 2, 0, 0)
    return len(ranks_and_stand_ins(move.cards)[1]), move.rank, -len(move.cards)


def greedy_bot(view: View, rng: Random) -> Move:
    """Lay the lowest set with the fewest stand-ins, stars last; give the lowest card."""
    moves: Sequence[Move] = moves_to_choose_from(view)
    return min(moves, key=_greedy_order)


def _candidates(view: View) -> list[Move]:
    """The moves worth playing out: mostly whole sets, and plays that clear the table."""

    def cost(move: Move) -> float:
        if move.rank is None:
            return -1 if move.kind != "give" else view.hand.count(move.cards[0])
        stand_ins = len(ranks_and_stand_ins(move.cards)[1])
        is_split = 0 < move.cards.count(str(move.rank)) < view.hand.count(str(move.rank))
        is_bare = move.cards[0] not in RANK_OF
        is_last = len(move.cards) == len(view.hand)
        gains = (1 if clears(view, move) else 0) + (9 if is_last else 0)
        losses = stand_ins + (1.5 if is_split else 0) + (1 if is_bare else 0)
        return losses - 1.5 * gains + move.rank / 12

    moves: list[Move] = sorted(moves_to_choose_from(view), key=cost)[:_CANDIDATES]
    return sorted(moves, key=_greedy_order)


def clears(view: View, move: Move) -> bool:
    return not view.position.pile.after(move.rank, len(move.cards)).size


def _play_out(state: State, seat: int) -> tuple[int, int]:
    """How well a seat places if everyone plays greedily, and how many moves that took."""
    moves = 1
    while not state.is_over and seat not in state.out:
        state = state.play(min(state.legal_moves(), key=_greedy_order))
        moves += 1
    place = state.out.index(seat) if seat in state.out else state.players - 1
    bonus = _FIRST_PLACE_BONUS if place == 0 else 0
    return state.players - 1 - place + bonus, moves


def best_move(view: View, rng: Random, budget: int) -> Work[Move]:
    """Try each candidate on the same guessed hands, and drop the worse half after each round."""
    moves = _candidates(view)
    this_deal = replace(view, deals=len(view.places) + 1)
    results, rounds = dict.fromkeys(moves, 0), ceil(log2(len(moves)))
    for rounds_left in range(rounds, 0, -1):
        stop_at = budget - budget // rounds_left
        while budget > stop_at:
            yield
            guess = this_deal.sample(rng)
            for move in moves:
                result, work = _play_out(guess.play(move), view.to_move)
                results[move] += result
                budget -= work
        moves = sorted(moves, key=lambda move: -results[move])[: ceil(len(moves) / 2)]
    return moves[0]

from collections.abc import Sequence
from contextlib import suppress
from math import fsum  # unlike sum, it rounds alike in every Python
from random import Random

from tablegames.core.bots import Budget, BudgetSpentError, Work, moves_to_choose_from
from tablegames.core.chance import pick
from tablegames.core.state import leaders
from tablegames.hamsters.moves import END, SPEND, Move
from tablegames.hamsters.rules import State, View
from tablegames.scoring.gains import gain_from
from tablegames.scoring.rules import BROKEN, BROKEN_COST, NUMBERS, PLATES, STAR, WILD

BUDGET = 6_000  # positions looked at for one move
_SAMPLES = 4  # orders of the stack
_MOST_TURNS = 6
_FACE_VALUE = {**{plate: int(plate) for plate in NUMBERS}, WILD: 8, STAR: 6, BROKEN: -BROKEN_COST}


def greedy_bot(view: View, rng: Random) -> Move:
    """Take the plate that adds most now, and spend every extra push."""
    moves = moves_to_choose_from(view)
    if moves[0].kind != "push":
        return SPEND if SPEND in moves else next(iter(moves))
    gains = [gain_from(view.catches[view.to_move], view.falls(move)) for move in moves]
    best: Move = moves[pick(leaders(gains), rng)]
    return best


class _Search:
    """Looks whole turns ahead. Each player is taken to widen their own lead."""

    def __init__(self, view: View, budget: int) -> None:
        self.budget = Budget(budget)
        self.players = len(view.catches)
        # While many plates are to come, a lone one will probably find its set.
        hope = min(1.0, len(view.stack) / (12 * self.players))
        self.worth = [
            {p: hope * _FACE_VALUE[p] + (1 - hope) * gain_from(catch, p) for p in PLATES}
            | {STAR: _FACE_VALUE[STAR] * min(1.0, len(view.stack) / (4 * self.players))}
            for catch in view.catches
        ]

    def lead(self, gains: Sequence[float], seat: int) -> float:
        return gains[seat] - (fsum(gains) - gains[seat]) / (self.players - 1)

    def gains_after(self, state: State, move: Move, turns: int) -> list[float]:
        """What each seat gains by a move and the best play for the rest of `turns` turns."""
        if move is END and turns == 1:
            return [0.0] * self.players
        self.budget.spend()
        seat, after = state.to_move, state.play(move)
        gains = [0.0] * self.players
        if not after.is_over:
            if move is END:
                turns -= 1
            lines = [self.gains_after(after, reply, turns) for reply in after.legal_moves()]
            mover = after.to_move
            gains = max(lines, key=lambda line: self.lead(line, mover))
        if move is SPEND:
            gains[seat] -= self.worth[seat][STAR]
        elif len(after.catches[seat]) > len(state.catches[seat]):
            gains[seat] += self.worth[seat][after.catches[seat][-1]]
        return gains


def best_move(view: View, rng: Random, budget: int) -> Work[Move]:
    moves: Sequence[Move] = moves_to_choose_from(view)
    if len(moves) == 1:
        return moves[0]
    search, seat = _Search(view, budget), view.to_move
    deals = [view.sample(rng) for _ in range(_SAMPLES)]
    leads = [search.worth[seat].get(view.falls(move) or "", 0.0) for move in moves]
    with suppress(BudgetSpentError):
        for turns in range(1, _MOST_TURNS + 1):
            yield
            seen = deals if turns > 1 else deals[:1]  # no plate is dealt within a turn
            leads = [
                fsum(search.lead(search.gains_after(deal, move, turns), seat) for deal in seen)
                for move in moves
            ]
    return moves[leads.index(max(leads))]

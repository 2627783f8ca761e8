"""Hamster Table's opponents, and the hint."""

from collections.abc import Sequence
from contextlib import suppress
from math import fsum  # unlike sum, it rounds alike in every Python
from random import Random

from tablegames.chance import pick
from tablegames.game import Bot, Hint, leaders, moves_to_choose_from, random_bot
from tablegames.hamsters.moves import END, HOP, SPEND, Move
from tablegames.hamsters.rules import State, View
from tablegames.scoring import score
from tablegames.scoring.explanation import plate_words
from tablegames.scoring.reading import BROKEN, NUMBERS, PLATES, STAR, WILD
from tablegames.thinking import Budget, BudgetSpentError, with_budget
from tablegames.words import signed

BUDGET = 6_000  # positions looked at for one move
_SAMPLES = 4  # orders of the stack
_MOST_TURNS = 6
_FACE_VALUE = {**{plate: int(plate) for plate in NUMBERS}, WILD: 8, STAR: 6, BROKEN: -3}


def _gain(catch: Sequence[str], plate: str | None) -> int:
    return score([*catch, plate]) - score(catch) if plate else 0


def greedy_bot(view: View, rng: Random) -> Move:
    """Take the plate that adds most now, and spend every extra push."""
    moves = moves_to_choose_from(view)
    if moves[0].kind != "push":
        return SPEND if SPEND in moves else next(iter(moves))
    gains = [_gain(view.catches[view.to_move], view.falls(move)) for move in moves]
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
            {p: hope * _FACE_VALUE[p] + (1 - hope) * _gain(catch, p) for p in PLATES}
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
            turns -= move is END
            lines = [self.gains_after(after, reply, turns) for reply in after.legal_moves()]
            mover = after.to_move
            gains = max(lines, key=lambda line: self.lead(line, mover)) if lines[1:] else lines[0]
        if move is SPEND:
            gains[seat] -= self.worth[seat][STAR]
        elif len(after._catches[seat]) > len(state._catches[seat]):
            gains[seat] += self.worth[seat][after._catches[seat][-1]]
        return gains


def _search(view: View, rng: Random, budget: int) -> Move:
    moves: Sequence[Move] = moves_to_choose_from(view)
    if len(moves) == 1:
        return moves[0]
    search, seat = _Search(view, budget), view.to_move
    deals = [view.sample(rng) for _ in range(_SAMPLES)]
    leads = [search.worth[seat].get(view.falls(move) or "", 0.0) for move in moves]
    with suppress(BudgetSpentError):
        for turns in range(1, _MOST_TURNS + 1):
            seen = deals if turns > 1 else deals[:1]  # no plate is dealt within a turn
            leads = [
                fsum(search.lead(search.gains_after(deal, move, turns), seat) for deal in seen)
                for move in moves
            ]
    return moves[leads.index(max(leads))]


def strong_bot(budget: int = BUDGET) -> Bot:
    """The strong bot, looking at up to `budget` positions for each move."""
    return with_budget(_search, budget)


BOTS: dict[str, Bot] = {"random": random_bot, "greedy": greedy_bot, "strong": strong_bot()}


def hint(view: View) -> Hint[Move]:
    """The strong bot's move, and why."""
    move = _search(view, Random(0), BUDGET)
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
    gain = _gain(catch, plate)
    worth = f"{signed(gain, plus=True)} now" if gain else "no points yet"
    won = f"it wins {plate_words(plate)} ({worth})" if plate else "none falls"
    others = [_gain(catch, view.falls(other)) for other in view.legal_moves() if other != move]
    if not others:
        return f"Push {move}: it is the only push open."
    if gain > max(others):
        return f"Push {move}: {won}, more than any other push."
    if gain == max(others):
        return f"Push {move}: {won}, and the pushes that follow look best from there."
    return f"Push {move}: {won}; another adds more at once, but this leads to better plates."

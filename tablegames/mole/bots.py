from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from math import inf
from operator import or_
from random import Random
from statistics import fmean

from tablegames.core.bots import Budget, BudgetSpentError, Work, moves_to_choose_from
from tablegames.core.chance import pick, shuffled
from tablegames.core.state import leaders
from tablegames.mole.lawn import LIGHT_MARKERS, MARKERS, Lawn, numbers_in
from tablegames.mole.moves import Field, Move, Stick
from tablegames.mole.rules import View

BUDGET = 45_000  # about the positions looked at for one move
_MOVES_KEPT = 12  # of the many starts and sticks, only the best go on to a deep search
_CAUTION = 0.3  # how likely the mole thinks it is that the gardener finds the very best stick


def greedy_bot(view: View, rng: Random) -> Move:
    """As the mole, take flowers and keep ways open; as the gardener, close the most ways."""
    moves: Sequence[Move] = moves_to_choose_from(view)
    return moves[pick(leaders([_appeal(view, move) for move in moves]), rng)]


def _appeal(view: View, move: Move) -> int:
    ways = len(view.ways(move))
    if isinstance(move, Stick):
        return -ways
    lawn = view.position.lawn
    flowers = lawn.flowers[lawn.field_numbers[move]]
    return (10 * flowers + min(ways, 9)) if ways else 0


class _Search:
    """The points that the mole has still to win in this round.

    The gardener searches by alpha-beta. A mole that did the same would see that a perfect
    gardener soon traps it, and settle for one flower; so it `is_hopeful`, and expects mistakes.
    """

    def __init__(self, lawn: Lawn, budget: int, is_hopeful: bool) -> None:
        self.lawn, self.budget, self.is_hopeful = lawn, Budget(budget), is_hopeful
        # For each field, the edges that can bar a step from it, as bits.
        masks = [reduce(or_, [one | other for *_, one, other in steps]) for steps in lawn.steps]
        self.near = [[1 << edge for edge in numbers_in(mask)] for mask in masks]
        self.refutations: dict[tuple[int, int], int] = {}  # the stick that worked here before

    def after_step(
        self, field: int, visited: int, sticks: int, depth: int, alpha: float, beta: float
    ) -> Work[float]:
        """The mole steps to `field`, and the gardener answers."""
        self.budget.spend(len(self.lawn.steps[field]) // 8 or 1)  # the centre has many ways
        visited |= 1 << field
        markers = visited.bit_count()
        gain = self.lawn.flowers[field] + (1 if markers > LIGHT_MARKERS else 0)
        ways = self.lawn.ways(field, visited, sticks)
        if markers == MARKERS or not ways:
            return gain + markers / 100  # of equal scores, the longer trail leaves more hope
        if depth == 0:
            return gain + self.promise(ways, visited, sticks)
        alpha, beta, least = alpha - gain, beta - gain, inf
        edges = [edge for edge in self.near[field] if not sticks & edge] or [0]
        if self.is_hopeful:
            value = yield from self.against_likely_sticks(field, visited, sticks, depth, edges)
            return gain + value
        if (tried := self.refutations.get((field, markers), 0)) in edges:
            edges.remove(tried)
            edges.insert(0, tried)
        for edge in edges:
            beta = min(beta, least)
            value = yield from self.after_stick(field, visited, sticks | edge, depth, alpha, beta)
            if value < least:
                least, self.refutations[field, markers] = value, edge
                if least <= alpha:
                    break
        return gain + least

    def after_stick(
        self, field: int, visited: int, sticks: int, depth: int, alpha: float, beta: float
    ) -> Work[float]:
        if depth > 1:
            yield
        self.budget.spend(len(self.lawn.steps[field]) // 8)
        most = visited.bit_count() / 100
        for way in self.lawn.ways(field, visited, sticks):
            alpha = max(alpha, most)
            value = yield from self.after_step(way, visited, sticks, depth - 1, alpha, beta)
            most = max(most, value)
            if most >= beta:
                break
        return most

    def against_likely_sticks(
        self, field: int, visited: int, sticks: int, depth: int, edges: list[int]
    ) -> Work[float]:
        """Mostly the average over the sticks that close most ways, and partly the worst case."""
        left = [self.lawn.ways(field, visited, sticks | edge) for edge in edges]
        fewest = min(map(len, left))
        values = []
        for edge, ways in zip(edges, left, strict=True):
            if len(ways) == fewest or (len(ways) == fewest + 1 and depth > 1):
                value = yield from self.after_stick(field, visited, sticks | edge, depth, -inf, inf)
                values.append((len(ways), value))
        likely = fmean(value for ways, value in values if ways == fewest)
        return _CAUTION * min(value for _, value in values) + (1 - _CAUTION) * likely

    def promise(self, ways: list[int], visited: int, sticks: int) -> float:
        """A guess at the points to come, from the room that lies within two steps."""
        lawn, markers = self.lawn, visited.bit_count()
        room = set(ways)
        self.budget.spend(sum([len(lawn.steps[way]) for way in ways[:8]]) // 16)
        for way in ways[:8]:
            room.update(lawn.ways(way, visited, sticks))
        steps = min(MARKERS - markers, min(len(ways), 8) + min(len(room), 24) / 2)
        dark = max(0, markers + steps - max(markers, LIGHT_MARKERS))
        flowers = sum([lawn.flowers[field] for field in room])
        return 0.7 * dark + 0.3 * steps + 0.2 * flowers + markers / 100


def best_move(view: View, rng: Random, budget: int, among: Sequence[Move] = ()) -> Work[Move]:
    moves: list[Move] = shuffled(among or moves_to_choose_from(view), rng)
    lawn = view.position.lawn
    search = _Search(lawn, budget, is_hopeful=view.to_move == view.mole)
    visited, sticks = lawn.visited(view.trail), lawn.blocked(view.sticks)

    def worth(move: Move, depth: int, best: float) -> Work[float]:
        yield
        if isinstance(move, Field):
            field = lawn.field_numbers[move]
            return (yield from search.after_step(field, visited, sticks, depth - 1, best, inf))
        field, with_stick = lawn.field_numbers[view.trail[-1]], sticks | lawn.blocked([move])
        return -(yield from search.after_stick(field, visited, with_stick, depth, -inf, -best))

    moves.sort(key=lambda move: -_appeal(view, move))
    with suppress(BudgetSpentError):
        for depth in range(1, MARKERS - len(view.trail) + 1):
            best, values = -inf, {}
            for move in list(moves):
                values[move] = yield from worth(move, depth, best)
                if values[move] > best:
                    best = values[move]
                    moves.insert(0, moves.pop(moves.index(move)))
            moves.sort(key=lambda move: -values[move])
            if depth >= 2:
                del moves[_MOVES_KEPT:]
    return moves[0]

"""The best trail that is still open if no more sticks are laid, by branch and bound."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from math import inf

from tablegames.core.bots import BudgetSpentError
from tablegames.core.errors import UnreadableError
from tablegames.core.reading import quoted
from tablegames.mole.bounds import Bounds
from tablegames.mole.lawn import LIGHT_MARKERS, MARKERS, STANDARD, Lawn, bits, read_lawn
from tablegames.mole.moves import Field, Move, Stick
from tablegames.mole.rules import Fields, Sticks, View

MOST_STEPS = 8_000  # that `best_trail` weighs on a teacher's lawn
MOST_WORK = 200_000  # fields and tours that the coach looks at, on any lawn, for one figure
_STANDARD_ROWS = read_lawn(STANDARD)
_bounds = lru_cache(maxsize=4)(Bounds)  # all the ways from one position share theirs


@dataclass(frozen=True)
class Trail:
    """The `fields` still to come, and the round's `points` at their end.

    It `is_proven` best unless the search was cut short, which it never is on the standard lawn.
    """

    fields: Fields
    points: int
    is_proven: bool


def best_trail(view: View) -> Trail:
    """The best that the mole could still do in this round, if no more sticks were laid."""
    if not isinstance(view, View):
        raise UnreadableError(f"best_trail needs a view, as state.view(0), not {quoted(view)}.")
    most_steps = inf if view.lawn == _STANDARD_ROWS else MOST_STEPS
    return _search(view.position.lawn, view.trail, view.sticks, (), most_steps, most_work=inf)


def proven_trail(view: View, move: Move | None = None) -> Trail | None:
    """The best trail, now or with a legal move made; None if it takes too long to prove."""
    sticks = (*view.sticks, move) if isinstance(move, Stick) else view.sticks
    first = (move,) if isinstance(move, Field) else ()
    best = _search(view.position.lawn, view.trail, sticks, first, inf, MOST_WORK)
    return best if best.is_proven else None


@lru_cache(maxsize=512)
def _search(
    lawn: Lawn, dug: Fields, sticks: Sticks, first: Fields, most_steps: float, most_work: float
) -> Trail:
    best, most = tuple(lawn.field_numbers[field] for field in dug + first), lawn.points(dug + first)
    bounds, work_done = _bounds(lawn, best[: len(dug)], lawn.blocked(sticks)), 0
    seen = set()  # two trails over the same fields to the same place have the same future

    def extend(trail: tuple[int, ...], visited: int, points: int) -> None:
        nonlocal best, most, work_done
        if points > most:
            best, most = trail, points
        if len(trail) == MARKERS:
            return
        options = []
        for way in bounds.ways[trail[-1]] if trail else lawn.starts:
            if not visited >> way & 1 and (way, visited) not in seen:
                seen.add((way, visited))
                if len(seen) > most_steps or work_done > most_work:
                    raise BudgetSpentError
                won = points + lawn.flowers[way] + (1 if len(trail) >= LIGHT_MARKERS else 0)
                hope, steps, work = bounds.most_to_come(way, visited | 1 << way)
                work_done += work
                options.append((won + hope, -steps, won, way))
        # The hope is never too low, so a trail that cannot beat the best is safe to drop.
        for bound, _, won, way in sorted(options, reverse=True):
            if bound > most:
                extend((*trail, way), visited | 1 << way, won)

    is_proven = False
    with suppress(BudgetSpentError):
        extend(best, bits(best), most)
        is_proven = True
    return Trail(tuple(lawn.fields[field] for field in best[len(dug) :]), most, is_proven)

"""Plain searches, by a view's own rules of movement, to hold the coach's against."""

from dataclasses import replace
from functools import cache

from tablegames import mole


def with_move(view, move):
    if isinstance(move, mole.Stick):
        return replace(view, sticks=(*view.sticks, move))
    return replace(view, trail=(*view.trail, move))


@cache
def plain_best(view):
    """The points of the best of all trails."""

    @cache
    def best(here, visited):
        trail = (*sorted(visited - {here}), here)
        points = sum({"R": 2, "W": 1}.get(view.lawn[f.row][f.column], 0) for f in trail)
        ways = replace(view, trail=trail).ways() if len(trail) < 22 else ()
        return max(
            [points + max(0, len(trail) - 10), *(best(way, visited | {way}) for way in ways)]
        )

    return best(view.trail[-1], frozenset(view.trail))


def plain_trap(state, way, most=3):
    """The fewest sticks that shut the mole in, by trying every stick and every reply."""

    def is_trapped(then, sticks):
        if then.is_over or then.first_round != state.first_round:
            return len((then if then.is_over else then.first_round).trail) < 22
        if then.to_move == state.to_move:
            return all(is_trapped(then.play(move), sticks) for move in then.legal_moves())
        moves = then.legal_moves() if sticks else ()
        return any(is_trapped(then.play(move), sticks - 1) for move in moves)

    return next((n for n in range(most + 1) if is_trapped(state.play(way), n)), None)


def plain_marks(state):
    """Each way's trap, the best trail of each of the safest, and the best of those."""
    view = state.view(0)
    traps = {way: plain_trap(state, way) for way in view.ways()}
    safest = None if None in traps.values() else max(traps.values())
    points = {way: plain_best(with_move(view, way)) for way in traps if traps[way] == safest}
    return traps, points, {way for way in points if points[way] == max(points.values())}

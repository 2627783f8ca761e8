"""What a move does to the best trail and to the mole's safety: the marks, the hint, the review."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from tablegames.core.bots import A_GUESS, Hint, Lapse, Work, moves_to_choose_from
from tablegames.core.words import counted, listed, spelt
from tablegames.mole.bots import BUDGET, best_move
from tablegames.mole.moves import Field, Move, Stick, distance
from tablegames.mole.rules import View
from tablegames.mole.trail import proven_trail
from tablegames.mole.traps import STICKS_AHEAD, is_trap_within, sticks_to_trap

_DEEPEST_TRAP = 5  # each stick more takes ten times as long

Turns = list[tuple[View, Field]]  # what the mole saw, and the way that it took


class Outlook(NamedTuple):
    """What lies ahead of the mole if it takes a way."""

    trap: int | None  # the fewest sticks that are sure to shut it in, if so few can
    points: int | None = None  # of the best trail; only for the safest ways, and if it is proven
    is_best: bool = False  # it has the best trail among the safest ways

    @property
    def safety(self) -> int:
        return STICKS_AHEAD + 1 if self.trap is None else self.trap

    @property
    def merit(self) -> tuple[int, int]:
        return self.safety, self.points or 0


def outlooks(view: View) -> Work[dict[Field, Outlook]]:
    ahead = {}
    for way in view.ways():
        ahead[way] = Outlook(sticks_to_trap(view, way))
        yield
    most_safety = max(outlook.safety for outlook in ahead.values())
    points = {}
    for way in ahead:
        if ahead[way].safety == most_safety:
            trail = proven_trail(view, way)
            yield
            if trail is None:  # then no way is known to be the best
                return ahead
            points[way] = trail.points
    for way, its_points in points.items():
        ahead[way] = Outlook(ahead[way].trap, its_points, its_points == max(points.values()))
    return ahead


def best_ways(view: View) -> Work[list[Field]]:
    """The gold rings; or the safest ways, if their trails are not proven."""
    ahead = yield from outlooks(view)
    most = max(outlook.merit for outlook in ahead.values())
    return [way for way in ahead if ahead[way].merit == most]


def a_best_way(view: View) -> Work[Field]:
    """Mostly the way of the very best trail has no trap, and then no other needs a look."""
    trail = proven_trail(view)
    yield
    if trail and trail.fields and sticks_to_trap(view, trail.fields[0]) is None:
        return trail.fields[0]
    return (yield from best_ways(view))[0]


def closed_by(view: View, stick: Stick) -> list[Field]:
    if max(distance(view.trail[-1], end) for end in (stick.first, stick.second)) > 1:
        return []  # quickly, since a tap waits until every edge has its label
    still_open = view.ways(stick)
    return [way for way in view.ways() if way not in still_open]


def stick_words(view: View, stick: Stick) -> str:
    """For instance "closes d5 and e5, and cuts the best trail from 20 to 18"."""
    if not view.ways(stick):
        return "shuts the mole in"
    closed, before = closed_by(view, stick), proven_trail(view)
    effects = [f"closes {listed(closed)}"] if closed else []
    if before and (after := proven_trail(view, stick)) and after.points < before.points:
        effects.append(f"cuts the best trail from {before.points} to {after.points}")
    return ", and ".join(effects) or "closes no way"


def trap_words(sticks: int) -> str:
    """For instance "two sticks can shut the mole in"."""
    if sticks == 0:
        return "the mole has no way on"
    return f"{spelt(sticks)} {'stick' if sticks == 1 else 'sticks'} can shut the mole in"


def advise(view: View) -> Work[Hint]:
    """The strong bot's move, and why. For the mole it chooses among the gold rings."""
    moves_to_choose_from(view)  # which says why, if there are none
    gold = (yield from best_ways(view)) if view.to_move == view.mole else []
    move = yield from best_move(view, Random(0), BUDGET, among=gold)
    yield
    if isinstance(move, Stick):
        guess = f" {A_GUESS}" if view.ways(move) else ""
        return Hint(move, f"Lay {move}: it {stick_words(view, move)}.{guess}")
    trap = sticks_to_trap(view, move)
    if trap is not None:
        return Hint(move, f"Go to {move}. No way is safer, but there {trap_words(trap)}.")
    trail = proven_trail(view, move)
    leaves = f", and leaves a trail of {counted(trail.points, 'point')}" if trail else ""
    guess = " Of the best ways, the bot guesses that this one lasts." if len(gold) > 1 else ""
    return Hint(move, f"Go to {move}: it has no trap{leaves}.{guess}")


def review_move(view: View, moves: Sequence[Move]) -> Work[Lapse | None]:
    """A way that is not as safe or as rich as the best. The gardener's sticks are not judged."""
    if not isinstance(way := moves[0], Field):
        return None
    ahead = yield from outlooks(view)
    better = max(ahead, key=lambda each: ahead[each].merit)
    taken, best = ahead[way], ahead[better]
    turns, is_shut_in, points = _rest_of_the_round(view, moves)
    had_more_to_give = best.points is None or best.points > points
    if is_shut_in and had_more_to_give and (found := (yield from _last_way_out(turns))):
        safer, sticks = found
        words = f"A trap ended your round with {counted(points, 'point')}. "
        is_direct = len(turns) <= max(sticks, 1)
        words += "This walked into it." if is_direct else "Here is the last safer way in sight."
        unseen = ": more than the rings look ahead" if sticks > STICKS_AHEAD else ""
        why = f"After {way}, {trap_words(sticks)}{unseen}. {safer} was safer."
        return Lapse(safer, 0, f"{words} {why}", ends_the_round=True)
    if taken.trap is not None and taken.safety < best.safety and had_more_to_give:
        why = f"After {way}, {trap_words(taken.trap)}. {better} was safer."
        return Lapse(better, 0, f"This was a risk. {why}")
    if taken.points is not None and best.points is not None and not taken.is_best:
        cost = best.points - taken.points
        figures = f"It is {taken.points} by {way}, and {best.points} by {better}."
        return Lapse(better, cost, f"This cost your best trail {counted(cost, 'point')}. {figures}")
    return None


def _rest_of_the_round(view: View, moves: Sequence[Move]) -> tuple[Turns, bool, int]:
    """The mole's turns, whether it was shut in, and its points by then."""
    state, turns, ending = view.position, [], None
    for move in moves:
        if isinstance(move, Field):
            turns.append((state.view(None), move))
        before, state = state, state.play(move)
        if state.is_over or state.first_round != before.first_round:
            ending = before.report(move, state, None).effects.ending
            break
    return turns, ending == "shut in", state.scores()[view.mole]


def _last_way_out(turns: Turns) -> Work[tuple[Field, int] | None]:
    """A safer way at the first of these turns, if no later one had any, and the trap's sticks."""
    for view, taken in reversed(turns):
        yield
        sticks = next((n for n in range(_DEEPEST_TRAP + 1) if is_trap_within(view, taken, n)), None)
        if sticks is None:
            continue
        ahead = yield from outlooks(view)
        for way in sorted(ahead, key=lambda each: ahead[each].merit, reverse=True):
            yield
            if ahead[way].trap is None and is_trap_within(view, way, sticks) is False:
                return (way, sticks) if view is turns[0][0] else None
    return None

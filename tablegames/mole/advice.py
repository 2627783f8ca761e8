"""What a move does to the best trail and to the mole's safety, and the hint."""

from random import Random
from typing import NamedTuple

from tablegames.core.bots import A_GUESS, Hint, moves_to_choose_from
from tablegames.core.budget import Work
from tablegames.core.words import counted, listed, spelt
from tablegames.mole.bots import BUDGET, best_move
from tablegames.mole.moves import Field, Stick, distance
from tablegames.mole.rules import View
from tablegames.mole.trail import proven_trail
from tablegames.mole.traps import STICKS_AHEAD, sticks_to_trap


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


class Cut(NamedTuple):
    """The points of the best trail, before and after a stick."""

    before: int
    after: int


def outlooks(view: View) -> Work[dict[Field, Outlook]]:
    """One for each of the mole's ways."""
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


def cut_by(view: View, stick: Stick) -> Cut | None:
    """None unless both figures are proven."""
    before = proven_trail(view)
    after = before and proven_trail(view, stick)
    return Cut(before.points, after.points) if before and after else None


def closed_by(view: View, stick: Stick) -> list[Field]:
    if max(distance(view.trail[-1], end) for end in (stick.first, stick.second)) > 1:
        return []  # quickly, since a tap waits until every edge has its label
    still_open = view.ways(stick)
    return [way for way in view.ways() if way not in still_open]


def stick_words(view: View, stick: Stick) -> str:
    """For instance "closes d5 and e5, and cuts the best trail from 20 to 18"."""
    if not view.ways(stick):
        return "shuts the mole in"
    closed, cut = closed_by(view, stick), cut_by(view, stick)
    effects = [f"closes {listed(closed)}"] if closed else []
    if cut and cut.after < cut.before:
        effects.append(f"cuts the best trail from {cut.before} to {cut.after}")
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
    if len(view.ways()) == 1:
        warning = "" if trap is None else f" There, {trap_words(trap)}."
        return Hint(move, f"Go to {move}: it is the only way.{warning}")
    if trap is not None:
        return Hint(move, f"Go to {move}. No way is safer, but there {trap_words(trap)}.")
    trail = proven_trail(view, move)
    leaves = f", and leaves a trail of {counted(trail.points, 'point')}" if trail else ""
    guess = " Of the best ways, the bot guesses that this one lasts." if len(gold) > 1 else ""
    return Hint(move, f"Go to {move}: it has no trap{leaves}.{guess}")

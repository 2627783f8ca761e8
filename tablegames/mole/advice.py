"""What a move does to the best trail, the hint that rests on it, and the review of a move."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from tablegames.core.bots import Hint, Lapse
from tablegames.core.words import counted, listed
from tablegames.mole.bots import BUDGET, best_move, edges_that_matter, flowers_on
from tablegames.mole.lawn import LIGHT_MARKERS, bits
from tablegames.mole.moves import Field, Move, Stick
from tablegames.mole.rules import View, lawn_in, numbered, state_of
from tablegames.mole.trail import Trail, best_trail, trail_after


def closed_by(view: View, stick: Stick) -> list[Field]:
    still_open = view.ways(stick)
    return [way for way in view.ways() if way not in still_open]


def ways_closed(view: View) -> dict[Stick, int]:
    """How many ways each stick near the mole would close. It is asked before a tap is answered."""
    lawn = lawn_in(view)
    trail, sticks = numbered(lawn, view)
    here, visited, blocked = trail[-1], bits(trail), bits(sticks)
    now = len(lawn.ways(here, visited, blocked))
    return {
        lawn.sticks[edge.bit_length() - 1]: now - len(lawn.ways(here, visited, blocked | edge))
        for edge in edges_that_matter(lawn)[here]
    }


def stick_words(view: View, stick: Stick) -> str:
    """For instance "closes d5 and e5, and cuts the best trail from 20 to 18"."""
    before, after = best_trail(view), trail_after(view, stick)
    trail = "the best trail" if before.is_proven and after.is_proven else "the best trail found"
    closes = f"closes {listed(closed_by(view, stick)) or 'no way'}"
    if after.points < before.points:
        return f"{closes}, and cuts {trail} from {before.points} to {after.points}"
    return f"{closes}, and leaves {trail} at {after.points}"


def _field_words(view: View, field: Field) -> str:
    points = flowers_on(view, field) + (1 if len(view.trail) >= LIGHT_MARKERS else 0)
    trail = trail_after(view, field)
    least = "" if trail.is_proven else "at least "
    return f"wins {counted(points, 'point')} now, and leaves a trail of {least}{trail.points} open"


def _best_way(view: View) -> Field:
    return max(view.ways(), key=lambda way: trail_after(view, way).points)


def _best_stick(view: View) -> Stick:
    """The stick that leaves the least open. One that spares a known trail cannot beat it."""
    lawn, known = lawn_in(view), [best_trail(view)]
    _, sticks = numbered(lawn, view)

    def spares(stick: Stick, trail: Trail) -> bool:
        blocked = bits((*sticks, lawn.stick_numbers[stick]))
        fields = [lawn.field_numbers[field] for field in (view.trail[-1], *trail.fields)]
        return all(there in lawn.ways(here, 0, blocked) for here, there in pairwise(fields))

    free = [stick for stick in lawn.sticks if stick not in view.sticks]
    best, least = free[0], known[0].points
    for stick in free:
        if not any(trail.points >= least and spares(stick, trail) for trail in known):
            known.append(trail_after(view, stick))
            if known[-1].points < least:
                best, least = stick, known[-1].points
    return best


def hint(view: View) -> Hint[Move]:
    """The strong bot's move, and why."""
    move = best_move(view, Random(0), BUDGET)
    if isinstance(move, Stick):
        words = f"Lay {move}: it {stick_words(view, move)}."
        if not view.ways(move):
            return Hint(move, f"{words} The mole is shut in.")
        sharpest = _best_stick(view)
        if (least := trail_after(view, sharpest).points) < trail_after(view, move).points:
            words += f" {sharpest} would cut it to {least}."
        return Hint(move, f"{words} The choice rests on the bot’s guess at the mole’s next moves.")
    words, best = f"Go to {move}: it {_field_words(view, move)}.", best_trail(view)
    if len(view.ways()) == 1:
        return Hint(move, f"{words} It is the only way.")
    if best.points > trail_after(view, move).points:
        words += f" Going to {best.fields[0]} leaves {best.points}."
    return Hint(move, f"{words} The choice rests on the bot’s guess at the sticks to come.")


def review_move(view: View, played: Sequence[Move]) -> Lapse | None:
    """The trail that a move left open, against the move that does best by that figure.

    The figure expects no more sticks. So it does not recommend a way that one stick could shut.
    """
    move = played[0]
    better: Move = _best_stick(view) if isinstance(move, Stick) else _best_way(view)
    left, could_be = trail_after(view, move), trail_after(view, better)
    cost = abs(could_be.points - left.points)
    if not (cost and left.is_proven and could_be.is_proven):
        return None
    if isinstance(better, Stick):
        words = f"Played: {move}, which left the mole a trail of {left.points}. Better: {better}"
        return Lapse(better, cost, f"{words}, which {stick_words(view, better)}.")
    if len(could_be.fields) > 1 and _can_be_shut_in(state_of(view).play(better).view(None)):
        return None
    words = f"Played: {move}, which left a trail of {left.points} open. Better: {better}"
    return Lapse(better, cost, f"{words}, which {_field_words(view, better)}.")


def _can_be_shut_in(view: View) -> bool:
    return any(not view.ways(stick) for stick in view.legal_moves())

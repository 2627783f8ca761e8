"""What a move of the mole or the gardener cost."""

from collections.abc import Sequence
from itertools import pairwise

from tablegames.core.bots import Lapse
from tablegames.core.budget import Work
from tablegames.core.words import counted
from tablegames.mole.advice import cut_by, outlooks, stick_words, trap_words
from tablegames.mole.lawn import bits
from tablegames.mole.moves import Field, Move, Stick
from tablegames.mole.rules import View, lawn_in, numbered, state_of
from tablegames.mole.trail import Trail, proven_trail
from tablegames.mole.traps import STICKS_AHEAD, is_trap_within, sticks_to_trap

_MOST_UNPROVEN = 3  # sticks, before a review gives up on the rest, which would take as long
_DEEPEST_TRAP = 5  # each stick more takes ten times as long

Turns = list[tuple[View, Field]]  # what the mole saw, and the way that it took


def review_move(view: View, moves: Sequence[Move]) -> Work[Lapse | None]:
    """A way that is not as safe or as rich as the best, or a stick that cuts less than the best."""
    if isinstance(moves[0], Stick):
        return _review_stick(view, moves[0])
    return _review_way(view, moves[0], moves)


def _review_way(view: View, way: Field, moves: Sequence[Move]) -> Work[Lapse | None]:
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
        words, other = "could have cost you the rest of your round", "was safer"
        if best.trap is not None:
            words, other = "let the trap close sooner", "was a trap too, but slower"
        why = f"After {way}, {trap_words(taken.trap)}. {better} {other}."
        return Lapse(better, 0, f"This {words}. {why}")
    if taken.points is not None and best.points is not None and not taken.is_best:
        cost = best.points - taken.points
        figures = f"It is {taken.points} by {way}, and {best.points} by {better}."
        return Lapse(better, cost, f"This cost your best trail {counted(cost, 'point')}. {figures}")
    return None


def _rest_of_the_round(view: View, moves: Sequence[Move]) -> tuple[Turns, bool, int]:
    """The mole's turns, whether it was shut in, and its points by then."""
    state, turns, ending = state_of(view), [], None
    for move in moves:
        if isinstance(move, Field):
            turns.append((state.view(None), move))
        before, state = state, state.play(move)
        if ending := before.report(move, state, None).effects.ending:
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


def _traps(view: View, stick: Stick) -> bool:
    after = state_of(view).play(stick).view(None)
    return all(sticks_to_trap(after, way) is not None for way in view.ways(stick))


def _review_stick(view: View, stick: Stick) -> Work[Lapse | None]:
    yield
    if not view.ways(stick) or not (cut := cut_by(view, stick)):
        return None
    if not (sharper := (yield from _sharper_stick(view, cut.after))):
        return None
    better, least = sharper
    if _traps(view, stick) and not _traps(view, better):
        return None  # the trail that the stick left open need never be dug
    words = f"This left the mole {counted(cut.after - least, 'point')} more to win."
    words += f" Better: {better} {stick_words(view, better)}."
    return Lapse(better, cut.after - least, words)


def _sharper_stick(view: View, to_beat: int) -> Work[tuple[Stick, int] | None]:
    """Of the sticks that are proven to leave less open, the sharpest, and what it leaves."""
    lawn, known = lawn_in(view), [proven_trail(view)]
    _, sticks = numbered(lawn, view)

    def spares(stick: Stick, trail: Trail) -> bool:
        blocked = bits((*sticks, lawn.stick_numbers[stick]))
        fields = [lawn.field_numbers[field] for field in (view.trail[-1], *trail.fields)]
        return all(there in lawn.ways(here, 0, blocked) for here, there in pairwise(fields))

    best = None
    for stick in lawn.sticks:
        yield
        # A stick that spares a good enough trail needs no search.
        good_enough = [trail for trail in known if trail and trail.points >= to_beat]
        if stick not in view.sticks and not any(spares(stick, trail) for trail in good_enough):
            known.append(trail := proven_trail(view, stick))
            if known.count(None) > _MOST_UNPROVEN:
                break
            if trail and trail.points < to_beat:
                best, to_beat = (stick, trail.points), trail.points
    return best

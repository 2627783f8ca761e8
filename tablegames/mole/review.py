"""What a move of the mole or the gardener cost."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tablegames.core.bots import Lapse
from tablegames.core.budget import Work
from tablegames.core.words import counted
from tablegames.mole.advice import cut_by, outlooks, stick_words, trap_words
from tablegames.mole.lawn import bits
from tablegames.mole.moves import Field, Move, Stick
from tablegames.mole.rules import View, lawn_in, numbered, state_of
from tablegames.mole.trail import Trail, proven_trail
from tablegames.mole.traps import STICKS_AHEAD, sticks_to_trap

_MOST_UNPROVEN = 3  # sticks, before a review gives up on the rest, which would take as long


def review_move(view: View, moves: Sequence[Move]) -> Iterator[Lapse | None]:
    """A way that is not as safe or as rich as the best, or a stick that cuts less than the best."""
    if isinstance(moves[0], Stick):
        yield from _review_stick(view, moves[0])
    else:
        yield from _review_way(view, moves[0], moves)


def _review_way(view: View, way: Field, moves: Sequence[Move]) -> Iterator[Lapse | None]:
    ahead = yield from outlooks(view)
    better = max(ahead, key=lambda each: (ahead[each].safety, ahead[each].is_best))
    taken, best = ahead[way], ahead[better]
    is_shut_in, points = yield from _how_it_went(view, moves)
    had_more_to_give = best.points is None or best.points > points
    trapped = f"walked into the trap, and ended your round with {counted(points, 'point')}."
    if taken.trap is None and is_shut_in and had_more_to_give:
        unseen = f"{trap_words(STICKS_AHEAD + 1)}: one more than the rings look ahead."
        if safer := (yield from _safe_from_one_more(view)):
            words = f"This {trapped} After {way}, {unseen} {safer} was safer."
        else:
            culprit = f"Your move before, to {view.trail[-1]}," if view.trail else "This"
            words = f"{culprit} {trapped} On every way from here, {unseen}"
        yield Lapse(safer, 0, words, ends_the_round=True)
    elif taken.trap is not None and taken.safety < best.safety and had_more_to_give:
        words = trapped if is_shut_in else "could have cost you the rest of your round."
        why = f"After {way}, {trap_words(taken.trap)}. {better} was safer."
        if best.trap is not None:
            words = "let the trap close sooner."
            why = f"After {way}, {trap_words(taken.trap)}. {better} was a trap too, but slower."
        is_the_cause = is_shut_in and best.trap is None
        yield Lapse(better, 0, f"This {words} {why}", ends_the_round=is_the_cause)
    elif taken.points is not None and best.points is not None and not taken.is_best:
        cost = best.points - taken.points
        figures = f"It is {taken.points} by {way}, and {best.points} by {better}."
        yield Lapse(better, cost, f"This cost your best trail {counted(cost, 'point')}. {figures}")


def _safe_from_one_more(view: View) -> Work[Field | None]:
    for way in view.ways():
        yield
        if sticks_to_trap(view, way, most=STICKS_AHEAD + 1) is None:
            return way
    return None


def _how_it_went(view: View, moves: Sequence[Move]) -> Work[tuple[bool, int]]:
    """Whether the mole was shut in before it had a safe way again, and its points then."""
    state = state_of(view)
    for move in moves:
        before, state = state, state.play(move)
        if ending := before.report(move, state, None).effects.ending:
            return ending == "shut in", state.scores()[view.mole]
        if isinstance(move, Stick) and not (yield from _is_trapped(state.view(None))):
            break
    return False, state.scores()[view.mole]


def _is_trapped(view: View) -> Work[bool]:
    for way in view.ways():
        yield
        if sticks_to_trap(view, way) is None:
            return False
    return True


def _review_stick(view: View, stick: Stick) -> Iterator[Lapse | None]:
    if not view.ways(stick) or not (cut := cut_by(view, stick)):
        return
    sharper = yield from _sharper_stick(view, cut.after)
    if sharper is None:
        return
    better, least = sharper
    traps = {}
    for each in (stick, better):
        after = state_of(view).play(each).view(None)
        traps[each] = not view.ways(each) or (yield from _is_trapped(after))
    if traps[stick] and not traps[better]:
        return  # the trail that the stick left open need never be dug
    words = f"This left the mole {counted(cut.after - least, 'point')} more to win."
    yield Lapse(better, cut.after - least, f"{words} Better: {better} {stick_words(view, better)}.")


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

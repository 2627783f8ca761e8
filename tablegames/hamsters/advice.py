"""What can be proven about a turn, the hint that rests on it, and the review of a turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import takewhile
from random import Random

from tablegames.core.bots import Hint, Lapse, Work
from tablegames.core.errors import UnreadableError
from tablegames.core.reading import quoted
from tablegames.core.words import capital, counted, signed
from tablegames.hamsters.bots import BUDGET, best_move
from tablegames.hamsters.moves import END, HOP, SPEND, Move, line_name
from tablegames.hamsters.rules import State, View
from tablegames.scoring import score
from tablegames.scoring.gains import gain_from, plate_and_its_use
from tablegames.scoring.rules import STAR


@dataclass(frozen=True)
class Turn:
    """Some `moves` of one turn, and the `gain` in score that they bring."""

    moves: tuple[Move, ...]
    gain: int


def best_turn(view: View) -> Turn:
    """The most that the mover's score can rise with the pushes left, spending no star."""
    if not isinstance(view, View):
        raise UnreadableError(f"best_turn needs a view, as state.view(0), not {quoted(view)}.")
    return _best_turn(view.position)


def _best_turn(state: State, first: Move | None = None) -> Turn:
    if state.is_over or not state.pushes_left:
        return Turn((), 0)
    turns = []
    for move in [first] if first else state.legal_moves():
        rest = _best_turn(after := state.play(move))
        turns.append(Turn((move, *rest.moves), _gain(state, after) + rest.gain))
    return max(turns, key=lambda turn: turn.gain)


def _gain(before: State, after: State) -> int:
    return score(list(after.catches[before.to_move])) - score(list(before.catches[before.to_move]))


def advise(view: View) -> Work[Hint]:
    move = yield from best_move(view, Random(0), BUDGET)
    if move.kind == "push":
        return Hint(move, _reason_for_a_push(view, move))
    if move == HOP:
        return Hint(move, "Hop off: every push is barred.")
    if SPEND not in view.legal_moves():
        return Hint(move, "End the turn: no push is left.")
    extra = view.position.play(SPEND).view(view.seat)
    verb, when = ("Keep the star", "later") if move == END else ("Spend the star", "now")
    words = f"With one more push, at best {_in_words(extra, best_turn(extra).moves)}."
    return Hint(move, f"{verb}: the bot guesses that it is worth more {when}. {words}")


def _reason_for_a_push(view: View, move: Move) -> str:
    turn, best = _best_turn(view.position, move), best_turn(view)
    words = f"{capital(_in_words(view, turn.moves))}."
    if turn.gain == best.gain:
        return f"{words} No {'push gains' if view.pushes_left == 1 else 'two pushes gain'} more."
    less = counted(best.gain - turn.gain, "point")
    return f"{words} That is {less} below the most, but the bot guesses that it pays later."


def _in_words(view: View, moves: Sequence[Move]) -> str:
    """For instance "row 3 left wins the 6 that finishes the run 5 6 7 (+18)"."""
    sentences = []
    for move in moves:
        catch, plate = view.catches[view.to_move], view.falls(move)
        words = f"{line_name(move)} {move.direction} wins {plate_and_its_use(catch, plate)}"
        if gain := gain_from(catch, plate):
            words += f" ({signed(gain, plus=True)})"
        sentences.append("you must hop off" if move == HOP else words)
        view = view.position.play(move).view(view.seat)
    return ". Then ".join(sentences)


def review_move(view: View, moves: Sequence[Move]) -> Work[Lapse | None]:
    """What a push took from the best turn. Each push answers for itself alone.

    The figure counts points at once, so it cannot judge a turn that won a star or the game.
    """
    yield
    if moves[0].kind != "push":
        return None
    state, seat = view.position, view.to_move
    turn = list(takewhile(lambda move: move != END, moves))
    best, gain = _best_turn(state), _best_turn(state, moves[0]).gain
    after = reduce(State.play, turn, state)
    stars_kept = view.catches[seat].count(STAR) - turn.count(SPEND)
    won_a_star = after.catches[seat].count(STAR) > stars_kept
    can_be_judged = seat not in after.winners() if after.is_over else not won_a_star
    # An extra push may have made up for it.
    if max(gain, _gain(state, after)) >= best.gain or not can_be_judged:
        return None
    cost, won = best.gain - gain, plate_and_its_use(view.catches[seat], view.falls(moves[0]))
    words = f"This cost you {counted(cost, 'point')}. You won {won}. "
    words += f"The whole turn could then give {signed(gain, plus=gain > 0)} at best."
    return Lapse(best.moves[0], cost, f"{words} Better: {_in_words(view, best.moves)}.")

"""What can be proven about a turn, the hint that rests on it, and the review of a turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import takewhile
from random import Random

from tablegames.core.bots import Hint, Lapse
from tablegames.core.budget import Work, finish
from tablegames.core.errors import UnreadableError
from tablegames.core.reading import quoted
from tablegames.core.words import capital, counted, signed
from tablegames.hamsters.bots import BUDGET, best_move
from tablegames.hamsters.moves import END, HOP, SPEND, Move, line_name
from tablegames.hamsters.rules import State, View, state_of
from tablegames.scoring import arrange, score
from tablegames.scoring.explanation import plate_words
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
    return max(_turns(state_of(view)), key=lambda turn: turn.gain)


def _turns(state: State) -> Iterator[Turn]:
    if state.is_over or not state.pushes_left:
        yield Turn((), 0)
        return
    for move in state.legal_moves():
        gain = _gain(state, [move])
        for rest in _turns(state.play(move)):
            yield Turn((move, *rest.moves), gain + rest.gain)


def _best_beginning_with(view: View, move: Move) -> Turn:
    turns = [turn for turn in _turns(state_of(view)) if turn.moves[0] == move]
    return max(turns, key=lambda turn: turn.gain)


def _plates_won(state: State, moves: Sequence[Move]) -> list[str]:
    won: list[str] = []
    for move in moves:
        seat, before, state = state.to_move, state.catches[state.to_move], state.play(move)
        won += state.catches[seat][len(before) :]
    return won


def _gain(state: State, moves: Sequence[Move]) -> int:
    catch = state.catches[state.to_move]
    return score([*catch, *_plates_won(state, moves)]) - score(list(catch))


def hinted_move(view: View) -> Work[Move]:
    return best_move(view, Random(0), BUDGET)


def hint(view: View) -> Hint[Move]:
    """The strong bot's move, and why."""
    move = finish(hinted_move(view))
    if move.kind == "push":
        return Hint(move, _reason_for_a_push(view, move))
    if move == HOP:
        return Hint(move, "Hop off: every push is barred.")
    if SPEND not in view.legal_moves():
        return Hint(move, "End the turn: no push is left.")
    extra = state_of(view).play(SPEND).view(view.seat)
    verb, when = ("Keep the star", "later") if move == END else ("Spend the star", "now")
    words = f"With one more push, at best {_in_words(extra, best_turn(extra).moves)}."
    return Hint(move, f"{verb}: the bot guesses that it is worth more {when}. {words}")


def _reason_for_a_push(view: View, move: Move) -> str:
    turn, best = _best_beginning_with(view, move), best_turn(view)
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
        if move == HOP:
            sentences.append("you must hop off")
        else:
            sentences.append(
                f"{line_name(move)} {move.direction} wins {plate_and_its_use(catch, plate)}"
            )
        if gain := gain_from(catch, plate):
            sentences[-1] += f" ({signed(gain, plus=True)})"
        view = state_of(view).play(move).view(view.seat)
    return ". Then ".join(sentences)


def review_move(view: View, moves: Sequence[Move]) -> Work[Lapse | None]:
    """What a push took from the best turn. Each push answers for itself alone.

    The figure counts points at once, so it cannot judge a turn that won a star or the game.
    """
    yield
    if moves[0].kind != "push":
        return None
    state, best = state_of(view), best_turn(view)
    turn = list(takewhile(lambda move: move != END, moves))
    won, after = _plates_won(state, turn), reduce(State.play, turn, state)
    can_be_judged = view.to_move not in after.winners() if after.is_over else STAR not in won
    gain = _best_beginning_with(view, moves[0]).gain
    if SPEND in turn:  # an extra push may have made up for it
        gain = max(gain, _gain(state, turn))
    if gain >= best.gain or not can_be_judged:
        return None
    cost, catch, plate = best.gain - gain, view.catches[view.to_move], view.falls(moves[0])
    yours = f"You won {plate_words(plate) if plate else 'nothing'}"
    if at_once := gain_from(catch, plate):
        yours += f" ({signed(at_once, plus=True)})"
    elif plate in arrange([*catch, *won]).leftover and not after.is_over:
        yours += ", which may score later"
    if gain != at_once:
        rest = signed(gain - at_once, plus=True)
        if SPEND in turn and gain == _gain(state, turn):
            yours += f". The rest of the turn gave {rest}"
        else:  # the next push may have missed it, and answers for that itself
            yours += f". The rest of the turn could give {rest} at best"
    words = f"This cost you {counted(cost, 'point')}. {yours}."
    return Lapse(best.moves[0], cost, f"{words} Better: {_in_words(view, best.moves)}.")

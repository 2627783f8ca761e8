"""What can be proven about a turn, the hint that rests on it, and the review of a turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from random import Random

from tablegames.core.bots import Hint, Lapse
from tablegames.core.errors import UnreadableError
from tablegames.core.reading import quoted
from tablegames.core.words import capital, signed
from tablegames.hamsters.bots import BUDGET, best_move
from tablegames.hamsters.moves import END, HOP, SPEND, Move, line_name
from tablegames.hamsters.rules import State, View, state_of
from tablegames.scoring import arrange, score
from tablegames.scoring.explanation import plate_words
from tablegames.scoring.gains import gain_from, plate_and_its_use
from tablegames.scoring.rules import BROKEN, STAR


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


def hint(view: View) -> Hint[Move]:
    """The strong bot's move, and why."""
    move = best_move(view, Random(0), BUDGET)
    if move.kind == "push":
        return Hint(move, _reason_for_a_push(view, move))
    if move == HOP:
        return Hint(move, "Hop off: every push is barred.")
    if SPEND not in view.legal_moves():
        return Hint(move, "End the turn: no push is left.")
    extra = state_of(view).play(SPEND).view(view.seat)
    turn = best_turn(extra)
    verb, guess = ("End the turn", "later") if move == END else ("Spend an extra push", "now")
    return Hint(
        move,
        f"{verb}. The best extra push now: {_in_words(extra, turn.moves)}. "
        f"That the star is worth more {guess} is the bot’s guess.",
    )


def _reason_for_a_push(view: View, move: Move) -> str:
    turn, best = _best_beginning_with(view, move), best_turn(view)
    words = f"{capital(_in_words(view, turn.moves))}."
    if turn.gain == best.gain:
        return f"{words} Nothing gains more this turn."
    return (
        f"{words} {capital(_names(best.moves))} would gain {signed(best.gain, plus=True)}, "
        "but the bot guesses that this pays better in later turns."
    )


def _names(moves: Sequence[Move]) -> str:
    names = [f"{line_name(m)} {m.direction}" if m.kind == "push" else "a hop" for m in moves]
    return " and then ".join(names)


def _in_words(view: View, moves: Sequence[Move]) -> str:
    """For instance "row 3 left drops the 6 that finishes the run 5 6 7: +18"."""
    told = []
    for move in moves:
        catch, plate = view.catches[view.to_move], view.falls(move)
        gain = signed(gain_from(catch, plate), plus=True)
        told.append(f"{_names([move])} drops {plate_and_its_use(catch, plate)}: {gain}")
        view = state_of(view).play(move).view(view.seat)
    return ". Then ".join(told)


def review_move(view: View, played: Sequence[Move]) -> Lapse | None:
    """What the rest of a turn gained, against the best turn.

    The figure counts points at once, so it cannot judge a turn that won a star or the game.
    """
    state, best = state_of(view), best_turn(view)
    if played[0].kind != "push" or _best_beginning_with(view, played[0]).gain == best.gain:
        return None
    pushes = [move for move in played if move != END]
    after, won, gain = (
        reduce(State.play, pushes, state),
        _plates_won(state, pushes),
        _gain(state, pushes),
    )
    if after.is_over:
        can_be_judged = view.to_move not in after.winners()
    else:
        can_be_judged = after.pushes_left == 0 and STAR not in won
    if gain >= best.gain or not can_be_judged:
        return None
    words = (
        f"Played: {_names([move for move in pushes if move != SPEND])}, for "
        f"{signed(gain, plus=True)}. Better, for {signed(best.gain, plus=True)}: "
        f"{_in_words(view, best.moves)}."
    )
    loose = arrange([*view.catches[view.to_move], *won]).leftover
    hopeful = [plate for plate in won if plate in loose and plate != BROKEN]
    if hopeful and not after.is_over:
        words += f" {capital(plate_words(max(hopeful)))} that is loose may still score later."
    return Lapse(best.moves[0], best.gain - gain, words)

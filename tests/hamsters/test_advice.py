import re
from dataclasses import replace

import pytest

from tablegames import UnreadableError, hamsters
from tablegames.hamsters.moves import SPEND, read_move
from tests.games import after, random_game
from tests.scenes.screens import lapse_of
from tests.scoring.brute_force import brute_force


def plain_best(state):
    """The mover's best score once the pushes are used."""
    view = state.view(0)
    if state.is_over or not view.pushes_left:
        return brute_force("".join(view.catches[state.to_move]))[0]
    return max(plain_best(state.play(move)) for move in state.legal_moves())


@pytest.mark.parametrize("seed", range(4))
def test_best_turn_matches_a_plain_search_and_so_does_each_lapse(seed):
    states, moves = random_game(
        hamsters.new_game(4, seed=seed, short=True, must_turn=seed > 1), seed
    )
    lapses = 0
    for number, state in enumerate(states):
        view, seat = state.view(state.to_move), state.to_move
        turn, now = hamsters.best_turn(view), state.scores()[seat]
        assert now + turn.gain == plain_best(state) == after(state, *turn.moves).scores()[seat]
        assert "spend" not in map(str, turn.moves)
        end = next((n for n in range(number, len(states)) if states[n].to_move != seat), len(moves))
        if number == len(moves) or moves[number].kind != "push":
            continue
        lapse, rest = lapse_of(state, *moves[number:]), moves[number:end]
        cost = plain_best(state) - plain_best(states[number + 1])
        won = [states[n].view(0).falls(moves[n]) for n in range(number, end)]
        if SPEND not in rest and "*" not in won and not states[end].is_over:
            assert (lapse.cost if lapse else 0) == cost
        if lapse:
            lapses += 1
            assert 0 < lapse.cost <= cost and lapse.reason.startswith(
                f"This cost you {lapse.cost} "
            )
            assert plain_best(state.play(lapse.better)) == plain_best(state)
            yours, better = lapse.reason.split("Better:")
            assert gain_in(better) == turn.gain == gain_in(yours) + lapse.cost
            assert gain_in(yours) == plain_best(states[number + 1]) - now
    assert lapses


def gain_in(words):
    return sum(map(int, re.findall(r"[+-]\d+", words.replace("−", "-"))))


def test_a_hint_names_the_plates_and_the_figures():
    state = hamsters.new_game(2, table="1 2 x\n4 8 8\n7 3 x", stack="")
    assert hamsters.hint(state.view(0)).reason == (
        "Row 2 right wins an 8 that adds nothing yet. "
        "Then row 2 right wins the 8 that finishes the pair of 8s (+16). "
        "No two pushes gain more."
    )


@pytest.mark.slow
def test_a_hint_that_is_not_the_best_turn_says_by_how_much_and_that_it_is_a_guess():
    told = set()
    for state in random_game(hamsters.new_game(seed=2, short=True), 2)[0][:-1:2]:
        hint = hamsters.hint(state.view(state.to_move))
        if hint.move.kind == "push":
            at_best = plain_best(state.play(hint.move))
            less = plain_best(state) - at_best
            assert gain_in(hint.reason) == at_best - state.scores()[state.to_move]
            assert (
                ("guess" in hint.reason) == (f"That is {less} point" in hint.reason) == (less > 0)
            )
            told.add(less > 0)
    assert told == {True, False}


def test_a_loose_plate_is_given_its_due_and_a_star_is_not_judged():
    right = [hamsters.Move("push", "right", 1)] * 2
    loose, starred = (hamsters.new_game(2, table=f"2 7 {p}\n3 1 1\n4 5 6") for p in "8*")
    assert "You won an 8 that adds nothing yet." in lapse_of(loose, *right).reason
    assert hamsters.best_turn(starred.view(0)).gain > 0 and lapse_of(starred, *right) is None


def test_best_turn_needs_a_view():
    with pytest.raises(UnreadableError, match="needs a view"):
        hamsters.best_turn(hamsters.new_game())


def test_a_turn_that_catches_up_by_spending_a_star_is_no_lapse():
    state = replace(hamsters.new_game(2, table="1 8 2\n3 4 5\n2 x 1"), catches=("*8", ""))
    played = [read_move(move) for move in ("right 2", "right 2", "spend", "up 2")]
    assert lapse_of(state, *played[:2]).cost > 0
    assert lapse_of(state, *played) is None

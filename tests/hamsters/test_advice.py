import re
from dataclasses import replace

import pytest

from tablegames import UnreadableError, hamsters
from tablegames.hamsters.advice import review_move
from tablegames.hamsters.moves import read_move
from tests.games import after, random_game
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
        if number < len(moves) and (lapse := review_move(view, moves[number:end])):
            lapses += 1
            assert lapse.cost == plain_best(state) - states[end].scores()[seat] > 0
            assert plain_best(state.play(lapse.better)) == plain_best(state)
    assert lapses


def test_a_hint_names_the_plates_and_the_figures():
    state = hamsters.new_game(2, table="1 7 5\n2 3 1\n6 x x", stack="1").play("right 1")
    assert hamsters.hint(state.view(0)).reason.count("drops") == 1
    state = hamsters.new_game(2, table="1 2 x\n4 8 8\n7 3 x", stack="")
    assert hamsters.hint(state.view(0)).reason == (
        "Row 2 right drops an 8 that fits no meld yet: +0. "
        "Then row 2 right drops the 8 that finishes the pair of 8s: +16. "
        "Nothing gains more this turn."
    )


def test_a_hint_that_is_not_the_best_turn_says_that_it_is_a_guess():
    told = set()
    for state in random_game(hamsters.new_game(seed=2, short=True), 2)[0][:-1:2]:
        view = state.view(state.to_move)
        hint = hamsters.hint(view)
        if hint.move.kind == "push":
            gained = sum(map(int, re.findall(r": ([+-]\d+)", hint.reason.replace("−", "-"))))
            assert ("guess" in hint.reason) == (gained < hamsters.best_turn(view).gain)
            told.add("guess" in hint.reason)
    assert told == {True, False}


def test_a_loose_plate_is_given_its_due_and_a_star_is_not_judged():
    right = [hamsters.Move("push", "right", 1)] * 2
    loose, starred = (hamsters.new_game(2, table=f"2 7 {p}\n3 1 1\n4 5 6").view(0) for p in "8*")
    assert review_move(loose, right).reason.endswith("An 8 that is loose may still score later.")
    assert hamsters.best_turn(starred).gain > 0 and review_move(starred, right) is None


def test_best_turn_needs_a_view():
    with pytest.raises(UnreadableError, match="needs a view"):
        hamsters.best_turn(hamsters.new_game())


def test_a_turn_that_catches_up_by_spending_a_star_is_no_lapse():
    view = hamsters.new_game(2, table="1 8 2\n3 4 5\n2 x 1").view(0)
    view = replace(view, catches=(("*", "8"), ()))
    played = [read_move(move) for move in ("right 2", "right 2", "spend", "up 2")]
    assert review_move(view, played[:2]).cost == 16
    assert review_move(view, played) is None

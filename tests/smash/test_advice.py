import re
from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from tablegames import smash
from tablegames.smash.cards import DECK, EMPTY, PASS, in_order
from tablegames.smash.sets import plays_needed
from tests.games import after, random_game
from tests.scenes.screens import lapse_of


def without(hand, cards):
    rest = list(hand)
    for card in cards:
        rest.remove(card)
    return tuple(rest)


@cache
def fewest_plays(hand):
    """Every lead that holds the first card."""
    leads = {move.cards for move in EMPTY.moves(hand) if hand[0] in move.cards} if hand else ()
    return min((1 + fewest_plays(without(hand, cards)) for cards in leads), default=0)


@given(st.permutations([card for card in DECK if card not in "456789"]), st.integers(0, 11))
def test_the_plays_needed_match_a_plain_search(deck, size):
    hand = in_order(deck[:size])
    assert plays_needed(hand) == fewest_plays(hand)


def test_each_lapse_matches_a_plain_search_and_no_pass_is_one():
    states, moves = random_game(smash.new_game(6, seed=1), 1)
    lapses = 0
    for state, move in zip(states, moves, strict=False):
        view = state.view(state.to_move)
        if lapse := lapse_of(state, move):
            left = [fewest_plays(without(view.hand, each.cards)) for each in (move, lapse.better)]
            assert move.kind == "play" and lapse.better in state.legal_moves()
            assert lapse.cost == left[0] - left[1] > 0 and "star" not in lapse.better.cards
            assert re.findall(r"need(?:ed)? (\d+)", lapse.reason) == list(map(str, left))
            lapses += 1
    assert lapses


def test_a_hints_claims_hold_once_its_move_is_made():
    for state in random_game(smash.new_game(6, seed=2, deals=1), 2)[0][:-1:7]:
        view = state.view(state.to_move)
        hint = smash.hint(view)
        then, left = state.play(hint.move), without(view.hand, hint.move.cards)
        assert ("nothing in your hand" in hint.reason) == (state.legal_moves() == (PASS,))
        assert ("empties" in hint.reason) == (not left)
        if left and hint.move != PASS:
            assert f"needs {fewest_plays(left)} play" in hint.reason
            leads_again = then.to_move == state.to_move and then.view(0).rank is None
            assert leads_again or "lead again" not in hint.reason


def test_a_hint_gives_the_cards_and_the_figure_and_owns_up_to_its_guess():
    start = smash.new_game(3, hands=["5 5 5 5 9", "3 4", "6 7"], deals=1)
    assert smash.hint(start.view(0)).reason.startswith(
        "Lay four 5s: the hand then needs 1 play, not 2. It clears"
    )
    assert "guess" in smash.hint(start.view(0)).reason
    assert smash.hint(after(start, "9").view(1)).reason == "Pass: nothing in your hand can follow."

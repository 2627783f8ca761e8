from functools import cache
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablegames import IllegalMoveError, UnreadableError, smash
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.smash.breakdown import hand_breakdown
from tablegames.smash.cards import CARDS, DECK, TACTICAL, in_order
from tablegames.smash.sets import best_split, keeps_lead
from tests.games import after, random_game


def deal(hands, *moves, **options):
    hands = hands.split("|")
    return after(smash.new_game(len(hands), hands=hands, seed=0, **options), *moves)


@pytest.mark.parametrize(
    ("hands", "moves"), [("star|3 4|5", ["star"]), ("7 7 7 7|3 4|5", ["7 7 7 7"])]
)
def test_going_out_with_a_clearing_play_hands_on_the_lead(hands, moves):
    view = deal(hands, *moves).view(1)
    assert (view.to_move, view.rank, view.out) == (1, None, (0,))


def test_going_out_with_a_fourth_equal_card():
    view = deal("7 7 1|7 7|3 4", "7 7", "7 7").view(2)
    assert (view.to_move, view.rank, view.out) == (2, None, (1,))


def test_skip_clears_the_table_when_only_one_other_is_left():
    view = deal("3 4 9|1 2|skip 8", "3", "pass", "skip").view(2)
    assert (view.to_move, view.rank) == (2, None)


def test_without_tactics_the_cards_only_stand_in():
    view = deal("3 skip reverse low 9|1 2|5 8", "3 skip reverse", tactics=False).view(1)
    assert (view.to_move, view.direction, view.effect, view.count) == (1, 1, None, 3)


def test_cards_are_read_in_any_order():
    state = deal("7 7 joker skip|1|2")
    assert state.play("joker, 7, 7") == state.play("7 7 joker") == state.play("7 JOKER 7 as 7")
    assert state.play("skip joker as 9") == state.play("joker skip as 9")
    assert state.play(smash.Move("play", ("joker", "7"))) == state.play("7 joker")


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        (["pass"], "leader cannot pass"),
        (["3 7"], "one rank"),
        (["12"], "hold no 12"),
        (["3 3"], "only 1 × 3"),
        (["joker"], "Name the rank"),
        (["star 3"], "laid alone"),
        (["7 7 7 joker low"], "one to four"),
        (["7 as 8"], "count as 7"),
        (["7 7", "9"], "Lay 2 cards"),
        (["7", "2"], "7 or higher"),
        (["low 7", "9 9"], "7 or lower"),
        (["give 3"], "only in the exchange"),
    ],
)
def test_a_refusal_gives_the_rule(moves, message):
    with pytest.raises(IllegalMoveError, match=message):
        deal("3 7 7 7 joker star low|2 9 9|5", *moves)


def test_the_exchange():
    state = deal("5|3 4|6", "5", "pass", "6")
    winner, loser, other = (state.view(seat) for seat in range(3))
    taken = winner.exchange.taken
    assert state.scores() == (2, 0, 1) and winner.hand_sizes == (21, 19, 20)
    assert all(card in TACTICAL or CARDS.index(card) <= CARDS.index(taken) for card in loser.hand)
    assert {str(m) for m in state.legal_moves()} == {
        f"give {c}" for c in winner.hand if c not in TACTICAL
    }
    assert loser.exchange.taken == taken and other.exchange.taken is None
    state = state.play(f"give {winner.hand[0]}")
    assert state.to_move == 1 and state.view(1).exchange.given == winner.hand[0]
    assert state.view(2).exchange.given is None and state.view(2).legal_moves() == ()
    for seed in range(20):  # each party remembers where its card went
        assert winner.hand[0] in state.view(0).sample(Random(seed)).view(1).hand
        assert taken in state.view(1).sample(Random(seed)).view(0).hand


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 2}, "from 3 to 6"),
        ({"deals": 0}, "deals"),
        ({"hands": ["1", "2", "3"]}, "4 players but 3 hands"),
        ({"hands": "1 2 3 4"}, "must be a list"),
        ({"hands": ["1", "2", "3", ""]}, "Seat 3 needs 1 to 20"),
        ({"hands": ["1", "2", "3", "13"]}, "'13' is not a card"),
        ({"hands": ["skip", "skip", "3", "4"]}, "only 1"),
    ],
)
def test_a_bad_set_up_names_the_fault(options, message):
    with pytest.raises(UnreadableError, match=message):
        smash.new_game(**options)


def is_a_play(cards):
    return cards == ("star",) or ("star" not in cards and len(set(filter(str.isdigit, cards))) <= 1)


@cache
def brute_force(hand):
    """Leads given up and plays, over every way to cut the hand into plays."""
    if not hand:
        return 0, 0
    options = []
    for size in range(4):
        for others in set(combinations(hand[1:], size)):
            if is_a_play(cards := (hand[0], *others)):
                rest = list(hand)
                for card in cards:
                    rest.remove(card)
                leads, plays = brute_force(tuple(rest))
                options.append((leads + (size < 3 and cards != ("star",)), plays + 1))
    return min(options)


@given(
    st.permutations([card for card in DECK if card not in ("6", "7", "8", "9", "10")]),
    st.integers(0, 16),
)
def test_the_best_split_matches_brute_force(deck, size):
    hand = in_order(deck[:size])
    plays = best_split(hand)
    assert in_order(card for play in plays for card in play) == hand
    assert all(is_a_play(play) and 1 <= len(play) <= 4 for play in plays)
    assert (sum(not keeps_lead(play) for play in plays), len(plays)) == brute_force(hand)


def test_the_breakdown_says_where_each_stand_in_goes():
    steps = hand_breakdown(
        smash.new_game(3, hands=["3 9 9 9 joker low", "1", "2"]).view(0),
        SceneContext("abc", range(3)),
    ).steps
    assert steps[1].text.startswith("A 3 and the low card: one play")
    assert steps[2].text.startswith("Three 9s and a joker: this clears the table")


def test_an_empty_hand_has_nothing_to_step_through():
    view = deal("3|1|2").play("3").view(0)
    steps = hand_breakdown(view, SceneContext("abc", range(3))).steps
    assert [step.text for step in steps] == ["No cards are left."]


def test_greedy_lays_its_lowest_plain_set_and_stars_last():
    def greedy(state):
        return str(smash.BOTS["greedy"](state.view(state.to_move), Random(0)))

    assert greedy(deal("3 3 5 joker star|1|2")) == "3 3"
    assert greedy(deal("4 4 1|5 9 9 joker star|2", "4 4")) == "9 9"
    assert greedy(deal("4 4 1|5 joker star|2", "4 4")) == "5 joker"
    assert greedy(deal("4 4 1|2 star|2", "4 4")) == "star"


def test_the_points_of_a_match_add_up():
    last = random_game(smash.new_game(5, seed=1), 1)[0][-1]
    assert sum(last.scores()) == 3 * (4 + 3 + 2 + 1)

"""The panel, the board, the prompt and the story of Smash Dice, against the legal moves."""

import re
from collections import Counter
from itertools import groupby

import pytest

from tablegames import smash
from tablegames.drawing import palette
from tablegames.scenes.smash.art import card_art, halo
from tablegames.scenes.smash.selection import selection_for
from tablegames.smash.cards import CARDS, PASS, PLAY_STAR, read_move
from tests.games import random_game
from tests.scenes.screens import NAMES, Screen, lapse_of, sprites, texts
from tests.smash.test_advice import fewest_plays, without

CARD_OF = {card_art(card): card for card in CARDS}
COUNTS = {"a": 1, "an": 1, "the": 1, "two": 2, "three": 3, "four": 4}


def deal(hands, *moves):
    state = smash.new_game(hands.count("|") + 1, hands=hands.split("|"), seed=0)
    for move in moves:
        state = state.play(read_move(move))
    return state


def cards_named(words):
    found = re.findall(rf"\b({'|'.join(COUNTS)}) ({'|'.join(CARDS)})s?\b", words, re.IGNORECASE)
    return Counter(card for count, card in found for _ in range(COUNTS[count.lower()]))


def bright(scene):
    return {CARD_OF[s.art] for s in sprites(scene) if s.key and s.pose.alpha == 1}


def positions():
    yield deal("8 8 3|9 12 joker|3", "8 8")
    yield deal("10 10 3|4 4 5 6 6 9 9 11 12 joker joker skip low|3", "10 10")
    yield deal("3 12|1 1 joker|4", "3")
    for seed in range(3):
        yield from random_game(smash.new_game(6, seed=seed, deals=1), seed)[0][:-1]


def test_the_panel_the_board_the_prompt_and_the_review_agree_with_the_legal_moves():
    told = set()
    for state in positions():
        screen, plays = Screen(state), [move for move in state.legal_moves() if move.cards]
        hand, last = screen.view.hand, screen.steps[-1]
        panel, needed = last.draw(), fewest_plays(hand)
        left = {move: fewest_plays(without(hand, move.cards)) for move in plays}
        assert bright(panel) == bright(screen.board) == {c for move in plays for c in move.cards}
        assert last.total == needed and f"needs {needed} play" in last.text
        assert sum(
            (cards_named(s.text.split(":")[0]) for s in screen.steps[1:-1]), Counter()
        ) == Counter(hand)
        for step in screen.steps[1:-1]:
            cards = cards_named(step.text.split(":")[0])
            assert ("clears" in step.text) == (cards.total() == 4 or "star" in cards)
        assert texts(screen.board).count("passed") == len(screen.view.passed)
        assert ("nothing can" in screen.prompt) == (not plays) == ("No card can" in last.text)
        if screen.view.rank is None:
            continue
        assert ("a star" in screen.prompt) == (plays == [PLAY_STAR])
        spots = {s.pose[:2] for s in sprites(panel) if s.art is halo(palette.GOLD)}
        marked = Counter(CARD_OF[s.art] for s in sprites(panel) if s.key and s.pose[:2] in spots)
        saving = [move for move in plays if left[move] < needed and move != PLAY_STAR]
        assert min(left.values(), default=needed) >= needed - 1
        if saving:
            assert marked in [Counter(move.cards) for move in saving]
            assert cards_named(last.text) == marked and last.text.endswith(f"needs {needed - 1}.")
        else:
            assert not marked and ("Only a star" in last.text) == (PLAY_STAR in plays)
        for move in plays:
            if lapse := lapse_of(state, move):
                assert left[move] == needed and Counter(lapse.better.cards) == marked
        told.add(last.text.split(". ")[1].split()[1] if not saving else "saving")
    assert told == {"saving", "a", "play", "card"}


def test_what_is_said_of_cards_that_are_picked_up():
    for state in list(positions())[:40]:
        view, move = state.view(state.to_move), state.legal_moves()[0]
        if move != PASS:
            screen = Screen(state, draft=selection_for(view, move))
            words = screen.steps[-1].text
            assert cards_named(screen.prompt) == cards_named(words) == Counter(move.cards)
            assert f"needs {fewest_plays(without(view.hand, move.cards))} play" in words


@pytest.mark.parametrize("last", ["star", "9 9 9"])
def test_a_deals_last_play_is_all_that_shows_of_the_pile(last):
    screen = Screen(deal(f"8 8 8|{last}|3", "8 8 8", last), is_closing=True)
    on_top = {s.pose[:2]: CARD_OF[s.art] for s in sprites(screen.board) if s.pose.y == 229}
    assert list(on_top.values()) == last.split()


@pytest.mark.parametrize(
    ("hands", "moves", "story"),
    [
        ("1 joker 5|4|6", ["1 joker"], "Ada laid a 1 and a joker."),
        ("free 5|4|6", ["free"], "Ada laid the free card."),
        ("star 5|4|6", ["star"], "Ada laid a star. A star clears: Ada leads."),
        ("7 7 5|7 7 3|6", ["7 7", "7 7"], "Bo laid two 7s. Four in a row: Bo leads."),
        ("7 5|4|6", ["7", "pass", "pass"], "Cy passed. Nobody follows: Ada leads."),
        ("skip 5|4|6", ["skip"], "Ada laid the skip card. Bo is skipped."),
    ],
)
def test_the_story(hands, moves, story):
    assert Screen(deal(hands, *moves)).story() == story


def test_the_story_of_each_turn_has_its_last_cards_and_who_leads():
    lengths = []
    for seed in range(4):
        states, moves = random_game(smash.new_game(3 + seed, seed=seed), seed)
        for _, turn in groupby(range(len(moves)), key=lambda n: states[n].to_move):
            *earlier, last = turn
            screen = Screen(states[last + 1], seat=0)
            story, view, before = screen.story(len(earlier) + 1), screen.view, states[last].view(0)
            deed = story.rpartition(", then ")[2].split(".")[0]
            is_new_deal = len(view.places) > len(before.places)
            assert cards_named(deed) == Counter(screen.context.recent[-1].move.cards)
            leads = view.rank is None and not is_new_deal and not before.is_giving
            assert re.findall(r"(\w+) leads", story) == ([NAMES[view.to_move]] if leads else [])
            winners = [NAMES[view.places[-1][0]]] if is_new_deal else []
            assert re.findall(r"(\w+) wins", story) == winners
            has_run_out = len(moves[last].cards) == len(states[last].view(before.to_move).hand)
            assert ("is out" in story) == has_run_out
            lengths.append(len(story))
    assert sum(length <= 45 for length in lengths) > 0.85 * len(lengths)

"""What holds for every game, checked on random play with every player count and option."""

import hashlib
import os
import pickle
import subprocess
import sys
from collections import Counter
from dataclasses import FrozenInstanceError
from functools import partial
from random import Random
from xml.etree import ElementTree

import pytest

from tablegames import IllegalMoveError, UnreadableError, hamsters, mole, smash
from tablegames.core.chance import pick
from tablegames.matches.games import GAMES, find_game
from tablegames.smash.cards import DECK
from tests.cases import PLAYTHROUGHS
from tests.games import SETUPS, random_game, start

MODULES = {"hamsters": hamsters, "mole": mole, "smash": smash}
every_setup = pytest.mark.parametrize("setup", SETUPS, ids=str)


def test_every_game_is_covered():
    assert {name for name, _ in SETUPS} == set(GAMES)


@pytest.mark.parametrize("case", PLAYTHROUGHS, ids=lambda case: case.get("note", case["game"]))
def test_known_games_replay_exactly(case):
    state = MODULES[case["game"]].new_game(**case["setup"])
    for seat, move_count, move in case["turns"]:
        assert (state.to_move, len(state.legal_moves())) == (seat, move_count)
        assert move in map(str, state.legal_moves())
        state = state.play(move)
    assert state.is_over
    assert list(state.scores()) == case["scores"]


@every_setup
def test_the_game_ends_with_the_highest_scores_winning(setup):
    for seed in range(10):
        *earlier, last = random_game(start(setup, seed), seed)[0]
        assert all(state.legal_moves() and not state.winners() for state in earlier)
        assert last.is_over and not last.legal_moves()
        best = max(last.scores())
        assert last.winners() == tuple(s for s in range(last.players) if last.scores()[s] == best)
        with pytest.raises(IllegalMoveError, match="over"):
            last.play(earlier[-1].legal_moves()[0])


@every_setup
def test_listed_moves_play_and_all_others_are_refused(setup):
    states, _ = random_game(start(setup, 1), 1)
    every_text = sorted({str(move) for state in states for move in state.legal_moves()})
    for state in states[:-1:3]:
        untouched = pickle.loads(pickle.dumps(state))
        legal = {str(move): move for move in state.legal_moves()}
        assert len(legal) == len(state.legal_moves())
        for text in every_text:
            if text in legal:
                assert state.play(text) == state.play(legal[text]) != state
            else:
                with pytest.raises(IllegalMoveError):
                    state.play(text)
        for nonsense in ("", "dance", None, 3.5, "x" * 10_000):
            with pytest.raises(UnreadableError):
                state.play(nonsense)
        assert state == untouched and hash(state) == hash(untouched)


def pieces(states, moves):
    """For each state, everything that is in the game or has left it by the rules."""
    for turn, state in enumerate(states):
        view = state.view(None)
        if isinstance(state, hamsters.State):
            held = [plate for group in (*view.table, *view.catches) for plate in group if plate]
            yield Counter([*held, *view.stack, *"*" * list(map(str, moves[:turn])).count("spend")])
        elif isinstance(state, smash.State):
            hands = [card for seat in range(state.players) for card in state.view(seat).hand]
            yield Counter(hands + [card for _, move in view.played for card in move.cards])
        else:
            rounds = [view, *filter(None, [view.first_round])]
            yield sum(len({*played.trail, *played.sticks}) for played in rounds) - turn


@every_setup
def test_nothing_is_created_or_lost(setup):
    first, *later = pieces(*random_game(start(setup, 2), 2))
    assert all(counted == first for counted in later)


@every_setup
def test_a_sample_fits_its_view_and_a_view_cannot_be_changed(setup):
    for state in random_game(start(setup, 3), 3)[0]:
        for seat in (None, *range(state.players)):
            view = state.view(seat)
            sample = view.sample(Random(0))
            assert sample.view(seat) == view
        assert state.view(state.to_move).legal_moves() == state.legal_moves()
    with pytest.raises(FrozenInstanceError):
        view.seat = 0
    with pytest.raises(UnreadableError, match="seat"):
        state.view(-1)


@every_setup
def test_a_state_shows_nothing_hidden(setup):
    """States that differ only in what is hidden look alike, and give the same samples."""
    for state in random_game(start(setup, 4), 4)[0][::25]:
        twin = state.view(0).sample(Random(1))
        assert repr(twin) == repr(state)
        assert twin._repr_svg_() == state._repr_svg_()
        assert pickle.loads(pickle.dumps(twin.view(0))) == state.view(0)
        assert twin.view(0).sample(Random(2)) == state.view(0).sample(Random(2))
        assert ElementTree.fromstring(state._repr_svg_()).get("aria-label")


@pytest.mark.parametrize("game", [hamsters, smash])
def test_a_sample_draws_the_hidden_part_anew(game):
    state = game.new_game(seed=5)
    samples = {state.view(0).sample(Random(seed)) for seed in range(5)}
    assert len(samples) == 5 and state not in samples


def test_sampled_hands_use_the_whole_deck_once():
    for state in random_game(smash.new_game(seed=6), 6)[0]:
        samples = [state.view(seat).sample(Random(0)) for seat in range(4)]
        assert all(cards == Counter(DECK) for cards in pieces(samples, []))


def fingerprint():
    games = [random_game(start(setup, 7), 7) for setup in SETUPS]
    told = [(list(map(str, moves)), states[-1].scores()) for states, moves in games]
    return hashlib.sha256(repr(told).encode()).hexdigest()[:16]


def test_equal_seeds_give_equal_games_under_any_hash_seed_and_python():
    program = "from tests.test_contract import fingerprint; print(fingerprint())"
    elsewhere = subprocess.check_output(
        [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": "123"}, text=True
    )
    assert fingerprint() == elsewhere.strip() == "2d7a5f8d7a73bc6f"


def test_rules_scoring_and_bots_need_only_the_standard_library():
    program = (
        "import sys; from tablegames import scoring, hamsters, mole, smash; "
        "hamsters.new_game()._repr_svg_(); "
        "print({'numpy', 'ipywidgets', 'ipycanvas', 'psutil'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


@every_setup
def test_bots_and_hints_play_legal_moves_that_a_seed_repeats(setup):
    game = find_game(setup[0])
    bots = [game.bots["random"], game.bots["greedy"], game.strong_bot(1), game.strong_bot(300)]
    states = random_game(start(setup, 8), 8)[0]
    for state in states[:-1:7]:
        view = state.view(state.to_move)
        for bot in bots:
            assert bot(view, Random(0)) == bot(view, Random(0)) in state.legal_moves()
    state = pick(states[:-1], Random(str(setup)))
    hint = game.hint(state.view(state.to_move))
    assert hint.move in state.legal_moves() and hint.reason.endswith(".")
    with pytest.raises(IllegalMoveError, match="over"):
        game.hint(states[-1].view(0))
    for ask in (game.hint, *(partial(bot, rng=Random(0)) for bot in bots)):
        with pytest.raises(UnreadableError, match="needs a view"):
            ask(state)

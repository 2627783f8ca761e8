"""Random games, counted in moves a second, against OpenSpiel's and RLCard's Python games.

Whole games through `legal_moves` and `play`, dealing included, for a second a side in each of five
rounds. RLCard runs as its bare game, which is faster than its environment.
"""

import time
from random import Random

import pyspiel
from open_spiel.python.games import tic_tac_toe  # noqa: F401  (registers the game)
from rlcard.games.doudizhu import Game as Doudizhu

from tablegames import hamsters, mole, smash
from tests.benchmarks.report import report

TIC_TAC_TOE = pyspiel.load_game("python_tic_tac_toe")


def ours(new_game):
    def playout(rng):
        state, moves = new_game(rng.randrange(2**32)), 0
        while legal := state.legal_moves():
            state, moves = state.play(rng.choice(legal)), moves + 1
        return moves

    return playout


def open_spiel(rng):
    state, moves = TIC_TAC_TOE.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        moves += 1
    return moves


def rlcard(rng):
    """Its bare game, which is faster than its environment: no observation is encoded."""
    game, moves = Doudizhu(), 0
    game.np_random.seed(rng.randrange(2**32))
    state, _ = game.init_game()
    while not game.is_over():
        (state, _), moves = game.step(rng.choice(list(state["actions"]))), moves + 1
    return moves


def rate(playout, rng):
    started, moves = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - started) < 1:
        moves += playout(rng)
    return moves / elapsed


def main():
    rng = Random(0)
    for name, new_game, peer, target in (
        ("hamsters", lambda seed: hamsters.new_game(seed=seed), open_spiel, 3),
        ("mole", lambda seed: mole.new_game(), open_spiel, 3),
        ("smash", lambda seed: smash.new_game(seed=seed), rlcard, 4),
    ):
        rounds = [(rate(ours(new_game), rng), rate(peer, rng)) for _ in range(5)]
        print(f"last round: {name} {rounds[-1][0]:,.0f}/s, {peer.__name__} {rounds[-1][1]:,.0f}/s")
        report(f"{name} over {peer.__name__}", [mine / theirs for mine, theirs in rounds], target)

"""Every way to set a game up, and random play, for the tests that cover all games."""

from importlib import import_module
from random import Random

from tablegames.core.chance import pick

SETUPS = [
    *(("hamsters", {"players": n, "must_turn": m}) for n in range(2, 7) for m in (False, True)),
    ("hamsters", {"players": 6, "table": "1 2 3\n* ? x\n8 8 8", "stack": "1 2 3 4 5 6 * 8"}),
    *(("mole", {"diagonal": diagonal}) for diagonal in ("all_clear", "one_side")),
    ("mole", {"lawn": "O.R\n...\nW.."}),
    *(("smash", {"players": n, "tactics": t}) for n in range(3, 7) for t in (True, False)),
]


def start(setup, seed):
    name, options = setup
    seeded = {} if name == "mole" else {"seed": seed}
    return import_module(f"tablegames.{name}").new_game(**options, **seeded)


def random_game(state, seed):
    """Every state of a random game, and its moves."""
    rng, states, moves = Random(seed), [state], []
    while not state.is_over:
        assert len(moves) < 2000, "the game does not end"
        moves.append(pick(state.legal_moves(), rng))
        states.append(state := state.play(moves[-1]))
    return states, moves


def after(state, *moves):
    for move in moves:
        state = state.play(move)
    return state

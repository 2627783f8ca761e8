"""What has been released, pinned. A name or an argument may be added; none may leave or change."""

import hashlib
import inspect
from importlib import import_module
from itertools import combinations_with_replacement
from random import Random

import pytest

from tablegames import hamsters, mole, scoring, smash, tournament
from tablegames.cli.command import _parser
from tablegames.core.chance import pick
from tests.games import SETUPS, random_game, start

CALLS = {
    "tablegames": {
        "play": "start, *, seats=None, names=()",
        "replay": "path",
        "IllegalMoveError": None,
        "UnreadableError": None,
    },
    "tablegames.scoring": {
        "score": "hand",
        "arrange": "hand",
        "explain": "hand",
        "Layout": "score, melds, leftover",
        "Meld": "kind, numbers, wilds=()",
    },
    "tablegames.hamsters": {
        "new_game": "players=4, *, seed=None, must_turn=False, table=None, stack=None",
        "strong_bot": "budget=6000",
        "hint": "view",
        "Move": "kind, direction='', line=0",
        "View": "seat, to_move, is_over, table, hamsters, catches, stack, pushes_left, "
        "last_direction, must_turn",
        "State": None,
        "BOTS": None,
    },
    "tablegames.mole": {
        "new_game": "*, diagonal='all_clear', lawn=None",
        "strong_bot": "budget=45000",
        "hint": "view",
        "Field": "row, column",
        "Stick": "first, second",
        "View": "seat, to_move, is_over, lawn, diagonal, mole, trail, sticks, first_round, scores",
        "State": None,
        "BOTS": None,
    },
    "tablegames.smash": {
        "new_game": "players=4, *, seed=None, deals=3, tactics=True, hands=None",
        "strong_bot": "budget=10000",
        "hint": "view",
        "Move": "kind, cards=(), rank=None",
        "View": "seat, to_move, is_over, hand, hand_sizes, rank, count, streak, effect, direction, "
        "passed, out, played, exchange, is_giving, places, scores, deals, tactics",
        "State": None,
        "BOTS": None,
    },
    "tablegames.tournament": {
        "run": "game, bots, *, games=100, players=None, seed=0, workers=None, seconds_per_move=5",
    },
    "tablegames.lessons": {
        "breakdown": "hand",
        "call_tree": "function, hand",
        "check": "exercise, answer",
        "compare_greedy": "hand",
        "greedy_mistakes": "",
        "lay_it_out": "hand",
        "random_hand": "size=7, *, seed=None",
        "solver": "hand, *, predict=False, coarse=False",
        "solver_source": "name",
        "work_chart": "plain, cached",
    },
}
COMMANDS = {
    "lab": {"folder": None, "port": None},
    "lab here --port 9": {"folder": "here", "port": 9},
    "play mole": {"game": "mole", "share": False, "port": 8866, "no_browser": False},
    "play smash --share --port 9 --no-browser": {"share": True, "port": 9, "no_browser": True},
    "score 3 4": {"hand": ["3", "4"]},
    "tournament mole": {"bots": ["random", "greedy", "strong"], "games": 30, "seed": 0},
    "tournament hamsters --bots random greedy --games 2 --players 3 --budget 4 --seed 5 "
    "--workers 6": {"games": 2, "players": 3, "budget": 4, "seed": 5, "workers": 6},
}


def digest(things):
    return hashlib.sha256(repr(list(things)).encode()).hexdigest()[:16]


@pytest.mark.parametrize("package", CALLS)
def test_every_released_call_is_still_understood(package):
    module = import_module(package)
    assert set(CALLS[package]) <= set(module.__all__)
    for name, released in CALLS[package].items():
        if released is None:
            continue
        before = inspect.signature(eval(f"lambda {released}: None")).parameters.values()
        now = inspect.signature(getattr(module, name))
        positional = [each.name for each in before if each.kind is not each.KEYWORD_ONLY]
        assert list(now.parameters)[: len(positional)] == positional
        now.bind(*positional)
        now.bind(**{each.name: None for each in before})
        now.bind(**{each.name: None for each in before if each.default is each.empty})
        for each in before:
            assert each.default in (each.empty, now.parameters[each.name].default), (name, each)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_released_flag_is_still_understood(command):
    options = _parser().parse_args(command.split())
    assert {key: getattr(options, key) for key in COMMANDS[command]} == COMMANDS[command]


def hands():
    for size in range(6):
        yield from combinations_with_replacement("12345678?", size)
    rng = Random(0)
    for size in [*range(6, 46)] * 40:
        yield [pick("12345678?x*", rng) for _ in range(size)]


def test_scores_layouts_and_their_steps():
    told = (
        (scoring.arrange(hand), [(step.text, step.total) for step in scoring.explain(hand)])
        for hand in hands()
    )
    assert digest(told) == "cd6819f23a96ab58"


def test_the_bots_moves_in_seeded_games():
    def moves():
        for setup in SETUPS:
            game = {"hamsters": hamsters, "mole": mole, "smash": smash}[setup[0]]
            for state in random_game(start(setup, 9), 9)[0][:-1:9]:
                for bot in (game.BOTS["random"], game.BOTS["greedy"], game.strong_bot(400)):
                    yield str(bot(state.view(state.to_move), Random(1)))

    assert digest(moves()) == "8813262b8032315c"


def test_a_seeded_tournament():
    results = tournament.run(hamsters, ["random", "greedy", "random"], games=6, seed=3)
    assert digest((played.seats, played.moves) for played in results.games) == "2737dfccb0a14ffc"

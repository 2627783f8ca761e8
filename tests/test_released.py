"""What has been released, pinned. A name or an argument may be added; none may leave or change."""

import hashlib
import inspect
from importlib import import_module
from itertools import combinations_with_replacement
from pathlib import Path
from random import Random

import pytest

from tablegames import hamsters, mole, scoring, smash, tournament
from tablegames.cli.command import _parser
from tablegames.core.chance import pick
from tests.games import SETUPS, random_game, start

CALLS = {
    "tablegames": {
        "play": "start, *, seats=None, names=(), coach=True",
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
        "new_game": "players=4, *, seed=None, must_turn=False, table=None, stack=None, short=False",
        "best_turn": "view",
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
        "best_trail": "view",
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
        "exercise": "name, solution, inputs, *, heavy=None, seed=0",
        "greedy_mistakes": "",
        "lay_it_out": "hand",
        "random_hand": "size=7, *, seed=None",
        "solver": "hand, *, predict=False, coarse=False",
        "solver_source": "name",
        "step_through": (
            "choices, start, stages, *, may_stop=None, best=max, predict=False, plates=False"
        ),
        "watch": (
            "function, *arguments, table=None, rows=None, columns=None, against=None, predict=False"
        ),
        "growth": "functions, sizes, arguments=None",
        "worksheet": "*, seed=None, key=False",
        "work_chart": "plain, cached",
    },
}
COMMANDS = {
    "lab": {"folder": None, "port": None},
    "lab here --port 9": {"folder": "here", "port": 9},
    "play mole": {"game": "mole", "share": False, "port": 8866, "no_browser": False},
    "play smash --share --port 9 --no-browser": {"share": True, "port": 9, "no_browser": True},
    "lab --no-solutions": {"no_solutions": True},
    "site out": {"folder": Path("out"), "pyodide": None, "solutions": False},
    "site out --pyodide here.tar --solutions": {"solutions": True},
    "site out --notebooks mine": {"notebooks": Path("mine")},
    "mark here": {"folder": "here", "csv": None},
    "mark here --exercises a --feedback b": {"exercises": Path("a"), "feedback": Path("b")},
    "mark here --csv marks.csv": {"csv": "marks.csv"},
    "tournament mole --folder in --csv out.csv": {"folder": Path("in"), "csv": Path("out.csv")},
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
        named = [each for each in before if each.kind is not each.VAR_POSITIONAL]
        now.bind(**{each.name: None for each in named})
        now.bind(**{each.name: None for each in named if each.default is each.empty})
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


def test_scores_layouts_and_running_totals():
    def facts(hand):
        layout = scoring.arrange(hand)
        melds = [(meld.kind, meld.numbers, meld.wilds, meld.points) for meld in layout.melds]
        return layout.score, melds, layout.leftover, [step.total for step in scoring.explain(hand)]

    assert digest(map(facts, hands())) == "0368ac37e36cc1cd"


def seeded_games(game):
    """The states and moves of a random game in each of its set-ups."""
    return [random_game(start(setup, 9), 9) for setup in SETUPS if setup[0] == game.GAME.name]


@pytest.mark.parametrize(
    ("game", "pinned"),
    [(hamsters, "e915df146b5abc38"), (mole, "76da5b8d58eb2aab"), (smash, "067fcd68651489a7")],
)
def test_seeded_games(game, pinned):
    played = [(list(map(str, moves)), states[-1].scores()) for states, moves in seeded_games(game)]
    assert digest(played) == pinned


@pytest.mark.parametrize(
    ("game", "pinned"),
    [(hamsters, "e123461be861cb35"), (mole, "cc4f1784bff2b00a"), (smash, "b33391edb3f013e8")],
)
def test_the_bots_moves_in_seeded_games(game, pinned):
    moves = [
        str(bot(state.view(state.to_move), Random(1)))
        for states, _ in seeded_games(game)
        for state in states[:-1:9]
        for bot in (game.BOTS["random"], game.BOTS["greedy"], game.strong_bot(400))
    ]
    assert digest(moves) == pinned


def test_best_turns():
    views = [state.view(state.to_move) for state in seeded_games(hamsters)[0][0][:-1:3]]
    turns = [(list(map(str, turn.moves)), turn.gain) for turn in map(hamsters.best_turn, views)]
    assert digest(turns) == "3140da9fff42fb05"


def test_best_trails():
    views = [state.view(0) for states, _ in seeded_games(mole) for state in states[1:-1:3]]
    trails = map(mole.best_trail, views)
    facts = [(list(map(str, trail.fields)), trail.points, trail.is_proven) for trail in trails]
    assert digest(facts) == "c4087f2e4bab802e"


def test_a_seeded_tournament():
    results = tournament.run(hamsters, ["random", "greedy", "random"], games=6, seed=3)
    assert digest((played.seats, played.moves) for played in results.games) == "2737dfccb0a14ffc"

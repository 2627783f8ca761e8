import random
import threading
from collections import Counter
from importlib import import_module
from itertools import count

import numpy
import pytest

from tablegames import UnreadableError, hamsters, mole, smash, tournament
from tablegames.core.state import past_of
from tablegames.execution import Outcome, StoppedError
from tablegames.tournament.playing import refereed
from tablegames.tournament.results import Results, Standing
from tests.games import random_game


def one_game(game, start, seats, moves, fault=""):
    outcomes = iter([*map(Outcome, moves), Outcome(stopped=StoppedError(fault))])
    return Results(game.GAME, [refereed(start, seats, lambda _: next(outcomes))], 1, {})


def standings(results):
    return {each.name: (each.games, each.wins, each.forfeits) for each in results.standings}


def test_any_number_of_workers_gives_the_same_games():
    def careless(view, rng):
        return random.choice(view.legal_moves())

    one, three = (
        tournament.run(hamsters, [careless, "greedy"], games=6, workers=workers)
        for workers in (1, 3)
    )
    assert one.games == three.games and len(one.games) == 6


def test_seats_rotate_over_the_same_deals():
    results = tournament.run(smash, {"a": "greedy", "b": "random"}, games=1, players=3)
    assert len({past_of(played.position)[0] for played in results.games}) == 1
    seated = Counter(pair for played in results.games for pair in enumerate(played.seats))
    assert len(seated) == 6 and len(set(seated.values())) == 1


def test_a_failing_bot_forfeits_with_the_reason_and_the_position():
    def raises(view, rng):
        return view.legal_moves()[len(view.trail) * 1000]

    def hangs(view, rng):
        while True:
            pass

    def leaves_a_thread(view, rng):
        threading.Thread(target=lambda: any(False for _ in count()), daemon=True).start()
        return view.legal_moves()[0]

    bots = {
        "thread": leaves_a_thread,
        "raises": raises,
        "hangs": hangs,
        "<i>cheats": lambda view, rng: "a1",
        "mute": lambda *_: None,
    }
    reasons = [
        "left a thread",
        "raised IndexError",
        "was stopped after 1 s",
        "chose 'a1'",
        "`return` missing?)', which is not one",
    ]
    for (name, bot), reason in zip(bots.items(), reasons, strict=True):
        results = tournament.run(mole, {name: bot, "ok": "greedy"}, games=2, seconds_per_move=1)
        assert standings(results) == {"ok": (2, 2, 0), name: (2, 0, 2)}
        for played in results.games:
            assert reason in played.forfeit and played.seats[played.position.to_move] == name
        assert reason in repr(results) and "<i>" not in results._repr_html_()


def test_a_draw_is_no_win():
    start = hamsters.new_game(2, table="1 2 3\n4 5 6\n7 8 1", stack="")
    drawn = one_game(hamsters, start, ("a", "b"), ["right 1"] * 2)
    assert standings(drawn) == {"a": (1, 0, 0), "b": (1, 0, 0)}


def test_the_interval_is_wilsons():
    assert Standing("a", 100, 100, 50, 0).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Standing("a", 10, 10, 0, 0).interval == pytest.approx((0, 0.2775), abs=1e-4)


def test_a_game_is_replayed_at_the_table(saves):
    states, moves = random_game(mole.new_game(), 1)
    table = one_game(mole, states[0], ("a", "b"), moves).replay(0)
    assert table.state == states[-1] and table._live.phase.view == states[0].view(0)
    table.close()


def test_the_replay_of_a_forfeit_names_the_bots_and_says_why(saves):
    table = one_game(mole, mole.new_game(), ("kari", "ola"), [], "raised KeyError: 3").replay(0)
    assert table._live.match.names == ["kari", "ola"]
    assert "kari forfeited: it raised KeyError: 3." in table._live.phase.story().lines[-1]
    table.close()


@pytest.mark.parametrize(
    ("game", "players", "budget"), [(hamsters, 2, 300), (mole, 2, 2000), (smash, 4, 1500)]
)
def test_strong_beats_greedy_even_on_a_small_budget(game, players, budget):
    bots = [game.strong_bot(budget), *["greedy"] * (players - 1)]
    results = tournament.run(game, bots, games=16, players=players)
    assert [each.name for each in results.standings] == ["strong", "greedy"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"bots": ["greedy"]}, "2 to 64 bots"),
        ({"bots": ["greedy", "clever"]}, "'clever' is not a bot.*'strong'"),
        ({"games": 0}, "number of games"),
        ({"players": 3}, "number of players"),
        ({"game": "chess"}, "no game called 'chess'"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(UnreadableError, match=message):
        tournament.run(**{"game": mole, "bots": ["greedy", "random"]} | arguments)


def test_a_bots_memory_and_chance_do_not_depend_on_the_workers(tmp_path, monkeypatch):
    (tmp_path / "counting_bot.py").write_text(
        "import numpy\ncalls, chance = [], numpy.random.default_rng()\n"
        "def counts(view, rng):\n    calls.append(chance.integers(9))\n"
        "    return view.legal_moves()[sum(calls) % len(view.legal_moves())]"
    )
    monkeypatch.syspath_prepend(tmp_path)

    def from_numpy(view, rng):
        return numpy.random.choice([str(move) for move in view.legal_moves()])

    def from_a_set(view, rng):
        return next(iter({str(move) for move in view.legal_moves()}))

    bots = [import_module("counting_bot").counts, from_numpy, from_a_set]
    one, two = (tournament.run(mole, bots, games=12, workers=workers) for workers in (1, 2))
    assert one.games == two.games and not any(played.forfeit for played in one.games)


HARM = [
    "import random; random.seed = 42",
    "import random; del random.choice",
    "type(rng).choice = None",
    "import statistics; statistics.mean = None",
    "import numpy as np; np.random.randint = np.zeros(3)",
    "import json; json.dumps = None",
    "import sys; sys.setrecursionlimit(150)",
    "import warnings; warnings.simplefilter('error')",
    "type(view).falls = None",
    "from tablegames import hamsters; hamsters.BOTS.clear()",
    "import builtins; builtins.sum = builtins.list = builtins.vars = None",
]


@pytest.mark.slow
def test_what_a_bot_does_to_a_shared_module_reaches_no_rival_and_no_later_game():
    def vandal(view, rng, moves=[]):  # noqa: B006
        import math

        assert hasattr(math, "mine") == bool(moves)  # its own changes last for its game
        move = math.mine = view.legal_moves()[0]
        if not moves:
            exec("\n".join(HARM), {"view": view, "rng": rng})
        moves.append(move)
        return move

    def victim(view, rng):
        import statistics
        import warnings

        def deep(calls):
            return calls and deep(calls - 1)

        random.seed(statistics.mean([int(numpy.random.randint(9)), sum([deep(200)])]))
        warnings.warn("harmless", stacklevel=1)
        view.falls(random.choice(view.legal_moves()))
        return rng.choice([hamsters.BOTS["random"](view, rng)])

    one, two = (tournament.run(hamsters, [vandal, victim], games=4, workers=n) for n in (1, 2))
    assert [played.forfeit for played in one.games] == [None] * 4 and one.games == two.games


def test_long_names_can_be_told_apart():
    names = [f"Class 7b, bots for the autumn/{n}_assignsubmission_file_/bot" for n in (1, 2)]
    results = one_game(mole, mole.new_game(), tuple(names), [], "fell")
    assert all(f"\n{name} " in repr(results) for name in names)
    assert all(f"<td>{name}</td>" in results._repr_html_() for name in names)


def test_what_bots_print_is_kept_and_shown_with_a_forfeit():
    def chatty(view, rng):
        print("<b>hello")
        return view.legal_moves()[0]

    def fails(view, rng):
        print("<b>trail of", len(view.trail))
        return view.legal_moves()[len(view.trail) // 4 * 1000]

    results = tournament.run(mole, [chatty, fails], games=2)
    assert results.games[0].printed[0].startswith("<b>hello\n")
    assert results.games[0].printed[1] == "<b>trail of 4\n" and "| <b>trail of 4" in repr(results)
    assert "<pre>&lt;b&gt;trail of 4" in results._repr_html_()


def test_an_unusual_budget_is_shown_and_numpy_numbers_are_taken():
    one, two = numpy.int64(1), numpy.int64(2)
    numbers = {
        "games": two,
        "players": two,
        "seed": one,
        "workers": one,
        "seconds_per_move": 9 * one,
    }
    results = tournament.run(mole, [mole.strong_bot(20), "greedy"], **numbers)
    assert standings(results).keys() == {"strong", "greedy"}
    assert "strong (budget 20) " in repr(results) and "greedy (" not in repr(results)
    assert "<td>strong (budget 20)</td>" in results._repr_html_()


def test_a_rivals_thread_is_no_forfeit_and_ends_with_its_game():
    def ponders(view, rng):
        if not any(each.name == "ponder" for each in threading.enumerate()):
            go = threading.Event()
            work = lambda: go.wait() and any(False for _ in count())  # noqa: E731
            thread = threading.Thread(target=work, name="ponder", daemon=True)
            thread.go = go
            thread.start()
            print("new", end="")
        return view.legal_moves()[0]

    def waits(view, rng):
        for each in threading.enumerate():
            if each.name == "ponder" and not each.go.is_set():
                each.go.set()
                threading.Timer(600, print).start()
        return view.legal_moves()[0]

    results = tournament.run("mole", [ponders, waits], games=2, workers=1)
    assert [each.forfeits for each in results.standings] == [0, 0]
    assert ["".join(game.printed) for game in results.games] == ["new", "new"]


def test_a_thread_that_only_waits_is_no_forfeit():
    def waits(view, rng):
        if threading.active_count() < 6:
            threading.Timer(600, print).start()
        return view.legal_moves()[0]

    results = tournament.run("mole", [waits, "random"], games=2, workers=1)
    assert [each.forfeits for each in results.standings] == [0, 0]

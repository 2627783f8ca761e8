import random
from collections import Counter

import pytest

from tablegames import UnreadableError, hamsters, mole, smash, tournament
from tablegames.core.state import past_of
from tablegames.tournament.results import Results, Standing, after_moves
from tests.games import random_game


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

    bots = {
        "raises": raises,
        "hangs": hangs,
        "<i>cheats": lambda view, rng: "a1",
        "mute": lambda *_: None,
    }
    reasons = ["raised IndexError", "was stopped after 1 s", "chose 'a1'", "`return` missing"]
    for (name, bot), reason in zip(bots.items(), reasons, strict=True):
        results = tournament.run(mole, {name: bot, "ok": "greedy"}, games=2, seconds_per_move=1)
        assert standings(results) == {"ok": (2, 2, 0), name: (2, 0, 2)}
        for played in results.games:
            assert reason in played.forfeit and played.seats[played.position.to_move] == name
        assert reason in repr(results) and "<i>" not in results._repr_html_()


def test_a_draw_is_no_win():
    start = hamsters.new_game(2, table="1 2 3\n4 5 6\n7 8 1", stack="")
    drawn = after_moves(start, ("a", "b"), ["right 1", "right 1"], "")
    assert standings(Results(hamsters.GAME, [drawn], 1)) == {"a": (1, 0, 0), "b": (1, 0, 0)}


def test_the_interval_is_wilsons():
    assert Standing("a", 100, 50, 0).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Standing("a", 10, 0, 0).interval == pytest.approx((0, 0.2775), abs=1e-4)


def test_a_game_is_replayed_at_the_table(saves):
    states, moves = random_game(mole.new_game(), 1)
    played = after_moves(states[0], ("a", "b"), list(map(str, moves)), "")
    table = Results(mole.GAME, [played], 1).replay(0)
    assert table.state == states[-1] and table._controller.view() == states[0].view(0)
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

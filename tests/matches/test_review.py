from random import Random

import pytest

from tablegames import hamsters, mole
from tablegames.core.bots import finish
from tablegames.matches.match import Match, Seat
from tablegames.matches.records import open_record
from tablegames.matches.review import review
from tablegames.mole import bounds, lawn
from tablegames.mole.traps import sticks_to_trap
from tests.benchmarks.coach import all_the_coach_does
from tests.cases import HARD_LAWNS, SECOND_PUSH
from tests.games import random_game
from tests.scenes.screens import lapse_of


def findings(state, *played_by):
    match = Match(state, [Seat("a", who) for who in played_by])
    return finish(review(match, len(match.moves)))


def test_each_person_gets_their_three_costliest_and_a_bot_none():
    last = random_game(hamsters.new_game(3, seed=2), 2)[0][-1]
    found = findings(last, "person", "greedy", "person")
    assert [finding.seat for finding in found] == [0, 0, 0, 2, 2, 2]
    costs = [finding.lapse.cost for finding in found]
    assert costs[0] >= costs[1] >= costs[2] > 0 and costs[3] >= costs[4] >= costs[5] > 0


@pytest.mark.slow
def test_the_move_of_the_hint_is_no_lapse():
    def lapse_of_the_hint(start):
        view = start.view(0)
        return finish(hamsters.GAME.review_move(view, [hamsters.hint(view).move]))

    start = next(filter(lapse_of_the_hint, (hamsters.new_game(2, seed=n) for n in range(99))))
    assert not findings(start.play(hamsters.hint(start.view(0)).move), "person", "greedy")


def test_a_second_push_is_listed_though_the_first_was_the_hints():
    match = open_record(SECOND_PUSH)
    first = finish(review(match, len(match.moves)))[0]
    before = first.position - 1
    assert first.lapse.cost == 9 and first.lapse.reason.startswith("This cost you 9 points.")
    assert hamsters.hint(match.states[before].view(0)).move == match.moves[before]


def careful_round(seed):
    """A mole that takes any way without a warning, until it is shut in."""
    state, rng = mole.new_game(), Random(seed)
    while not (view := state.view(state.to_move)).first_round:
        if state.to_move:
            state = state.play(mole.BOTS["greedy"](view, rng))
        else:
            safe = [way for way in view.ways() if sticks_to_trap(view, way) is None]
            state = state.play(rng.choice(safe or view.ways()))
    return Match(state, [Seat("a"), Seat("b")])


@pytest.mark.parametrize("seed", [10, 14])
def test_a_trap_is_blamed_on_the_last_move_that_had_another_safe_way(seed):
    match = careful_round(seed)
    turns = range(len(match.moves) - 2, -1, -2)
    lapses = ((turn, lapse_of(match.states[turn], *match.moves[turn:])) for turn in turns)
    turn, lapse = next(each for each in lapses if each[1] and each[1].ends_the_round)
    assert lapse.better != match.moves[turn] and str(lapse.better) in lapse.reason
    assert sticks_to_trap(match.states[turn].view(0), lapse.better, most=4) is None
    assert turn < len(match.moves) - 8  # before the rings could warn


@pytest.mark.slow
def test_only_one_move_is_said_to_have_ended_a_round():
    state, rng = mole.new_game(), Random(3)
    while not state.is_over:
        state = state.play(rng.choice(state.legal_moves()))
    lapses = [finding.lapse for finding in findings(state, "greedy", "person")]
    assert [lapse.ends_the_round for lapse in lapses] == [True, False, False]


@pytest.mark.slow
@pytest.mark.parametrize("name", HARD_LAWNS)
def test_the_coach_pauses_after_a_bounded_amount_of_work(name, monkeypatch):
    done = [0]  # in fields and tours looked at, of which a second has room for over a million

    def counting(method, work_of):
        def counted(self, *arguments):
            result = method(self, *arguments)
            done[0] += work_of(result)
            return result

        return counted

    monkeypatch.setattr(lawn.Lawn, "ways", counting(lawn.Lawn.ways, lambda _: 5))
    weigh = counting(bounds.Bounds.most_to_come, lambda result: result[2])
    monkeypatch.setattr(bounds.Bounds, "most_to_come", weigh)
    monkeypatch.setattr("tablegames.mole.trail.MOST_WORK", 20_000)
    for _ in all_the_coach_does(HARD_LAWNS[name], moves=24 if name == "ten beds" else 4):
        assert done[0] < 60_000
        done[0] = 0

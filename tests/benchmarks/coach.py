"""How far the gold rings take a mole, and the longest that the coach works without a pause."""

import time
from itertools import pairwise
from random import Random

from tablegames import mole
from tablegames.core.bots import finish
from tablegames.core.chance import pick
from tablegames.matches.match import Match, Seat
from tablegames.matches.review import review
from tablegames.mole.advice import outlooks
from tests.benchmarks.report import report
from tests.cases import HARD_LAWNS
from tests.games import random_game
from tests.scenes.screens import Screen


def round_on_gold(rng):
    """The moves and the points of a mole that takes any gold ring, against greedy."""
    state = mole.new_game()
    while not (view := state.view(state.to_move)).first_round:
        if view.to_move == view.mole:
            ahead = finish(outlooks(view))
            gold = [way for way in ahead if ahead[way].is_best]
            state = state.play(pick(gold or view.ways(), rng))
        else:
            state = state.play(mole.BOTS["greedy"](view, rng))
    return len(view.first_round.trail), view.scores[0]


def all_the_coach_does(lawn, moves):
    states, _ = random_game(mole.new_game(lawn=lawn), 1)
    for state in states[:moves][1:9]:
        stick = state.legal_moves()[0] if state.to_move else None
        screen = Screen(state, draft=stick)
        yield from screen.presenter.advised(screen.view)
        yield screen.steps[-1].draw()
        yield from screen.presenter.gains(screen.view)
    match = Match(states[-1], [Seat("a"), Seat("b")])
    yield from review(match, min(moves, len(match.moves)))


def main():
    moves, points = zip(*(round_on_gold(Random(seed)) for seed in range(100)), strict=True)
    report("moves on the gold rings", moves, 15)
    report("points on the gold rings", points, 8)
    for name, lawn in {"standard": None, **HARD_LAWNS}.items():
        times = [time.process_time(), *(time.process_time() for _ in all_the_coach_does(lawn, 10))]
        longest = max(later - earlier for earlier, later in pairwise(times))
        report(f"{name}: seconds without a pause", [longest], 0.5, is_floor=False)

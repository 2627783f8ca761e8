"""The strong bots against greedy, at their full budgets. This takes about ten minutes."""

import time
from random import Random

from tablegames import hamsters, mole, smash, tournament
from tablegames.core.state import past_of
from tests.benchmarks.report import report


def seconds_a_move(game, played):
    times, state = [], past_of(played.position)[0]
    for move in played.moves:
        if played.seats[state.to_move] == "strong":
            started = time.perf_counter()
            game.BOTS["strong"](state.view(state.to_move), Random(0))
            times.append(time.perf_counter() - started)
        state = state.play(move)
    return times


def main():
    for game, players, target in ((mole, 2, 0.95), (smash, 4, 0.35), (hamsters, 2, 0.9)):
        bots = ["strong", *["greedy"] * (players - 1)]
        results = tournament.run(game, bots, games=200, players=players, seed="strength")
        strong = next(each for each in results.standings if each.name == "strong")
        times = [t for played in results.games[:4] for t in seconds_a_move(game, played)]
        print(results, f"\nstrong: mean {sum(times) / len(times):.2f} s, most {max(times):.2f} s")
        report(f"{game.GAME.name}: share won by strong", [strong.rate], target)

"""`score` against the same problem as an integer program, and how it grows.

Each of seven rounds draws 300 new catches of 6 to 44 plates from the game's mix, and both methods
must agree on every score. No whole catch is cached: what warms up is the list of choices for each
state and stage. The peer's time includes building its matrix.
"""

import time
from random import Random

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from tablegames.hamsters.dealing import MIX
from tablegames.scoring import score
from tests.benchmarks.report import report

# Longer runs split into these. The unknowns: runs; then for each number its set's plates,
# whether it has a set, and the wilds that stand for it.
RUNS = [range(low, low + size) for size in (3, 4, 5) for low in range(1, 10 - size)]
IN_RUNS = np.array([[number in run for run in RUNS] for number in range(1, 9)], dtype=float)
ONE, NONE, NO_RUNS = np.eye(8), np.zeros((8, 8)), np.zeros_like(IN_RUNS)
POINTS = np.concatenate([[sum(run) for run in RUNS], range(1, 9), np.zeros(16)])
UPPER = np.concatenate([np.full(len(RUNS) + 8, np.inf), np.ones(8), np.full(8, np.inf)])


def integer_program(plates):
    counts, wilds = np.array([plates.count(str(n)) for n in range(1, 9)]), plates.count("?")
    rows = np.block(
        [
            [IN_RUNS, ONE, NONE, -ONE],
            [NO_RUNS, -ONE, 2 * ONE, NONE],
            [NO_RUNS, ONE, -np.diag(counts + wilds), NONE],
            [np.zeros((1, len(RUNS) + 16)), np.ones((1, 8))],
        ]
    )
    limits = LinearConstraint(rows, ub=np.concatenate([counts, np.zeros(16), [wilds]]))
    best = milp(-POINTS, constraints=limits, integrality=1, bounds=Bounds(0, UPPER))
    return round(-best.fun) - 3 * plates.count("x")


def timed(function, catches):
    started = time.perf_counter()
    results = [function(catch) for catch in catches]
    return (time.perf_counter() - started) / len(catches), results


def main():
    rng, rounds = Random(0), []
    for _ in range(7):
        catches = [rng.sample(MIX, rng.randint(6, 44)) for _ in range(300)]
        (ours, scores), (theirs, expected) = timed(score, catches), timed(integer_program, catches)
        assert scores == expected
        rounds.append(theirs / ours)
    print(f"last round: score {ours * 1e6:.0f} us, milp {theirs * 1e3:.1f} ms")
    report("times as fast as milp, first 300 catches", rounds[:1], 70)
    report("times as fast as milp, later rounds", rounds[1:], 70)

    def hard(size, wilds=0):
        """With a lone 1 and no 2, so that the whole table is needed."""
        return ["1", *rng.choices([p for p in MIX if p not in "12"] + ["?"] * wilds, k=size - 1)]

    def cost(size):
        return timed(score, [hard(size) for _ in range(300)])[0]

    report("cost of 220 plates over 22", [cost(220) / cost(22) for _ in range(5)], 10, False)
    worst = max(timed(score, [hard(1000, wilds=30)])[0] for _ in range(50))
    print(f"slowest of 50 catches of 1,000 plates, a third of them wild: {worst * 1e3:.1f} ms")

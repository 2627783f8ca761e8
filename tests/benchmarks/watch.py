"""Recording a table for `watch`, against a plain run, and how it grows.

Edit distance of two random words, in processor time, over seven rounds. The time is that of the
whole call: rewriting the code, recording it, and building the widget.
"""

import gc
import time
from random import Random

from tablegames import lessons
from tests.benchmarks.report import report


def distance(a, b):
    dp = [[i + j for j in range(len(b) + 1)] for i in range(len(a) + 1)]
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            cost = 0 if a[i - 1] == b[j - 1] else 1
            dp[i][j] = min(dp[i - 1][j] + 1, dp[i][j - 1] + 1, dp[i - 1][j - 1] + cost)
    return dp[-1][-1]


def watched(a, b):
    lessons.watch(distance, a, b).close()


def seconds(function, side, times=1):
    rng = Random(side)
    a, b = ("".join(rng.choices("abcd", k=side - 1)) for _ in "ab")
    gc.collect()
    started = time.process_time()
    for _ in range(times):
        function(a, b)
    return (time.process_time() - started) / times


def main():
    seconds(watched, 5)
    rounds = [
        (seconds(distance, 30, 50), seconds(watched, 30), seconds(watched, 95)) for _ in range(7)
    ]
    plain, small, large = (1e3 * each for each in rounds[-1])
    print(f"last round: plain {plain:.2f} ms, watched {small:.0f} ms, 95x95 {large:.0f} ms")
    report("watching 30x30, over a plain run", [s / plain for plain, s, _ in rounds], 400, False)
    report("ten times the cells, over 30x30", [large / s for _, s, large in rounds], 13, False)

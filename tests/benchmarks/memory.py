"""Fifty whole games in one widget: what stays in memory, and how many widgets there are."""

import gc
import os
import sys
import tempfile
import time
from random import Random

from ipywidgets.widgets.widget import _instances

from tablegames import hamsters, mole, play, smash
from tablegames.execution.threads import _LOCK
from tablegames.matches.match import Match
from tablegames.scenes.wishes import Make
from tablegames.table.phases import Turn
from tests.benchmarks.report import report
from tests.test_caches import caches


def empty_the_bounded_caches():
    """They fill up to their limits, and would hide a leak."""
    for cache in caches():
        if cache.cache_info().maxsize:
            cache.cache_clear()


def play_through(table, start, rng):
    with _LOCK:
        live = table._live
        live.start(Match(start, live.match.seats))
        while not table.state.is_over:
            while not isinstance(live.phase, Turn):
                live.submit(live.phase.buttons()[0].wish)
            live.submit(Make(rng.choice(table.state.legal_moves())))
            table._board.surface.catch_up()
            list(table._coach(live.phase.context, keeps_place=False))


def main():
    for game in (hamsters, mole, smash):
        with tempfile.TemporaryDirectory() as saves:
            os.environ["TABLEGAMES_SAVES"] = saves
            players, rng, measured = game.new_game().players, Random(0), {}
            table = play(game.new_game(), seats=["person"] * players)
            for number in range(1, 51):
                play_through(table, game.GAME.deal(players, number), rng)
                if number in (10, 50):
                    time.sleep(1)  # the last animation ends
                    empty_the_bounded_caches()
                    gc.collect()
                    measured[number] = sys.getallocatedblocks(), len(_instances)
            table.close()
        for place, what in enumerate(("memory blocks", "widgets")):
            ratio = measured[50][place] / measured[10][place]
            report(f"{game.GAME.name}: {what} after game 50 over game 10", [ratio], 1.02, False)

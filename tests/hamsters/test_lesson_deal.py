"""The deal that opens lesson 1 was chosen, among seeds 1 to 699, by the measure below."""

import ast
from random import Random

import nbformat

from tablegames import hamsters
from tablegames.scoring import score
from tablegames.scoring.greedy import points, runs_first, sets_first
from tests.tools.student_copy import NOTEBOOKS


def both_rules_fail(state, rng):
    """The first seat plays greedily, but two moves in five at random. A wild is taken for an 8."""
    while not state.is_over:
        bot = "random" if state.to_move == 0 and rng.random() < 0.4 else "greedy"
        state = state.play(hamsters.BOTS[bot](state.view(state.to_move), rng))
    catch = [plate for plate in state.view(0).catches[0] if plate not in "x*"]
    numbers = tuple(sorted(8 if plate == "?" else int(plate) for plate in catch))
    return max(points(sets_first(numbers)), points(runs_first(numbers))) < score(catch)


def test_both_greedy_rules_usually_fail_on_the_deal_of_the_first_lesson():
    cells = nbformat.read(NOTEBOOKS / "01_hamster_table.ipynb", as_version=4).cells
    *dealing, _ = ast.parse(next(cell.source for cell in cells if cell.id == "own-layout")).body
    exec(compile(ast.Module(dealing, []), "cell", "exec"), names := {})
    assert sum(both_rules_fail(names["deal"], Random(game)) for game in range(100)) > 55

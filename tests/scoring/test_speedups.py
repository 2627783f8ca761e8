"""The speed-ups can be taken out, and the rules can be changed."""

import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import tablegames
from tablegames.core.table import best_ending, fill_table
from tablegames.scoring import arrange, score, speedups
from tablegames.scoring.choices import choices, may_stop, stages_of, start_of
from tests.test_caches import caches

ROOT = Path(__file__).parents[2]
_rng = Random(0)
HANDS = [
    *("7??", "236?????", "67???????", "1333444555566677", "44556666777788??", "122333445"),
    *("".join(_rng.choices("12345678?", k=size)) for size in [*range(13)] * 25),
]


def test_the_bare_choices_give_the_same_score():
    for hand in HANDS:
        table = fill_table(choices, start_of(hand), stages_of(hand))
        assert table[-1][best_ending(table, may_stop)][0] == score(list(hand)), hand


def test_without_them_the_layouts_are_the_same_for_more_work(monkeypatch):
    def solve_all():
        for cache in caches():
            if cache.__module__ == speedups.__name__:
                cache.cache_clear()
        return [arrange(list(hand)) for hand in HANDS], speedups.quick_choices.cache_info().misses

    with monkeypatch.context() as patch:
        patch.setattr(speedups, "IN_USE", False)
        slow, more_work = solve_all()
    quick, less_work = solve_all()
    assert slow == quick and more_work > 2 * less_work


def with_a_rule_changed(folder, old, new, program):
    shutil.copytree(Path(tablegames.__file__).parent, folder / "tablegames")
    rules = folder / "tablegames/scoring/rules.py"
    rules.write_text(rules.read_text().replace(old, new))
    shutil.copy(ROOT / "tests/scoring/brute_force.py", folder)
    command = [sys.executable, "-c", program]
    return subprocess.run(command, cwd=folder, text=True, capture_output=True)


@pytest.mark.parametrize(
    ("old", "new", "rules"),
    [
        ("RUN = 3", "RUN = 2", "shortest_run=2"),
        ("RUN = 3", "RUN = 4", "shortest_run=4"),
        ("SET = 2", "SET = 3", "smallest_set=3"),
    ],
)
def test_a_changed_rule_gives_exact_scores(tmp_path, old, new, rules):
    hands = [hand for hand in HANDS if hand.count("?") <= 2] + ["112222333344"]
    program = (
        "from brute_force import brute_force; from tablegames.scoring import arrange, score\n"
        f"for hand in map(list, {hands}):\n"
        f"    assert score(hand) == arrange(hand).score == brute_force(hand, {rules})[0], hand"
    )
    assert with_a_rule_changed(tmp_path, old, new, program).stderr == ""


def test_a_rule_that_cannot_work_says_why(tmp_path):
    ran = with_a_rule_changed(tmp_path, "RUN = 3", "RUN = 1", "import tablegames")
    assert "at least two plates" in ran.stderr

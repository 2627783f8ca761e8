from collections import Counter
from itertools import combinations_with_replacement, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablegames.scoring import arrange, explain, score
from tests.cases import SCORES
from tests.scoring.brute_force import brute_force


def assert_sound(plates):
    """The layout uses each plate once, in real melds, and adds up to the score."""
    layout = arrange(plates)
    used = Counter(layout.leftover)
    for meld in layout.melds:
        low, size = meld.numbers[0], len(meld.numbers)
        if meld.kind == "set":
            assert size >= 2 and meld.numbers == (low,) * size
        else:
            assert size >= 3 and meld.numbers == tuple(range(low, low + size))
        assert 1 <= low <= meld.numbers[-1] <= 8
        assert Counter(meld.wilds) <= Counter(meld.numbers)
        used.update(map(str, (Counter(meld.numbers) - Counter(meld.wilds)).elements()))
        used.update("?" * len(meld.wilds))
    assert used == Counter(plates)
    assert layout.score == sum(meld.points for meld in layout.melds) - 3 * plates.count("x")
    assert layout.score == score(plates)
    return layout


def test_known_scores():
    for case in SCORES:
        assert assert_sound(case["hand"].split()).score == int(case["score"]), case


@pytest.mark.parametrize("size", range(8))
def test_every_small_catch_has_the_best_score_in_the_fewest_melds(size):
    for plates in combinations_with_replacement("12345678?", size):
        layout = assert_sound(plates)
        assert (layout.score, len(layout.melds)) == brute_force(plates), plates


@settings(max_examples=200)
@given(st.lists(st.sampled_from("12345678x*"), min_size=8, max_size=22), st.integers(0, 3))
def test_larger_catches_match_brute_force(plates, wilds):
    plates = plates + ["?"] * wilds
    assert assert_sound(plates).score == brute_force(plates)[0]


@settings(max_examples=25)
@given(st.lists(st.sampled_from("12345678"), max_size=6), st.integers(4, 7))
def test_catches_with_many_wilds_match_brute_force(plates, wilds):
    plates = plates + ["?"] * wilds
    assert assert_sound(plates).score == brute_force(plates)[0]


@given(st.lists(st.sampled_from("12345678?x*"), max_size=45), st.randoms())
def test_order_changes_nothing_and_the_steps_lay_the_layout(plates, rng):
    layout = assert_sound(plates)
    rng.shuffle(plates)
    assert arrange(plates) == layout
    totals = [step.total for step in explain(plates)]
    gains = [after - before for before, after in pairwise(totals)]
    assert gains[: len(layout.melds)] == [meld.points for meld in layout.melds]
    assert (totals[0], totals[-1]) == (0, layout.score)


@pytest.mark.parametrize(
    ("hand", "melds"),
    [
        ("4 4 4 4 4", ["set 4 4 4 4 4"]),
        ("1 2 3 4 5 6", ["run 1 2 3 4 5 6"]),
        ("3 4 5 6 6 6", ["run 3 4 5", "set 6 6 6"]),
        ("? ?", ["set ?=8 ?=8"]),
        ("4 5 ?", ["run 4 5 ?=6"]),
        ("7 8 ?", ["run ?=6 7 8"]),
        ("1 2 2 3 3 3 4 4 5", ["run 1 2 3", "run 2 3 4", "run 3 4 5"]),
    ],
)
def test_the_layout_is_the_one_a_person_would_lay(hand, melds):
    assert [str(meld) for meld in arrange(hand).melds] == melds


def test_a_thousand_plates_with_hundreds_of_wilds():
    plates = list("12345678" * 75 + "?" * 400)
    assert assert_sound(plates).score == 36 * 75 + 8 * 400
    assert "10 of 475 shown" in arrange(plates)._repr_svg_()


def test_the_steps_say_what_happened():
    assert [(step.text, step.total) for step in explain("x 4 ? 5 1 * x")] == [
        ("7 plates to lay out in sets and runs.", 0),
        ("A run from 4 to 6: 4 + 5 + 6 = 15. The wild becomes a 6.", 15),
        ("Left over, for no points: a 1 and a star.", 15),
        ("2 broken plates at −3: that costs 6.", 9),
        ("The score is 9. No other layout scores more.", 9),
    ]

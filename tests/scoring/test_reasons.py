import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablegames.scoring import arrange
from tablegames.scoring.gains import gain_from, plate_and_its_use
from tablegames.scoring.layout import plates_in
from tablegames.scoring.reasons import rival_of, why_best
from tests.scoring.brute_force import brute_force

CATCHES = st.builds(
    str.__add__, st.text("12345678x", max_size=13), st.text("12345678?", max_size=2)
)


@pytest.mark.parametrize(
    ("hand", "reason"),
    [
        ("3455", "The pair of 5s scores 10, but takes the 5 that the run 3 4 5 needs: 2 less."),
        ("66778", "The run 6 7 8 scores 21, but takes the 7 that the pair of 7s needs: 5 less."),
        (
            "1377?",
            "The run 1 2 3 scores 6, but takes the wild that the set of three 7s needs: 1 less.",
        ),
        ("77", "There is no trap here: no tempting layout scores less."),
        (
            "345567",
            "The pair of 5s scores 10, but takes the 5s that the run 5 6 7 and the run 3 4 5 "
            "need: 20 less.",
        ),
        (
            "67888?",
            "The run 5 6 7 8 scores 26, but takes the wild that the set of three 8s needs: 3 less.",
        ),
        ("15x", "No set or run can be made yet."),
    ],
)
def test_the_reason(hand, reason):
    assert why_best(hand) == reason


def test_the_layout_from_before_the_latest_plate_tempts_only_if_it_must_be_broken():
    assert rival_of("66787", is_in_order=True).name == "Keeping the old melds"
    assert rival_of("3456", is_in_order=True) is None


@settings(max_examples=300)
@given(CATCHES, st.booleans())
def test_a_rival_is_a_real_layout_and_falls_short_by_what_is_said(plates, is_in_order):
    if not (rival := rival_of(plates, is_in_order)):
        return
    used = Counter(rival.layout.leftover)
    for meld in rival.layout.melds:
        low, size = meld.numbers[0], len(meld.numbers)
        is_run = size >= 3 and meld.numbers == tuple(range(low, low + size)) and low + size <= 9
        assert is_run if meld.kind == "run" else size >= 2 and set(meld.numbers) == {low}
        used.update(plate for plate, _ in plates_in(meld))
    points = sum(sum(meld.numbers) for meld in rival.layout.melds) - 3 * plates.count("x")
    assert used == Counter(plates)
    assert int(re.search(r"(\d+) less", rival.reason)[1]) == brute_force(plates)[0] - points > 0
    assert rival.needer in arrange(list(plates)).melds
    assert rival.plate in dict(plates_in(rival.needer))
    if rival.taker:
        assert rival.taker in rival.layout.melds and rival.plate in dict(plates_in(rival.taker))
    else:
        assert rival.plate in rival.layout.leftover


@given(CATCHES, st.sampled_from("12345678?x*"))
def test_a_plates_gain_matches_a_plain_search_and_is_put_in_words(catch, plate):
    gain = brute_force(catch + plate)[0] - brute_force(catch)[0]
    assert gain_from(catch, plate) == gain
    assert bool(re.search("makes|finishes", plate_and_its_use(catch, plate))) == (gain > 0)


def test_a_plates_use_names_its_meld():
    assert plate_and_its_use("57", "6") == "the 6 that finishes the run 5 6 7"
    assert plate_and_its_use("6677", "8") == "an 8 that fits no meld yet"
    assert plate_and_its_use("66778", "5") == "the 5 that makes the run 5 6 7 and changes another"

import re
from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tablegames.scoring import arrange
from tablegames.scoring.gains import gain_from, meld_words, plate_and_its_use
from tablegames.scoring.layout import plates_in
from tablegames.scoring.reasons import rival_of, why_best
from tests.scoring.brute_force import brute_force

CATCHES = st.builds(
    str.__add__, st.text("12345678x", max_size=13), st.text("12345678?", max_size=2)
)


@pytest.mark.parametrize(
    ("hand", "reason"),
    [
        ("3455", "Sets first scores 2 less: the pair of 5s takes the 5 that the run 3 4 5 needs."),
        (
            "1377?",
            "The wild in the gap scores 1 less: "
            "the run 1 2 3 takes the wild that the set of three 7s needs.",
        ),
        ("77", "There is no trap here: sets first scores as much."),
        (
            "345567",
            "Sets first scores 20 less: "
            "the pair of 5s takes the 5s that the run 5 6 7 and the run 3 4 5 need.",
        ),
        (
            "6336??773",
            "Longest run first scores 20 less: "
            "the run 3 to 7 takes the wilds that the two runs 6 7 8 need.",
        ),
        ("15x", "No set or run can be made yet."),
    ],
)
def test_the_reason(hand, reason):
    assert why_best(hand) == reason


def test_the_layout_from_before_the_latest_plate_tempts_only_if_it_must_be_broken():
    assert rival_of("66787", is_in_order=True).name == "Keeping the old melds"
    assert rival_of("3456", is_in_order=True) is None


def test_a_wild_that_stands_in_for_a_plate_that_is_there_gets_the_blame():
    rival = rival_of("57?658", is_in_order=True)
    assert (rival.plate, rival.taker.numbers, rival.needers[0].numbers) == (
        "?",
        (6, 7, 8),
        (5, 5, 5),
    )


def held(meld):
    return Counter(plate for plate, _ in plates_in(meld))


@settings(max_examples=300)
@given(CATCHES, st.booleans())
@example("57?658", True)
@example("8?856867811", False)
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
    assert rival.shortfall == brute_force(plates)[0] - points > 0
    assert f" {rival.shortfall} less" in rival.reason
    best = arrange(list(plates))
    assert Counter(rival.needers) <= Counter(best.melds) - Counter(rival.layout.melds)
    assert all(rival.plate in held(needer) for needer in rival.needers)
    if rival.taker:
        assert rival.taker in Counter(rival.layout.melds) - Counter(best.melds)
        assert held(rival.taker)[rival.plate] >= len(rival.needers)
        for needer in rival.needers:
            if " takes " in rival.reason:
                assert meld_words(needer) != meld_words(rival.taker)
            else:
                assert rival.plate == "?" and max(needer.wilds) > min(rival.taker.wilds)
            assert rival.layout.leftover.count(rival.plate) < held(needer)[rival.plate]
    else:
        assert rival.layout.leftover.count(rival.plate) > best.leftover.count(rival.plate)


@given(CATCHES, st.sampled_from("12345678?x*"))
def test_a_plates_gain_matches_a_plain_search_and_is_put_in_words(catch, plate):
    gain = brute_force(catch + plate)[0] - brute_force(catch)[0]
    assert gain_from(catch, plate) == gain
    words = plate_and_its_use(catch, plate)
    assert bool(re.search("makes|finishes", words)) == (gain > 0)
    holding = [meld for meld in arrange([*catch, plate]).melds if plate in held(meld)]
    assert gain <= 0 or any(meld_words(meld) in words for meld in holding)


def test_a_plates_use_names_its_meld():
    assert plate_and_its_use("57", "6") == "the 6 that finishes the run 5 6 7"
    assert plate_and_its_use("6677", "8") == "an 8 that adds nothing yet"
    assert plate_and_its_use("66778", "5").endswith("the run 5 6 7 and changes another meld")

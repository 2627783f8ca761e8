from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablegames.tournament.planning import plan


def names(count):
    return [f"bot {number}" for number in range(count)]


@given(st.integers(8, 64), st.integers(2, 6), st.integers(1, 600), st.integers(0, 9))
def test_drawn_groups_are_balanced_and_near_the_number_asked_for(bots, players, games, seed):
    fixtures = plan(names(bots), players, games, seed)
    assert games <= len(fixtures) <= max(1.25 * (games + players), bots + players)
    played = Counter(name for fixture in fixtures for name in fixture.seats)
    assert len(played) == bots and max(played.values()) - min(played.values()) <= players
    for deal, times in Counter(fixture.deal for fixture in fixtures).items():
        seatings = [fixture.seats for fixture in fixtures if fixture.deal == deal]
        assert times == players == len(set(seatings[0]))
        assert all(set(seat) == set(seatings[0]) for seat in zip(*seatings, strict=True))


@pytest.mark.parametrize(
    ("players", "games", "planned"), [(2, 100, 112), (4, 100, 112), (4, 30, 32)]
)
def test_a_class_of_28(players, games, planned):
    fixtures = plan(names(28), players, games, 0)
    assert len(fixtures) == planned
    assert fixtures == plan(names(28), players, games, 0) != plan(names(28), players, games, 1)


def test_with_room_for_all_pairs_each_meets_on_a_deal_of_its_own():
    fixtures = plan(names(28), 2, 756, 0)
    assert len({fixture.seats for fixture in fixtures}) == len(fixtures) == 756
    assert len({fixture.deal for fixture in fixtures}) == 378


def test_drawn_groups_seldom_bring_two_bots_together_again():
    groups = {fixture.deal: sorted(fixture.seats) for fixture in plan(names(28), 4, 112, 0)}
    pairs = Counter(pair for group in groups.values() for pair in combinations(group, 2))
    assert len(pairs) > 0.9 * pairs.total()

from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from tablegames.core.table import best_ending, fill_table, way_back


def no_neighbours(took_last, plate):
    yield False, 0, "leave it"
    if not took_last:
        yield True, plate


@given(st.lists(st.integers(-9, 9), max_size=8))
def test_the_best_total_and_the_way_to_it_match_a_plain_search(row):
    allowed = [
        taken
        for taken in product((False, True), repeat=len(row))
        if not any(taken[place] and taken[place + 1] for place in range(len(row) - 1))
    ]

    def worth(taken):
        return sum(plate for plate, is_taken in zip(row, taken, strict=True) if is_taken)

    table = fill_table(no_neighbours, False, row)
    end = best_ending(table, lambda state: True)
    taken = tuple(way_back(table, end)[1:])
    assert taken in allowed and table[-1][end][0] == worth(taken) == max(map(worth, allowed))


def test_a_box_keeps_the_first_of_its_best_ways_with_its_words():
    assert fill_table(no_neighbours, False, [0, 5])[2][False] == (0, False, (False, 0, "leave it"))


def test_a_path_ends_only_where_it_may_stop():
    table = fill_table(no_neighbours, False, [1, 5])
    assert way_back(table, best_ending(table, lambda took: not took)) == [False, True, False]

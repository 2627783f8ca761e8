from hypothesis import given
from hypothesis import strategies as st

from tablegames.core.words import distinct_names


def test_names_are_told_apart_by_a_letter():
    long_names = ["Christopher Andersen", "Christopher Anderson", "Christina Berg"]
    assert distinct_names(long_names, 11) == ["Christ… (A)", "Christ… (B)", "Christina…"]
    assert distinct_names(["Emma", "Bo", "Emma"], 10) == ["Emma (A)", "Bo", "Emma (C)"]


@given(st.lists(st.text("a (AB)", min_size=1, max_size=14), max_size=6), st.integers(8, 16))
def test_no_two_names_ever_look_alike(names, longest):
    shown = distinct_names(names, longest)
    assert len(set(shown)) == len(names) and all(len(name) <= longest for name in shown)

from functools import cache
from math import comb
from xml.etree import ElementTree

import pytest

from tablegames import UnreadableError, lessons
from tablegames.lessons import work


def plain(r, c):
    return plain(r - 1, c) + plain(r, c - 1) if r and c else 1


@cache
def top_down(r, c):
    return top_down(r - 1, c) + top_down(r, c - 1) if r and c else 1


def with_memo(r, c, memo={}):  # noqa: B006
    if (r, c) not in memo:
        memo[r, c] = with_memo(r - 1, c) + with_memo(r, c - 1) if r and c else 1
    return memo[r, c]


def bottom_up(r, c):
    row = [1] * (c + 1)
    for _ in range(r):
        for j in range(1, c + 1):
            row[j] += row[j - 1]
    return row[c]


def test_growth_counts_calls_and_rounds_from_a_cold_start():
    top_down(6, 6)
    functions = {"<plain>": plain, "cache": top_down, "memo": with_memo, "loops": bottom_up}
    chart = lessons.growth(functions, [6, 2, 4], lambda size: (size, size))
    assert repr(chart).splitlines() == [
        f"<plain>: {2 * comb(4, 2) - 1} steps at 2 and {2 * comb(12, 6) - 1:,} steps at 6",
        "cache: 9 steps at 2 and 73 steps at 6",
        "memo: 9 steps at 2 and 73 steps at 6",
        "loops: 7 steps at 2 and 43 steps at 6",
    ]
    ElementTree.fromstring(chart._repr_svg_())


def test_a_line_that_ends_early_says_why(monkeypatch):
    def deep(n):
        return deep(n - 1) if n else 0

    monkeypatch.setattr(work, "_MOST_GROWN", 5000)
    words = repr(lessons.growth({"deep": deep, "wide": lambda n: plain(n, n)}, [30, 4000]))
    assert "At size 4,000, deep goes deeper" in words
    assert "At size 30, wide needs over 5,000 steps" in words


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((plain, [1]), "each with a name"),
        (({"a": 3}, [1]), "no brackets"),
        (({"a": plain}, 5), "sizes, as in"),
        (({"a": plain}, [1.5]), "whole number"),
        (({"a": plain}, [1]), "missing 1 required.*size was 1"),
        (({"a": plain}, [1], lambda size: [size, size]), "must give a tuple"),
        (({"a": abs}, [1]), "no source code"),
    ],
)
def test_growth_names_what_is_wrong(arguments, message):
    with pytest.raises(UnreadableError, match=message):
        lessons.growth(*arguments)

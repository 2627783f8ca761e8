from functools import cache, partial
from xml.etree import ElementTree

import numpy as np
import pytest

from tablegames import UnreadableError
from tablegames.lessons import call_tree


def written(picture):
    return [text.text for text in ElementTree.fromstring(picture._repr_svg_()).iter() if text.text]


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def slow(plates):
    return slow(plates[1:]) + slow(plates[1:]) if plates else 0


def with_memo():
    memo = {}

    def fib(n):
        if n not in memo:
            memo[n] = n if n < 2 else fib(n - 1) + fib(n - 2)
        return memo[n]

    return fib


def memo_passed(n, memo):
    if n not in memo:
        memo[n] = n if n < 2 else memo_passed(n - 1, memo) + memo_passed(n - 2, memo)
    return memo[n]


def with_helper(n):
    def add(a, b):
        return a + b

    @cache
    def go(k):
        return k if k < 2 else add(go(k - 1), go(k - 2))

    return go(n)


def logged(function):
    def wrapper(*arguments):
        return function(*arguments)

    return wrapper


@logged
def decorated(n):
    return n if n < 2 else sum(decorated(n - back) for back in (1, 2))


def starred(*n):
    return n[0] if n[0] < 2 else starred(n[0] - 1) + starred(n[0] - 2)


nameless = lambda n: n if n < 2 else nameless(n - 1) + nameless(n - 2)  # noqa: E731


@pytest.mark.parametrize(
    ("function", "arguments", "calls", "root"),
    [
        (fib, (5,), 15, "fib(5)"),
        (partial(fib, 5), (), 15, "fib(5)"),
        (with_memo(), (5,), 9, "fib(5)"),
        (memo_passed, (5, {}), 9, "memo_passed(5)"),
        (with_helper, (5,), 6, "go(5)"),
        (decorated, (5,), 15, "decorated(5)"),
        (starred, (5,), 15, "5"),
        (nameless, (5,), 15, "lambda(5)"),
    ],
)
def test_any_recursion_is_drawn(function, arguments, calls, root):
    tree = call_tree(function, *arguments)
    assert repr(tree) == f"{calls} calls for 6 different questions."
    assert written(tree)[1:3] == [root, "=5"]


def test_a_memo_that_is_kept_explains_the_second_tree():
    fib = with_memo()
    assert "are repeats" in written(call_tree(fib, 5))[0]
    assert repr(call_tree(fib, 5)).startswith("9 calls")  # the first left the memo as it was
    fib(5)
    assert "an answer it had kept" in repr(call_tree(fib, n=5))
    assert repr(call_tree(fib, n=6)).startswith("3 calls")


def test_arguments_are_passed_untouched():
    def decode(code):
        return (
            decode(code[1:]) + (decode(code[2:]) if "10" <= code[:2] <= "26" else 0) if code else 1
        )

    assert written(call_tree(decode, "1226"))[1:3] == ["decode(1226)", "=5"]
    assert "5 3 4" in written(call_tree(slow, hand=(5, 3, 4)))
    assert "slow([5, 3, 4])" in written(call_tree(slow, [5, 3, 4]))
    assert "slow(<b>)" in written(call_tree(slow, "<b>"))


def test_questions_are_told_apart_by_their_whole_arguments():
    def shorter(row):
        return shorter(row[:30] + row[31:]) if len(row) > 58 else 0

    def size(tree):
        return 1 + sum(map(size, tree.values()))

    assert repr(call_tree(shorter, [0] * 60)) == "3 calls for 3 different questions."
    assert repr(call_tree(size, {"a": {"b": {}}})) == "3 calls for 3 different questions."


@pytest.mark.parametrize("memo", [[0] * 7, np.zeros(7, int)])
def test_a_list_that_only_fills_up_is_a_memo(memo):
    def hops(n, memo):
        if not memo[n]:
            memo[n] = 1 if n < 2 else hops(n - 1, memo) + hops(n - 2, memo)
        return memo[n]

    tree = call_tree(hops, 6, memo)
    assert repr(tree) == "11 calls for 7 different questions." and "hops(6)" in written(tree)


def test_a_memo_that_the_first_call_makes_is_no_part_of_the_question():
    def hops(n, memo=None, last=None):
        memo = {} if memo is None else memo
        memo[n] = hops(n - 1, memo, 1) if n else 1
        return memo[n]

    assert written(call_tree(hops, 2))[1::2] == ["hops(2, None)", "hops(1, 1)", "hops(0, 1)"]


def test_a_list_in_which_choices_are_taken_back_is_part_of_the_question():
    def orders(left, used):
        count = int(not left)
        for place in (place for place in range(3) if not used[place]):
            used[place] = True
            count += orders(left - 1, used)
            used[place] = False
        return count

    assert repr(call_tree(orders, 3, [False] * 3)) == "16 calls for 8 different questions."


def test_a_long_name_leaves_room_for_the_arguments():
    def count_the_ways_to_climb_the_stairs_in_hops_of_one(n):
        return count_the_ways_to_climb_the_stairs_in_hops_of_one(n - 1) if n else 1

    assert "count_the_way…(0)" in written(
        call_tree(count_the_ways_to_climb_the_stairs_in_hops_of_one, 2)
    )


def test_functions_that_call_each_other_are_both_drawn():
    def is_even(n):
        return n == 0 or is_odd(n - 1)

    def is_odd(n):
        return n != 0 and is_even(n - 1)

    assert written(call_tree(is_even, 2))[1::2] == ["is_even(2)", "is_odd(1)", "is_even(0)"]


def endless(n):
    return endless(n + 1)


def breaks(n):
    return breaks(n - 1) + 1 // (n - 1) if n else 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((slow, "1" * 40), "smaller hand"),
        ((endless, 0), "base case"),
        ((breaks, 3), "ZeroDivisionError.*in the line `return breaks"),
        ((fib,), "missing 1 required"),
        ((len, [1]), "no source code"),
    ],
)
def test_what_cannot_be_drawn_gets_a_sentence(arguments, message):
    with pytest.raises(UnreadableError, match=message):
        call_tree(*arguments)

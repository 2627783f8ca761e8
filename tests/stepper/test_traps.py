"""Programmes about which it is easy to say something untrue."""

import linecache
from collections import defaultdict
from functools import cache, partial

import pytest

from tablegames import UnreadableError, lessons
from tests.stepper import traps
from tests.stepper.programmes import common
from tests.stepper.test_watch import caption_at, drawn, sheet_cells, watch, words  # noqa: F401

# ruff: noqa: F811
SIZES = [30, 35, 15, 5, 10, 20, 25]


def sheet_rows(view, count):
    return sheet_cells(view.worksheet()).splitlines()[-count:]


def seeks_the_largest(heights):
    longest, best = [1] * len(heights), 0
    for i in range(1, len(heights)):
        longest[i] = longest[i - 1] + 1
    for i in reversed(range(len(heights))):
        if longest[i] > longest[best]:
            best = i
    return best


@pytest.mark.parametrize(
    "call",
    [
        (traps.range_sums, [3, 1, 4, 1], [(1, 4), (0, 2)]),
        (traps.range_sums, [3, 1, 4, 1], [(0, 4), (0, 3), (0, 2)]),
        (traps.first_fibonaccis, 5),
        (traps.rising, [3, 1, 2, 4]),
        (seeks_the_largest, [1, 2, 3, 4]),
    ],
)
def test_look_ups_are_no_walk_back(watch, call):
    view = watch(*call)
    assert view.walk == [] and "walk" not in caption_at(view, 99)


def test_a_walk_back_may_be_a_recursion_or_follow_a_second_table(watch):
    def by_recursion(a, b):
        dp = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
        for i, x in enumerate(a, 1):
            for j, y in enumerate(b, 1):
                dp[i][j] = dp[i - 1][j - 1] + 1 if x == y else max(dp[i - 1][j], dp[i][j - 1])

        def back(i, j):
            if not i or not j:
                return ""
            if a[i - 1] == b[j - 1]:
                return back(i - 1, j - 1) + a[i - 1]
            return back(i - 1, j) if dp[i - 1][j] >= dp[i][j - 1] else back(i, j - 1)

        return back(len(a), len(b))

    def pay(amount):
        best, last = [0] + [99] * amount, [0] * (amount + 1)
        for owed in range(1, amount + 1):
            best[owed], last[owed] = min((best[owed - c] + 1, c) for c in (1, 3, 4) if c <= owed)
        while amount:
            amount -= last[amount]

    assert watch(by_recursion, "abcb", "bdcab").walk == watch(common, "abcb", "bdcab").walk
    assert watch(pay, 6).walk == [(6,), (3,), (0,)]


def test_cells_that_are_lists_are_shown_as_they_were(watch):
    view = watch(traps.routes_appended, 3)
    assert [*view.cells] == [(0,), (1,), (2,), (3,)]
    assert (view.steps[-1].value, view.steps[-1].read) == (["111", "21", "12"], ((1,), (3,)))
    assert "[] + ['1'] = ['1']" in caption_at(watch(traps.routes_added, 3), 1)


def test_both_writes_under_one_if_read_its_cell(watch):
    assert [step.read for step in watch(traps.two_writes, 4).steps[:2]] == [((0,),)] * 2


def test_a_read_by_an_earlier_call_is_not_counted(watch):
    def each_in_turn(n):
        memo = {}

        def ways(k):
            if k not in memo:
                memo[k] = ways(k - 2) + 1 if k > 1 else 1
            return memo[k]

        return [ways(k) + ways(k + 1) for k in range(n)]

    assert all(s.read in ((), ((s.cell[0] - 2,),)) for s in watch(each_in_turn, 5).steps)


def test_all_moves_that_were_tried_are_read_for_a_lost_game(watch):
    @cache
    def wins(stones):
        for move in (1, 3, 4):  # noqa: SIM110
            if move <= stones and not wins(stones - move):
                return True
        return False

    assert watch(wins, 7).steps[-1].read == ((6,), (4,), (3,))


def test_a_whole_row_that_is_read_is_marked(watch):
    view = watch(traps.rising, [3, 1, 2, 4])
    assert view.steps[-1].read == ((0,), (1,), (2,))
    caption_at(view, 99)
    assert view._panel.frame.value.count("tg-read") == 4


def copied(n):
    old, new = [1] * n, [1] * n
    for _ in range(2):
        for j in range(1, n):
            new[j] = new[j - 1] + old[j]
        old = new[:]


def swapped(n):
    old, new = [1] * n, [1] * n
    for _ in range(2):
        for j in range(1, n):
            new[j] = new[j - 1] + old[j]
        old, new = new, old


def pascal(n):
    row = [1]
    for _ in range(n):
        row = [1] + [a + b for a, b in zip(row, row[1:])] + [row[-1]]  # noqa: B905, RUF007


def signs(n):
    old = {0: 1}
    for _ in range(n):
        new = defaultdict(int)
        for total, ways in old.items():
            new[total + 1] += ways
        old = new


@pytest.mark.parametrize(
    ("call", "number", "read"),
    [
        ((traps.two_rows, "cat", "cut"), -1, {("previous", 3), ("previous", 2), ("current", 2)}),
        ((copied, 3), -1, {("old", 2), ("new", 1)}),
        ((swapped, 3), -1, {("old", 2), ("new", 1)}),
        ((pascal, 3), -1, {("row", 2)}),
        ((pascal, 3), -2, {("row", 1), ("row", 2)}),
        ((pascal, 3), -4, set()),
        ((signs, 2), -1, {("old", 1), ("new", 2)}),
    ],
)
def test_rows_that_take_turns_are_read_from_both(watch, call, number, read):
    view = watch(*call)
    assert set(view.steps[number].read) == read and len(drawn(view)) == 3


def test_two_tables_are_drawn_in_step(watch):
    view = watch(traps.chain, SIZES, table=["cost", "split"])
    assert [step.cell for step in view.steps[-2:]] == [("cost", 0, 5), ("split", 0, 5)]
    assert view.cells["split", 0, 5] == 2 and view._panel.frame.value.count("<table") == 2


def test_cells_that_are_never_written_stay_grey(watch):
    view = watch(traps.chain, SIZES)
    assert "No step wrote the grey cells" in caption_at(view, 99)
    assert view._panel.frame.value.count("tg-made") == 21


def test_the_table_is_the_one_that_is_worked_out_from_itself(watch):
    def pay(amount):
        doubles, ways = [0] * 50, [1] + [0] * amount
        for n in range(50):
            doubles[n] = 2 * n
        for n in range(1, amount + 1):
            ways[n] = ways[n - 1] + doubles[n]

    assert len(watch(pay, 3).cells) == 4


def test_against_opens_where_a_cell_is_read_too_early(watch):
    view = watch(traps.ways_backwards, [1, 2, 5], 6, against=traps.ways)
    assert view._transport.position == 1 and "reads count[5] too early" in words(view._notes)


def test_against_calls_no_right_function_wrong(watch):
    view = watch(traps.fewest_without_infinity, [2, 5], 11, against=traps.fewest)
    assert words(view._notes).startswith("Both return 4. The tables differ in 2 cells")
    for coins in (iter([1, 2]), (coin for coin in [1, 2])):
        view = watch(traps.ways, coins, 4, against=traps.ways)
        assert view.result == 3 and "agree in the 5 cells" in words(view._notes)


def test_an_unwritten_cell_that_right_code_reads_is_no_warning(watch):
    def runs(numbers):
        run = [0] * 5
        for x in numbers:
            run[x] = run[x - 1] + 1

    notes = watch(runs, [3, 2])._notes
    assert "run[2] is read as 0" in words(notes) and "tg-caution" not in notes.value


def test_a_memo_on_a_class_or_a_function_is_left_as_it_was(watch):
    def fibonacci(n):
        memo = fibonacci.__dict__.setdefault("memo", {})
        if n not in memo:
            memo[n] = n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)
        return memo[n]

    for function in (traps.Fibonacci().of, fibonacci) * 2:
        assert len(watch(function, 8).steps) == 9
    assert traps.Fibonacci.memo == vars(fibonacci) == {}


def test_a_worksheet_has_the_whole_input_a_question_and_no_answer(watch):
    sheet = repr(watch(traps.chain, SIZES).worksheet(question="What is the least <cost>?"))
    assert f"What is the least <cost>?\nchain({SIZES})" in sheet
    assert sheet_rows(watch(traps.chain, SIZES), 2) == ["· · · · 0 _", "· · · · · 0"]
    rows = sheet_rows(watch(traps.common_by_memo, "abcb", "bdcab"), 5)
    assert set("".join(rows)) == set("·_ ")
    assert sheet_rows(watch(traps.rising, [3, 1, 2, 4]), 1) == ["_ _ _ _"]
    assert sheet_rows(watch(traps.fewest, [2, 5], 4), 1) == ["0 _ _ _ _"]
    assert sheet_rows(watch(traps.first_fibonaccis, 2), 1) == ["1 1 _ _"]
    with pytest.raises(UnreadableError, match="lines of question and input"):
        watch(traps.fewest, list(range(1, 400)), 3).worksheet()


def test_a_function_under_a_timing_magic_is_told_so():
    exec(compile("def helper(n):\n    return [n]", "<timed exec>", "exec"), names := {})
    helper = names["helper"]
    assert not linecache.getlines("<timed exec>")
    for function in (helper, lambda n: helper(n)):
        with pytest.raises(UnreadableError, match=r"`helper`.*%%time"):
            lessons.watch(function, 3)


def test_a_value_that_cannot_describe_itself_is_drawn(watch):
    class Shy:
        def __repr__(self):
            raise ValueError

    def fill(cells):
        cells[1] = cells[0]
        return cells

    view = watch(fill, [Shy(), None], against=fill)
    assert "cells[1] =" in caption_at(view, 1) and drawn(view)[1][1:] == ["Shy", "Shy"]


def test_an_endless_loop_in_choices_is_named(monkeypatch):
    def endless(state, stage):
        while True:
            yield state, 1

    monkeypatch.setattr("tablegames.stepper.recording.MOST_WAYS", 100)
    with pytest.raises(UnreadableError, match="its loop ends"):
        lessons.step_through(endless, 0, [1])


def test_results_are_compared_part_by_part_or_not_at_all(watch):
    def halves(n, kind):
        dp = {0: float("nan")}
        for i in range(1, n):
            dp[i] = dp[i - 1] / 2
        return kind(dp)

    assert words(watch(halves, 3, dict, against=halves)._notes).startswith("Both return")
    with pytest.raises(UnreadableError, match="iterator cannot be compared"):
        watch(halves, 3, iter, against=halves)


def test_a_row_that_is_unpacked_or_a_cache_that_is_mapped_is_read(watch):
    def trade(prices):
        dp = [[0, -prices[0]]]
        for price in prices[1:]:
            free, held = dp[-1]
            dp.append([max(free, held + price), max(held, free - price)])
        return dp[-1][0]

    @cache
    def ways(n):
        return 1 if n < 2 else sum(map(ways, (n - 1, n - 2)))

    assert watch(trade, [1, 5, 3]).steps[-1].read == ((1, 0), (1, 1))
    assert watch(ways, 4).steps[-1].read == ((3,), (2,))


def test_sets_in_cells_and_the_else_of_a_loop_are_followed(watch):
    def sums(n):
        dp = [{0}] + [set() for _ in range(n)]
        for i in range(1, n + 1):
            for total in dp[i - 1]:
                dp[i].add(total + i)

    def nim(n):
        wins = [False] * (n + 1)
        for i in range(1, n + 1):
            for move in (1, 3):
                if move <= i and not wins[i - move]:
                    wins[i] = True
                    break
            else:
                wins[i] = False

    assert (step := watch(sums, 2).steps[-1]).value == {3} and (1,) in step.read
    assert watch(nim, 4).steps[-1].read == ((3,), (1,))


def test_unusual_python_runs_as_it_does_unwatched(watch):
    def unusual(n, *rest, k=2, **more):
        dp: list = [0] * n
        first, *others = [1, 2, 3]
        (alias := dp)[0] = first
        squares = {x: dp[x] for x in range(n) if (last := x) >= 0}
        del squares[0]
        dp[1:3] = dp[0:2]
        dp += (1,)
        dp[-1] += (lambda x, *_, z=1: x + z)(*[dp[0]])
        match dp:
            case [1, *_] if k:
                dp.extend(others)
        return alias, last, squares, f"{dp[0]!r:>{n}}", [*zip(*[dp, dp], strict=True)]

    assert watch(unusual, 4).result == unusual(4)


def test_a_cache_that_never_gets_an_answer_is_shown_with_the_error(watch):
    @cache
    def endless(n):
        return endless(n - 1)

    assert "RecursionError" in words(watch(endless, 0)._panel.caption)


def test_rows_that_take_turns_are_compared_write_by_write(watch):
    def by_swapping(a, b, mismatch=lambda x, y: x != y):
        old, new = list(range(len(b) + 1)), [0] * (len(b) + 1)
        for i, x in enumerate(a, 1):
            new[0] = i
            for j, y in enumerate(b, 1):
                new[j] = min(old[j] + 1, new[j - 1] + 1, old[j - 1] + mismatch(x, y))
            old, new = new, old
        return old[-1]

    view = watch(by_swapping, "ab", "ab", against=traps.two_rows)
    assert "Both return 0. The tables agree" in words(view._notes)
    view = watch(partial(by_swapping, mismatch=lambda *_: 1), "ab", "ab", against=traps.two_rows)
    assert "at step 2: new[1] becomes 1, but should be 0." in words(view._notes)


def test_a_value_that_nothing_reads_is_not_where_it_goes_wrong(watch):
    def without_min(coins, amount):
        best = [0] + [99] * amount
        for coin in coins:
            for owed in range(coin, amount + 1):
                best[owed] = best[owed - coin] + 1
        return best[amount]

    def by_amount(coins, amount):
        best = [0] + [99] * amount
        for owed in range(1, amount + 1):
            for coin in (coin for coin in coins if coin <= owed):
                best[owed] = min(best[owed], best[owed - coin] + 1)
        return best[amount]

    view = watch(without_min, [2, 1], 3, against=by_amount)
    assert "at step 4: best[2] ends as 2, but should be 1." in words(view._notes)


@pytest.mark.parametrize("make", [dict, lambda: [0] * 4])
def test_a_table_that_replaces_a_default_keeps_its_name(watch, make):
    def down(n, memo=None):
        memo = memo or make()
        memo[n] = down(n - 1, memo) + 1 if n else 1
        return memo[n]

    view = watch(down, 3)
    assert "The table is “memo”" in caption_at(view, 0)

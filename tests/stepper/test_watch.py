import gc
import html
import re
import sys
from functools import cache, partial
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablegames import UnreadableError, lessons
from tablegames.stepper.watch import log, tracing
from tablegames.stepper.watch.grid import CellGrid
from tablegames.stepper.watch.slides import Slides
from tablegames.stepper.watch.watched import WatchedRun
from tests.stepper import programmes
from tests.stepper.programmes import FIBONACCIS, STYLES, common, edit_table


@pytest.fixture
def watch():
    views = []

    def open_one(*arguments, **options):
        views.append(lessons.watch(*arguments, **options))
        return views[-1]

    yield open_one
    for view in views:
        view.close()


def words(widget):
    return html.unescape(re.sub("<.*?>", "", widget.value))


def caption_at(view, position):
    view._transport.jump(position)
    return words(view._panel.caption)


def drawn(view):
    """The texts of the grid, heads and all."""
    table = ElementTree.fromstring(view._panel.frame.value.replace("&nbsp;", ""))
    return [["".join(cell.itertext()).strip() for cell in row] for row in table.iter("tr")]


def kinds(view):
    return [oddity.kind for oddity in view._steps.oddities]


def flat(table, index=()):
    if isinstance(table, dict):
        pairs = table.items()
    elif isinstance(table, list | np.ndarray):
        pairs = enumerate(table)
    else:
        return {index: table}
    return {
        cell: value
        for key, part in pairs
        for cell, value in flat(part, index + (key if type(key) is tuple else (key,))).items()
    }


texts = st.text("abc", min_size=1, max_size=5)


@pytest.mark.parametrize("programme", STYLES, ids=lambda programme: programme.__name__)
@settings(max_examples=8)
@given(texts, texts)
def test_the_result_and_the_cells_are_those_of_a_plain_run(programme, a, b):
    run, plain = WatchedRun(programme, (a, b)), flat(programme(a, b))
    filling, grid = run.filling, CellGrid(run.filling)
    assert flat(run.result) == filling.cells == plain
    if programme is not programmes.by_whole_rows_of_an_array:  # which reads before a row of steps
        for step in filling.steps:
            before, _ = filling.picture(step.moment)
            assert all(read.value == before[read.cell] for read in step.reads)
    slides = Slides(run, grid, None)
    slides.cut(by_rows=False)
    assert not slides.notes() and not slides.walk
    for position in (0, 1, slides.last // 2, slides.last):
        ElementTree.fromstring(grid.html(slides.step(position).shot))


@pytest.mark.parametrize("fibonacci", FIBONACCIS)
def test_a_memo_fills_in_the_order_of_the_recursion_every_time(watch, fibonacci):
    if hasattr(fibonacci, "cache_info"):
        fibonacci(9)
    for _ in range(2):
        view = watch(fibonacci, 6)
        assert view.result == 8
        steps = {step.cell: step for step in view.steps if step.read}.values()
        assert [step.value for step in steps] == [1, 2, 3, 5, 8]
        for step in steps:
            assert sum(view.cells[cell] for cell in step.read) == step.value and len(step.read) == 2
        assert not view._notes.value
        assert re.search(r"(\S = 5 \+ 3 = 8\.|4] = 3\.$)", caption_at(view, len(view.steps)))


def test_a_memo_that_an_earlier_call_has_filled_is_named(watch):
    def fibonacci(n, memo={}):  # noqa: B006
        if n not in memo:
            memo[n] = n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)
        return memo[n]

    fibonacci(6)
    for n, steps in ((6, 0), (8, 2)):
        view = watch(fibonacci, n)
        assert len(view.steps) == steps and "starts with 7 values" in caption_at(view, 0)
        assert ("an earlier call" in caption_at(view, 0)) == (not steps)


def test_nothing_of_the_callers_is_changed(watch):
    calls = []

    def cheapest(costs):
        calls.append(1)
        for i in range(2, len(costs)):
            costs[i] += min(costs[i - 1], costs[i - 2])
        return costs

    costs, code = [3, 1, 4, 1], cheapest.__code__
    view = watch(cheapest, costs, against=cheapest)
    assert (view.result, view.first_wrong) == ([3, 1, 5, 2], None)
    assert (costs, calls) == ([3, 1, 4, 1], []) and cheapest.__code__ is code
    assert caption_at(view, 1).startswith("costs[2] = 4 + min(1, 3) = 5.")


def test_a_step_has_its_cell_its_reads_its_line_and_its_values(watch):
    view = watch(edit_table, "cat", "cut", rows="cat", columns=list("cut"))
    step = view.steps[-1]
    assert (step.cell, step.value, step.read) == ((3, 3), 1, ((2, 3), (3, 2), (2, 2)))
    assert step.line == edit_table.__code__.co_firstlineno + 10
    assert caption_at(view, 16).startswith("dp[3][3] = min(2 + 1, 2 + 1, 1 + 0) = 1. It read")
    assert re.search(r"<mark[^>]*> *dp\[i]\[j] = min", view._code.value)
    assert drawn(view)[0] == ["", "0", "c 1", "u 2", "t 3"]
    assert drawn(view)[-1] == ["t 3", "3", "2", "2", "1"]
    assert view._panel.frame.value.count("tg-read") == 3


@pytest.mark.parametrize(
    ("programme", "cell", "read"),
    [
        (programmes.coins_improved, (6,), {(3,), (6,)}),  # not what 5 was compared with in vain
        (programmes.pushed_forwards, (4,), {(3,), (4,)}),
        (programmes.pushed_forwards, (5,), {(3,), (5,)}),
        (programmes.rows_from_comprehensions, (2, 3), {(1, 3), (1, 0)}),
        (programmes.rows_appended, (2, 2), {(1, 1), (1, 2), (2, 1)}),
        (programmes.in_an_array, (2, 2), {(1, 1), (1, 2), (2, 1)}),
        (programmes.through_a_class, (4,), {(2,), (3,)}),
        (programmes.list_handed_to_a_helper, (3, 3), {(2, 3), (3, 2)}),
        (programmes.list_handed_to_a_helper, (1, 2), set()),
    ],
)
def test_a_step_reads_only_what_it_used(watch, programme, cell, read):
    steps = watch(programme, "abc", "cab").steps
    assert set([step for step in steps if step.cell == cell][-1].read) == read


def test_labels_leave_the_base_cases_out_at_whichever_end(watch):
    view = watch(programmes.backwards, "ab", "xyz", rows="ab", columns="xyz")
    assert drawn(view)[0] == ["", "x 0", "y 1", "z 2", "3"]
    assert "4 columns, so the 1 label" in words(watch(edit_table, "a", "xyz", columns="x")._notes)
    assert drawn(watch(programmes.growing, "", "", rows=[4, 5, 6]))[0][1:] == ["4 0", "5 1", "6 2"]


def test_values_are_shown_as_a_textbook_would(watch):
    def odd():
        cells = [None, float("inf"), -float("inf"), np.True_, False, 1 / 3, 10**15, "<b>", 0]
        cells[8] = cells[1] and -2.0

    view = watch(odd)
    view._transport.jump(1)
    assert drawn(view)[1][1:] == ["–", "∞", "−∞", "T", "F", "0.3333", "1e+15", "<b>", "−2"]


def test_a_negative_value_has_brackets(watch):
    def signs(cells, x):
        cells[0] = x**2 - x + max(x + 1, -x, x)

    working = "= (−2) ** 2 - (−2) + max((−2) + 1, -(−2), (−2)) = 8"
    assert working in caption_at(watch(signs, [0], -2), 1)

    def branches(cells, x):
        cells[0] = (x if x < 0 else 1) ** 2 + (1 if x > 0 else -1)

    assert "= (−2) ** 2 + (-1) = 3" in caption_at(watch(branches, [0], -2), 1)


def test_a_memo_keeps_the_places_of_the_cells_that_it_never_needs(watch):
    view = watch(programmes.memo_in_a_helper, "abc", "abc")
    caption_at(view, 99)
    assert [row[1:] for row in drawn(view)[1:3]] == [["0", "", "", ""], ["", "1", "", ""]]


def test_the_walk_back_is_a_path_of_neighbours(watch):
    view = watch(common, "abcb", "bdcab")
    path = view.walk
    assert path == [(4, 5), (3, 4), (3, 3), (2, 2), (2, 1), (1, 0)]
    assert "at dp[3][4], and reads dp[2][4] = 1 and dp[3][3] = 2" in caption_at(view, 22)
    assert "returns 'bcb'" in caption_at(view, 99) and "<polyline" in view._panel.frame.value


def test_a_look_at_every_cell_is_no_walk_back(watch):
    def rising(heights):
        longest = [1] * len(heights)
        for i in range(len(heights)):
            for j in range(i):
                if heights[j] < heights[i] and longest[j] + 1 > longest[i]:
                    longest[i] = longest[j] + 1
        return max(longest[i] for i in range(len(heights)))

    assert not watch(rising, [1, 5, 2, 3, 4]).walk


def test_it_says_which_table_it_took_and_takes_another(watch):
    def pay(amount):
        fewest, last = [0] + [99] * amount, [0] * (amount + 1)
        for owed in range(1, amount + 1):
            fewest[owed], last[owed] = min((fewest[owed - c] + 1, c) for c in (1, 3) if c <= owed)
        return last[amount]

    assert "“fewest”, with 5 cells" in caption_at(watch(pay, 4), 0)
    assert list(watch(pay, 4, table="last").cells.values()) == [0, 1, 1, 3, 1]
    with pytest.raises(UnreadableError, match=r"no table 'lats'.*'fewest' and 'last'"):
        watch(pay, 4, table="lats")


def test_two_rows_that_take_turns_are_both_drawn(watch):
    def paths(n):
        above = [1] * n
        for _ in range(n - 1):
            row = [1] * n
            for j in range(1, n):
                row[j] = row[j - 1] + above[j]
            above = row
        return above[-1]

    view = watch(paths, 4)
    assert view.steps[-1].read == (("row", 2), ("above", 3)) and not view._notes.value
    caption_at(view, 8)
    assert drawn(view)[1:] == [["above", "1", "3", "6", "10"], ["row", "1", "4", "10", "1"]]


def test_a_change_without_a_step_is_owned_up_to(watch):
    def shrinking():
        cells = [1, 2, 3]
        cells[2] = cells[0]
        cells.pop(0)

    view = watch(shrinking)
    assert view.cells == {(0,): 2, (1,): 1} and "has no step" in words(view._notes)


def test_whole_rows_and_predict(watch):
    view = watch(edit_table, "cat", "cut", predict=True)
    view._coarse.value = True
    view._transport.jump(6)
    assert "put in dp[2][3]?" in caption_at(view, 7) and drawn(view)[3][1:] == [*"211?"]
    view._quiz._guess.value = "2"
    assert caption_at(view, 8).startswith("3 writes, beginning with dp[2][1]")
    assert "Right!" in view._quiz._messages.widget.value


@pytest.mark.parametrize(
    ("value", "typed"),
    [(True, "t"), (np.False_, "False"), (float("inf"), "∞"), ("ab", "'ab'"), ([1, 2], "1,2")],
)
def test_predict_takes_any_kind_of_value(watch, value, typed):
    def one(cells):
        cells[0] = value

    view = watch(one, [0], predict=True)
    view._transport.jump(1)
    view._quiz._guess.value = typed
    view._transport.jump(2)
    assert "Right!" in view._quiz._messages.widget.value


def paths(n, fault=""):
    ways = [[0] * n] * n if fault == "shared" else [[0] * n for _ in range(n)]
    for i in range(n - (fault == "short")):
        for j in reversed(range(n)) if fault == "order" else range(n):
            if i and (j or fault == "wrap"):
                ways[i][j] = ways[i - 1][j] + ways[i][j - 1 - (fault == "raises") * 9 * (i - 1)]
            elif i or fault != "base":
                ways[i][j] = 1
    return ways[-1][-1]


@pytest.mark.parametrize(
    ("fault", "found", "cell", "note"),
    [
        ("", [], None, "agree in the 9 cells"),
        ("shared", ["shared rows"], None, "changes 3 rows"),  # its result is right, by luck
        ("wrap", ["wrapped"], None, "an index is −1. Python counts that from the end"),
        ("order", ["unwritten"], (1, 2), "reads ways[1][1] too early"),
        ("short", [], (2, 0), "never written: ways[2][0] ends as 0, but should be 1"),
        ("base", [], (1, 1), "reads ways[0][1] as 0, where that should be 1"),
    ],
)
def test_a_fault_is_pointed_at(watch, fault, found, cell, note):
    view = watch(partial(paths, fault=fault), 3, against=paths)
    assert (kinds(view), view.first_wrong) == (found, cell) and note in words(view._notes)
    assert ("tg-wrong" in view._panel.frame.value) == bool(cell)
    assert kinds(watch(paths, 3, fault)) == found


def chain(sizes, order=reversed):
    n = len(sizes)
    cost = [[0] * n for _ in range(n)]
    for i in order(range(1, n)):
        for j in range(i + 1, n):
            cost[i][j] = float("inf")
            for k in range(i, j):
                last = sizes[i - 1] * sizes[k] * sizes[j]
                cost[i][j] = min(cost[i][j], cost[i][k] + cost[k + 1][j] + last)
    return cost[1][-1]


def palindromes(text, order=reversed):
    same = [[False] * len(text) for _ in text]
    for i in order(range(len(text))):
        for j in range(i, len(text)):
            if text[i] == text[j] and (j - i < 2 or same[i + 1][j - 1]):
                same[i][j] = True
    return same[0][-1]


def one_row(things, order=reversed, spill=0):
    best = [0] * 7
    for size, worth in things:
        for room in order(range(size, 7 + spill)):
            best[room] = max(best[room], best[room - size] + worth)
    return best[-1]


@pytest.mark.parametrize(
    ("programme", "given", "caption", "note"),
    [
        (chain, [30, 35, 15, 5, 10], "cost[1][3] = min(∞, ", "By step 4, cost[2][3] is read"),
        (palindromes, "abba", "returns False", "By step 2, same[1][2] is read"),
        (one_row, [(2, 3), (4, 5)], "best[4] = max(0, 3 + 3) = 6", "ends as 6, but should be 5"),
    ],
)
def test_a_loop_that_runs_the_wrong_way_is_shown_where_it_does_harm(
    watch, programme, given, caption, note
):
    view = watch(partial(programme, order=iter), given, against=programme)
    assert caption in words(view._panel.caption) and note in words(view._notes)
    assert not watch(programme, given)._notes.value


def test_a_row_that_is_gone_over_again_and_again_has_no_turns(watch):
    def sums(numbers):
        can = [True] + [False] * 6
        for number in numbers:
            for total in range(6, number - 1, -1):
                if can[total - number]:
                    can[total] = True

    assert not kinds(watch(sums, [2, 3, 1]))


def test_two_rows_that_are_used_again_have_no_turns(watch):
    def in_turn(n):
        ways = [[1] * n, [1] * n]
        for i in range(1, n):
            new = i % 2
            for j in range(1, n):
                ways[new][j] = ways[1 - new][j] + ways[new][j - 1]

    def copied_up(n):
        ways = [[1] * n, [1] * n]
        for _ in range(1, n):
            for j in range(1, n):
                ways[1][j] = ways[0][j] + ways[1][j - 1]
            ways[0] = ways[1][:]

    for programme, n in product((in_turn, copied_up), (2, 3, 4)):
        assert not watch(programme, n)._notes.value


def test_a_cell_that_an_error_leaves_unfinished_is_not_wrong(watch):
    view = watch(partial(one_row, order=iter, spill=1), [(4, 1), (1, 5)], against=one_row)
    assert view.first_wrong is None and "IndexError" in words(view._panel.caption)


def test_an_error_after_the_loops_hides_no_wrong_cell(watch):
    def forwards(things):
        best = [0] * 7
        for size, worth in things:
            for room in range(size, 7):
                best[room] = max(best[room], best[room - size] + worth)
        return best[7]

    assert watch(forwards, [(2, 3), (4, 5)], against=one_row).first_wrong == (4,)


def two_lines(things, fault=""):
    best = [[0] * 6 for _ in range(len(things) + 1)]
    for i, (size, worth) in enumerate(things, start=1):
        for room in range(6):
            best[i][room] = best[i - 1][room]
            if room >= size:
                gain = things[i][1] if fault == "next" else worth
                gain //= fault != "raises"
                best[i][room] = max(best[i][room], best[i - 1][room - size] + gain)


@pytest.mark.parametrize(("fault", "cell"), [("next", (1, 1)), ("raises", None)])
def test_an_error_gets_no_cell_blamed_that_only_copies_or_is_half_done(watch, fault, cell):
    view = watch(partial(two_lines, fault=fault), [(1, 1), (3, 4), (4, 5)], against=two_lines)
    assert view._run.error and view.first_wrong == cell


def test_an_error_between_two_passes_gets_no_cell_blamed(watch):
    def ways(coins, raises=False):
        def add(coin):
            for total in range(coin, 5):
                counts[total] += counts[total - coin]

        counts = [1, 0, 0, 0, 0]
        for coin in coins:
            add(coin)
            assert not raises

    assert watch(partial(ways, raises=True), [1, 2], against=ways).first_wrong is None


def test_it_opens_on_the_first_write_that_is_never_put_right(watch):
    def without_max(things):
        best = [0] * 7
        for size, worth in things:
            for room in range(6, size - 1, -1):
                best[room] = best[room - size] + worth

    view = watch(without_max, [(1, 6), (2, 4), (3, 5)], against=one_row)
    assert view.first_wrong == (5,)
    assert "step 11: best[2] ends as 4, but should be 6" in words(view._notes)


def test_a_cell_that_is_written_through_a_shared_row_is_no_missing_base_case(watch):
    def sums(shared=False):
        rows = [[0] * 2] * 2 if shared else [[0] * 2, [0] * 2]
        for j in range(2):
            rows[1][j] = rows[0][0] + 1
        return rows[1][1]

    notes = words(watch(partial(sums, True), against=sums)._notes)
    assert "ends as 2, but should be 1" in notes and "never written" not in notes


def test_another_table_with_the_same_result_may_be_right(watch):
    def from_the_end(n):
        ways = [[1] * n for _ in range(n)]
        for i, j in product(reversed(range(n - 1)), repeat=2):
            ways[i][j] = ways[i + 1][j] + ways[i][j + 1]
        return ways[0][0]

    view = watch(from_the_end, 4, against=paths)
    assert words(view._notes).startswith("Both return 20. The tables differ in 12 cells")
    assert view.first_wrong is None and "tg-wrong" not in view._panel.frame.value


def test_each_cell_of_a_double_assignment_has_its_own_reads(watch):
    def swap(cells):
        cells[2], cells[3] = cells[1], cells[0]

    assert [step.read for step in watch(swap, [1, 2, 0, 0]).steps] == [((1,),), ((0,),)]


def test_a_memo_that_each_call_makes_anew_is_named(watch):
    def forgets(n):
        memo = {}
        memo[n] = n if n < 2 else forgets(n - 1) + forgets(n - 2)
        return memo[n]

    assert "9 different tables are called “memo”" in words(watch(forgets, 4)._notes)


def test_top_down_is_compared_with_bottom_up(watch):
    def forgets_one(a, b):
        @cache
        def longest(a, b, i, j):
            if not i or not j:
                return 0
            if a[i - 1] == b[j - 1]:
                return longest(a, b, i - 1, j - 1)
            return max(longest(a, b, i - 1, j), longest(a, b, i, j - 1))

        return longest(a, b, len(a), len(b))

    for one, other in ((programmes.list_handed_to_a_helper, common), (common, common)):
        assert watch(one, "abc", "cab", against=other).first_wrong is None
        assert watch(other, "abc", "cab", against=one).first_wrong is None
    assert watch(forgets_one, "abc", "cab", against=common).first_wrong == ("abc", "cab", 1, 2)


def test_the_steps_before_an_error_are_shown_with_it(watch):
    view = watch(paths, 3, "raises")
    assert (view.result, len(view.steps)) == (None, 7)
    assert "IndexError" in words(view._panel.caption) and "ways[i - 1][j]" in view._code.value
    assert "<mark" in view._code.value and drawn(view)[2][1:] == [*"123"]


def never_ends(n):
    cells = [0] * n
    while cells[0] < n:
        try:
            print(cells[1])
        except BaseException:
            continue


def grows(n):
    cells = [0]
    while n:
        cells.append(cells[-1] * n + 1)


def plain(n):
    return n if n < 2 else plain(n - 1) + plain(n - 2)


def wide(n):
    cells = [[0] * n for _ in range(n)]
    cells[0][0] = 1


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((never_ends, 3), {}, r"stopped at `while cells\[0\] < n:`.*each loop"),
        ((grows, 1), {}, "stopped at `while n:`"),
        ((grows, 2**99), {}, "10,000 digits"),
        ((plain, 50), {}, "each recursion ends"),
        ((wide, 400), {}, "more than 100,000 cells"),
        ((plain, 5), {}, "fills no table.*`@cache`"),
        ((plain,), {}, "missing 1 required"),
        ((plain(5),), {}, "no brackets"),
        ((len, "a"), {}, "no source code for `len`"),
        ((eval("lambda: [0]"),), {}, "no source code"),
        ((paths, 3), {"rows": 3}, "a text or a list"),
        ((paths, 3), {"against": partial(paths, fault="raises")}, "nothing to compare with"),
    ],
)
def test_what_cannot_be_watched_gets_a_sentence(arguments, options, message, monkeypatch, capsys):
    monkeypatch.setattr(tracing, "MOST_WORK", 5000)
    with pytest.raises(UnreadableError, match=message):
        lessons.watch(*arguments, **options)
    assert not capsys.readouterr().out


def test_the_while_loop_that_never_ends_is_named(monkeypatch):
    def count_up(n, stuck):
        cells = [0] * n
        for i in range(n):
            while cells[i] < n or i == stuck:
                cells[i] += 1

    monkeypatch.setattr(tracing, "MOST_WORK", 2000)
    with pytest.raises(UnreadableError, match=r"at `while cells"):
        lessons.watch(count_up, 9, 8)
    assert gc.isenabled()


def test_a_recursion_may_go_nearly_as_deep_as_in_a_plain_run(watch):
    @cache
    def down(n):
        return down(n - 1) + 1 if n else 0

    def deepest(n=0):
        try:
            return cache(deepest)(n + 1)
        except RecursionError:
            return n

    depth = min(deepest(), sys.getrecursionlimit()) - 20
    assert watch(down, depth).result == depth


@pytest.mark.slow
def test_a_large_table_is_drawn_whole_and_a_huge_one_in_part(watch, monkeypatch):
    monkeypatch.setattr(log, "MOST_SECONDS", 600)  # the machine may be busy
    view = watch(paths, 101)
    assert len(view.steps) == view._panel.frame.value.count("<td class") == 101 * 101
    view = watch(lambda: wide(200))
    assert "Only the part" in view._panel.frame.value and len(drawn(view)) == 121


def sheet_cells(sheet):
    rows = ElementTree.fromstring(f"<p>{sheet._repr_html_()}</p>").findall(".//tr")[1:]
    return "\n".join(" ".join("".join(td.itertext()) for td in row.iter("td")) for row in rows)


def test_the_worksheet_has_the_base_cases_and_its_key_has_all(watch):
    view = watch(edit_table, "ab", "<b", rows="ab", columns="<b")
    assert sheet_cells(view.worksheet()).endswith("0 1 2\n1 _ _\n2 _ _")
    assert "0 1 2\n1 1 2\n2 2 1" in sheet_cells(view.worksheet(key=True))
    with pytest.raises(UnreadableError, match="room for"):
        watch(paths, 40).worksheet()
    with pytest.raises(UnreadableError, match=r"no whole table.*IndexError"):
        watch(paths, 3, "raises").worksheet(key=True)


def test_a_worksheet_does_not_give_away_the_cells_that_stay_false(watch):
    def sums(numbers):
        can = [True] + [False] * 5
        for number in numbers:
            for total in range(5, number - 1, -1):
                if can[total - number]:
                    can[total] = True

    assert sheet_cells(watch(sums, [2, 3]).worksheet()).endswith("T _ _ _ _ _")

    def pushed(coins):
        can = [False] * 6
        can[0] = True
        for total in range(3):
            if can[total]:
                for coin in coins:
                    can[total + coin] = True

    def nim(stones):
        wins = [False] * (stones + 1)
        for left in range(1, stones + 1):
            if not wins[left - 1]:
                wins[left] = True

    assert sheet_cells(watch(pushed, [2, 3]).worksheet()).endswith("T _ _ _ _ _")
    assert sheet_cells(watch(nim, 4).worksheet()).endswith("F _ _ _ _")


def test_a_worksheet_gives_the_base_cases_of_a_cache_of_whole_rows_and_of_two_constants(watch):
    def cached(n):
        @cache
        def ways(i):
            return 1 if i < 2 else ways(i - 1) + ways(i - 2)

        return ways(n)

    def rows(n):
        table = [[1, 1]]
        for r in range(n):
            table.append([sum(table[r][: c + 1]) for c in range(2)])

    def turns(n):
        wins = {0: False}
        for i in range(1, n):
            if wins[i - 1]:
                wins[i] = False
            else:
                wins[i] = True

    for function, sheet in (cached, "1 1 _ _ _"), (rows, "1 1" + "\n_ _" * 4), (turns, "F _ _ _"):
        assert sheet_cells(watch(function, 4).worksheet()).endswith(sheet)

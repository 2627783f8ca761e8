import html
import re
from fractions import Fraction
from functools import cache, partial
from itertools import count, product
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tablegames import UnreadableError, lessons, scoring
from tablegames.scoring.choices import choices, may_stop, stages_of, start_of
from tablegames.scoring.solver import melds_along
from tablegames.stepper.catch import CatchProblem
from tablegames.stepper.problem import Problem
from tablegames.stepper.recording import Recording
from tablegames.stepper.steps import Steps


def no_neighbours(last, plate):
    yield "left", 0, "leave it"
    if last == "left":
        yield "took", plate, "take it"


def pouch(room, food):
    size, worth = food
    yield room, 0
    if size <= room:
        yield room - size, worth


def edges(state, stage):
    for source, target, points in stage:
        if source == state:
            yield target, points


@pytest.fixture
def opened():
    views = []

    def open_one(*arguments, call=lessons.step_through, **options):
        views.append(call(*arguments, **options))
        return views[-1]

    yield open_one
    for view in views:
        view.close()


def caption(view):
    return html.unescape(re.sub("<.*?>", "", view._panel.caption.value))


def marked_line(view):
    return html.unescape(re.search("<mark.*?>(.*)</mark>", view._code.value)[1]).strip()


def press_next(view, times=1):
    for _ in range(times):
        view._transport.jump(view._transport.position + 1)


def cut(recording, is_coarse=False):
    steps = Steps(recording)
    steps.cut(is_coarse)
    return steps


def totals_in(table, look=""):
    """What the boxes show, by their places."""
    return {
        (column, box.get("style")): box.find("b").text
        for column, section in enumerate(ElementTree.fromstring(table).iter("section"))
        for box in section.iter("div")
        if look in box.get("class") and "tg-later" not in box.get("class")
    }


def drawn(view):
    return view._panel.frame.value


def graphs(states, stages):
    state = st.integers(0, states - 1)
    edge = st.tuples(state, state, st.integers(-9, 9))
    fan = [(0, target, target % 3) for target in range(states)]
    return st.lists(st.lists(edge, max_size=3 * states).map(fan.__add__), max_size=stages)


@given(graphs(3, 3), st.sampled_from([max, min]), st.sets(st.integers(0, 2)))
def test_the_total_and_the_path_match_a_plain_search(stages, best, ends):
    totals = {}
    for way in product(*stages):
        path = (0, *(target for _, target, _ in way))
        if path[:-1] == tuple(source for source, _, _ in way) and path[-1] in ends:
            total = sum(points for _, _, points in way)
            totals[path] = best(total, totals.get(path, total))
    recording = Recording(Problem(edges, 0, stages, ends.__contains__, best))
    assert recording.total == best(totals.values(), default=None)
    assert totals.get(tuple(recording.path)) == recording.total


def check_every_change_is_told(steps):
    before = totals_in(steps.step(0).table)
    for position in range(1, min(150, len(steps.moments))):
        step = steps.step(position)
        now = totals_in(step.table)
        assert now.keys() >= before.keys()
        changed = {place: total for place, total in now.items() if before.get(place) != total}
        told = re.findall(r"(\S+) is kept", step.text.replace("one is kept", ""))
        assert list(changed.values()) == told, step.text
        assert changed.keys() <= totals_in(step.table, "tg-lit").keys()
        for place in changed.keys() & before.keys():
            assert f"{before[place]} is dropped" in step.text
        if question := steps.question(position):
            asked = totals_in(question.table)
            (place,) = (place for place in asked if asked[place] != before.get(place))
            assert asked[place] == "?"
            assert now[place].replace("−", "-") == str(question.answer)
        for total in re.findall(r"(?:The|from the|is) (−?\d+)(?: came| in|\. How)", step.text):
            assert total in now.values()
        before = now


@settings(max_examples=20)
@given(st.text("12345678?x", max_size=40))
@example("234446?8x")
@example("112223333444455566677788??")
def test_every_change_in_the_solver_is_the_one_that_its_caption_tells(plates):
    check_every_change_is_told(cut(Recording(CatchProblem(plates))))


@settings(max_examples=20)
@given(graphs(20, 12), st.sampled_from([max, min]))
def test_every_change_in_any_table_is_the_one_that_its_caption_tells(stages, best):
    problem = Problem(edges, 0, stages, lambda state: state % 2, best)
    check_every_change_is_told(cut(Recording(problem)))


@settings(max_examples=30)
@given(st.text("12345678?x*", max_size=45), st.booleans())
def test_the_solver_ends_in_the_games_layout(plates, is_coarse):
    recording, layout = Recording(CatchProblem(plates)), scoring.arrange(list(plates))
    assert tuple(melds_along(recording.path, plates)) == layout.melds
    steps, source = cut(recording, is_coarse), recording.problem.source()
    assert layout.summary() in steps.step(steps.last).table
    assert all(
        state in rows for state, rows in zip(recording.path, steps.picture.rows, strict=True)
    )
    for position in range(0, steps.last, 1 + steps.last // 6):
        for step in filter(None, (steps.step(position), steps.question(position))):
            ElementTree.fromstring(step.table)
            assert step.line is None or "yield" in source[step.line]


def test_two_ways_meet_early_and_the_line_that_yielded_is_marked(opened):
    view = opened(no_neighbours, "left", [4, 5, 3])
    assert (view.total, view.path) == (7, ["left", "took", "left", "took"])
    press_next(view, 2)
    assert marked_line(view) == 'yield "took", plate, "take it"'
    press_next(view, 3)
    assert marked_line(view) == 'yield "left", 0, "leave it"'
    assert "Two ways meet in “left”" in caption(view) and "0 is dropped" in caption(view)
    assert ">4 beats 0<" in drawn(view)


@pytest.mark.parametrize(
    "wrapped",
    [
        lambda state, stage: no_neighbours(state, stage),
        partial(no_neighbours),
        lambda state, stage: list(no_neighbours(state, stage)),
        lambda state, stage: (choice for choice in no_neighbours(state, stage)),
        eval("lambda s, n: [('left', 0)] + ([('took', n)] if s == 'left' else [])"),
    ],
)
def test_choices_may_come_in_any_wrapping(opened, wrapped):
    view = opened(wrapped, "left", np.array([200, 5, 200], dtype=np.uint8))
    press_next(view, 3)
    assert view.total == 400 and "From “left”" in caption(view)


def test_the_marked_line_of_a_long_function_is_in_view(opened):
    def long(state, stage):
        yield 1, 1
        _ = """
        1
        2
        3
        4
        5
        6
        7
        8
        9
        10
        """
        yield from ((n, 0) for n in range(8))

    view = opened(long, 0, "a")
    press_next(view)
    assert marked_line(view) == "yield 1, 1" and "range(8)" not in view._code.value
    press_next(view)
    assert marked_line(view).startswith("yield from")


def has_plates(view):
    view._transport.jump(view._transport.last)
    return "tg-run" in drawn(view)


def test_plates_are_drawn_only_when_asked_for(opened):
    problem = choices, start_of("345?"), stages_of("345?")
    assert has_plates(opened(*problem, may_stop=may_stop, plates=True))
    assert not has_plates(opened(*problem, may_stop=may_stop))


@pytest.mark.parametrize("coins", [(1, 2, 5), (5, 2, 1)])
def test_every_box_is_drawn_while_it_can_be_read_and_a_state_keeps_its_row(opened, coins):
    def pay(owed, coin):
        for many in range(owed // coin + 1):
            yield owed - many * coin, many

    view = opened(pay, 11, coins, best=min)
    rows = view._steps.picture.rows
    assert list(map(set, rows)) == list(map(set, view._recording.boxes)) and len(rows[-1]) == 12
    assert all(row == state for column in rows for state, row in column.items())


def test_what_a_student_writes_stays_text(opened):
    def tags(state, stage):
        yield "<b>\0", 1, "<script>"

    view = opened(tags, None, ["<i>"])
    press_next(view)
    assert "<script>" not in view._panel.caption.value + view._code.value
    assert {"<b>", "<i>"} <= {*ElementTree.fromstring(drawn(view)).itertext()}


def test_of_a_long_table_the_part_near_the_step_is_drawn(opened):
    view = opened(no_neighbours, "left", range(1000, 1500))
    view._transport.jump(700)
    table = ElementTree.fromstring(drawn(view))
    assert len(table.findall("section")) == 40 and len(table.findall("p")) == 2
    assert table.find("section[@class='tg-focus']/header").text == "1233"


def forgets_yield(state, stage):
    return state, stage


def returns_one(state, stage):
    yield state, 0
    return state, stage


def divides(state, stage):
    yield state, 1 // (stage - 2)


def yielding(*choice):
    return lambda state, stage: (yield choice)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((no_neighbours, [], [1]), {}, r"The start is \[\].*Use a tuple"),
        ((yielding(([1], 2), 0), 0, [1]), {}, "yielded the state.*Use a tuple"),
        ((forgets_yield, 0, [1]), {}, r"no `yield`: it returned \(0, 1\)"),
        ((lambda state, stage: None, 0, [1]), {}, "no `yield`"),
        ((returns_one, 0, [1]), {}, "would be lost"),
        ((divides, 0, [1, 2]), {}, "ZeroDivisionError.*`yield state, 1 //.*the stage 2"),
        ((lambda state: [], 0, [1]), {}, "two arguments"),
        ((yielding(5), 0, [1]), {}, "yield next_state, points"),
        ((yielding(5, "left"), 0, [1]), {}, "not a number"),
        ((yielding(5, float("nan")), 0, [1]), {}, "not a number"),
        ((cache(no_neighbours), "left", [1, 1]), {}, "Take `@cache` off"),
        ((no_neighbours("left", 1), "left", [1]), {}, "no brackets"),
        ((no_neighbours, "left", 5), {}, "a list, a text or a range"),
        ((no_neighbours, "left", count()), {}, "200,000 stages"),
        ((no_neighbours, "left", [1]), {"best": "min"}, "best=max or best=min"),
        ((no_neighbours, "left", [1]), {"best": sum}, "lessons.watch"),
        ((no_neighbours, "left", [1]), {"plates": True}, "With plates=True"),
        ((yielding(3, 0), 0, [(1, 1)]), {"plates": True}, "With plates=True"),
        ((yielding(None, 0), 0, [(1, 1)]), {"plates": True}, "With plates=True"),
        ((yielding(0, 0), 0, [(9, 1)]), {"plates": True}, "With plates=True"),
        ((yielding(0, 0), 0, [(1, "one")]), {"plates": True}, "With plates=True"),
        ((no_neighbours, "left", [1]), {"may_stop": lambda state: state[9]}, "`may_stop` stopped"),
        ((lambda s, n: [(2 * s, 0), (2 * s + 1, 1)], 0, range(99)), {}, "200,000.*smaller state"),
    ],
)
def test_a_fault_gets_a_sentence(arguments, options, message):
    with pytest.raises(UnreadableError, match=message):
        lessons.step_through(*arguments, **options)


def test_no_way_to_the_end_is_explained_at_once(opened):
    stuck = opened(edges, 0, [[(0, 1, 5)], [], [(1, 1, 5)]])
    assert (stuck.total, stuck.path) == (None, []) and "at stage 2" in caption(stuck)
    barred = opened(no_neighbours, "left", [1], may_stop=lambda state: False)
    assert barred.total is None and ": may_stop is false" in caption(barred)
    assert "`" not in caption(stuck) + caption(barred)
    assert opened(no_neighbours, "left", []).path == ["left"]


def verdict(view):
    return view._quiz._messages.widget.value


@pytest.mark.parametrize("jump", [-1, 0, 99])
def test_a_guess_that_is_not_sent_gets_no_verdict(opened, jump):
    view = opened(no_neighbours, "left", [4, 5], predict=True)
    press_next(view)
    view._quiz._enter()  # on the empty box
    view._quiz._stop_waiting()
    view._quiz._guess.value = "3"
    view._transport.jump(view._transport.position + jump)
    assert not verdict(view)


def test_next_sends_a_guess(opened):
    view = opened(no_neighbours, "left", [4, 5], predict=True)
    press_next(view, 3)
    assert [*totals_in(drawn(view)).values()] == ["0", "0", "?"]
    view._quiz._guess.value = "3"
    press_next(view)
    assert "Not 3: it is 4" in verdict(view) and "4 is kept" in caption(view)
    press_next(view)
    assert "What will it hold" in caption(view)
    assert (verdict(view), view._quiz._guess.value) == ("", "")


@pytest.mark.parametrize(
    ("points", "typed", "words"),
    [
        (-2, "−2", "Right!"),
        (0.1 + 0.2, "0,3", "Right!"),
        (Fraction(1, 3), "1/3", "Right!"),
        *((1200, typed, "Right!") for typed in ("1,200", "1 200", "1.200", "1200")),
        (1.2, "1,200", "Right!"),
        (1234567.5, "1.234.567,5", "Right!"),
        (12, "1,2", "Not 1,2"),
        (2, "two", "Type a number"),
    ],
)
def test_a_guess_may_be_any_number(opened, points, typed, words):
    view = opened(yielding(0, points), 0, [1], predict=True)
    press_next(view)
    view._quiz._guess.value = typed
    press_next(view)
    assert words in verdict(view)

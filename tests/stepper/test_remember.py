"""Each verdict of `remember` is held against a plain search, which keeps every past."""

from itertools import combinations, product

import pytest

from tablegames import lessons, scoring
from tablegames.stepper.problem import StudentCodeError
from tablegames.stepper.remember.problems import PROBLEMS
from tablegames.stepper.remember.search import judge
from tablegames.stepper.remember.telling import picture

TICKED = [
    (name, ticked)
    for name, rules in PROBLEMS.items()
    for count in range(len(rules.ticks) + 1)
    for ticked in combinations(rules.ticks, count)
]


def endings(rules, given, past, stages):
    """The points of every way to the end."""
    if not stages:
        return [0]
    ways = rules.ways(given, past, stages[0])
    return sorted(
        p + rest for after, p in ways for rest in endings(rules, given, after, stages[1:])
    )


def results(rules, given, memory, column, stages):
    """What a table of one past to a box ends with, for every way to break its ties."""
    ways = [
        (total + points, after)
        for total, past in column
        for after, points in rules.ways(given, past, stages[0])
    ]
    if len(stages) == 1:
        return {max((total for total, _ in ways), default=-1)}
    boxes = {}
    for way in ways:
        boxes.setdefault(memory(way[1]), []).append(way)
    leaders = [
        [way for way in box if way[0] == max(box)[0]] for box in map(_totals_first, boxes.values())
    ]
    return {
        result
        for kept in product(*leaders)
        for result in results(rules, given, memory, [(t, p) for t, _, p in kept], stages[1:])
    }


def _totals_first(box):
    return [(total, place, past) for place, (total, past) in enumerate(box)]


def outcomes(rules, given, memory):
    start, stages = rules.start(given), rules.stages(given)
    best = endings(rules, given, start, stages)[-1]
    found = results(rules, given, memory, [(0, start)], stages)
    return {result == best or not best for result in found}


@pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=[pytest.mark.slow] * (n in ("plates", "wilds"))) for n in PROBLEMS],
)
def test_each_combination_of_ticks_gets_the_verdict_of_a_plain_search(name):
    rules, verdicts = PROBLEMS[name], set()
    for ticked in (ticked for each, ticked in TICKED if each == name):

        def memory(past, ticked=ticked):
            return tuple(rules.ticks[words](past) for words in ticked)

        found = judge(rules, memory)
        verdicts.add(found.verdict)
        given, scene = found.table.given, picture(found)
        assert (scene is None) == (found.verdict == "enough")
        if found.verdict == "too little":
            kept, forgotten = found.pair
            assert memory(kept.past) == memory(forgotten.past)
            assert False in outcomes(rules, given, memory)
            # No shorter input loses whatever the ties, nor by a tie if this one needs one.
            for shorter in (each for each in rules.small if len(each) < len(given)):
                won = outcomes(rules, shorter, memory)
                assert True in won if kept.total > forgotten.total else won == {True}
        else:
            assert all(outcomes(rules, each, memory) == {True} for each in rules.small[:25])
        if found.verdict == "too much":
            one, other = found.pair
            rest = rules.stages(given)[one.place :]
            assert memory(one.past) != memory(other.past)
            assert endings(rules, given, one.past, rest) == endings(rules, given, other.past, rest)
            assert found.boxes[0] >= found.boxes[1]
    assert verdicts == {"too little", "enough", "too much"}


@pytest.mark.parametrize("name", PROBLEMS)
def test_pasts_that_agree_in_what_is_needed_have_the_same_futures(name):
    rules = PROBLEMS[name]
    for given in (rules.example, *rules.small[::17]):
        pasts, stages = [rules.start(given)], rules.stages(given)
        for place, stage in enumerate(stages):
            futures = {}
            for past in pasts:
                future = endings(rules, given, past, stages[place:])
                assert futures.setdefault(rules.needs(past), future) == future
            pasts = [after for past in pasts for after, _ in rules.ways(given, past, stage)]


@pytest.mark.parametrize("name", ["plates", "wilds"])
def test_the_plates_score_as_in_the_game(name):
    rules = PROBLEMS[name]
    for hand in rules.small[::3]:
        best = endings(rules, hand, rules.start(hand), rules.stages(hand))[-1]
        assert best == scoring.score(list(map(str, hand)))


def lengths(past, longest=3):
    return tuple(min(len(run), longest) for run in past.runs)


def taken(past):
    return [item for item in past if item]


@pytest.mark.parametrize(
    ("name", "memory", "verdict"),
    [
        ("no neighbours", lambda past: past[-1], "enough"),
        ("no neighbours", lambda past: (len(past), past[-1] is None), "enough"),
        ("no neighbours", lambda past: past[-2:], "too much"),
        ("pouch", lambda past: 6 - sum(size for size, _ in taken(past)), "enough"),
        ("pouch", lambda past: min(5, sum(size for size, _ in taken(past))), "too little"),
        ("pouch", lambda past: tuple(taken(past)[-2:]), "too little"),
        (
            "rising line",
            lambda past: max((i for i, h in enumerate(past) if h), default=-1),
            "enough",
        ),
        ("rising line", lambda past: max(taken(past), default=0) // 10, "too little"),
        ("rising line", lambda past: past[-2:], "too little"),
        ("plates", lambda past: lengths(past)[:2], "too little"),
        ("plates", lambda past: lengths(past, 2), "too little"),
        ("plates", lambda past: frozenset(lengths(past)), "too little"),
        ("plates", lambda past: sum(lengths(past)), "too little"),
        (
            "plates",
            lambda past: (len(past.runs), lengths(past)[:1], lengths(past)[-1:]),
            "too little",
        ),
        ("wilds", lambda past: (len(past.runs), lengths(past)[:1], past.wilds), "too little"),
        ("wilds", lambda past: (frozenset(lengths(past)), past.wilds), "too little"),
        ("plates", lambda past: lengths(past, 4), "too much"),
        *((name, lambda past: past, "too much") for name in PROBLEMS),
    ],
)
def test_a_function_is_judged_as_the_ticks_are(name, memory, verdict):
    widget = lessons.remember(name, memory)
    assert widget.verdict == verdict
    assert (widget.input is None) == (verdict != "too little")
    widget.close()


def test_ticks_lead_from_in_a_run_or_not_to_the_games_state():
    widget, seen = lessons.remember("plates"), []
    for place in (0, 1, 2, 5):
        widget._ticks[place].value = True
        seen.append(widget.input)
    assert seen == [(1, 1, 2, 3), (1, 1, 2, 3), (1, 1, 2, 3, 3, 4, 5), None]
    assert (widget.verdict, widget._stepper.total) == ("enough", 30)
    stepper = widget._stepper
    widget._ticks[4].value = True
    assert widget.verdict == "too much"
    assert not stepper.widget.comm
    widget.close()


@pytest.mark.parametrize(
    ("problem", "memory", "words"),
    [
        ("pooch", None, "'pouch'"),
        ("pouch", 3, "function's name"),
        ("pouch", lambda past: list(past), "Use a tuple"),
        ("pouch", lambda past: (seed for seed in past), "generator"),
        ("no neighbours", lambda past: sum(past), r"TypeError.*The past was \(None,\)"),
    ],
)
def test_a_fault_is_named(problem, memory, words):
    with pytest.raises(StudentCodeError, match=words):
        lessons.remember(problem, memory)

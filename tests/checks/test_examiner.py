"""The examiner stays outside: it sends inputs, gets JSON, and trusts none of it."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tablegames.checks import examination, trials
from tablegames.checks.base import Work
from tablegames.checks.examination import examine
from tablegames.checks.exercises import built_in
from tablegames.checks.verdict import Kind
from tablegames.execution import Cause, StoppedError, pickled
from tests.checks.answers import RECURSIVE_POUCH, changed, written


def through_json(value):
    return json.loads(json.dumps(value, allow_nan=False))


def examined(name, function, between=lambda job, arguments, call: call(arguments)):
    """In this process. `between` stands between the examiner and each job."""

    def run(job, *arguments, seconds):
        def call(arguments):
            return through_json(job(pickled(function), *arguments))

        return between(job, arguments, call)

    return examine(built_in(name), through_json(trials.describe(function)), run)


def test_the_guests_side_needs_no_answers_and_no_widgets():
    code = """import sys
sys.modules["tablegames.checks.exercises"] = None
import tablegames.checks.trials, tablegames.checks.solving
assert not {"numpy", "ipywidgets", "IPython"} & sys.modules.keys()
from tablegames.lessons import check, exercise, watch"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_several_answers_at_once():
    wrong = ("size <= left", "size < left")
    answers = [changed("cheek pouch", *changes) for changes in [(), wrong] * 2]
    with ThreadPoolExecutor(4) as threads:
        verdicts = list(threads.map(lambda each: examined("cheek pouch", each), answers))
    assert [verdict.hand for verdict in verdicts] == [None, "((1, 1),), 1"] * 2


def test_thousands_of_inputs_take_few_messages(monkeypatch):
    notes = []
    monkeypatch.setattr(trials, "checkpoint", notes.append)
    verdict = examined("sets only", changed("sets only"))
    assert "3,1" in verdict.text and len(notes) < 250


_COLLIDING = {"set": [{"int": str(n * (2**61 - 1))} for n in range(1, 5000)]}
_ABSURD = [None, True, -1, 10**30, "x", [], {}, [[]] * 5000, {"tuple": 3}, [_COLLIDING], ["0"]]


@pytest.mark.parametrize("name", ["sets only", "cheek pouch", "walk back", "stairs"])
@pytest.mark.parametrize("absurd", _ABSURD, ids=lambda value: str(value)[:12])
def test_absurd_replies_fail(name, absurd):
    for reply in (absurd, {"returned": absurd, "raised": "", "slowest": [0, 0], "printed": ""}):
        described = {"is_callable": True}
        verdict = examine(built_in(name), described, lambda *_, reply=reply, **__: reply)
        assert not verdict.passed and verdict.kind is not Kind.TOO_MUCH_WORK
        assert verdict._repr_html_()


@pytest.mark.parametrize("absurd", _ABSURD, ids=lambda value: str(value)[:12])
def test_absurd_descriptions_fail(absurd):
    for described in (absurd, {"value": absurd}, {"is_callable": absurd, "name": absurd}):
        assert not examine(built_in("beat greedy"), described, None).passed


def stopping(is_stopped, cause):
    """As if a runner stopped each job at the first input that `is_stopped`."""

    def between(job, arguments, call):
        if job is not trials.counted:
            stride = arguments[2] if job is trials.tried else 1
            for place, each in enumerate(arguments[1]):
                if is_stopped(each):
                    stopped = StoppedError("was stopped", cause)
                    stopped.notes = [str(place - place % stride)]
                    raise stopped
        return call(arguments)

    return between


@pytest.mark.parametrize("cause", [Cause.TOO_SLOW, Cause.TOO_MUCH_MEMORY])
def test_being_stopped_on_a_small_input_is_not_too_much_work(cause):
    between = stopping(lambda sent: sent[0] == (2, 2, 4, 4, 6), cause)
    verdict = examined("sets only", changed("sets only"), between)
    assert verdict.hand == "2 2 4 4 6" and verdict.kind in (Kind.TOO_SLOW, Kind.STOPPED)


def test_a_wrong_result_is_not_lost_when_a_later_input_is_stopped():
    between = stopping(lambda sent: sent[0] == (7, 7, 7), Cause.TOO_SLOW)
    assert examined("sets only", written("f = lambda plates: 0"), between).hand == "1 1"


def test_too_much_work_is_only_for_answers_that_are_right(monkeypatch):
    monkeypatch.setattr(built_in("cheek pouch"), "work", Work(50_000))
    assert examined("cheek pouch", written(RECURSIVE_POUCH)).kind is Kind.TOO_MUCH_WORK
    wrong_on_a_random_input = f"""{RECURSIVE_POUCH.replace("f(", "g(")}
f = lambda seeds, room: g(seeds, room) + (len(seeds) == 9)"""
    assert examined("cheek pouch", written(wrong_on_a_random_input)).kind is Kind.WRONG


def test_a_slow_answer_gets_the_revealing_hands_first(monkeypatch):
    clock = [0.0]

    def a_quarter_of_a_second_a_hand(job, arguments, call):
        clock[0] += 0.25
        return call([arguments[0], arguments[1][:1], 1] if job is trials.tried else arguments)

    def slowly(*changes):
        return examined("the table", changed("the table", *changes), a_quarter_of_a_second_a_hand)

    monkeypatch.setattr(examination, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    monkeypatch.setattr(examination, "SECONDS_IN_ALL", 10)
    assert slowly().kind is Kind.RIGHT_SO_FAR
    wrong = slowly("min(count, 3)", "min(count, 2)")
    assert wrong.hand == "1 2 2 3 3 3 4 4 5" and "smallest such hand found" in wrong.text
    monkeypatch.setattr(examination, "SECONDS_IN_ALL", 3)
    assert "too slow to be checked" in slowly().text


def test_an_exponential_answer_that_the_clock_stops_is_counted(monkeypatch):
    monkeypatch.setattr(built_in("the table"), "work", Work(200_000))
    hands = [((1,) * size,) for size in (2, 9, 11)]
    between = stopping(lambda sent: len(sent[0]) > 10, Cause.TOO_SLOW)
    source = """def f(plates):
    for _ in range(4 ** len(plates) * (len(plates) > 8)):
        pass
    return table_score(plates)"""
    monkeypatch.setattr(built_in("the table"), "rounds", lambda: ([], hands, []))
    assert examined("the table", written(source), between).kind is Kind.TOO_MUCH_WORK
    endless = written("def f(plates):\n    while len(plates) > 10: pass\n    return sum(plates)")
    assert examined("the table", endless, between).kind is Kind.TOO_SLOW

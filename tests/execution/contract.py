"""What every runner promises. It needs no pytest, so that a browser's Python can run it too."""

import random
import sys
import threading
import time
from functools import cache

from tablegames import hamsters
from tablegames.execution import Outcome, StoppedError, checkpoint
from tablegames.execution.repeating import repeatable

PROMISES = []


def promise(check):
    PROMISES.append(check)
    return check


def stopped_by(runner, function, seconds=30):
    """The error that ends the call. The runner must work as well as ever after it."""
    try:
        runner.call(lambda: (checkpoint("here"), function()), seconds=seconds)
    except StoppedError as stopped:
        assert runner.call(abs, -3, seconds=30) == 3
        return stopped
    raise AssertionError("the call was not stopped")


@promise
def a_finished_call_has_its_result_and_output(runner):
    def shows():
        print("Nøtta")
        display("3")  # noqa: F821
        return 3

    assert runner.made(shows, seconds=30) == Outcome(3, None, "Nøtta\n'3'\n")


@promise
def an_endless_loop_keeps_its_notes_and_output_and_is_told_its_line(runner):
    def endless():
        print("before")
        while True: random.shuffle([1, 2, 3])  # noqa: E701  # fmt: skip

    stopped = stopped_by(runner, endless, seconds=1)
    assert stopped.reason.startswith("was stopped after 1 s: too slow, or endless, at `while True:")
    assert (stopped.notes, stopped.printed) == (["here"], "before\n")


@promise
def whatever_takes_too_long_is_stopped(runner):
    def swallows_everything():
        while True:
            try:
                while True:
                    pass
            except:  # noqa: E722
                continue

    def fibonacci(n=99):
        return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

    view = hamsters.new_game(seed=1).view(0)
    for slow in (
        swallows_everything,
        fibonacci,
        lambda: time.sleep(1000),
        lambda: sum(1 for _ in iter(int, 1)),
        lambda: hamsters.strong_bot(10**8)(view, random.Random(0)),
    ):
        assert stopped_by(runner, slow, seconds=0.3).reason.startswith("was stopped after 0.3 s")


@promise
def each_checkpoint_restarts_the_clock(runner):
    def steady():
        for _ in range(12):
            time.sleep(0.2)
            checkpoint()
        return "done"

    assert runner.call(steady, seconds=2) == "done"


@promise
def misbehaviour_is_named(runner):
    def flood():
        while True:
            try:
                print("spam" * 100)
            except Exception:
                continue

    def bottomless(n=0):
        return bottomless(n + 1)

    @cache
    def cached_and_bottomless(n=0):
        return cached_and_bottomless(n + 1)

    for function, reason in [
        (flood, "printed more than 100,000 characters, at `print("),
        (bottomless, "raised RecursionError"),
        (cached_and_bottomless, "raised RecursionError"),
        (lambda: sys.exit(0), "called sys.exit()"),
        (lambda: input("?"), "called input()"),
        (lambda: 1 / 0, "raised ZeroDivisionError: division by zero, at `(lambda: 1 / 0"),
    ]:
        stopped = stopped_by(runner, function)
        assert stopped.reason.startswith(reason) and stopped.notes == ["here"], stopped.reason


@promise
def what_cannot_be_copied_is_named(runner):
    lock = threading.Lock()
    assert "cannot be sent" in stopped_by(runner, lambda: lock).reason


@promise
def a_call_changes_nothing_in_the_notebook(runner):
    seen = []

    class Memory:
        calls = 0

    def remembers():
        seen.append(1)
        Memory.calls += 1
        Memory.added = getattr(Memory, "added", 0) + 1
        return [len(seen), Memory.calls, Memory.added]

    assert [runner.call(remembers, seconds=30) for _ in range(2)] == [[1, 1, 1]] * 2
    assert (seen, Memory.calls) == ([], 0)


@promise
def a_cached_recursion_keeps_its_cache(runner):
    @cache
    def fibonacci(n):
        return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

    assert runner.call(fibonacci, 80, seconds=30) == 23416728348467685


@promise
def every_source_of_chance_follows_the_seed(runner):
    def draws(seed):
        with repeatable(seed):
            import os
            import secrets

            import numpy

            return [
                *(random.random(), random.Random().random(), random.SystemRandom().random()),
                *(numpy.random.rand(), numpy.random.default_rng().random()),
                *(secrets.token_hex(), os.urandom(8).hex()),
            ]

    first, other, again = (runner.call(draws, seed, seconds=60) for seed in "aba")
    assert first == again and not set(first) & set(other)


@promise
def a_closed_runner_takes_a_new_call(runner):
    runner.start(time.sleep, 1000, seconds=2000)
    runner.close()
    assert runner.call(abs, -3, seconds=30) == 3

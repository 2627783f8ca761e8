import os
import subprocess
import sys
import threading
from functools import cache

import psutil
import pytest

from tablegames.execution import StoppedError, checkpoint, new_runner
from tests.browser.harness import wait_until


@pytest.fixture
def runner():
    started = new_runner()
    yield started
    started.close()


def misbehaviours():
    def endless():
        while True:
            pass

    def flood():
        while True:
            try:
                print("spam" * 100)
            except Exception:
                continue

    return {
        "stopped after 0.5 s": endless,
        "printed more than": flood,
        "called sys.exit": lambda: sys.exit(0),
        "called input": lambda: input("?"),
        "ended its own process": lambda: os._exit(0),
        "raised ZeroDivisionError: division by zero, at `.*1 / 0": lambda: 1 / 0,
    }


@pytest.mark.parametrize("reason", misbehaviours())
def test_misbehaviour_is_named_and_the_runner_goes_on(runner, reason):
    misbehave = misbehaviours()[reason]
    with pytest.raises(StoppedError, match=reason) as stopped:
        runner.call(
            lambda: (checkpoint("here"), misbehave()), seconds=0.5 if "0.5" in reason else 30
        )
    assert stopped.value.notes == ["here"]
    assert runner.call(abs, -3, seconds=30) == 3


def test_what_cannot_be_sent_is_named(runner):
    lock = threading.Lock()
    with pytest.raises(StoppedError, match="cannot be sent"):
        runner.call(lambda: lock, seconds=30)


def test_a_cached_recursion_from_a_cell_keeps_its_cache(runner):
    @cache
    def fibonacci(n):
        return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

    assert runner.call(fibonacci, 80, seconds=30) == 23416728348467685


def test_an_endless_loop_does_not_outlive_a_killed_kernel(tmp_path):
    mark = tmp_path / "id"
    program = (
        "import os, pathlib, sys\nfrom tablegames.execution import new_runner\n"
        "def spin(path):\n    pathlib.Path(path).write_text(str(os.getpid()))\n"
        "    while True: pass\n"
        "new_runner().call(spin, sys.argv[1], seconds=120)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program, mark], stderr=subprocess.DEVNULL
    ) as kernel:
        worker = psutil.Process(int(wait_until(lambda: mark.exists() and mark.read_text())))
        kernel.kill()
    wait_until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)

import operator
import os
import subprocess
import sys
import threading
import time

import psutil
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from tablegames.execution import StoppedError, checkpoint, new_runner
from tests.browser.harness import wait_until


@pytest.fixture
def runner():
    started = new_runner()
    yield started
    started.close()


def test_a_call_that_ends_its_process_is_named_and_the_runner_goes_on(runner):
    with pytest.raises(StoppedError, match="ended its own process") as stopped:
        runner.call(lambda: (checkpoint("here"), os._exit(0)), seconds=30)
    assert stopped.value.notes == ["here"]
    assert runner.call(abs, -3, seconds=30) == 3


def test_the_watchdog_covers_a_calls_children(runner):
    def launcher():
        hog = "import time; kept = b'x' * 2**28; time.sleep(100)"
        child = subprocess.Popen([sys.executable, "-c", hog])
        checkpoint(child.pid)
        child.wait()

    runner.most_gigabytes = 0.2
    with pytest.raises(StoppedError, match=r"used more than 0\.2 GB") as stopped:
        runner.call(launcher, seconds=60)
    child = int(stopped.value.notes[0])
    wait_until(lambda: not psutil.pid_exists(child) or psutil.Process(child).status() == "zombie")


@pytest.mark.skipif(not psutil.POSIX, reason="Windows has no such limit")
def test_a_runner_holds_two_file_descriptors(runner):
    before = psutil.Process().num_fds()
    runner.call(abs, 1, seconds=30)
    assert psutil.Process().num_fds() <= before + 2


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


def test_what_ipython_puts_in_a_notebook_works():
    cell = """
from tablegames.execution import new_runner
def answer(plates):
    display(plates)
    if not plates:
        exit()
        quit()
    %time total = sum(plates)
    with open(os.devnull) as nothing:
        return len(In) + len(Out) + len(nothing.read()), __IPYTHON__
import os
runner = new_runner()
outcome = runner.made(answer, [1, 2], seconds=60)
assert outcome.result == (2, True) and outcome.printed.startswith("[1, 2]\\nCPU times"), outcome
outcome = runner.made(answer, [], seconds=60)
assert outcome.stopped.reason == "called sys.exit(), at `exit()` (line 5)"
"""
    NotebookClient(new_notebook(cells=[new_code_cell(cell.strip())])).execute()


@pytest.mark.parametrize("size", [1, 10**6])
def test_closing_leaves_no_thread_file_or_process(runner, size):
    def held():
        me = psutil.Process()
        files = me.num_fds() if psutil.POSIX else 0
        return threading.active_count(), files, len(me.children())

    runner.call(abs, 1, seconds=30)
    runner.close()
    before = held()
    for wait in (0, 0, 0.01, 0.5):
        finish = runner.start(lambda _: time.sleep(100), "x" * size, seconds=100)
        threading.Thread(target=finish).start()
        time.sleep(wait)
        runner.close()
    wait_until(lambda: all(map(operator.le, held(), before)), seconds=10)

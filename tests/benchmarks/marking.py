"""The processor time to mark a class, against running the same notebooks with nbclient."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil

from tests.benchmarks.report import report
from tests.tools.student_copy import SOLUTIONS, STUDENTS

NOTEBOOKS = 30
PEER = """import sys, pathlib, nbclient, nbformat
for path in pathlib.Path(sys.argv[1]).iterdir():
    nbclient.NotebookClient(nbformat.read(path, 4)).execute()"""


def hand_in(path, solved):
    """Notebook 03, with its first few exercises solved."""
    notebook, solutions = (nbformat.read(each[0], 4) for each in (STUDENTS, SOLUTIONS))
    answers = [n for n, cell in enumerate(notebook.cells) if '\ncheck("' in cell.source]
    for place in answers[:solved]:
        notebook.cells[place] = solutions.cells[place]
    nbformat.write(notebook, path)


def seconds_of(*command):
    """Followed as they run, since a process that is killed is in nobody's account afterwards."""
    seconds = {}
    with psutil.Popen([sys.executable, *command], stdout=subprocess.DEVNULL) as program:
        while program.poll() is None:
            with suppress(psutil.Error):
                for process in [program, *program.children(recursive=True)]:
                    seconds[process.pid] = sum(process.cpu_times()[:2])
            time.sleep(0.05)
    assert program.returncode == 0
    return sum(seconds.values()) / NOTEBOOKS


def main():
    with tempfile.TemporaryDirectory() as folder:
        for number in range(NOTEBOOKS):
            hand_in(Path(folder, f"{number}.ipynb"), solved=2 * (number % 5) + 2)
        ours, peer = seconds_of("-m", "tablegames", "mark", folder), seconds_of("-c", PEER, folder)
    print(f"processor seconds a notebook: ours {ours:.1f}, nbclient {peer:.1f}")
    # The target is what marking costs when each notebook has a Jupyter kernel of its own.
    report("marking over running", [ours / peer], 1.38, False)

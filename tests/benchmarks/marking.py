"""Marks a class of 30 from a ZIP, in the sandbox, against a peer that has none.

`python -m tests.benchmarks.marking PYTHON` takes as the peer the tablegames of another
environment, such as an earlier release. Otherwise the peer is `--no-sandbox`.
"""

import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil

from tablegames.pyodide.guest import sandbox
from tests.benchmarks.report import report
from tests.tools.student_copy import SOLUTIONS, STUDENTS


def download(path, students):
    """Notebook 03, with its first 2 to 10 exercises solved."""
    with zipfile.ZipFile(path, "w") as archive:
        for number in range(students):
            notebook, solutions = (nbformat.read(each[0], 4) for each in (STUDENTS, SOLUTIONS))
            answers = [n for n, cell in enumerate(notebook.cells) if '\ncheck("' in cell.source]
            for place in answers[: 2 * (number % 5) + 2]:
                notebook.cells[place] = solutions.cells[place]
            archive.writestr(f"s_{number}_{9000 + number}_03.ipynb", nbformat.writes(notebook))
    return path


def cost_of(python, path, *options):
    """Seconds by the clock and of the processor, and the most megabytes held at once.

    Followed as they run, since a process that is killed is in nobody's account afterwards.
    """
    seconds, megabytes, began = {}, 0, time.monotonic()
    command = [python, "-m", "tablegames", "mark", path, *options]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, cwd=path.parent) as program:
        while program.poll() is None:
            with suppress(psutil.Error):
                family = [program, *program.children(recursive=True)]
                seconds |= {each.pid: sum(each.cpu_times()[:2]) for each in family}
                megabytes = max(megabytes, sum(each.memory_info().rss for each in family) / 2**20)
            time.sleep(0.1)
    assert program.returncode == 0
    return time.monotonic() - began, sum(seconds.values()), megabytes


def main(peers_python=None):
    sandbox()
    with tempfile.TemporaryDirectory() as folder:
        few, all_ = (download(Path(folder, f"{size}.zip"), size) for size in (10, 30))
        options = [] if peers_python else ["--no-sandbox"]
        peer = cost_of(peers_python or sys.executable, all_, *options)
        ours, smaller = cost_of(sys.executable, all_), cost_of(sys.executable, few)
    for name, cost in {"the peer": peer, "ours": ours, "ours, 10 students": smaller}.items():
        print("{}: {:.0f} s, {:.0f} s of processor time, {:.0f} MB".format(name, *cost))
    report("time over the peer's", [ours[0] / peer[0]], 3, False)
    report("processor time for 30 students over 10", [ours[1] / smaller[1]], 3.3, False)
    report("memory for 30 students over 10", [ours[2] / smaller[2]], 1.2, False)


if __name__ == "__main__":
    main(*sys.argv[1:])

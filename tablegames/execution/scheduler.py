"""Does a list of jobs side by side: a class's notebooks, or a tournament's games."""

import threading
from collections.abc import Callable, Sequence
from concurrent import futures
from contextlib import suppress
from typing import TypeVar

from tqdm.auto import tqdm

from tablegames.execution.threads import this_thread

T = TypeVar("T")
R = TypeVar("R")


class _Progress(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # no thread to watch the bar: a browser cannot start one


def side_by_side(
    work: Callable[[T], R], jobs: Sequence[T], at_once: int, unit: str
) -> dict[int, R]:
    """The results by their jobs' places, in order; after an interrupt, those that were finished."""
    done, stop = dict[int, R](), threading.Event()

    def do(place: int) -> None:
        this_thread.stop = stop
        done[place] = work(jobs[place])

    with suppress(KeyboardInterrupt), _Progress(total=len(jobs), unit=unit, disable=None) as bar:
        if at_once == 1:
            for place in range(len(jobs)):
                do(place)
                bar.update()
            return done
        with futures.ThreadPoolExecutor(at_once) as pool:
            try:
                for job in futures.as_completed([pool.submit(do, n) for n in range(len(jobs))]):
                    job.result()
                    bar.update()
            except BaseException:
                stop.set()
                pool.shutdown(cancel_futures=True)
                raise
    return dict(sorted(done.items()))

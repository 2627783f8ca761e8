"""Runners are kept for the next use, since starting one takes longer than most checks do."""

import atexit
from collections.abc import Iterator
from contextlib import contextmanager

from tablegames.execution import Runner, new_runner

_spare: list[Runner] = []


@contextmanager
def spare_runner(*functions: object) -> Iterator[Runner]:
    """One that no other thread has. It forgets the files of `functions`, which may change."""
    try:
        runner = _spare.pop()
    except IndexError:
        runner = new_runner()
        atexit.register(runner.close)
    is_in_a_file = any(getattr(each, "__module__", "__main__") != "__main__" for each in functions)
    if is_in_a_file:
        runner.close()  # it may have started before that folder was on the path
    is_clean = False
    try:
        yield runner
        is_clean = not is_in_a_file
    finally:
        if not is_clean:
            runner.close()
        _spare.append(runner)

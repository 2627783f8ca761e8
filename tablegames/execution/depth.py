"""Keeps recursion within a browser's stack, which is smaller than Python thinks.

In Chromium a recursion through @cache overflows it at about 700 calls. That ends the kernel
without a word, where a RecursionError would have told the student what is wrong.
"""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

_DEEPEST = 350


@contextmanager
def shallow_recursion() -> Iterator[None]:
    limit = sys.getrecursionlimit()
    # Pyodide does not count the depth from 0, so the limit alone does not say how much is left.
    sys.setrecursionlimit(limit - max(0, _calls_left() - _DEEPEST))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def keep_every_cell_shallow(shell: Any) -> None:
    """Students try a function in a cell before they check it."""
    cell = ExitStack()
    shell.events.register("pre_run_cell", lambda _: cell.enter_context(shallow_recursion()))
    shell.events.register("post_run_cell", lambda _: cell.close())
    cell.enter_context(shallow_recursion())


def _calls_left() -> int:
    try:
        return _calls_left() + 1
    except RecursionError:
        return 0

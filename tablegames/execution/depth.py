"""Keeps recursion within a browser's stack, which is smaller than Python thinks.

A recursion through @cache overflows it after some hundreds of calls, how many depending on the
browser. That ends the kernel without a word, where a RecursionError would say what is wrong.
"""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib import import_module
from typing import Any

# JavaScript survives an overflow, so it can measure the room that is left. The many arguments
# make its calls alike in size, whether or not the browser has optimised them.
_ROOM = """{
    const ballast = Array(200).fill(0);
    let calls;
    function down() { calls += 1; Reflect.apply(down, null, ballast); calls += arguments.length; }
    () => { calls = 0; try { down(); } catch {} return calls; }
}"""
_TRIAL_CALLS = 50
_SAFE_SHARE = 0.8  # some recursions take more room than the trial's
# The measure varies from start to start, and a cell may run on a second stack, which JavaScript
# cannot measure. In Chromium that one holds about 425 calls through @cache and sorted().
_DEEPEST = 300


@contextmanager
def shallow_recursion() -> Iterator[None]:
    limit = sys.getrecursionlimit()
    # Pyodide does not count the depth from 0, so the limit alone does not say how much is left.
    sys.setrecursionlimit(limit - max(0, _calls_left() - _calls_that_fit()))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def keep_every_cell_shallow(shell: Any) -> None:
    """Students try a function in a cell before they check it."""
    _calls_that_fit()  # now, as the kernel starts, Python is on the stack that can be measured
    cell = ExitStack()
    shell.events.register("pre_run_cell", lambda _: cell.enter_context(shallow_recursion()))
    shell.events.register("post_run_cell", lambda _: cell.close())


@cache
def _calls_that_fit() -> int:
    room: Any = import_module("pyodide.code").run_js(_ROOM)
    room()  # the first run is slow, and can differ

    @cache
    def room_after(calls: int) -> Any:
        return room_after(calls - 1) if calls else room()

    room_for_a_call = max(1, room() - room_after(_TRIAL_CALLS)) / _TRIAL_CALLS
    return min(_DEEPEST, int(_SAFE_SHARE * room() / room_for_a_call))


def _calls_left() -> int:
    try:
        return _calls_left() + 1
    except RecursionError:
        return 0

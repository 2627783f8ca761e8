"""Keeps recursion within a browser's stack, which is smaller than Python thinks.

A recursion through @cache overflows it after some hundreds of calls. That ends the kernel without
a word, where a RecursionError would say what is wrong. Python cannot see that stack, but its own
C stack grows in step with it, so we tell Python that its C stack is small.
"""

# ruff: noqa: SLF001  (JavaScript knows a function of C by its name with an underscore before it)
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
# Chromium and Firefox run a cell on a second stack, which JavaScript cannot measure. Of a dozen
# kinds of recursion, the first to overflow that one had used 307,000 bytes of the C stack.
_MOST_BYTES = 255_000
_KEPT_BACK = 16_384  # by Python, to raise the error in


def keep_recursion_within_the_stack(shell: Any) -> None:
    """Call this as the kernel starts, when Python is on the stack that can be measured."""
    python = import_module("pyodide_js")._module
    is_on_the_second_stack = import_module("pyodide.ffi").can_run_sync
    top = python._emscripten_stack_get_current()
    measured = min(_MOST_BYTES, _bytes_that_fit(python))

    def allow(size: int) -> None:
        size += _KEPT_BACK
        python._PyUnstable_ThreadState_SetStackProtection(
            python._PyThreadState_Get(), top - size, size
        )

    allow(measured)
    shell.events.register(
        "pre_run_cell", lambda _: allow(_MOST_BYTES if is_on_the_second_stack() else measured)
    )
    shell.events.register("post_run_cell", lambda _: allow(measured))


def _bytes_that_fit(python: Any) -> int:
    room: Any = import_module("pyodide.code").run_js(_ROOM)
    room()  # the first run is slow, and can differ

    @cache
    def after(calls: int) -> Any:
        return after(calls - 1) if calls else (room(), python._emscripten_stack_get_current())

    room_at_first, top = after(0)
    after.cache_clear()
    room_left, bottom = after(_TRIAL_CALLS)
    return int(_SAFE_SHARE * room_at_first * (top - bottom) / max(1, room_at_first - room_left))

"""All that runs beside a student's function. It knows no right answer, and answers only in JSON.

A job takes the pickled function first.
"""

import inspect
import io
import json
import pickle
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from functools import partial
from types import FrameType
from typing import Any

from tablegames.checks import advice, values
from tablegames.execution.frames import counts_as_theirs
from tablegames.execution.guarded import checkpoint, printed_since_checkpoint
from tablegames.execution.pickling import settle_annotations

Adapter = Callable[..., object] | None  # if there is one, `adapter(function, *arguments)` is called

_SECONDS_A_BATCH = 0.5
_CHARACTERS_A_BATCH = 200_000
_SCORING_PACKAGES = ("tablegames.scoring", "tablegames.smash")
_SCORERS = {"score", "arrange", "tidiest_path", "best_points", "choices"}
_SCORERS |= {"best_under", "best_split"}


class Enough(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""


def describe(answer: Any) -> dict[str, Any]:
    facts: dict[str, Any] = {"is_callable": callable(answer)}
    with suppress(Exception):
        if not callable(answer):
            return facts | {"value": values.written(answer)}
        facts["name"] = str(getattr(answer, "__name__", ""))
        facts["is_cached"] = hasattr(answer, "cache_info")
        settle_annotations(answer)
        facts["parameters"] = parameters(answer)
        facts |= advice.about(answer)
    return facts


def parameters(function: Callable[..., object]) -> list[str]:
    """Those that a check fills in. A helper's, such as `memo=None` or `place=0`, is not one."""
    return [
        each.name
        for each in inspect.signature(function).parameters.values()
        if each.kind < each.VAR_POSITIONAL
        and (each.default is each.empty or each.name == "solve" or callable(each.default))
    ]


def tried(packed: bytes, adapter: Adapter, inputs: list[Any], stride: int) -> dict[str, Any]:
    """What it returned on as many inputs as there was time for, or until one raised.

    Only one input in `stride` has a checkpoint, since each is a message to another process.
    """
    call, results, length = calling(packed, adapter), list[Any](), 0
    began = before = time.monotonic()
    slowest = (0.0, 0)
    for place, arguments in enumerate(inputs):
        if place % stride == 0:
            checkpoint(place)
        try:
            results.append(values.written(call(arguments)))
        except Exception as error:
            return {"returned": results, "raised": type(error).__name__, "slowest": slowest}
        now, length = time.monotonic(), length + len(json.dumps(results[-1]))
        slowest, before = max(slowest, (now - before, place)), now
        if now > began + _SECONDS_A_BATCH or length > _CHARACTERS_A_BATCH:
            break
    return {"returned": results, "raised": "", "slowest": slowest}


def afresh(packed: bytes, adapter: Adapter, inputs: list[Any]) -> dict[str, Any]:
    """The last of the inputs, on a copy of the function that has seen only those before it.

    An exception reaches the runner, which finds the student's line.
    """
    call = calling(packed, adapter)
    for place, arguments in enumerate(inputs):
        checkpoint(place)
        result = call(deepcopy(arguments))
    return {"returned": values.written(result), "printed": printed_since_checkpoint()}


def counted(
    packed: bytes, adapter: Adapter, arguments: Any, unit: str, most: int
) -> dict[str, Any]:
    """One input, with its work in "calls" or in "steps", which are lines of the student's code."""
    call, is_theirs = calling(packed, adapter), counts_as_theirs(pickle.loads(packed))
    work, scorer, result = 0, "", None

    def on_step(_: object, event: str, __: object) -> Any:
        nonlocal work
        work += event in ("line", "call")
        if work > most:
            raise Enough
        return on_step

    def on_call(frame: FrameType, *_: object) -> Any:
        nonlocal scorer
        name, module = frame.f_code.co_name, frame.f_globals.get("__name__", "")
        if name in _SCORERS and module.startswith(_SCORING_PACKAGES):
            scorer = scorer or name
        if unit == "calls":
            on_step(frame, "call", None)
        return on_step if unit == "steps" and is_theirs(frame.f_code) else None

    checkpoint(0)
    before = sys.gettrace()
    with suppress(Enough), redirect_stdout(io.StringIO()):  # here one stray print is a flood
        sys.settrace(on_call)
        try:
            result = call(arguments)
        finally:
            sys.settrace(before)
    return {"returned": values.written(result), "work": work, "scorer": scorer}


def calling(packed: bytes, adapter: Adapter) -> Callable[[Any], object]:
    """A function under `@cache` can take no list, so it is given tuples."""
    function = pickle.loads(packed)
    call = partial(adapter, function) if adapter else function
    if hasattr(function, "cache_info"):
        return lambda arguments: call(*values.as_tuples(arguments))
    return lambda arguments: call(*arguments)


def as_lists(function: Callable[..., object], *arguments: object) -> object:
    """An adapter for a list of lists, for which ranges, sets and generators will do."""
    return _listed(function(*arguments))


def _listed(value: object) -> object:
    is_like_a_list = isinstance(value, Iterable) and not isinstance(value, str | dict)
    return [*map(_listed, value)] if is_like_a_list else value  # type: ignore[call-overload]

"""Packs a notebook's functions for another process."""

import inspect
import io
import linecache
import marshal
import sys
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

import cloudpickle

from tablegames.execution.frames import is_students
from tablegames.execution.runner import StoppedError

_CACHED_FUNCTION = type(lru_cache(print))


def pickled(call: object) -> bytes:
    def reducer_override(value: Any) -> Any:
        # A function under @cache pickles by name, and the other process has no notebook.
        is_cached = isinstance(value, _CACHED_FUNCTION)
        if is_cached and (value.__module__ == "__main__" or "<locals>" in value.__qualname__):
            return _cached_again, (value.__wrapped__, value.cache_parameters())
        # cloudpickle would drop the file name and the cell's lines, which an error quotes.
        if isinstance(value, CodeType):
            lines = linecache.getlines(value.co_filename) if is_students(value.co_filename) else []
            return _code_again, (marshal.dumps(value), lines)
        # IPython's `exit` and `get_ipython` hold the whole shell, with its history's database.
        if _is_ipythons(value, "ExitAutocall"):
            return getattr, (sys, "exit")
        if _is_ipythons(value, "InteractiveShell"):
            return _shell, ()
        if isinstance(value, FunctionType):
            settle_annotations(value)
        recipe = cloudpickle.Pickler.reducer_override(pickler, value)
        return _as_a_new_class(recipe) if isinstance(value, type) else recipe

    buffer = io.BytesIO()
    pickler = cloudpickle.Pickler(buffer)
    pickler.reducer_override = reducer_override
    try:
        pickler.dump(call)
    except Exception as error:
        raise StoppedError(
            f"uses something that cannot be sent to another process ({error})"
        ) from None
    return buffer.getvalue()


def settle_annotations(function: Any) -> None:
    """From 3.14 they are worked out when first read, so they may name what was never imported."""
    for each in (inspect.unwrap(function), function):
        try:
            getattr(each, "__annotations__", None)
        except Exception:
            each.__annotations__ = {}


def _as_a_new_class(recipe: Any) -> Any:
    """cloudpickle would reuse a class that it knows by its id, with all that is stored in it."""
    if recipe is NotImplemented or not recipe[0].__name__.startswith("_make_skeleton"):
        return recipe
    make, (*arguments, _id, extra), *rest = recipe
    return make, (*arguments, None, extra), *rest


def _is_ipythons(value: object, class_name: str) -> bool:
    return any(
        kind.__name__ == class_name and kind.__module__.startswith("IPython.")
        for kind in type(value).__mro__
    )


def _shell() -> object:
    """A shell for the magics in a function, such as %time."""
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    return InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))


def _code_again(marshalled: bytes, lines: list[str]) -> Any:
    code = marshal.loads(marshalled)
    if lines:
        linecache.cache.setdefault(code.co_filename, (0, None, lines, code.co_filename))
    return code


def _cached_again(function: Any, parameters: Any) -> Any:
    return lru_cache(**parameters)(function)

"""Packs a notebook's functions for another process."""

import inspect
import io
import marshal
import sys
from collections.abc import Callable
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any, TypeVar

import cloudpickle

from tablegames.execution.runner import StoppedError

T = TypeVar("T")

_CACHED_FUNCTION = type(lru_cache(print))


def pickled(call: object) -> bytes:
    def reducer_override(value: Any) -> Any:
        # A function under @cache pickles by name, and the other process has no notebook.
        if isinstance(value, _CACHED_FUNCTION) and _is_local(value):
            return _cached_again, (value.__wrapped__, value.cache_parameters())
        # cloudpickle would drop the file name, by which an error's line is found in its cell.
        if isinstance(value, CodeType):
            return marshal.loads, (marshal.dumps(value),)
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


def _is_local(function: Any) -> bool:
    return bool(function.__module__ == "__main__" or "<locals>" in function.__qualname__)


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


def _cached_again(function: Callable[..., T], parameters: Any) -> Any:
    return lru_cache(**parameters)(function)

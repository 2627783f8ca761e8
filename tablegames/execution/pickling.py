"""Packs a notebook's functions for another process."""

import io
import marshal
from collections.abc import Callable
from functools import lru_cache
from types import CodeType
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
        return cloudpickle.Pickler.reducer_override(pickler, value)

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


def _is_local(function: Any) -> bool:
    return bool(function.__module__ == "__main__" or "<locals>" in function.__qualname__)


def _cached_again(function: Callable[..., T], parameters: Any) -> Any:
    return lru_cache(**parameters)(function)

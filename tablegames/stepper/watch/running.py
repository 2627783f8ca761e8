"""Runs a student's function with its code rewritten, and leaves their own things as they were."""

import gc
import io
from collections.abc import Callable, Iterator
from contextlib import ExitStack, redirect_stdout
from copy import deepcopy
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from tablegames.execution.frames import code_of, counts_as_theirs, is_students
from tablegames.stepper.problem import StudentCodeError, name_of
from tablegames.stepper.watch.hooks import Counter, is_cache
from tablegames.stepper.watch.rewriting import codes_in, rewritten


class Run(NamedTuple):
    result: Any
    error: Exception | None
    printed: str
    codes: list[CodeType]  # of the functions that were rewritten
    outer: set[int]  # the ids of what was there before the call, other than its arguments


def run(function: Callable[..., object], arguments: tuple[Any, ...], hooks: Counter) -> Run:
    """The call gets copies of its arguments and of its variables outside, and empty caches."""
    functions, caches = _in_reach(function, arguments)
    codes = {each.__code__ for each in functions}
    copies = rewritten(codes, {name for name, _ in caches}, hooks, hooks.sites)
    if not copies:
        raise StudentCodeError(
            f"Python has no source code for `{name_of(function)}`. Write the function with `def`, "
            "in a cell or in a file."
        )
    copied: dict[int, Any] = {}
    copy, printed = partial(_copy, copied=copied), io.StringIO()
    with ExitStack() as afterwards, redirect_stdout(printed):
        if gc.isenabled():  # searching a growing log for garbage would take a third of the time
            gc.disable()
            afterwards.callback(gc.enable)
        namespaces = {id(each.__globals__): (each.__globals__, set[str]()) for each in functions}
        for each in functions:
            namespaces[id(each.__globals__)][1].update(_outer_names(each))
            _lend(afterwards, each, "__code__", copies.get(each.__code__, each.__code__))
            _lend(afterwards, each, "__defaults__", copy(each.__defaults__))
            _lend(afterwards, each, "__kwdefaults__", copy(each.__kwdefaults__))
        for cell in {id(cell): cell for f in functions for _, cell in _closure(f)}.values():
            _lend(afterwards, cell, "cell_contents", copy(cell.cell_contents))
        for namespace, names in namespaces.values():
            stand_ins = {name: copy(namespace[name]) for name in names}
            afterwards.callback(namespace.update, {name: namespace[name] for name in names})
            namespace.update(stand_ins)
        for _, cache in caches:
            hooks.known(cache).cache_clear()
            afterwards.callback(cache.cache_clear)
        function = copy(function)
        outer = {id(each) for each in copied.values()}
        result = error = None
        try:
            result = function(*map(copy, arguments))
        except Exception as raised:
            error = raised
        finally:
            hooks.stop()
    return Run(result, error, printed.getvalue(), list(copies), outer)


def _lend(afterwards: ExitStack, owner: object, name: str, value: object) -> None:
    afterwards.callback(setattr, owner, name, getattr(owner, name))
    setattr(owner, name, value)


def _copy(value: Any, copied: dict[int, Any]) -> Any:
    try:
        return deepcopy(value, copied)
    except Exception:  # such as a module or an open file
        return value


def _in_reach(function: Any, arguments: Any) -> tuple[list[FunctionType], list[tuple[str, Any]]]:
    """The student's functions that a call may come to, and the caches with their names."""
    is_theirs = counts_as_theirs(function)
    functions: list[FunctionType] = []
    caches, seen = [], {}
    to_see: list[tuple[str, Any]] = [("", function), *(("", each) for each in arguments)]
    while to_see:
        name, value = to_see.pop()
        if is_cache(value) and (code := code_of(value)) and is_theirs(code):
            caches.append((name, value))
        if id(value) in seen:
            continue
        seen[id(value)] = value
        if isinstance(value, FunctionType):
            if is_theirs(value.__code__):
                functions.append(value)
                to_see += _named_by(value)
        elif isinstance(value, type):
            to_see += [part for kind in value.__mro__ for part in vars(kind).items()]
        elif not isinstance(value, ModuleType):
            to_see.append(("", type(value)))
        if callable(value) and not isinstance(value, type):  # a method, a partial or a wrapper
            parts = ("__wrapped__", "__func__", "__self__", "func")
            to_see += [(name, getattr(value, part, None)) for part in parts]
            to_see += getattr(value, "__dict__", {}).items()
    return functions, caches


def _named_by(function: FunctionType) -> Iterator[tuple[str, Any]]:
    yield from ((name, cell.cell_contents) for name, cell in _closure(function))
    for name in _outer_names(function):
        value = function.__globals__[name]
        yield name, value
        if isinstance(value, ModuleType) and is_students(vars(value).get("__file__") or "<string>"):
            yield from vars(value).items()


def _outer_names(function: FunctionType) -> set[str]:
    names = {name for code in codes_in(function.__code__) for name in code.co_names}
    return names & function.__globals__.keys()


def _closure(function: FunctionType) -> Iterator[tuple[str, Any]]:
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        if cell != type(cell)():  # one that has no value yet
            yield name, cell

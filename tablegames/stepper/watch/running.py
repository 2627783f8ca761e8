"""Runs a student's function with its code rewritten, and leaves their own things as they were."""

import io
from collections.abc import Callable, Iterator
from contextlib import ExitStack, redirect_stdout
from copy import copy as shallow_copy
from copy import deepcopy
from enum import EnumType
from functools import partial
from itertools import tee
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from tablegames.execution.frames import code_of, counts_as_theirs, is_students, names_in
from tablegames.stepper.problem import StudentCodeError, name_of
from tablegames.stepper.watch.flow import MUTABLE
from tablegames.stepper.watch.log import Log, is_cache
from tablegames.stepper.watch.rewriting import Site

_TEE: type = type(tee(())[0])


class Run(NamedTuple):
    result: Any
    error: Exception | None
    printed: str
    codes: list[CodeType]  # of the functions that were rewritten
    sites: list[Site]
    unseen: str  # why a function that it may call could not be followed


def replayable(arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    """A generator cannot be copied, but each run can be given what it yields."""
    is_once = [isinstance(each, Iterator) and _copy(each, {}) is each for each in arguments]
    pairs = zip(arguments, is_once, strict=True)
    return tuple(tee(a)[0] if once and not isinstance(a, io.IOBase) else a for a, once in pairs)


def run(function: Callable[..., object], arguments: tuple[Any, ...], log: Log) -> Run:
    """The call gets copies of its arguments and of its variables outside, and empty caches."""
    functions, caches, owners = _in_reach(function, arguments)
    rewriter = log.rewriter(log, {name for name, _ in caches})
    copies = rewriter.copies({each.__code__ for each in functions})
    unseen = [each for each in functions if each.__code__ not in copies]
    if not copies or code_of(function) in [each.__code__ for each in unseen]:
        raise StudentCodeError(_no_source(function))
    copied: dict[int, Any] = {}
    copy, printed = partial(_copy, copied=copied), io.StringIO()
    with ExitStack() as afterwards, redirect_stdout(printed):
        for each in functions:
            _lend(afterwards, each, "__code__", copies.get(each.__code__, each.__code__))
            _lend(afterwards, each, "__defaults__", copy(each.__defaults__))
            _lend(afterwards, each, "__kwdefaults__", copy(each.__kwdefaults__))
        for cell in {id(cell): cell for f in functions for _, cell in _closure(f)}.values():
            _lend(afterwards, cell, "cell_contents", copy(cell.cell_contents))
        for owner in owners:
            afterwards.callback(_keep_only, owner, set(vars(owner)))
            for name, value in list(vars(owner).items()):
                if isinstance(value, (*MUTABLE, int, type(None))) and not name.endswith("__"):
                    _lend(afterwards, owner, name, copy(value))
        used = {(id(f.__globals__), n): f.__globals__ for f in functions for n in _outer_names(f)}
        for (_, name), namespace in used.items():
            afterwards.callback(namespace.__setitem__, name, namespace[name])
            namespace[name] = copy(namespace[name])
        for _, cache in caches:
            log.known(cache).cache_clear()
            afterwards.callback(cache.cache_clear)
        function, result, error = copy(function), None, None
        try:
            result = function(*map(copy, arguments))
        except Exception as raised:
            error = raised
        finally:
            log.is_running = False
    if log.refusal:  # the student's `except` caught it
        raise log.refusal
    sites, why = [*rewriter.sites.values()], _no_source(unseen[0]) if unseen else ""
    return Run(result, error, printed.getvalue(), list(copies), sites, why)


def _no_source(function: object) -> str:
    code, text = code_of(function), f"Python has no source code for `{name_of(function)}`"
    if code and code.co_filename.startswith(("<timed", "<magic")):
        return f"{text}, since it was defined under `%%time` or the like. Take that line away."
    return f"{text}. Write the function with `def`, in a cell or in a file."


def _lend(afterwards: ExitStack, owner: object, name: str, value: object) -> None:
    afterwards.callback(setattr, owner, name, getattr(owner, name))
    setattr(owner, name, value)


def _keep_only(owner: object, names: set[str]) -> None:
    for name in vars(owner).keys() - names:
        delattr(owner, name)


def _copy(value: Any, copied: dict[int, Any]) -> Any:
    try:
        return shallow_copy(value) if isinstance(value, _TEE) else deepcopy(value, copied)
    except Exception:  # such as a module or an open file
        return value


def _in_reach(function: Any, arguments: Any) -> tuple[list[Any], list[tuple[str, Any]], list[Any]]:
    """What a call may come to: the student's functions, caches by name, and what may own a memo."""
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
    modules = {each.__module__ for each in functions}
    classes = [each for each in seen.values() if isinstance(each, type)]
    classes = [c for c in classes if c.__module__ in modules and not isinstance(c, EnumType)]
    return functions, caches, [*functions, *classes]


def _named_by(function: FunctionType) -> Iterator[tuple[str, Any]]:
    yield from ((name, cell.cell_contents) for name, cell in _closure(function))
    for name in _outer_names(function):
        value = function.__globals__[name]
        yield name, value
        if isinstance(value, ModuleType) and is_students(vars(value).get("__file__") or "<string>"):
            yield from vars(value).items()


def _outer_names(function: FunctionType) -> set[str]:
    return function.__globals__.keys() & names_in(function.__code__)


def _closure(function: FunctionType) -> Iterator[tuple[str, Any]]:
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        if cell != type(cell)():  # one that has no value yet
            yield name, cell

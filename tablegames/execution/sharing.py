"""Lets several people's code take turns in one process, though it changes the modules they share.

`random.seed = 42` is a common slip. Here it holds only while its author's code runs.
"""

import builtins
import os
import sys
import threading
import time
import warnings
from builtins import delattr, isinstance, list, setattr, vars  # noqa: UP029 (they may be changed)
from collections.abc import Callable, Hashable
from functools import partial
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from tablegames.execution.guarded import give_up

T = TypeVar("T")

_CAN_BE_CHANGED = 1 << 9  # in a class's flags: it is not one of those built into Python


class _Part(NamedTuple):
    get: Callable[[], Any]
    put: Callable[[Any], object]
    before: Any


class SharedModules:
    """Watches each package that the code imports: its names, and those of its classes.

    Of our own it watches only those in `library`, with their constants, as each look takes time.
    """

    def __init__(self, *library: str) -> None:
        self._parts: dict[Hashable, _Part] = {}
        self._changes: dict[Hashable, list[tuple[_Part, Any]]] = {}
        self._watched: dict[str, int] = {}  # each package, with the number of modules at the time
        self._plain_import = builtins.__import__
        self._first_threads = threading.enumerate()
        self._thread_owners: dict[object, Hashable] = {}
        for package in ("builtins", "sys", "random", *library):
            self._watch(package)
        self._add("recursion limit", sys.getrecursionlimit, sys.setrecursionlimit)
        self._add("folder", os.getcwd, os.chdir)
        for collection in (sys.path, warnings.filters):
            self._add(id(collection), partial(list, collection), partial(_refill, collection))

    def call(self, owner: Hashable, function: Callable[..., T], *arguments: object) -> T:
        """Call with the changes that `owner` has made so far, and take them back afterwards."""
        threads = self.threads_left()
        for part, value in self._changes.get(owner, ()):
            part.put(value)
        builtins.__import__ = self._import
        try:
            result = function(*arguments)
        finally:
            builtins.__import__ = self._plain_import
            changes = self._changes[owner] = []
            for part in self._parts.values():
                value = part.get()
                try:
                    if value == part.before:
                        continue
                except ValueError:  # from a NumPy array that has taken something's place
                    pass
                changes.append((part, value))
                part.put(part.before)
        if started := self.threads_left() - threads:
            self._thread_owners |= dict.fromkeys(started, owner)
            owners = {self._thread_owners.get(each) for each in self.threads_left()}
            if owners == {owner} and _is_any_busy(started):
                give_up("left a thread running")  # it would take the others' time
        return result

    def threads_left(self) -> set[Any]:
        """Nothing can stop these but the end of the process."""
        return set(threading.enumerate()).difference(self._first_threads)

    def _import(self, name: str, *details: Any, **more: Any) -> Any:
        builtins.__import__ = self._plain_import  # a module is watched only when it is complete
        try:
            module = self._plain_import(name, *details, **more)
        finally:
            builtins.__import__ = self._import
        self._watch(name.partition(".")[0])
        return module

    def _watch(self, package: str) -> None:
        if self._watched.get(package) == len(sys.modules) or package in ("__main__", "tablegames"):
            return
        self._watched[package] = len(sys.modules)
        for name, module in list(sys.modules.items()):
            is_new = isinstance(module, ModuleType) and id(module) not in self._parts
            if not is_new or not f"{name}.".startswith(f"{package}."):
                continue
            self._add(id(module), vars(module).copy, partial(_rename, module))
            for key, value in list(vars(module).items()):
                if isinstance(value, type) and value.__flags__ & _CAN_BE_CHANGED:
                    self._add(id(value), vars(value).copy, partial(_rename, value))
                elif (
                    name.startswith("tablegames.")
                    and key.isupper()
                    and type(value) in (list, dict, set)
                ):
                    self._add(id(value), value.copy, partial(_refill, value))

    def _add(self, key: Hashable, get: Callable[[], Any], put: Callable[[Any], object]) -> None:
        self._parts.setdefault(key, _Part(get, put, get()))


def _rename(holder: Any, names: dict[str, Any]) -> None:
    """Give a module or a class just these names. A submodule stays, as it is not imported again."""
    for name, value in list(vars(holder).items()):
        if name not in names and not isinstance(value, ModuleType):
            delattr(holder, name)
    for name, value in names.items():
        if vars(holder).get(name, names) is not value:
            setattr(holder, name, value)


def _refill(collection: Any, items: Any) -> None:
    collection.clear()
    (collection.extend if isinstance(collection, list) else collection.update)(items)


def _is_any_busy(threads: set[threading.Thread]) -> bool:
    """One that only waits, as a progress bar's does, or that is about to end, harms nobody.

    Only all other threads together can be timed, so these must be all that could be at work.
    """
    for _ in range(2):  # NumPy's own threads spin for a moment after their work
        before = time.process_time() - time.thread_time()
        for _ in range(20):
            if not any(each.is_alive() for each in threads):
                return False
            time.sleep(0.01)
        if time.process_time() - time.thread_time() - before < 0.005:
            return False
    return True

"""The hooks that keep each read, write, call and round of a loop, in the order of the run."""

import inspect
import operator
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tablegames.execution.frames import code_of
from tablegames.stepper.watch.hooks import (
    MOST_CELLS,
    MOST_ROUNDS,
    MOST_STEPS,
    MOST_WORK,
    Counter,
    TooMuch,
    is_cache,
)
from tablegames.stepper.watch.rewriting import Site

_MOST_BITS = 33_220  # 10,000 digits: an endless loop that doubles would fill the memory
CONTAINERS = (list, dict, np.ndarray)
DEEPEST = 4  # lists within lists

Noted = dict[int, list[Any]]  # the values of a formula's parts


@dataclass(eq=False)
class Holder:
    """A list, a dictionary, an array or a cache that the code has touched."""

    thing: Any
    before: Any  # a shallow copy, from when it was first touched
    names: list[str] = field(default_factory=list)

    @cached_property
    def numbers(self) -> Any:
        """For an array, one of the same shape in which each cell holds its own number."""
        return np.arange(self.thing.size).reshape(self.thing.shape)


class Touch(NamedTuple):
    """A read or a write of `holder.thing[path[0]][path[1]]...`."""

    site: Site
    holder: Holder
    path: tuple[Any, ...]
    value: Any
    wrapped: int = 0  # an index on the way that came out negative
    noted: Noted | None = None  # a write has these, and a read has not
    row: Any = None  # the container that was written, of which `value` is a copy


class Mark(NamedTuple):
    kind: str  # "round" or "done" for a loop; "call" or "return" for a function
    site: Site
    value: Any = None  # the variables that are used as indexes, or what is returned


@dataclass(slots=True)
class _Call:
    site: Site | None  # of the function, and then of its `return`
    noted: dict[Site, Noted] = field(default_factory=dict)
    rounds: dict[Site, int] = field(default_factory=dict)  # of each `while` loop that is running
    result: Any = None


class Log(Counter):
    def __init__(self) -> None:
        super().__init__(MOST_WORK)
        self.events: list[Touch | Mark] = []
        self.holders: dict[int, Holder] = {}
        self.recursive: set[Site] = set()
        self.reached: dict[int, tuple[Touch, Any]] = {}  # how each row was last come to
        self._caches: dict[object, Holder] = {}  # by the code that they wrap
        self._calls, self._running, self._writes = [_Call(None)], set[Site](), 0

    def round(self, number: int) -> bool:
        self._mark("round", number)
        site, rounds = self.sites[number], self._calls[-1].rounds
        if site.is_while and self._is_running:
            rounds[site] = rounds.get(site, 0) + 1
            if rounds[site] > MOST_ROUNDS:
                raise TooMuch("rounds", site)
        return True

    def done(self, number: int) -> None:
        self._calls[-1].rounds.pop(self.sites[number], None)
        if self.sites[number].is_while:  # its variables have moved on once more
            self._mark("round", number)
        self.events.append(Mark("done", self.sites[number]))
        if not self.sites[number].loops:  # a table is one also if its loops had nothing to do
            theirs = sys._getframe(1).f_locals  # noqa: SLF001
            for name, value in theirs.items():
                has_rows = isinstance(value, list) and value and id(value[-1]) in self.holders
                if has_rows or (name in self.written_names and isinstance(value, CONTAINERS)):
                    self._holder(value, name, self.sites[number])

    @cached_property
    def written_names(self) -> set[str]:
        return {site.name for site in self.sites if site.is_write}

    def _holder(self, thing: Any, name: str, site: Site) -> Holder:
        if id(thing) not in self.holders:
            if isinstance(thing, np.ndarray) and thing.size > 10 * MOST_CELLS:
                raise TooMuch("cells", site)
            self.holders[id(thing)] = Holder(thing, thing.copy())
        holder = self.holders[id(thing)]
        if name not in holder.names:
            holder.names.append(name)
        return holder

    def _mark(self, kind: str, number: int) -> None:
        if self._is_running:
            self._spend(number)
            site, theirs = self.sites[number], sys._getframe(2)  # noqa: SLF001
            values = [*map(theirs.f_locals.get, site.variables)] if site.variables else []
            self.events.append(Mark(kind, site, values))

    def call(self, number: int, *arguments: object) -> Any:
        self._mark("call", number)
        cache = self._caches.get(sys._getframe(1).f_code)  # noqa: SLF001
        return self._calling(self.sites[number], cache, arguments)

    @contextmanager
    def _calling(self, site: Site, cache: Holder | None, arguments: Any) -> Iterator[None]:
        call, is_again = _Call(site), site in self._running
        if is_again or cache:
            self.recursive.add(site)
        self._running.add(site)
        self._calls.append(call)
        try:
            yield
            if cache and call.site:
                self.write(call.site, cache, (arguments,), call.result)
        finally:
            self._calls.pop()
            if not is_again:
                self._running.remove(site)
            self.events.append(Mark("return", site, call.result))

    def give(self, number: int, value: Any) -> Any:
        self._calls[-1].site, self._calls[-1].result = self.sites[number], value
        return value

    def note(self, number: int, part: int, value: Any) -> Any:
        noted = self._calls[-1].noted.setdefault(self.sites[number], {})
        noted.setdefault(part, []).append(value)
        return value

    def known(self, function: Any) -> Any:
        function_itself = getattr(function, "__func__", function)
        if is_cache(function_itself):
            holder = self.holders.setdefault(id(function_itself), Holder(function_itself, {}))
            holder.names = [function.__name__]
            self._caches[code_of(function)] = holder
        return function

    def ask(self, number: int, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        if is_cache(function) and self._is_running:
            self.known(function)
            code = code_of(function)
            key = arguments
            if keywords or len(arguments) != getattr(code, "co_argcount", 0):
                key = _in_full(function, arguments, keywords)
            self.events.append(Touch(self.sites[number], self._caches[code], (key,), None))
        return super().ask(number, function, *arguments, **keywords)

    def add(self, number: int, container: Any, more: Any) -> Any:
        thing = container.thing if isinstance(container, _Tap) else container
        if not isinstance(thing, list):
            return super().add(number, thing, more)
        container.extend(more)
        return thing

    def at(self, number: int, thing: Any) -> Any:
        if not isinstance(thing, CONTAINERS) or not self._is_running:
            return thing
        site = self.sites[number]
        way, view = self.reached.get(id(thing), (None, None))
        if way and view:
            return _ArrayTap(self, number, thing, way, *view)
        holder = self._holder(thing, site.name, site)
        way = way or Touch(site, holder, (), thing)
        if isinstance(thing, np.ndarray):
            return _ArrayTap(self, number, thing, way, holder, holder.numbers)
        return _Tap(self, number, thing, way)

    def read(self, number: int, touch: Touch) -> None:
        is_row = isinstance(touch.value, CONTAINERS) and len(touch.path) < DEEPEST
        if is_row:
            self.reached[id(touch.value)] = touch, None
        if not (is_row and touch.site.goes_on):
            self._spend(number)
            self.events.append(touch)

    def write(self, site: Site, holder: Holder, path: Any, value: Any, wrapped: int = 0) -> None:
        self._writes += 1
        if self._writes > 2 * MOST_STEPS and self._is_running:  # other lists are written too
            raise TooMuch("steps", site)
        if type(value) is int and value.bit_length() > _MOST_BITS and self._is_running:
            raise TooMuch("digits", site)
        noted = self._calls[-1].noted.pop(site, {})
        row = value if isinstance(value, CONTAINERS) else None
        kept = value if row is None else row.copy()
        self.events.append(Touch(site, holder, path, kept, wrapped, noted, row))


def _in_full(function: Any, arguments: Any, keywords: Any) -> tuple[Any, ...]:
    """A call's arguments as its function sees them."""
    try:
        bound = inspect.signature(function).bind(*arguments, **keywords)
    except (TypeError, ValueError):  # the call itself will say so
        return ()
    bound.apply_defaults()
    itself = [function.__self__] if inspect.ismethod(function) else []
    return (*itself, *bound.args, *bound.kwargs.values())


class _Tap:
    """Stands in for a list or a dictionary during one subscript or one method call."""

    def __init__(self, log: Log, number: int, thing: Any, way: Touch) -> None:
        self.thing, self._log, self._number, self._way = thing, log, number, way
        self._site = log.sites[number]

    def _keys(self, key: Any) -> tuple[Iterable[Any], int]:
        """The cells that a subscript means, and its index if that wrapped round."""
        if isinstance(self.thing, dict):
            return [key] if key in self.thing else [], 0
        if isinstance(key, slice):
            return range(*key.indices(len(self.thing))), 0
        return [operator.index(key) % len(self.thing)], self._wrapped(key)

    def _wrapped(self, key: Any) -> int:
        if self._site.counts_from_the_end or (type(key) is int and key >= 0):
            return 0
        indexes = key if isinstance(key, tuple) else (key,)
        return min([0, *(int(index) for index in indexes if isinstance(index, int | np.integer))])

    def _value(self, key: Any) -> Any:
        return self.thing[key]

    def _read(self, keys: Iterable[Any], wrapped: int = 0) -> None:
        holder, path, wrapped = self._way.holder, self._way.path, self._way.wrapped or wrapped
        for key in keys:
            touch = Touch(self._site, holder, (*path, key), self._value(key), wrapped)
            self._log.read(self._number, touch)

    def _wrote(self, keys: Iterable[Any], wrapped: int = 0) -> None:
        holder, path, wrapped = self._way.holder, self._way.path, self._way.wrapped or wrapped
        for key in keys:
            self._log.write(self._site, holder, (*path, key), self._value(key), wrapped)

    def __getitem__(self, key: Any) -> Any:
        value = self.thing[key]
        self._read(*self._keys(key))
        return self._log.note(self._number, 0, value) if self._site.formula else value

    def __setitem__(self, key: Any, value: Any) -> None:
        self.thing[key] = value
        self._wrote(*self._keys(key))

    def get(self, key: Any, *default: Any) -> Any:
        value = self.thing.get(key, *default)
        self._read(*self._keys(key))
        return value

    def setdefault(self, key: Any, *default: Any) -> Any:
        size = len(self.thing)
        value = self.thing.setdefault(key, *default)
        if len(self.thing) > size:
            self._wrote([key])
        if len(self.thing) == size or isinstance(value, CONTAINERS):
            self._read([key])
        return value

    def append(self, *values: Any) -> None:
        self.thing.append(*values)
        self._wrote([len(self.thing) - 1])

    def extend(self, *values: Any) -> None:
        size = len(self.thing)
        self.thing.extend(*values)
        self._wrote(range(size, len(self.thing)))


class _ArrayTap(_Tap):
    """The same for an array, or for a part of the array `whole` that has these cells."""

    def __init__(
        self, log: Log, number: int, thing: Any, way: Touch, whole: Holder, numbers: Any
    ) -> None:
        super().__init__(log, number, thing, way)
        self._whole, self._numbers = whole, numbers

    def _keys(self, key: Any) -> tuple[Iterable[Any], int]:
        places = np.unravel_index(np.ravel(self._numbers[key]), self._whole.thing.shape)
        return zip(*(axis.tolist() for axis in places), strict=True), self._wrapped(key)

    def _value(self, key: Any) -> Any:
        return self._whole.thing.item(key)

    def __getitem__(self, key: Any) -> Any:
        part = self.thing[key]
        if not isinstance(part, np.ndarray) or not np.may_share_memory(part, self.thing):
            return super().__getitem__(key)
        way = self._way._replace(value=part, wrapped=self._way.wrapped or self._wrapped(key))
        self._log.reached[id(part)] = way, (self._whole, self._numbers[key])
        if not isinstance(key, int | np.integer):  # `dp[i]` is only the way to `dp[i][j]`
            self._read(*self._keys(key))
        return part

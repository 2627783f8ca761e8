"""Stand-ins for a container, during one subscript, one method call or one loop."""

import operator
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from tablegames.stepper.watch.flow import Holder, Touch, contents
from tablegames.stepper.watch.rewriting import Site


class StandIn:
    def __init__(self, log: Any, site: Site, mark: int, thing: Any, holder: Holder) -> None:
        self._log, self._site, self._mark = log, site, mark
        self._thing, self._holder, self._way = thing, holder, holder.way
        self._old: dict[int, list[Any]] = {}  # for the formula of `dp[i] += 1`
        self._wrapped = 0  # an index that came out negative

    def __len__(self) -> int:
        return len(self._thing)

    def _keys(self, key: Any) -> Iterable[Any]:
        """The cells that a subscript means."""
        if isinstance(self._thing, dict):
            return [key] if key in self._thing else []
        if isinstance(key, slice):
            return range(*key.indices(len(self._thing)))
        if key < 0 and not self._site.from_the_end:
            self._wrapped = int(key)
        return [operator.index(key) % len(self._thing)]

    def _value(self, key: Any) -> Any:
        return self._thing[key]

    def _read(self, keys: Iterable[Any]) -> list[Touch]:
        return [self._read_one(key, self._value(key)) for key in keys]

    def _read_one(self, key: Any, value: Any) -> Touch:
        site = self._site
        read: Touch = self._log.read(site, self._holder, key, value, self._way, self._wrapped)
        if site.origin and not site.depth:  # a loop takes it for its next round
            self._log.items[site.origin].append(read)
        return read

    def read_all(self) -> list[Touch]:
        is_a_slice = self._holder.copy_of and not (self._holder.names or self._way)  # just read
        return [] if is_a_slice else self._read([key for key, _ in contents(self._thing)])

    def _wrote(self, key: Any, value: Any, origin: Touch | None = None) -> None:
        log, site = self._log, self._site
        made = origin or log.call.values.get(site.origin)
        sources = (*(made.sources if made else ()), *log.trail[self._mark :])
        write = log.write(site, self._holder, key, value, (origin,) if origin else sources, made)
        write.way, write.wrapped = self._way, self._wrapped
        write.noted |= self._old
        if self._way and not self._holder.is_indexed:
            write.whole = log.copy(site, self._thing)

    def wrote_each(self, keys: Iterable[Any], values: Any) -> None:
        keys, made = list(keys), {}
        if isinstance(values, list) and len(values) == len(keys):
            giver = self._log.holder(self._site, values, tuple(self._log.trail[self._mark :]))
            self._holder.copy_of, made = giver if giver.names else giver.copy_of, giver.made
            if giver.names:
                made = {n: self._log.read(self._site, giver, n, v) for n, v in enumerate(values)}
        else:
            values = [*map(self._value, keys)]
        for place, key in enumerate(keys):
            self._wrote(key, values[place], made.get(place))
            if place not in made:  # the formula is that of all together
                self._holder.written[key].noted = {}

    def __getitem__(self, key: Any) -> Any:
        value, site = self._thing[key], self._site
        if type(key) is int and key >= 0 and type(self._thing) is list:  # usual, so kept quick
            self._read_one(key, value)
        elif isinstance(key, slice) and isinstance(value, list):
            self._log.holder(site, value, tuple(self._read(self._keys(key))))
        else:
            self._read(self._keys(key))
        is_all = isinstance(key, slice) and key == slice(None)
        if not is_all and (site.depth or not (site.from_the_end or site.origin)):
            self._holder.is_indexed = True
        if site.depth and site.origin:
            self._old = {0: [self._log.copy(site, value)]}
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        self._thing[key] = value
        self._holder.is_indexed, keys = True, list(self._keys(key))
        if isinstance(key, slice) or len(keys) != 1:
            self.wrote_each(keys, value)
        else:
            self._wrote(keys[0], self._value(keys[0]))

    def get(self, key: Any, *default: Any) -> Any:
        value = self._thing.get(key, *default)
        return self[key] if key in self._thing else value

    def items(self) -> Iterator[Any]:
        return (item for item in self._thing.items() if self._read(item[:1]))

    def values(self) -> Iterator[Any]:
        return (value for _, value in self.items())

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key not in self._thing:
            self[key] = default
        return self[key]

    def append(self, *values: Any) -> None:
        self._thing.append(*values)
        self._wrote(len(self._thing) - 1, self._thing[-1])

    def extend(self, *values: Any) -> None:
        size = len(self._thing)
        self._thing.extend(*values)
        self.wrote_each(range(size, len(self._thing)), *values)

    def add(self, *values: Any) -> None:
        self._thing.add(*values)
        self._wrote(None, None)


class ArrayStandIn(StandIn):
    """The same for an array, or for a part of the holder's array, whose cells have `numbers`."""

    def __init__(self, log: Any, site: Site, mark: int, *view: Any) -> None:
        super().__init__(log, site, mark, *view[:2])
        self._numbers, self._wrapped = view[2:]

    def _keys(self, key: Any) -> Iterable[Any]:
        for index in key if isinstance(key, tuple) else (key,):
            if isinstance(index, int | np.integer) and index < 0 and not self._site.from_the_end:
                self._wrapped = int(index)
        places = np.unravel_index(np.ravel(self._numbers[key]), self._holder.thing.shape)
        return zip(*(axis.tolist() for axis in places), strict=True)

    def _value(self, key: Any) -> Any:
        return self._holder.thing.item(key)

    def read_all(self) -> list[Touch]:
        return self._read(self._keys(...))

    def __getitem__(self, key: Any) -> Any:
        part, site = self._thing[key], self._site
        if isinstance(part, np.ndarray) and np.may_share_memory(part, self._thing):
            self._keys(key)
            self._log.views[id(part)] = part, self._holder, self._numbers[key], self._wrapped
            if site.goes_on or (site.origin and not site.depth):
                return part  # `dp[i]` is only the way to `dp[i][j]`
        return super().__getitem__(key)

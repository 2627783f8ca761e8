"""Finds the table among the lists, dictionaries, arrays and caches that a run has touched."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from tablegames.stepper.watch.hooks import MOST_CELLS
from tablegames.stepper.watch.log import CONTAINERS, DEEPEST, Holder, Log, Touch

Cell = tuple[Any, ...]
Path = tuple[Any, ...]  # one key for each container on the way to a value


@dataclass(eq=False)
class Candidate:
    """A container that is no row of another, with all that was done to it and to its rows."""

    holder: Holder
    log: Log
    touches: dict[int, Touch] = field(default_factory=dict)  # by their places in the log
    names: list[str] = field(default_factory=list)
    depth: int = 1  # 2 for a list of lists

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def is_cache(self) -> bool:
        return not isinstance(self.holder.thing, CONTAINERS)

    def may_be_the_table(self) -> bool:
        if self.is_cache:  # of a lambda, no write is seen
            return bool(self.touches) and self.name != "<lambda>"
        return not self.log.written_names.isdisjoint(self.names)

    def promise(self) -> tuple[bool, int, int]:
        """A table is both written and read, and of such it is the one with most cells written."""
        writes = [touch.path for touch in self.touches.values() if touch.noted is not None]
        reads = len(self.touches) - len(writes)
        return bool(writes and reads), len(set(writes)), reads

    def cells(self, is_before: bool = False) -> dict[Cell, Any]:
        """As they were at first or at last; of too many, just one more than may be watched."""
        found = self.within(self.holder.thing, (), self.depth, is_before)
        return dict(islice(found, MOST_CELLS + 1))

    def within(
        self, thing: Any, path: Path, depth: int, is_before: bool = True
    ) -> Iterator[tuple[Cell, Any]]:
        """What lies at some depth in the table, within the part `thing` that lies at `path`."""
        if len(path) == depth:
            yield cell_of(path), thing
            return
        if is_before and id(thing) in self.log.holders:
            thing = self.log.holders[id(thing)].before
        for key, value in contents(thing):
            yield from self.within(value, (*path, key), depth, is_before)


def cell_of(path: Path) -> Cell:
    """`dp[1][2]` and `dp[1, 2]` are both the cell (1, 2)."""
    cell: Cell = ()
    for key in path:
        cell += key if isinstance(key, tuple) else (key,)
    return cell


def contents(thing: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(thing, np.ndarray):
        yield from ((key, thing.item(key)) for key in np.ndindex(thing.shape))
    elif isinstance(thing, dict):
        yield from thing.items()
    elif isinstance(thing, list):
        yield from enumerate(thing)


def candidates(log: Log) -> list[Candidate]:
    """Those that the code writes to, or would, with the likeliest first."""
    homes = _homes_of_rows(log)
    found: dict[Holder, Candidate] = {}
    for place, event in enumerate(log.events):
        if isinstance(event, Touch):
            root, path = event.holder, event.path
            while root in homes and len(path) < DEEPEST:
                root, key = homes[root]
                path = (key, *path)
            if root not in found:
                found[root] = Candidate(root, log)
            found[root].touches[place] = (
                event if root is event.holder else event._replace(path=path)
            )
            found[root].depth = max(found[root].depth, len(path))
    for holder in log.holders.values():
        if holder not in homes:
            found.setdefault(holder, Candidate(holder, log))
    for root, candidate in found.items():
        used = [touch.site.name for touch in candidate.touches.values()]
        candidate.names = [*dict.fromkeys([*root.names, *filter(None, used)])]
    likely = [each for each in found.values() if each.may_be_the_table()]
    likely.sort(key=Candidate.promise, reverse=True)
    if likely:  # of rows that take each other's place, the last has the answer
        alike = likely[0].name, likely[0].promise()[:2]
        rows = [each for each in likely if (each.name, each.promise()[:2]) == alike]
        last = max(rows, key=lambda each: min(each.touches, default=0))
        likely.sort(key=lambda each: each is not last)
    return likely


def _homes_of_rows(log: Log) -> dict[Holder, tuple[Holder, Any]]:
    """Where each row lies, for those that were come to by a name and not through their table."""
    homes = {}
    for holder in log.holders.values():
        if isinstance(holder.thing, list | dict):
            for key, value in contents(holder.thing):
                if id(value) in log.holders and isinstance(value, CONTAINERS):
                    homes[log.holders[id(value)]] = holder, key
    return homes

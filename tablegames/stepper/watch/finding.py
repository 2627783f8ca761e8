"""Finds the table among the lists, dictionaries, arrays and caches that a run has touched."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from tablegames.stepper.watch.flow import CONTAINERS, Holder, Touch, contents, traced
from tablegames.stepper.watch.rewriting import Site
from tablegames.stepper.watch.tracing import FlowLog

_DEEPEST = 4  # lists within lists


class Finder:
    def __init__(self, log: FlowLog, sites: Iterable[Site]) -> None:
        self.log, self.read = log, set[Holder]()
        self.writes: dict[Holder, list[Touch]] = defaultdict(list)
        self.named: dict[str, dict[Holder, Touch]] = defaultdict(dict)
        self.homes: dict[Holder, tuple[Holder, Any]] = {}  # where each row lies
        self.rows: dict[Holder, list[Holder]] = defaultdict(list)
        self.depths: dict[str, int] = defaultdict(int)  # at which the code writes to each name
        for site in sites:
            self.depths[site.name] = max(self.depths[site.name], site.depth)
        for touch in (event for event in log.events if isinstance(event, Touch)):
            if touch.holder is None and touch.held:
                self.named[touch.key].setdefault(touch.held, touch)
            elif touch.noted is None:
                self.read.add(touch.holder)
            else:
                self.writes[touch.holder].append(touch)
            self._settle(touch.held, touch.holder, touch.key)
        for holder in (h for h in log.holders.values() if isinstance(h.thing, list | dict)):
            for key, value in contents(holder.thing):
                self._settle(log.holders.get(id(value)), holder, key)
        tops = (n for n, holders in self.named.items() if holders.keys() - self.homes.keys())
        found = [Candidate(self, name) for name in tops]
        self.candidates = [each for each in found if each.may_be_the_table]
        self.candidates.sort(key=lambda each: each.promise, reverse=True)

    def _settle(self, row: Holder | None, holder: Holder | None, key: Any) -> None:
        if row and holder and (holder.names or holder.way) and row not in self.homes:
            self.homes[row] = holder, key
            self.rows[holder].append(row)

    def levels(self, holders: Iterable[Holder]) -> list[list[Holder]]:
        levels = [list(holders)]
        while len(levels) < _DEEPEST:
            levels.append([row for holder in levels[-1] for row in self.rows[holder]])
        return levels

    def writes_to(self, top: Holder) -> list[Touch]:
        """With those to its rows, and the items that comprehensions worked out."""
        parts = [part for level in self.levels([top]) for part in level]
        items = [each for part in parts for each in part.made.values() if each.holder is None]
        return [write for part in parts for write in self.writes[part]] + items


class Candidate:
    """What one name has stood for. `turns` has the names of rows that take turns with it."""

    def __init__(self, finder: Finder, name: str) -> None:
        self.name, namings = name, finder.named[name]
        writes = {h: finder.writes_to(h) for h in namings if h not in finder.homes}
        self.holder = max(reversed(writes), key=lambda holder: len(writes[holder]))
        self.namesakes = len(writes)
        self.is_cache = callable(self.holder.thing)
        self.depth = 1  # 2 for a list of lists; lists that are never indexed are cells
        for rows in finder.levels(writes)[1:]:
            if not any(row.is_indexed or self.depth < finder.depths[name] for row in rows):
                break
            self.depth += 1
        family = {*writes, *(h for h in finder.log.holders.values() if h.copy_of in writes)}
        family |= {h.copy_of for h in writes if h.copy_of and h.copy_of.written}
        family = {each for holder in family for n in holder.names for each in finder.named[n]}
        if namings[self.holder].call.site in finder.log.recursive:  # each call makes its own
            writes, family = {self.holder: writes[self.holder]}, {self.holder}
        tops = {part: top for top in family for level in finder.levels([top]) for part in level}
        self._feeds_itself, turns, seen = False, {}, set[int]()
        for top, write in ((holder, each) for holder in writes for each in writes[holder]):
            for read in traced(write.sources, write.guards, lambda f: _is_read(f, tops), seen):
                self._feeds_itself = True
                if tops[read.holder] is not top:
                    turns[_name(read, tops[read.holder])] = _name(write, top)
            if self._feeds_itself and len(family) == 1:
                break
        self.turns = list(dict.fromkeys([*turns, *turns.values()]))
        cells = {(w.holder, w.key) for top in writes for w in writes[top] if w.holder}
        is_meant = cells or finder.depths[name] or self._feeds_itself
        is_container = isinstance(self.holder.thing, CONTAINERS)
        is_a_used_cache = self.is_cache and self.holder.is_indexed
        self.may_be_the_table = is_meant if is_container else is_a_used_cache
        is_read = bool(cells) and not finder.read.isdisjoint(tops)
        self.promise = self._feeds_itself, is_read, len(cells), sum(map(len, writes.values()))


def _is_read(fact: Any, holders: dict[Holder, Holder]) -> bool:
    """Whether it reads a cell of one of these, and not just the way to a row."""
    is_read = isinstance(fact, Touch) and fact.noted is None and fact.holder in holders
    return is_read and not (fact.held and (fact.held.is_indexed or fact.site.depth))


def _name(touch: Touch, holder: Holder) -> str:
    """The name by which the code came to this holder."""
    while touch.way and touch.site.name not in holder.names:
        touch = touch.way
    return touch.site.name if touch.site.name in holder.names else holder.names[0]

"""Finds the walk back: a loop or a recursion that goes from a cell to one that it came from."""

from collections import defaultdict
from collections.abc import Hashable
from itertools import pairwise
from typing import Any, NamedTuple

from tablegames.stepper.watch.filling import Cell, Filling, Read
from tablegames.stepper.watch.flow import Condition, Touch, traced
from tablegames.stepper.watch.rewriting import Site

_LAST_ROUND = 50  # events that are searched for its reads, as nothing marks its end


class Stop(NamedTuple):
    """Where the variables of a loop or a recursion point, and what is read there."""

    cell: Cell
    site: Site
    reads: list[Read]


def walk_back(filling: Filling) -> list[Stop]:
    """Only what begins once the table is full, and is steered by what it finds there."""
    if not filling.steps or filling.takes_turns:
        return []
    full = filling.steps[-1].touch.time
    events = [each for each in filling.log.events if each.time > full]
    walkers: dict[tuple[Site, int], list[int]] = defaultdict(list)
    for place, event in enumerate(events):
        if isinstance(event, Condition) and not 0 < event.began <= full:
            walkers[event.site, event.began].append(place)
    for (site, _), places in walkers.items():
        ends = [*places, places[-1] + _LAST_ROUND]
        rounds = [events[first:end] for first, end in pairwise(ends)]
        for names in site.indexes if len(places) > 1 else ():
            if (stops := _stops(filling, rounds, names)) and _is_steered(filling, rounds, names):
                return stops
    return []


def _stops(filling: Filling, rounds: list[list[Any]], names: tuple[str, ...]) -> list[Stop]:
    lead = (filling.name,) if len(filling.names) > 1 else ()
    stops: list[Stop] = []
    for first, *events in rounds:
        values = [(first.variables[name] or [None])[0] for name in names]
        cell = (*lead, *(value if isinstance(value, Hashable) else None for value in values))
        if cell not in filling.cells or (stops and not _sources(filling, stops[-1].cell)):
            if _sources(filling, cell):
                return []
            continue  # it has left the table, or goes on along the base cases
        if not stops or cell != stops[-1].cell:
            if stops and cell not in _sources(filling, stops[-1].cell):
                return []
            stops.append(Stop(cell, first.site, []))
        inside = (e for e in events if first.site in e.site.guards or not first.began)
        stops[-1].reads.extend(filter(None, map(filling.reads.get, inside)))
    for stop in stops[:-1]:  # or else its variables are not the indexes, as in `dp[i + 1]`
        read = {(*lead, *read.cell[len(lead) :]) for read in stop.reads}
        if read and read.isdisjoint({stop.cell, *_sources(filling, stop.cell)}):
            return []
    return stops if len(stops) > 1 else []


def _sources(filling: Filling, cell: Cell) -> set[Cell]:
    steps = map(filling.steps.__getitem__, filling.writes.get(cell, ()))
    return {read for step in steps for read in step.read} - {cell}


def _is_steered(filling: Filling, rounds: list[list[Any]], names: tuple[str, ...]) -> bool:
    began, last = rounds[0][0].time, rounds[-1][0]
    sources = tuple((last.variables[name] or [(), ()])[1] for name in names)
    if not last.began:  # a recursion is steered by what each call is handed
        sources = tuple(each[0].sources for each in rounds[1:])
    found = traced(sources, (), lambda fact: isinstance(fact, Touch) and fact.noted is None)
    return any(filling.reads_behind(tuple(read for read in found if read.time >= began)))

"""The facts in a log of where values come from, and the one way to trace a value back."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tablegames.stepper.watch.log import Call
from tablegames.stepper.watch.rewriting import Site

CONTAINERS = (list, dict, np.ndarray)
MUTABLE = (*CONTAINERS, set)
Sources = tuple[Any, ...]  # of touches, conditions, calls and further such tuples
Noted = dict[int, list[Any]]  # the values of a formula's parts


@dataclass(eq=False)
class Holder:
    """A list, a dictionary, an array, a set or a cache that the code has touched."""

    thing: Any
    before: Any  # a shallow copy, from when it was first touched
    sources: Sources = ()  # of the statement that made it
    made: dict[Any, "Touch"] = field(default_factory=dict)  # where each first value came from
    written: dict[Any, "Touch"] = field(default_factory=dict)  # the last write under each key
    names: list[str] = field(default_factory=list)
    way: "Touch | None" = None  # the last read that took it out of another container
    copy_of: "Holder | None" = None
    is_indexed: bool = False  # as a row is, and a list in a cell is not


@dataclass(eq=False, slots=True)
class Touch:
    """A read or a write of `holder.thing[key]`.

    Without a holder, it gives the name `key` to a container, or it is an item of a comprehension.
    """

    site: Site
    holder: Any
    key: Any
    value: Any
    time: int
    call: "FollowedCall"
    sources: Sources = ()
    way: "Touch | None" = None  # the read that gave the holder
    wrapped: int = 0  # the index, if it came out negative
    noted: Noted | None = None  # a write has these, and a read has not
    guards: Sources = ()
    held: Holder | None = None  # the value, if that is a container
    made_at: Site | None = None  # the value that is written, which has the formula
    whole: Any = None  # a copy of the holder after a write, if it may be a cell


@dataclass(eq=False, slots=True)
class Condition:
    """One test of an `if`, or one round of a loop."""

    site: Site
    time: int
    sources: Sources
    began: int = 0  # the time at which the loop did
    variables: Any = None  # those that the loop uses as indexes: each a value and its sources


@dataclass(eq=False)
class FollowedCall(Call):
    mark: int = 0  # the length of the trail as it began
    at: Site | None = None  # the value that it is working out
    since: int = 0  # the length of the trail as that began
    items: dict[Site, int] = field(default_factory=dict)  # and as each call or item in it did
    given: Touch | None = None  # the value that it returns
    handed: Sources = ()  # what its arguments came from, and the conditions that it is made under
    variables: dict[str, tuple[Any, Sources]] = field(default_factory=dict)
    values: dict[Site | None, Touch] = field(default_factory=dict)
    noted: dict[Site, Noted] = field(default_factory=dict)
    conditions: dict[Site, Condition] = field(default_factory=dict)
    writes: dict[tuple[Holder, Any], Touch] = field(default_factory=dict)
    cache: Holder | None = None


def made_from(thing: Any, before: Any, sources: Sources) -> Holder:
    """A new container. Items or reads that lie in it, in their order, are its cells' origins."""
    kept = [s for s in sources if not (isinstance(s, Touch) and s.holder and s.site.origin)]
    touches = [t for t in kept if isinstance(t, Touch) and not (t.held and t.site.goes_on)]
    items = [each for each in touches if each.holder is None]
    cells = list(contents(before)) if touches else []
    for parts in filter(None, (touches, items)):
        for first in range(len(cells) - len(parts) + 1):
            if all(_is_it(part.value, cells[first + n][1]) for n, part in enumerate(parts)):
                made = {cells[first + n][0]: part for n, part in enumerate(parts)}
                used = set(map(id, parts))
                rest = tuple(each for each in kept if id(each) not in used)
                is_copy = len(parts) == len(cells) and len({part.site for part in parts}) == 1
                original = parts[0].holder if is_copy else None
                return Holder(thing, before, rest, made, copy_of=original)
    return Holder(thing, before, sources)


def _is_it(one: Any, other: Any) -> bool:
    """An array keeps no objects, but makes a new one for each look."""
    return one is other or (isinstance(other, int | float) and is_same(one, other))


def traced(
    sources: Sources, guards: Sources, ends: Callable[[Any], object], seen: set[int] | None = None
) -> Iterator[Any]:
    """What a value came from, traced back as far as the facts at which the trace `ends`.

    A variable hands its sources on from one round of a loop to the next. A condition and a write
    to another container count only in their own round, or all would come from all.
    """
    past = [(each.began, each.time) for each in guards if getattr(each, "began", None)]
    to_see, seen = [*sources, *guards], set() if seen is None else seen
    while to_see:
        fact = to_see.pop()
        if id(fact) in seen:
            continue
        seen.add(id(fact))
        if isinstance(fact, tuple):
            to_see += fact
        elif ends(fact):
            yield fact
        elif isinstance(fact, Touch) and fact.noted is None:
            to_see += fact.sources
        elif not isinstance(fact, Call) and not any(a <= fact.time < b for a, b in past):
            to_see += (fact.sources, getattr(fact, "guards", ()))


def contents(thing: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(thing, np.ndarray):
        yield from ((key, thing.item(key)) for key in np.ndindex(thing.shape))
    elif isinstance(thing, dict):
        yield from thing.items()
    elif isinstance(thing, list):
        yield from enumerate(thing)


def is_same(one: Any, other: Any) -> bool:
    """Equal but for rounding. Objects that have no `==` of their own are compared part by part."""
    try:
        if one is other:
            return True
        if isinstance(one, float) or isinstance(other, float):
            return math.isclose(one, other, abs_tol=1e-12) or (one != one and other != other)
        if all(isinstance(each, list | tuple | np.ndarray) for each in (one, other)):
            return len(one) == len(other) and all(map(is_same, one, other))
        if isinstance(one, dict) and isinstance(other, dict):
            return one.keys() == other.keys() and all(is_same(one[key], other[key]) for key in one)
        if type(one).__eq__ is vars(object)["__eq__"] and type(one) is type(other):
            return is_same(vars(one), vars(other))
        return bool(one == other)
    except Exception:  # a student's own `==` may raise anything
        return False

"""The log that also keeps each read and write, with what its value came from."""

import inspect
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np

from tablegames.execution.frames import code_of
from tablegames.execution.pickling import settle_annotations
from tablegames.stepper.watch import flow
from tablegames.stepper.watch.flow import MUTABLE, Condition, FollowedCall, Holder, Sources, Touch
from tablegames.stepper.watch.following import Follower
from tablegames.stepper.watch.log import Log, is_cache
from tablegames.stepper.watch.rewriting import Site
from tablegames.stepper.watch.taps import ArrayStandIn, StandIn

MOST_WORK, MOST_CELLS = 500_000, 100_000
_MOST_BITS = 33_220  # 10,000 digits: an endless loop that doubles would fill the memory


class FlowLog(Log):
    """Each read is laid on a trail, and a value comes from what was laid as it was worked out."""

    rewriter = Follower

    def __init__(self) -> None:
        super().__init__(MOST_WORK)
        self.call = FollowedCall(Site("", 0), None, ())
        self.events: list[Touch | Condition] = []
        self.holders: dict[int, Holder] = {}
        self.views: dict[int, tuple[Any, ...]] = {}  # what an ArrayStandIn needs, for each array
        self.items: dict[Site | None, list[Any]] = defaultdict(list)  # for a loop's next round
        self.trail: list[Any] = []
        self.here = self.trail.__len__
        self._caches: dict[object, Holder] = {}  # by the code that they wrap
        self._named: dict[str, Holder] = {}
        self._latest: dict[str, tuple[Any, Sources]] = {}  # for the variables of outer functions

    def guards(self, site: Site | None) -> Sources:
        own = map(self.call.conditions.get, site.guards if site else ())
        return (*self.call.handed, *filter(None, own))

    def start(self, site: Site) -> int:
        call = self.call
        call.at = site
        call.since = call.items[site] = mark = len(self.trail)
        return mark

    def load(self, site: Site, value: Any) -> Any:
        known = self.call.variables.get(site.name)
        if not known or known[0] is not value:
            known = self._latest.get(site.name)
        if known and known[1] and known[0] is value:
            self.trail.append(known[1])
        return value

    def note(self, site: Site, part: int, value: Any) -> Any:
        kept = value if type(value) is int else self.copy(site, value)
        self.call.noted.setdefault(site, {}).setdefault(part, []).append(kept)
        return value

    def value(self, site: Site, mark: int, value: Any) -> Any:
        call, sources = self.call, tuple(self.trail[mark:])
        made = call.values[site] = Touch(site, None, None, value, self.work, call, sources)
        made.noted = call.noted.pop(site, {})
        if isinstance(value, MUTABLE):
            self.holder(site, value, sources)
        return value

    def item(self, loop: Site) -> bool:
        """A round of a comprehension, which began with the read of its item."""
        self.spend(loop)
        reads = self.items.pop(loop, ())
        self.call.items[loop] = len(self.trail) - len(reads)
        return True

    def element(self, site: Site, mark: int, value: Any) -> Any:
        mark = self.call.items.get(site.origin, mark)
        self.value(site, mark, value)
        self.call.values[site].guards = self.guards(site)
        self.trail[mark:] = [self.call.values[site]]
        return value

    def bind(self, site: Site, *values: Any) -> Any:
        guards = (each for each in self.guards(site) if getattr(each, "sources", each))
        self._bind(site, values, (*self.call.values[site].sources, *guards))
        return values[0]

    def _bind(self, site: Site, values: Iterable[Any], sources: Sources) -> None:
        for name, value in zip(site.targets, values, strict=True):
            holder = self.holder(site, value) if isinstance(value, flow.CONTAINERS) else None
            follows = name in site.uses and name in self._named and any(flow.contents(value))
            if holder and follows and not (holder.names or holder.way):
                self.name(f"new {name}", holder, site)  # as in `dp = [x + 1 for x in dp]`
            if holder:
                self.name(name, holder, site)
            mine = () if holder and not holder.way else sources  # its cells have their own
            self.call.variables[name] = self._latest[name] = value, mine

    def adding(self, site: Site, old: Any, more: Any) -> Any:
        """`old += more` is about to be done, or the like."""
        made, mark = self.call.values[site], len(self.trail)
        self.load(site, old)
        made.sources += tuple(self.trail[mark:])
        if isinstance(old, list) and isinstance(more, list):
            self.at(site, mark, old).wrote_each(range(len(old), len(old) + len(more)), more)
        return more

    def test(self, site: Site, mark: int, value: Any) -> Any:
        test = self.call.conditions[site] = Condition(site, self.work, tuple(self.trail[mark:]))
        for name in site.targets if test.sources else ():
            kept, sources = self.call.variables.get(name, (None, ()))
            self.call.variables[name] = kept, (sources, test)
        return value

    def round(self, site: Site, *values: Any) -> bool:
        self.spend(site)
        header = self.call.values.get(site) or Touch(site, None, None, None, self.work, self.call)
        sources = (*header.sources, *self.items.pop(site, ()))
        self._bind(site, values, sources)
        self.call.conditions[site] = self._stop(site, sources, header.time + 1)
        return True

    def _stop(self, site: Site, sources: Sources, began: int) -> Condition:
        variables = {name: self.call.variables.get(name) for each in site.indexes for name in each}
        self.events.append(stop := Condition(site, self.work, sources, began, variables))
        return stop

    def known(self, function: Any) -> Any:
        if is_cache(cache := getattr(function, "__func__", function)):
            holder = self.holders.setdefault(id(cache), Holder(cache, {}))
            self._caches[code_of(function)] = holder
            self.name(function.__name__, holder, self.call.site)
        return function

    def ask(self, site: Site, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        if is_cache(function):
            code, key = code_of(self.known(function)), arguments
            if keywords or len(arguments) != getattr(code, "co_argcount", 0):
                key = _in_full(function, arguments, keywords)
            if answer := self._caches[code].written.get(key):
                self.read(site, answer.holder, key, answer.value)
        return super().ask(site, function, *arguments, **keywords)

    def calling(self, site: Site, function: Any) -> Any:
        self.call.items[site] = len(self.trail)
        return function

    def handing(self, site: Site, last_argument: Any) -> Any:
        """A call is handed what its arguments came from, and not the rest of the statement."""
        self.call.since = self.call.items.get(site, self.call.since)
        return last_argument

    def _begin(self, site: Site, code: Any, arguments: tuple[Any, ...]) -> FollowedCall:
        caller, key, at = self.call, arguments, code.co_argcount
        handed = (tuple(self.trail[caller.since :]), *self.guards(caller.at))
        if code.co_flags & inspect.CO_VARARGS:
            key = (*arguments[:at], *arguments[at], *arguments[at + 1 :])
        call = self.call = FollowedCall(site, caller, key, mark=len(self.trail))
        call.cache, call.since = self._caches.get(code), call.mark
        if call.cache:
            call.cache.is_indexed = True
            self.recursive.add(site)
        if site not in self.recursive:  # a recursion's arguments are its question, and no answer
            call.handed = handed
        self._bind(site, arguments, call.handed[:1])
        self._stop(site, (*self.trail[caller.items.get(caller.at, 0) :], *handed), 0)
        return self.call  # type: ignore[no-any-return]

    def give(self, site: Site, value: Any) -> Any:
        self.call.given = self.call.values[site]
        return super().give(site, value)

    def __exit__(self, *error: object) -> None:
        call, given, sources = self.call, self.call.given, ()
        is_recursive = call.site in self.recursive
        try:
            if given:
                tried = call.variables.get("return", (None, ()))[1]
                sources = (given.sources, tried, *self.guards(given.site)[len(call.handed) :])
            if given and call.cache and not error[0]:
                self.write(given.site, call.cache, call.arguments, call.result, sources, given)
        finally:
            super().__exit__()
        del self.trail[call.mark :]
        # A recursive call that has put its answer into a cell stands for that cell.
        writes, result = call.writes.values() if is_recursive else (), call.result
        kept = [w for w in writes if w.site.origin is not w.site and flow.is_same(w.value, result)]
        for write in kept:
            self.read(write.site, write.holder, write.key, write.value, write.way)
        self.trail += [call] if kept else [call, sources]
        if not is_recursive and self.call.site in self.recursive:
            self.call.writes |= call.writes

    def copy(self, site: Site, value: Any) -> Any:
        if not isinstance(value, MUTABLE):
            return value
        self.spend(site, (value.size if isinstance(value, np.ndarray) else len(value)) // 50)
        return value.copy()

    def holder(self, site: Site, thing: Any, sources: Sources = ()) -> Holder:
        if id(thing) in self.views:
            return self.views[id(thing)][1]  # type: ignore[no-any-return]
        if id(thing) not in self.holders:
            self.holders[id(thing)] = flow.made_from(thing, self.copy(site, thing), sources)
        return self.holders[id(thing)]

    def name(self, name: str, holder: Holder, site: Site) -> None:
        if self._named.get(name) is not holder:
            self._named[name] = holder
            holder.names += [] if name in holder.names else [name]
            naming = Touch(site, None, name, None, self.work, self.call, held=holder)
            naming.guards = self.guards(site)
            self.events.append(naming)

    def at(self, site: Site, mark: int, thing: Any) -> Any:
        if not isinstance(thing, MUTABLE) or not self.is_running:
            return thing
        holder = self.holders.get(id(thing)) or self.holder(site, thing, tuple(self.trail[mark:]))
        if site.name and holder.thing is thing:
            self.name(site.name, holder, site)
        if not isinstance(thing, np.ndarray):
            return StandIn(self, site, mark, thing, holder)
        if thing.size > 10 * MOST_CELLS:
            self.refuse(f"{MOST_CELLS:,} cells", site)
        if id(thing) not in self.views:
            self.views[id(thing)] = thing, holder, np.arange(thing.size).reshape(thing.shape), 0
        return ArrayStandIn(self, site, mark, *self.views[id(thing)])

    def each(self, site: Site, mark: int, thing: Any) -> Any:
        self.items.pop(site.origin, None)
        if type(thing) in (list, np.ndarray):
            thing = self.at(site, mark, thing)
            del self.trail[mark:]  # each round comes from its own cell alone
        return thing

    def whole(self, site: Site, mark: int, thing: Any) -> Any:
        if is_cache(thing):  # as in `map(best, moves)`
            return lambda *arguments: thing(*self.ask(site, thing, *arguments))
        tap = self.at(site, mark, thing)
        for read in tap.read_all() if isinstance(tap, StandIn) else ():
            for key, value in flow.contents(read.value):
                self.read(site, read.held, key, value, read)
        return thing

    def read(
        self, site: Site, holder: Any, key: Any, value: Any, way: Any = None, wrapped: int = 0
    ) -> Touch:
        origin = holder.written.get(key) or holder.made.get(key)
        sources = (origin,) if origin else holder.sources
        read = Touch(site, holder, key, value, self.work, self.call, sources, way, wrapped)
        if isinstance(value, MUTABLE):
            read.held = self.holder(site, value)
            read.held.way = read
        else:
            self.spend(site)
        self.events.append(read)
        self.trail.append(read)
        return read

    def write(
        self, site: Site, holder: Holder, key: Any, value: Any, sources: Sources, made: Any
    ) -> Touch:
        if type(value) is int and value.bit_length() > _MOST_BITS:
            self.refuse("10,000 digits for one number", site)
        if len(holder.written) > 2 * MOST_CELLS:
            self.refuse(f"{MOST_CELLS:,} cells", site)
        write = Touch(site, holder, key, self.copy(site, value), self.work, self.call, sources)
        write.guards, write.noted, write.made_at = self.guards(site), {}, made and made.site
        write.noted |= (made and made.noted) or {}
        if isinstance(value, MUTABLE):
            write.held = self.holder(site, value)
        holder.written[key] = self.call.writes[holder, key] = write
        self.events.append(write)
        return write


def _in_full(function: Any, arguments: Any, keywords: Any) -> tuple[Any, ...]:
    """A call's arguments as its function sees them."""
    settle_annotations(function)
    try:
        bound = inspect.signature(function).bind(*arguments, **keywords)
    except (TypeError, ValueError):  # the call itself will say so
        return ()
    bound.apply_defaults()
    itself = [function.__self__] if inspect.ismethod(function) else []
    return (*itself, *bound.args, *bound.kwargs.values())

"""Reads a table's story from the log: each write, with the cells that it came from."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from tablegames.stepper.watch.finding import Candidate, Finder
from tablegames.stepper.watch.flow import Holder, Sources, Touch, contents, traced
from tablegames.stepper.watch.flow import is_same as is_same
from tablegames.stepper.watch.log import Call, TooMuch
from tablegames.stepper.watch.rewriting import Site
from tablegames.stepper.watch.tracing import MOST_CELLS, MOST_WORK

Cell = tuple[Any, ...]
Path = tuple[Any, ...]  # a table's name, and a key for each container on the way to a value
_GONE = object()


class Read(NamedTuple):
    time: int  # reads sort by it
    cell: Cell
    value: Any  # as it was then
    site: Site
    version: int  # how often the cell had been written
    after: int  # so many steps
    wrapped: int  # an index that came out negative


@dataclass(eq=False, repr=False)
class Step:
    """One write: of `value` to `cell`, by the line with this number, from the cells in `read`."""

    cell: Cell
    value: Any
    line: int
    touch: Touch
    sources: Sources
    changed: list[Cell]  # the cell, in each row that is the same list
    moment: int  # its place in the table's history
    filling: "Filling"

    @cached_property
    def reads(self) -> tuple[Read, ...]:
        found = self.filling.reads_behind(self.sources, self.touch.guards)
        return tuple({(read.cell, read.version): read for read in sorted(found)}.values())

    @property
    def read(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(read.cell for read in self.reads))

    def __repr__(self) -> str:
        return f"Step(cell={self.cell}, value={self.value!r}, read={self.read}, line={self.line})"


class Filling:
    """With two tables, or rows that take turns, a cell begins with the name of its own."""

    def __init__(self, finder: Finder, tables: list[Candidate]) -> None:
        self.log, self.table, self.name = finder.log, tables[0], tables[0].name
        self.tables = {name: table for table in tables for name in table.turns or [table.name]}
        self.names, self.takes_turns = list(self.tables), any(table.turns for table in tables)
        self.steps: list[Step] = []
        self.start: dict[Cell, Any] = {}  # each cell as it was made
        self.reads: dict[Touch, Read | None] = {}  # None for a way to a row, or a look in vain
        self.writes: dict[Cell, list[int]] = defaultdict(list)  # the numbers of each cell's steps
        self.now: dict[Cell, Any] = {}  # all cells that there have been
        self._history: list[tuple[Cell, Any, bool]] = []  # cell, value, and whether it is written
        self._homes, self._paths, self._lying = finder.homes, dict[Any, Path](), dict[Path, Any]()
        self._places: dict[Holder, list[Path]] = {}
        self._writes: dict[Holder, dict[Any, Touch]] = defaultdict(dict)
        for time, event in enumerate(self.log.events):
            if isinstance(event, Touch):
                (self._touch if event.holder else self._name)(event, time)
        self.is_top_down = any(step.touch.call.site in self.log.recursive for step in self.steps)
        self.cells, self.written = self.picture(len(self._history))
        self.has_unseen_changes = False
        if not (self.takes_turns or self.table.is_cache):
            tops = [((name,), table.holder.thing) for name, table in self.tables.items()]
            real = {cell: value for top in tops for cell, value in self._really(*top)}
            self.has_unseen_changes = real.keys() != self.cells.keys() or not all(
                is_same(value, self.cells[cell]) for cell, value in real.items()
            )
            self.cells = real

    def reads_behind(self, sources: Sources, guards: Sources = ()) -> Iterator[Read]:
        return filter(None, map(self.reads.get, traced(sources, guards, self.reads.__contains__)))

    def is_worked_out(self, step: Step) -> bool:
        """Whether it came from a cell, from a write elsewhere, or from a recursive call."""

        def ends(fact: Any) -> bool:
            if isinstance(fact, Touch):
                return fact in self.reads or (fact.noted is None and bool(fact.holder.written))
            return isinstance(fact, Call) and fact.site in self.log.recursive

        return any(self.reads.get(f, True) for f in traced(step.sources, step.touch.guards, ends))

    def in_use(self) -> list[Cell]:
        """All cells, but of a memo only those that the recursion came to."""
        used = self.written | {read.cell for read in self.reads.values() if read}
        return [cell for cell in self.cells if cell in used or not self.is_top_down]

    def picture(self, moment: int) -> tuple[dict[Cell, Any], set[Cell]]:
        """The values just before a moment of the history, and which of them are written."""
        latest = {change[0]: change for change in self._history[:moment]}.values()
        values = {cell: value for cell, value, _ in latest if value is not _GONE}
        return values, {cell for cell, _, is_written in latest if is_written}

    def _cell(self, path: Path) -> Cell:
        """`dp[1][2]` and `dp[1, 2]` are both the cell (1, 2)."""
        cell = path[:1] if len(self.names) > 1 else ()
        for key in path[1:]:
            cell += key if isinstance(key, tuple) else (key,)
        return cell

    def _is_cell(self, path: Path) -> bool:
        return len(path) > self.tables[path[0]].depth

    def _really(self, path: Path, thing: Any) -> Iterator[tuple[Cell, Any]]:
        if self._is_cell(path):
            yield self._cell(path), thing
        for key, value in () if self._is_cell(path) else contents(thing):
            yield from self._really((*path, key), value)

    def _name(self, naming: Touch, _: int) -> None:
        for name, table in self.tables.items():
            if name == naming.key if table.turns else naming.held is table.holder:
                self._enter((name,), naming.held, naming)

    def _touch(self, touch: Touch, time: int) -> None:
        holder, came_by = touch.holder, self._paths.get(touch.way)
        if holder not in self._places and holder in self._homes:  # it joins the table only later
            home, key = self._homes[holder]
            for place in self._places.get(home, [])[:1]:
                self._enter((*place, key), holder, touch)
        places = self._places.get(holder) or (
            [came_by] if came_by and self._is_cell(came_by) else []
        )
        if touch.noted is not None:
            self._writes[holder][touch.key] = touch
        if not places:
            return
        place = places[0]
        if len(places) > 1:  # one list lies in several places
            place = next((each for each in (came_by, (touch.site.name,)) if each in places), place)
        path = place if self._is_cell(place) else (*place, touch.key)
        if touch.noted is None:
            self._paths[touch] = path
            self.reads[touch] = self._read(touch, path, time) if self._is_cell(path) else None
        elif not self._is_cell(path):
            self._enter(path, touch.held, touch)
        elif path is place:  # it changes a list or a set that is a cell
            self._step(path, holder.thing if touch.whole is None else touch.whole, touch)
        else:
            self._step(path, touch.value, touch, twins=places)

    def _read(self, touch: Touch, path: Path, time: int) -> Read | None:
        cell, call, value = self._cell(path), touch.call, touch.value
        if cell not in self.now:  # a defaultdict has just made it
            self._show(cell, touch.held.before if touch.held else value, False)
        if touch.held or touch.holder not in self._places:  # a list in a cell, as it was then
            value = self.now[cell]
        version = len(self.writes.get(cell, ()))
        if not version and call.site in self.log.recursive:
            is_its_own = (touch.holder, touch.key) in call.writes
            if is_its_own or not (call.writes or is_same(value, call.result)):
                return None  # it looked into the memo in vain
        wrapped = touch.wrapped or (touch.way.wrapped if touch.way else 0)
        return Read(time, cell, value, touch.site, version, len(self.steps), wrapped)

    def _enter(self, path: Path, holder: Holder | None, cause: Touch) -> None:
        """A table or a row takes its place. If it is new and comes from cells, those are steps."""
        old, is_new = self._lying.get(path), holder not in self._places
        if self._is_cell(path):
            return
        if holder and old is holder:  # as after `dp[i] += [x]`
            for key, value in contents(cause.value):
                if self._is_cell((*path, key)) and self._cell((*path, key)) not in self.now:
                    self._step((*path, key), value, cause)
            return
        for gone, _, _ in self._within(path, old, leaves=True) if old else ():
            self._show(self._cell(gone), _GONE, False)
        cells = [*islice(self._within(path, holder), MOST_CELLS + 1)] if holder else []
        origins = [part.made.get(each[-1]) or part.sources for each, _, part in cells]
        is_handed_on = holder and (not is_new or (holder.copy_of and len(path) == 1))
        are_steps = not is_handed_on and any(self.reads_behind(tuple(origins)))
        for (each, value, _), origin in zip(cells, origins, strict=True):
            if not are_steps:
                self._show(self._cell(each), value, bool(is_handed_on and self.steps))
            elif isinstance(origin, Touch) and origin.holder is None:
                self._step(each, value, origin)
            else:
                self._step(each, value, cause, (origin,))

    def _within(
        self, path: Path, holder: Holder, leaves: bool = False
    ) -> Iterator[tuple[Path, Any, Holder]]:
        """The cells of a holder as they are now. It takes its place, or else `leaves` it."""
        places, writes = self._places.setdefault(holder, []), self._writes[holder]
        places[:] = [each for each in places if each != path] + ([] if leaves else [path])
        self._lying[path] = None if leaves else holder
        for key, value in (dict(contents(holder.before)) | writes).items():
            inner = value.held if key in writes else self.log.holders.get(id(value))
            if self._is_cell((*path, key)):
                now = value.value if key in writes else inner.before if inner else value
                yield (*path, key), now, holder
            elif inner or key not in writes:
                yield from self._within((*path, key), inner or Holder(value, value), leaves)

    def _show(self, cell: Cell, value: Any, is_written: bool) -> None:
        self._history.append((cell, value, is_written))
        self.now[cell] = value
        if not is_written and value is not _GONE:
            self.start.setdefault(cell, value)
        if len(self.now) > MOST_CELLS or len(self._history) > 2 * MOST_WORK:
            raise TooMuch(f"{MOST_CELLS:,} cells", Site("", 0))

    def _step(
        self, path: Path, value: Any, touch: Touch, sources: Any = (), twins: Any = ()
    ) -> None:
        cell = self._cell(path)
        changed = [self._cell((*each, path[-1])) for each in twins] if twins[1:] else [cell]
        if not sources:  # a list in a cell comes from all that it was made of
            held = touch.held
            sources = (touch.sources, held.sources, *held.made.values()) if held else touch.sources
        self.writes[cell].append(len(self.steps))
        line, moment = touch.site.line, len(self._history)
        self.steps.append(Step(cell, value, line, touch, sources, changed, moment, self))
        for each in changed:
            self._show(each, value, True)
        if len(self.steps) > MOST_CELLS:
            raise TooMuch(f"{MOST_CELLS:,} writes", touch.site)

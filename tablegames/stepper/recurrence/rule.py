"""Tries a student's rule on one cell at a time, and finds the first fault in it or in an order."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from tablegames.core.reading import quoted
from tablegames.core.words import listed, shortened
from tablegames.stepper.problem import failure, name_of
from tablegames.stepper.watch.filling import is_same

Index = tuple[Any, ...]
Values = Mapping[Index, Any]


class Attempt(NamedTuple):
    reads: list[Index]
    value: Any = None
    outside: Index | None = None  # what it tried to read where the table has no cell
    error: str = ""
    has_commas: bool = False  # whether it wrote table[i, j]


class _Outside(BaseException):
    """Not an Exception, so that a student's `except` does not swallow it."""


class _Table:
    """The table, or a row of it, as a rule sees it. It notes what is read."""

    def __init__(self, values: Values, asked: list[tuple[Index, bool]], row: Index = ()) -> None:
        self._values, self._asked, self._row = values, asked, row

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            stop = len(self) if key.stop is None else key.stop
            return [self[each] for each in range(key.start or 0, stop, key.step or 1)]
        depth = len(next(iter(self._values)))
        has_commas = isinstance(key, tuple) and depth > 1
        index = self._row + (key if has_commas else (key,))
        if len(index) < depth:
            return _Table(self._values, self._asked, index)
        if index not in self._values:
            raise _Outside(index)
        self._asked.append((index, has_commas))
        return self._values[index]

    def __len__(self) -> int:
        depth = len(self._row)
        return len({index[depth] for index in self._values if index[:depth] == self._row})

    def __iter__(self) -> Iterator[Any]:
        yield from self[:]

    def __setitem__(self, key: object, value: object) -> None:
        raise TypeError("a rule writes nothing into the table. It must `return` the cell's value")

    def __repr__(self) -> str:
        return cell_name(self._row)


def attempt(rule: Callable[..., object], values: Values, cell: Index, arguments: Index) -> Attempt:
    asked: list[tuple[Index, bool]] = []
    value, outside, error = None, None, ""
    try:
        value = rule(_Table(values, asked), *cell, *arguments)
    except _Outside as stop:
        (outside,) = stop.args
    except Exception as raised:
        error = failure(name_of(rule), raised)
    reads = list(dict.fromkeys(index for index, _ in asked))
    return Attempt(reads, value, outside, error, any(has_commas for _, has_commas in asked))


def attempts(
    rule: Callable[..., object], right: Values, used: set[Index], arguments: Index
) -> dict[Index, Attempt]:
    """For the cells that count: what lies in a cell that the solution never used means nothing."""
    tried = {cell: attempt(rule, right, cell, arguments) for cell in right}
    counting = used | {c for c in right if not tried[c].reads and is_right(tried[c], right[c])}
    if {(0, 1), (1, 0)} <= used and (0, 0) in right:
        counting.add((0, 0))  # where two edges of base cases meet
    while more := {read for cell in counting for read in tried[cell].reads} - counting:
        counting |= more
    return {cell: tried[cell] for cell in right if cell in counting}


def settled(
    rule: Callable[..., object], cells: list[Index], arguments: Index
) -> dict[Index, Attempt]:
    """With no right values to read: going over all cells often enough does for any order."""
    values: dict[Index, Any] = dict.fromkeys(cells, 0)
    for _ in cells:
        tried = {cell: attempt(rule, values, cell, arguments) for cell in cells}
        values = {cell: each.value or 0 for cell, each in tried.items()}
    return tried


def is_right(tried: Attempt, right: object) -> bool:
    return not (tried.error or tried.outside) and is_same(tried.value, right)


def first_fault(attempts: Mapping[Index, Attempt], right: Values) -> Index | None:
    passed: set[Index] = set()
    for cell, tried in attempts.items():
        # A circle's first cell reads itself or a later one.
        may_circle = not passed.issuperset(tried.reads)
        if not is_right(tried, right[cell]) or (may_circle and circle(attempts, cell)):
            return cell
        passed.add(cell)
    return None


def circle(attempts: Mapping[Index, Attempt], cell: Index) -> list[Index]:
    """The shortest chain of reads from a cell back to itself, if there is one."""
    paths, seen = [[cell]], set()
    for path in paths:
        for read in attempts[path[-1]].reads:
            if read == cell:
                return [*path, cell]
            if read not in seen:
                seen.add(read)
                paths.append([*path, read])
    return []


def in_order(order: Callable[..., Any], cells: Iterable[Index]) -> list[Index] | str:
    """The cells, of which those with equal keys go row by row; or what is wrong with `order`."""
    try:
        return sorted(sorted(cells), key=lambda cell: order(*cell))
    except Exception as error:
        advice = "must `return` a number or a tuple of numbers for each cell."
        return f"An order {advice} {failure(f'sorted(cells, key={name_of(order)})', error)}"


def first_too_early(attempts: Mapping[Index, Attempt], cells: list[Index]) -> Index | None:
    """The first (cell, cell that it reads) that is not ready, if they are filled in this order."""
    place = {cell: number for number, cell in enumerate(cells)}
    pairs = ((cell, read) for cell in cells for read in attempts[cell].reads)
    return next(((cell, read) for cell, read in pairs if place[read] > place[cell]), None)


def cell_name(cell: Index) -> str:
    return "table" + "".join(f"[{quoted(part)}]" for part in cell)


def what_it_read(tried: Attempt, right: Values) -> str:
    reads = [f"`{cell_name(read)}` = {quoted(right[read])}" for read in tried.reads]
    return f"reads {shortened(listed(reads), 240) or 'no cell'}"


def fault_in_words(cell: Index, attempts: Mapping[Index, Attempt], right: Values) -> str:
    tried, name, value = attempts[cell], f"`{cell_name(cell)}`", quoted(right[cell])
    if chain := circle(attempts, cell):
        needs = ", which needs ".join(f"`{cell_name(each)}`" for each in chain[1:])
        needs = shortened(needs, 400)
        return f"Your rule goes round in a circle, so no order can work: {name} needs {needs}."
    if tried.outside:
        return (
            f"For {name}, your rule reads `{cell_name(tried.outside)}`, and there is no such cell. "
            f"Is this cell a base case, or is an `if` missing? It should give {value}."
        )
    if tried.error:
        return f"For {name}, {tried.error} It should give {value}."
    gave = "nothing: is a `return` missing?" if tried.value is None else f"{quoted(tried.value)}."
    reads = what_it_read(tried, right)
    return f"For {name}, your rule {reads}, and gives {gave} It should give {value}."


def too_early_in_words(cell: Index, read: Index) -> str:
    return f"Too early! `{cell_name(cell)}` needs `{cell_name(read)}`, which is not filled yet."

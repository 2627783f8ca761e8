"""The usual orders, and the bottom-up function that a rule and an order make."""

import re
from collections.abc import Callable
from inspect import signature
from math import prod
from typing import Any, NamedTuple

from tablegames.stepper.problem import name_of
from tablegames.stepper.recurrence.rule import Index


class Order(NamedTuple):
    key: Callable[..., Any]
    whole: tuple[str, ...] = ()  # the lines that go through a whole table in this order
    triangle: tuple[str, ...] = ()  # and through the cells with i <= j


_DOWN, _UP = "for i in range(rows):", "for i in reversed(range(rows)):"
_ACROSS, _BACK = "for j in range(columns):", "for j in reversed(range(columns)):"
_FROM_I, _TO_J = "for j in range(i, columns):", "for i in range(j + 1):"
_BACK_TO_I = "for j in reversed(range(i, columns)):"
_ON_THE_DIAGONAL = "for i in range(max(0, -gap), min(rows, columns - gap)):"
_GRID = {
    "by rows, from the top": Order(lambda i, j: (i, j), (_DOWN, _ACROSS), (_DOWN, _FROM_I)),
    "by rows, from the bottom": Order(lambda i, j: (-i, j), (_UP, _ACROSS), (_UP, _FROM_I)),
    "by columns, from the left": Order(lambda i, j: (j, i), (_ACROSS, _DOWN), (_ACROSS, _TO_J)),
    "by columns, from the right": Order(lambda i, j: (-j, i), (_BACK, _DOWN), (_BACK, _TO_J)),
    "from the last cell back": Order(lambda i, j: (-i, -j), (_UP, _BACK), (_UP, _BACK_TO_I)),
    "by diagonals": Order(
        lambda i, j: (j - i, i),
        ("for gap in range(1 - rows, columns):", _ON_THE_DIAGONAL, "j = i + gap"),
        ("for gap in range(columns):", "for i in range(rows - gap):", "j = i + gap"),
    ),
}
_LINE = {
    "from the start": Order(lambda *index: index, (_DOWN,)),
    "from the far end": Order(lambda *index: [-part for part in index], (_UP,)),
}


def usual_orders(cells: list[Index]) -> dict[str, Order]:
    if not all(isinstance(part, int) for cell in cells for part in cell):
        return {"the shortest first": Order(lambda *index: len(str(index)))}
    return _GRID if len(cells[0]) == 2 else _LINE


def own_order(key: Callable[..., Any], cells: list[Index]) -> Order:
    name = name_of(key).replace("<lambda>", "order")
    if len(cells[0]) == 1:
        return Order(key, (f"for i in sorted(range(rows), key={name}):",))
    every = "cells = [(i, j) for i in range(rows) for j in range({}columns)]"
    loop = f"for i, j in sorted(cells, key=lambda cell: {name}(*cell)):"
    return Order(key, (every.format(""), loop), (every.format("i, "), loop))


def bottom_up(
    rule: Callable[..., object], arguments: Index, cells: list[Index], order: Order, commas: bool
) -> str:
    """The source of a function that fills the cells in their order, and a call of it."""
    names = "ijklmnop"[: len(cells[0])]
    indexes, cell = ", ".join(names), "table" + "".join(f"[{name}]" for name in names)
    shape, loops = _shape_and_loops(cells, order)
    sizes = ["rows", "columns"][: len(shape)]
    theirs = [*signature(rule).parameters][1:]
    if len(theirs) != len(names) + len(arguments) or {*theirs} & {*sizes, "table", "gap", "cells"}:
        theirs = [*names, "*arguments"]
    renamed, own = dict(zip(names, theirs, strict=False)), theirs[len(names) :]
    imports, table = "", "[None] * rows"
    if not shape:
        imports, table = "from collections import defaultdict\n", "defaultdict(dict)"
        cell = f"table[{indexes}]" if commas else cell
    elif commas:
        imports, table = "import numpy\n", "numpy.full((rows, columns), None)"
    elif len(shape) == 2:
        table = "[[None] * columns for i in range(rows)]"
    spelt_out = [each if len(each) > 1 else each[0] for each in cells]
    loops = loops or (f"for {indexes} in {spelt_out}:  # for this input",)
    call = f"{name_of(rule).replace('<lambda>', 'rule')}({', '.join(['table', *theirs])})"
    lines = [f"table = {table}", *loops, cell]
    # The loops count with the rule's own names. A text in quotes is an index, and stays.
    lines = [re.sub(r"'.*?'|\w+", lambda word: renamed.get(word[0], word[0]), x) for x in lines]
    lines[-1] += f" = {call}"
    source, depth = f"{imports}def bottom_up({', '.join(sizes + own)}):\n", 1
    for line in lines:
        source += f"{'    ' * depth}{line}\n"
        depth += line.startswith("for")
    note = "# The table's size comes first: change it when you change the input.\n" if shape else ""
    return f"{source}    return table\n\n{note}bottom_up({', '.join(map(repr, shape + arguments))})"


def _shape_and_loops(cells: list[Index], order: Order) -> tuple[Index, tuple[str, ...]]:
    """No shape if a list cannot hold the cells, and no loops if no plain ones give just these."""
    if len(cells[0]) > 2 or not all(isinstance(n, int) and n >= 0 for c in cells for n in c):
        return (), ()
    shape = tuple(max(parts) + 1 for parts in zip(*cells, strict=True))
    if len(cells) == prod(shape):
        return shape, order.whole
    is_triangle = shape[0] == shape[-1] and len(cells) == sum(range(shape[0] + 1))
    return shape, order.triangle if is_triangle and all(c[0] <= c[-1] for c in cells) else ()

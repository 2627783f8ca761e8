"""The widget of `lessons.recurrence`: the rule's first fault, or else the order, and the result."""

from collections.abc import Callable, Sequence
from html import escape
from itertools import pairwise
from typing import Any

from ipywidgets import Dropdown

from tablegames.core.reading import quoted
from tablegames.core.words import counted
from tablegames.stepper.problem import StudentCodeError, require_function
from tablegames.stepper.recurrence import rule as rules
from tablegames.stepper.recurrence.loops import bottom_up, own_order, usual_orders
from tablegames.stepper.recurrence.rule import Index
from tablegames.stepper.stepping import Panel
from tablegames.stepper.watch.grid import CellGrid, Shot
from tablegames.stepper.watch.watched import WatchedRun
from tablegames.widgets.component import Component
from tablegames.widgets.controls import PAGE, box, html, show
from tablegames.widgets.transport import Transport

_MOST_CELLS, _MOST_ARROWS = 2500, 120


def recurrence(
    rule: Callable[..., object],
    solution: Callable[..., object],
    *arguments: Any,
    order: Callable[..., Any] | None = None,
    table: str | None = None,
    rows: Sequence[object] | None = None,
    columns: Sequence[object] | None = None,
) -> "RecurrenceView":
    """A widget that judges the rule for one cell, and then an order in which to fill the cells.

    `rule(table, *index, *arguments)` gives one cell, and reads the others as `solution` fills them.
    `order(*index)` gives a key to sort the cells by. Without it, the usual orders are offered.
    """
    for name, function in {"rule": rule, "solution": solution, "order": order or max}.items():
        require_function(function, name)
    run = WatchedRun(solution, arguments, table)
    if run.error:
        raise StudentCodeError(f"The solution must be right, but {run.error}")
    if len(run.filling.names) > 1:
        raise StudentCodeError('The solution has two tables. Say which is meant: table="name".')
    if len(run.filling.in_use()) > _MOST_CELLS:
        raise StudentCodeError(f"The table has over {_MOST_CELLS:,} cells. Try a smaller input.")
    return RecurrenceView(rule, run, order, CellGrid(run.filling, rows, columns))


class RecurrenceView(Component):
    """`first_wrong` is an index, and `too_early` an index with one that it reads; or None."""

    _title = "One cell, and then the order"

    def __init__(self, rule: Any, run: WatchedRun, order: Any, grid: Any) -> None:
        self._rule, self._arguments, filling = rule, run.arguments, run.filling
        self._cells = {grid.index(cell): cell for cell in filling.in_use()}
        written = dict.fromkeys(grid.index(step.cell) for step in reversed(filling.steps))
        used = {*written, *(grid.index(cell) for step in filling.steps for cell in step.read)}
        by_turn = [*(index for index in self._cells if index not in written), *reversed(written)]
        right = {index: filling.cells[self._cells[index]] for index in by_turn}
        self._attempts = rules.attempts(rule, right, used, run.arguments)
        self._right = {index: right[index] for index in self._attempts}
        self.first_wrong = fault = rules.first_fault(self._attempts, right)
        self.too_early: Index | None = None
        cells = [*self._right]
        usual = {"choose one": ""} | usual_orders(cells)  # None would leave the list blank
        orders = {"your own": own_order(order, cells)} if order else usual
        super().__init__()
        self._source = html("tg-source tg-to-copy")
        self._transport = Transport(self._messages, lambda _: self._show(), "Cell", is_compact=True)
        self._order = Dropdown(options=orders, description="Order")
        self._messages.watch(self._order, lambda: self._fill(animate=PAGE.animate))
        self._grid, self._panel = grid, Panel(grid.panel_shape())
        controls = box("tg-row tg-wrap tg-stepping", self._order, self._transport.widget)
        self._build(controls, self._messages.widget, self._panel.widget, self._source)
        self.widget.add_class("tg-recurrence")
        self._messages.say(" ".join(grid.misfits))
        show(controls, not fault)
        if fault:
            self._show_fault(fault)
        else:
            self._fill(animate=False)

    def _show_fault(self, cell: Index) -> None:
        tried, circle = self._attempts[cell], rules.circle(self._attempts, cell)
        values = dict(self._right)
        if tried.value is ...:
            text = "This is the right table. Replace the `...` with your rule, and run this again."
            return self._draw(values, text)
        values[cell] = "?" if tried.error or tried.outside or circle else tried.value
        arrows = [*pairwise(circle[::-1])] or [(read, cell) for read in tried.reads]
        text = rules.fault_in_words(cell, self._attempts, self._right)
        return self._draw(values, text, arrows, read=circle or tried.reads, wrong=[cell])

    def _fill(self, animate: bool) -> None:
        """Go as far as the chosen order can."""
        self._transport.pause()
        order = self._order.value
        show(self._transport.widget, bool(order))
        self.too_early, self._source.value = None, ""
        if not order:
            arrows = [(read, cell) for cell in self._right for read in self._attempts[cell].reads]
            text = (
                f"Your rule is right for all {len(self._attempts)} cells! An arrow leads from a "
                "cell to one that needs it. Now choose an order that never goes against an arrow."
            )
            return self._draw(self._right, text, arrows[-_MOST_ARROWS:])
        turns = rules.in_order(order.key, self._attempts)
        if isinstance(turns, str):
            self.close()
            raise StudentCodeError(turns)
        self._turns = turns
        self.too_early = rules.first_too_early(self._attempts, self._turns)
        last = self._turns.index(self.too_early[0]) if self.too_early else len(self._turns)
        self._transport.reset(last, last)
        return self._show(animate)

    def _show(self, animate: bool = False) -> None:
        position, right = self._transport.position, self._right
        values = {cell: right[cell] for cell in self._turns[:position]}
        marks = {"appearing": [*values] if animate else []}
        if position == len(self._turns):
            return self._draw(values, self._finish(), **marks)
        cell = self._turns[position]
        tried, name = self._attempts[cell], rules.cell_name(cell)
        marks["read"], arrows = tried.reads, [(read, cell) for read in tried.reads]
        if self.too_early and position == self._transport.last:
            text = f"{rules.too_early_in_words(*self.too_early)} # shows each empty cell's turn."
            turns = {each: f"#{turn}" for turn, each in enumerate(self._turns, start=1)}
            return self._draw(turns | values, text, arrows, **marks, wrong=[cell])
        text = f"`{name}` {rules.what_it_read(tried, right)}, and is {quoted(right[cell])}."
        return self._draw(values | {cell: right[cell]}, text, arrows, **marks, written=[cell])

    def _finish(self) -> str:
        commas = any(tried.has_commas for tried in self._attempts.values())
        source = bottom_up(self._rule, self._arguments, self._turns, self._order.value, commas)
        self._source.value = f"<pre>{escape(source)}</pre>"
        reads = max(len(tried.reads) for tried in self._attempts.values())
        return (
            f"Rule and order are both right! It costs {counted(len(self._turns), 'cell')} × at "
            f"most {counted(reads, 'read')} for a cell. Here is the whole program, to copy."
        )

    def _draw(
        self, values: rules.Values, text: str, arrows: Sequence[Index] = (), **marks: list[Index]
    ) -> None:
        cell = self._cells.__getitem__
        shown = {cell(index): value for index, value in values.items()}
        looks = {look: [*map(cell, indexes)] for look, indexes in marks.items()}
        focus = next((cells[0] for cells in reversed(looks.values()) if cells), None)
        lines = [(cell(start), cell(end)) for start, end in arrows]
        filled = {cell(index) for index, value in values.items() if value is self._right[index]}
        shot = Shot(shown, filled, marks={**looks}, focus=focus, arrows=lines)
        self._panel.show(self._grid.html(shot), text)

"""Draws the table of `fill_table` as it stands at one moment, in HTML."""

from collections.abc import Callable, Iterator
from html import escape
from itertools import chain
from typing import Any, NamedTuple

from tablegames.stepper.looks import RunsLook, TextLook, number_text
from tablegames.stepper.problem import Way
from tablegames.stepper.recording import Recording
from tablegames.stepper.stepping import around

_MOST_COLUMNS = 40


class Moment(NamedTuple):
    caption: Callable[[], str]
    column: int  # the one in hand
    way: Way | None = None  # the one in hand; without it the column is complete
    asked: Way | None = None  # the total that this leaves in its box is still hidden
    is_full: bool = False  # all columns are complete
    walked: int | None = None  # the column to which the path has been followed back


class TablePicture:
    """`rows` gives the row of each state that is drawn, column by column."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self.look = (RunsLook if recording.problem.as_plates else TextLook)(recording)
        drawn = recording.states_to_draw(self.look.most_rows)
        every = list(dict.fromkeys(chain(*drawn)))
        # Where that costs little height, each state keeps its own row from column to column.
        is_fixed = len(every) <= min(self.look.most_rows, max(map(len, drawn)) + self.look.gaps)
        self.rows: list[dict[Any, int]] = []
        for states in drawn:
            order = self.look.in_order(every if is_fixed else states)
            self.rows.append({state: row for row, state in enumerate(order) if state in states})
        self.depth = len(every) if is_fixed else max(map(len, drawn))

    def html(self, moment: Moment) -> str:
        columns = around(list(range(len(self.rows))), moment.column, _MOST_COLUMNS)
        parts = [self._column(moment, columns[0])]
        for column in columns[1:]:
            curves = "".join(self._link(*link) for link in self._links(moment, column))
            view = f'viewBox="0 0 1 {self.depth + 1}" preserveAspectRatio="none"'
            parts += [
                f'<svg aria-hidden="true" {view}>{curves}</svg>',
                self._column(moment, column),
            ]
        more = "<p>…</p>"
        inside = (
            more * (columns[0] > 0) + "".join(parts) + more * (columns[-1] < len(self.rows) - 1)
        )
        sizes = f"--tg-rows: {self.depth}; --tg-columns: {len(columns)}"
        return f'<div class="tg-stages" style="{sizes}">{inside}</div>'

    def _held(self, moment: Moment, column: int) -> dict[Any, Way]:
        """The way that each drawn box of a column holds by now."""
        rows, ways = self.rows[column], self._recording.ways[column]
        if column > moment.column and not moment.is_full:
            return {}
        if moment.is_full or column < moment.column or not (moment.way or moment.asked):
            return {state: self._recording.boxes[column][state] for state in rows}
        done = ways[: ways.index(moment.way) + (0 if moment.asked else 1)] if moment.way else []
        return {way.after: way for way in done if way.is_kept and way.after in rows}

    def _column(self, moment: Moment, column: int) -> str:
        """A box that is not reached yet is hidden, and keeps its room so that nothing moves."""
        recording, is_in_hand = self._recording, column == moment.column
        totals = {
            state: number_text(way.total) for state, way in self._held(moment, column).items()
        }
        if moment.asked and is_in_hand:
            totals[moment.asked.after] = "?"
        kept = (way for way in recording.ways[column] if way.is_kept)
        digits = max((len(number_text(way.total)) for way in kept), default=1)
        parts = [f"<header>{self.look.head(column) if column else 'start'}</header>"]
        for state, row in self.rows[column].items():
            is_last = moment.is_full and column == len(recording.problem.stages)
            looks = {
                "tg-later": state not in totals,
                "tg-lit": self._is_lit(moment, column, state),
                "tg-barred": is_last and state not in recording.endings,
            }
            classes = " ".join(look for look, applies in looks.items() if applies)
            parts.append(
                f'<div class="{classes}" style="grid-row: {row + 2}">'
                f"<span>{self.look.state(state, column)}</span> "
                f'<b style="min-width: {digits}ch">{escape(totals.get(state, ""))}</b></div>'
            )
        parts.append(self._foot(moment, column) if totals or is_in_hand else "")
        return f'<section class="{"tg-focus" * is_in_hand}">{"".join(parts)}</section>'

    def _is_lit(self, moment: Moment, column: int, state: object) -> bool:
        if moment.walked is not None:
            return column >= moment.walked and bool(state == self._recording.path[column])
        if moment.way and (column, state) == (moment.column - 1, moment.way.state):
            return True
        way = moment.way or moment.asked
        return bool(way and way.arrives and (column, state) == (way.column, way.after))

    def _foot(self, moment: Moment, column: int) -> str:
        """Which way has just won, or else how many boxes are not drawn."""
        way = moment.way if column == moment.column else None
        if way and not way.arrives:
            return "<footer><b>dead end</b></footer>"
        if way and way.rival and not moment.asked:
            kept, dropped = (number_text(each.total) for each in way.kept_and_dropped() if each)
            words = "a tie" if kept == dropped else f"{kept} beats {dropped}"
            return f"<footer><b>{escape(words)}</b></footer>"
        hidden = len(self._recording.boxes[column]) - len(self.rows[column])
        return f"<footer>+ {hidden:,} more</footer>" if hidden else ""

    def _links(self, moment: Moment, column: int) -> Iterator[tuple[Way, str]]:
        """From each box back to where its total came from, and then the ways in hand."""
        for holder in self._held(moment, column).values():
            yield holder, "tg-held"
        if moment.walked is not None:
            if column > moment.walked:
                yield self._recording.winners[column], "tg-kept"
        elif moment.way and column == moment.column:
            kept, dropped = (moment.way, None) if moment.asked else moment.way.kept_and_dropped()
            if dropped:
                yield dropped, "tg-dropped"
            if kept:
                yield kept, "tg-tried" if moment.asked else "tg-kept"

    def _link(self, way: Way, look: str) -> str:
        """A state that is not drawn, and a dead end, lie in the foot of their column."""
        foot = self.depth - 0.25
        start = self.rows[way.column - 1].get(way.state, foot) + 0.5
        end = (self.rows[way.column].get(way.after, foot) if way.arrives else foot) + 0.5
        return f'<path class="{look}" d="M 0 {start} C 0.4 {start} 0.6 {end} 1 {end}"/>'

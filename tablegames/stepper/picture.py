"""Draws the table as it stands at one moment."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from tablegames.core.words import signed
from tablegames.drawing import palette
from tablegames.drawing.shapes import Path, Pose, Rect, Scene, Shape, Text, polyline
from tablegames.scenes.plates.layouts import layout_shapes
from tablegames.scenes.sizes import paper
from tablegames.scoring import Layout
from tablegames.stepper.grid import FOOT, HEAD, WIDTH, Grid
from tablegames.stepper.looks import number_text
from tablegames.stepper.problem import Way
from tablegames.stepper.recording import Recording

KEPT_LINK = "#a39377"


class Moment(NamedTuple):
    """How far the table has got."""

    caption: Callable[[], str]
    column: int  # the one in hand
    way: Way | None = None  # the one in hand; without it the column is complete
    asked: Way | None = None  # the total that this leaves in its box is still hidden
    is_full: bool = False  # all columns are complete
    walked: int | None = None  # the column to which the path has been followed back


class TablePicture:
    def __init__(self, recording: Recording, grid: Grid, moment: Moment) -> None:
        self._recording, self._grid, self._moment = recording, grid, moment
        self._lanes = grid.lanes(grid.page(moment.column))
        begun = (column for column in self._lanes if moment.is_full or column <= moment.column)
        self._held = {column: self._held_in(column) for column in begun}

    def _held_in(self, column: int) -> dict[Any, Way]:
        """The way that each drawn box of a column holds by now."""
        moment, rows = self._moment, self._grid.rows[column]
        if moment.is_full or column < moment.column or not (moment.way or moment.asked):
            return {state: self._recording.boxes[column][state] for state in rows}
        ways = self._recording.ways[column]
        done = ways[: ways.index(moment.way) + (0 if moment.asked else 1)] if moment.way else []
        return {way.after: way for way in done if way.is_kept and way.after in rows}

    def focus(self) -> float:
        """The x that a narrow screen should keep in its middle."""
        lane = self._lanes[self._moment.column]
        before = self._lanes.get(self._moment.column - 1, lane)
        return (before.x + lane.x + lane.width) / 2

    def scene(self) -> Scene:
        height, moment = self._grid.height, self._moment
        shapes = [paper(WIDTH, height), *self._heads(), *self._links(), *self._feet()]
        spoken = []
        for column, held in self._held.items():
            totals = {state: number_text(way.total) for state, way in held.items()}
            if moment.asked and column == moment.column:
                totals[moment.asked.after] = "?"
            for state, total in totals.items():
                shapes += self._state(column, state, total)
                if column == moment.column:
                    spoken.append(f"{self._grid.look.name(state, column)} holds {total}")
        words = f"Column {moment.column}: {'; '.join(spoken) or 'empty'}."
        return Scene(WIDTH, height, shapes, words)

    def layout_scene(self, layout: Layout) -> Scene:
        """The plates leave the heads of their columns for their melds."""

        def head(number: int) -> Pose:
            lane = self._lanes.get(number, Rect(0, 0, 0, 0))
            return Pose(lane.x + lane.width / 2, HEAD / 2, 36)

        height = self._grid.height
        plates, _ = layout_shapes(layout, Rect(16, 60, WIDTH - 32, height - 70), 96, head)
        title = Text(f"The best layout scores {signed(layout.score)}", 18, 30, 32, align="left")
        return Scene(WIDTH, height, [paper(WIDTH, height), title, *plates], layout.summary())

    def _box(self, column: int, state: object) -> Rect:
        """A state's box. One that is not drawn is somewhere in the foot of its column."""
        lane, rows, height = self._lanes[column], self._grid.rows[column], self._grid.row_height
        if state not in rows:
            return self._foot(column)
        top = HEAD + rows[state] * height
        return Rect(lane.x, top, lane.width, height - max(3, height / 9), radius=7)

    def _foot(self, column: int) -> Rect:
        top = HEAD + self._grid.depths[column] * self._grid.row_height
        return self._lanes[column]._replace(y=top, height=FOOT - 6)

    def _heads(self) -> Iterator[Shape]:
        x, _, width, height = self._lanes[self._moment.column][:4]
        if self._moment.walked != 0 or self._moment.column <= 1:
            yield Rect(x - 5, 3, width + 10, height - 6, palette.PALE_GOLD, palette.LINE, 1, 10)
        for column, lane in self._lanes.items():
            if column:
                yield from self._grid.look.head_shapes(column, Rect(lane.x, 6, lane.width, 36))
            else:
                yield Text("start", lane.x + lane.width / 2, 24, 17, palette.SOFT_INK)
        if min(self._lanes) > 0:
            yield Path(polyline([(11, 16), (4, 24), (11, 32)]), "", palette.INK, 3)
        if max(self._lanes) < len(self._grid.rows) - 1:
            arrow = [(WIDTH - 11, 16), (WIDTH - 4, 24), (WIDTH - 11, 32)]
            yield Path(polyline(arrow), "", palette.INK, 3)

    def _links(self) -> Iterator[Shape]:
        """From each box back to where its total came from, and then the ways in hand."""
        moment = self._moment
        for held in self._held.values():
            for holder in held.values():
                yield from self._link(holder, KEPT_LINK, 1.5)
        if moment.walked is not None:
            for column in self._lanes:
                if column > moment.walked:
                    yield from self._link(self._recording.winners[column], palette.GREEN, 6)
        elif (way := moment.way) and moment.asked:
            yield from self._link(way, palette.BLUE, 5)
        elif way:
            kept, dropped = (way, way.rival) if way.is_kept else (way.rival, way)
            if dropped:
                yield from self._link(dropped, palette.RED, 3)
            if kept:
                yield from self._link(kept, palette.GREEN, 6)

    def _link(self, way: Way, colour: str, line: float) -> Iterator[Shape]:
        if way.column - 1 not in self._lanes:
            return
        source = self._box(way.column - 1, way.state)
        target = self._box(way.column, way.after) if way.arrives else self._foot(way.column)
        x0, y0 = source.x + source.width, source.y + source.height / 2
        x1, y1 = target.x, target.y + target.height / 2
        bend = (x1 - x0) * 0.4
        yield Path(f"M {x0} {y0} C {x0 + bend} {y0} {x1 - bend} {y1} {x1} {y1}", "", colour, line)

    def _feet(self) -> Iterator[Shape]:
        """Under a column, where no link runs: which way has just won, or what is not drawn."""
        moment, way = self._moment, self._moment.way
        for column, held in self._held.items():
            x, top, width, height = self._foot(column)[:4]
            y = top + height / 2
            hidden = len(self._recording.boxes[column]) - len(self._grid.rows[column])
            if way and column == way.column:
                if not way.arrives:
                    down = polyline([(x + 4, y - 5), (x + 14, y + 5)])
                    up = polyline([(x + 4, y + 5), (x + 14, y - 5)])
                    yield Path(f"{down} {up}", "", palette.RED, 3.5)
                    yield Text("dead end", x + 20, y, 15, palette.RED, "left", room=width - 17)
                elif way.rival and not moment.asked:
                    ways = (way, way.rival) if way.is_kept else (way.rival, way)
                    kept, dropped = (number_text(each.total) for each in ways)
                    words = "a tie" if kept == dropped else f"{kept} beats {dropped}"
                    yield Text(words, x + width / 2, y, 16, palette.RED, room=width + 4)
            elif hidden and held:
                words = f"+ {hidden:,} more"
                yield Text(words, x + width / 2, y, 15, palette.SOFT_INK, bold=False, room=width)

    def _is_lit(self, column: int, state: object) -> bool:
        moment = self._moment
        if moment.walked is not None:
            return column >= moment.walked and bool(state == self._recording.path[column])
        if moment.way and (column, state) == (moment.column - 1, moment.way.state):
            return True
        way = moment.way or moment.asked
        return bool(way and way.arrives and (column, state) == (way.column, way.after))

    def _state(self, column: int, state: object, total: str) -> Iterator[Shape]:
        box, recording = self._box(column, state), self._recording
        is_last = column == len(recording.problem.stages)
        is_barred = self._moment.is_full and is_last and state not in recording.endings
        edge, line = (palette.INK, 3.5) if self._is_lit(column, state) else (palette.LINE, 1.5)
        fill = palette.PALE_RED if is_barred else palette.WHITE
        yield box._replace(fill=fill, stroke=edge, line=line)
        room = self._grid.total_widths[column]
        label = Rect(box.x + 6, box.y, box.width - room - 16, box.height)
        yield from self._grid.look.state_shapes(state, column, label)
        right, y = box.x + box.width - 5, box.y + box.height / 2
        yield Text(total, right, y, min(23, box.height), palette.BLUE, "right", room=room + 1)
        if is_barred:
            strike = polyline([(right - room - 2, y + 6), (right + 1, y - 6)])
            yield Path(strike, "", palette.RED, 3)

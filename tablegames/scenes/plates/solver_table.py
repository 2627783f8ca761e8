"""Draws the solver's table, with each state as the plates of its open runs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from tablegames.core.words import signed
from tablegames.drawing import palette
from tablegames.drawing.shapes import Path, Pose, Rect, Scene, Shape, Sprite, Text
from tablegames.scenes.plates.art import plate_art
from tablegames.scenes.plates.layouts import layout_shapes
from tablegames.scenes.plates.solver_trace import Trace, Try
from tablegames.scenes.sizes import paper
from tablegames.scoring import arrange
from tablegames.scoring.choices import State
from tablegames.scoring.rules import FOOD_NUMBERS, HIGHEST, SHORTEST_RUN, WILD

WIDTH, HEIGHT = 920, 340
MOST_ROWS = 5
_TOP, _BOTTOM, _GAP = 52, HEIGHT - 6, 20


@dataclass(frozen=True)
class Moment:
    """How far the table has got."""

    number: int  # the column in hand; those before it are complete
    column: Mapping[State, int] = field(default_factory=dict)  # what it holds so far
    trying: Try | None = None
    asked: State | None = None  # the state whose value is hidden
    walked_back_to: int | None = None


def state_words(state: State, number: int) -> str:
    runs = [" ".join(map(str, range(number - length + 1, number + 1))) for length in state[0]]
    return " and ".join(reversed(runs)) or "no run"


class TableDrawing:
    def __init__(self, trace: Trace) -> None:
        self.trace, self.states = trace, trace.shown(MOST_ROWS)
        self._row = min(72, (_BOTTOM - _TOP) / max(map(len, self.states)))
        narrowest = 62 if WILD in trace.plates else 48
        needs = [
            max(narrowest + 22 * max((0, *runs)) for runs, _ in column) + _GAP
            for column in self.states
        ]
        self._scale = (WIDTH - 16 + _GAP) / sum(needs)
        self._lefts = [8 + self._scale * sum(needs[:number]) for number in range(HIGHEST + 2)]

    def _cell(self, number: int, state: State) -> Rect:
        left, row = self._lefts[number], self.states[number].index(state)
        width = self._lefts[number + 1] - left - _GAP
        return Rect(left, _TOP + row * self._row, width, self._row - 5, radius=8)

    def scene(self, moment: Moment) -> Scene:
        columns = [*self.trace.table[: moment.number], moment.column]
        shapes: list[Shape] = [paper(WIDTH, HEIGHT), *self._header(moment), *self._links(moment)]
        for number, column in enumerate(columns):
            for state in self.states[number]:
                is_asked = (number, state) == (moment.number, moment.asked)
                if state in column or is_asked:
                    value = "?" if is_asked else str(column[state])
                    shapes += self._state(number, state, value, self._is_lit(moment, number, state))
        held = [
            f"{state_words(state, moment.number)}: {'hidden' if state == moment.asked else points}"
            for state, points in moment.column.items()
            if state in self.states[moment.number]
        ]
        return Scene(
            WIDTH, HEIGHT, shapes, f"Column {moment.number}: {'; '.join(held) or 'empty'}."
        )

    def layout_scene(self) -> Scene:
        """The plates leave the heads of their columns for their melds."""
        layout = arrange(list(self.trace.plates))
        shapes, _ = layout_shapes(layout, Rect(16, 64, WIDTH - 32, HEIGHT - 76), 84, self._head)
        title = Text(f"The best layout scores {signed(layout.score)}", 18, 32, 26, align="left")
        return Scene(WIDTH, HEIGHT, [paper(WIDTH, HEIGHT), title, *shapes], repr(layout)[1:-1])

    def _head(self, number: int) -> Pose:
        return Pose((self._lefts[number] + self._lefts[number + 1] - _GAP) / 2, 26, 38)

    def _header(self, moment: Moment) -> Iterator[Shape]:
        """Over each column, the plates in question."""
        in_hand = moment.number if moment.walked_back_to is None else moment.walked_back_to
        left, right = self._lefts[in_hand] - 5, self._lefts[in_hand + 1] - _GAP + 5
        yield Rect(left, 3, right - left, HEIGHT - 6, palette.PALE_GOLD, palette.LINE, 1, 10)
        yield Text("start", self._head(0).x, 26, 17, palette.SOFT_INK)
        for number in FOOD_NUMBERS:
            head, count = self._head(number), self.trace.plates.count(str(number))
            room, art = self._lefts[number + 1] - self._lefts[number], plate_art(str(number), 38)
            if not count:
                yield Text(f"no {number}", head.x, 26, 17, palette.SOFT_INK, bold=False)
            elif count * 38 <= room:
                for copy in range(count):
                    yield Sprite(art, head._replace(x=head.x + (copy - (count - 1) / 2) * 38))
            else:
                yield Sprite(art, head._replace(x=head.x - 15))
                yield Text(f"×{count}", head.x + 5, 26, 18, align="left", room=34)

    def _is_lit(self, moment: Moment, number: int, state: State) -> bool:
        if moment.walked_back_to is not None:
            return number >= moment.walked_back_to and state == self.trace.path[number]
        if each := moment.trying:
            return (number, state) in ((each.number - 1, each.state), (each.number, each.after))
        return (number, state) == (moment.number, moment.asked)

    def _links(self, moment: Moment) -> Iterator[Shape]:
        """From each state back to where its points came from."""
        tries, path = self.trace.tries, self.trace.path
        so_far = (
            tries[: tries.index(moment.trying) + (not moment.asked)] if moment.trying else tries
        )
        kept = {(each.number, each.after): each.state for each in so_far if each.fate == "keep"}
        for (number, after), before in kept.items():
            if number < moment.number or (number == moment.number and after in moment.column):
                yield from self._link(number, before, after, "#a39377", 1.5)
        if moment.walked_back_to is not None:
            for number in range(moment.walked_back_to + 1, HIGHEST + 1):
                yield from self._link(number, path[number - 1], path[number], palette.GREEN, 6)
        if each := moment.trying:
            colour = palette.GREEN if each.fate == "keep" else palette.RED
            if each.fate != "dead end":
                yield from self._link(
                    each.number, each.state, each.after, palette.BLUE if moment.asked else colour, 5
                )
            else:
                x, y, width, height = self._cell(each.number - 1, each.state)[:4]
                x, y = x + width + _GAP / 2, y + height / 2
                cross = f"M {x - 6} {y - 6} L {x + 6} {y + 6} M {x + 6} {y - 6} L {x - 6} {y + 6}"
                yield Path(cross, "", colour, 4)

    def _link(
        self, number: int, before: State, after: State, colour: str, line: float
    ) -> Iterator[Shape]:
        if before in self.states[number - 1] and after in self.states[number]:
            source, target = self._cell(number - 1, before), self._cell(number, after)
            x0, y0 = source.x + source.width, source.y + source.height / 2
            x1, y1 = target.x, target.y + target.height / 2
            yield Path(f"M {x0} {y0} C {x0 + 12} {y0} {x1 - 12} {y1} {x1} {y1}", "", colour, line)

    def _state(self, number: int, state: State, value: str, is_lit: bool) -> Iterator[Shape]:
        cell, (runs, wilds) = self._cell(number, state), state
        edge = (palette.INK, 3.5) if is_lit else (palette.LINE, 1.5)
        yield cell._replace(fill=palette.WHITE, stroke=edge[0], line=edge[1])
        middle, right = cell.y + cell.height / 2, cell.x + cell.width
        lift = 10 if wilds else 0
        yield Text(value, right - 6, middle - lift, 25, palette.BLUE, "right", room=32)
        if wilds:
            yield Sprite(plate_art(WILD, 19), Pose(right - 29, middle + 13, 19))
            yield Text(str(wilds), right - 7, middle + 13, 16, align="right")
        if not runs:
            if cell.width > 30 + 14 * len(value) + 2 * lift:
                yield Text("no", cell.x + 6, middle - 8, 13, palette.SOFT_INK, "left", bold=False)
                yield Text("run", cell.x + 6, middle + 8, 13, palette.SOFT_INK, "left", bold=False)
            return
        size = min(32, (cell.height - 3) / len(runs), (cell.width - 43) / max(runs))
        for row, length in enumerate(reversed(runs)):
            y = middle + (row - (len(runs) - 1) / 2) * size
            if length == SHORTEST_RUN:
                yield Rect(
                    cell.x + 3, y - size / 2, length * size + 2, size, "#9ed171", radius=size / 2
                )
            for place, plate in enumerate(range(number - length + 1, number + 1)):
                yield Sprite(
                    plate_art(str(plate), size), Pose(cell.x + 4 + (place + 0.5) * size, y, size)
                )

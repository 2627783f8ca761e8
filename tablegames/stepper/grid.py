"""Where each box of a table goes. A table that is too wide is cut into pages."""

from bisect import bisect_left
from itertools import accumulate, chain, islice
from typing import Any

from tablegames.drawing.shapes import Rect
from tablegames.stepper.looks import look_of, number_text
from tablegames.stepper.recording import Recording

WIDTH = 920
HEAD, TALLEST_BODY, FOOT = 46, 232, 24  # heights
_MARGIN, _LOWEST_ROW, _TALLEST_ROW, _DIGIT, _PADDING = 10, 22, 56, 13, 20
_NARROWEST_GAP, _WIDEST_GAP, _MOST_STRETCH = 20, 70, 1.35


class Grid:
    def __init__(self, recording: Recording, is_tallest: bool = False) -> None:
        self.look = look_of(recording)
        most = self.look.most_rows(chain(*(islice(boxes, 20) for boxes in recording.boxes)))
        drawn = recording.states_to_draw(most)
        every = list(dict.fromkeys(chain(*drawn)))
        # Where there are few states, each keeps its own row from column to column.
        fixed = self.look.in_order(every) if len(every) <= most else None
        if fixed and recording.problem.as_plates and len(fixed) > max(map(len, drawn)) + 1:
            fixed = None  # plates need the height
        self.rows = [
            {state: row for row, state in enumerate(fixed or self.look.in_order(states))
             if state in states}
            for states in drawn
        ]  # fmt: skip
        self._depths = [len(fixed or states) for states in drawn]
        self._row = max(_LOWEST_ROW, min(_TALLEST_ROW, TALLEST_BODY / max(self._depths)))
        body = TALLEST_BODY if is_tallest else round(self._row * max(self._depths))
        self.height = HEAD + body + FOOT
        self._digits = [
            max((len(number_text(way.total)) for way in ways if way.is_kept), default=1)
            for ways in recording.ways
        ]
        self._needs = [self._need(column) for column in range(len(drawn))]
        self._page_ends = self._cut_into_pages()

    def _need(self, column: int) -> float:
        widest = max((self.look.state_width(s, column) for s in self.rows[column]), default=60)
        head = self.look.head_width(column) if column else 0
        return max(56, head, widest + self.total_width(column) + _PADDING)

    def total_width(self, column: int) -> float:
        return _DIGIT * min(self._digits[column], 8)

    def _fits(self, first: int, last: int) -> bool:
        needed = sum(self._needs[first : last + 1]) + _NARROWEST_GAP * (last - first)
        is_all = last - first + 1 == len(self._needs)  # worth squeezing for
        return needed <= (1.2 if is_all else 1.05) * (WIDTH - 2 * _MARGIN) or last - first <= 1

    def _cut_into_pages(self) -> list[int]:
        """The last column of each page, which is also the first of the next."""
        ends, first = [], 0
        if self._fits(0, len(self._needs) - 1):
            return [len(self._needs) - 1]
        for column in range(1, len(self._needs)):
            if not self._fits(first, column):
                first = column - 1
                ends.append(first)
        return [*ends, len(self._needs) - 1]

    def page(self, column: int) -> range:
        """The columns that are in view while the ways into this one are."""
        if len(self._page_ends) == 1:
            return range(len(self._needs))
        first = last = self._page_ends[bisect_left(self._page_ends, column)]
        while first > 0 and self._fits(first - 1, last):
            first -= 1
        return range(first, last + 1)

    def lanes(self, page: range) -> dict[int, Rect]:
        """The room of each column on a page, from its head to its foot."""
        needs, room = self._needs[page.start : page.stop], WIDTH - 2 * _MARGIN
        gaps = len(page) - 1
        spare = room - sum(needs)
        gap = max(_NARROWEST_GAP, min(_WIDEST_GAP, 0.7 * spare / max(gaps, 1)))
        scale = min(_MOST_STRETCH, (room - gap * gaps) / sum(needs))
        lefts = accumulate((need * scale + gap for need in needs), initial=_MARGIN)
        return {
            column: Rect(left, 0, need * scale, self.height)
            for column, left, need in zip(page, lefts, needs, strict=False)
        }

    def box(self, lane: Rect, column: int, state: Any) -> Rect:
        """A state's box. One that is not drawn is somewhere in the foot of its column."""
        if state not in self.rows[column]:
            return self.foot(lane, column)
        top = HEAD + self.rows[column][state] * self._row
        return Rect(lane.x, top, lane.width, self._row - max(3, self._row / 9), radius=7)

    def foot(self, lane: Rect, column: int) -> Rect:
        return Rect(lane.x, HEAD + self._depths[column] * self._row, lane.width, FOOT - 6)

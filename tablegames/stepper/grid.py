"""Where each box of a table goes. A table that is too wide is cut into pages."""

from itertools import accumulate, chain, islice
from math import ceil, inf

from tablegames.drawing.shapes import Rect
from tablegames.stepper.looks import RunsLook, TextLook, number_text, text_width
from tablegames.stepper.recording import Recording

WIDTH = 920
HEAD, TALLEST_BODY, FOOT = 46, 232, 24  # heights
_MARGIN, _LOWEST_ROW, _TALLEST_ROW, _DIGIT, _PADDING = 10, 22, 56, 13, 20
_NARROWEST_GAP, _WIDEST_GAP, _MOST_SQUEEZE, _MOST_STRETCH = 20, 70, 1.2, 1.35
_ROOM = WIDTH - 2 * _MARGIN


class Grid:
    def __init__(self, recording: Recording, is_tallest: bool = False) -> None:
        self.look = (RunsLook if recording.problem.as_plates else TextLook)(recording)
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
        self.depths = [len(fixed or states) for states in drawn]
        self.row_height = max(_LOWEST_ROW, min(_TALLEST_ROW, TALLEST_BODY / max(self.depths)))
        body = TALLEST_BODY if is_tallest else round(self.row_height * max(self.depths))
        self.height = HEAD + body + FOOT
        self.total_widths = [
            _DIGIT * min(8, max((len(number_text(w.total)) for w in ways if w.is_kept), default=1))
            for ways in recording.ways
        ]
        self._needs = [self._need(column) for column in range(len(drawn))]
        # A page has as many columns as fit, even if they are the widest.
        needs = sorted(self._needs, reverse=True)
        widths = [width + gaps * _NARROWEST_GAP for gaps, width in enumerate(accumulate(needs))]
        is_whole = widths[-1] <= _MOST_SQUEEZE * _ROOM  # which is worth squeezing for
        room = inf if is_whole else 1.1 * _ROOM
        self._on_a_page = max(2, sum(width <= room for width in widths))

    def _need(self, column: int) -> float:
        widest = max((self.look.state_width(state) for state in self.rows[column]), default=60)
        head = text_width(self.look.stages[column - 1]) if column else 0
        return max(56, head, widest + self.total_widths[column] + _PADDING)

    def page(self, column: int) -> range:
        """The columns in view while the ways into this one are. A page's last starts the next."""
        new = self._on_a_page - 1
        last = min(ceil(max(column, 1) / new) * new, len(self.rows) - 1)
        return range(max(0, last - new), last + 1)

    def lanes(self, page: range) -> dict[int, Rect]:
        """The room of each column on a page, from its head to its foot."""
        needs, gaps = self._needs[page.start : page.stop], len(page) - 1
        spare = _ROOM - sum(needs)
        gap = max(_NARROWEST_GAP, min(_WIDEST_GAP, 0.7 * spare / max(gaps, 1)))
        scale = min(_MOST_STRETCH, (_ROOM - gap * gaps) / sum(needs))
        lefts = accumulate((need * scale + gap for need in needs), initial=_MARGIN)
        return {
            column: Rect(left, 0, need * scale, self.height)
            for column, left, need in zip(page, lefts, needs, strict=False)
        }

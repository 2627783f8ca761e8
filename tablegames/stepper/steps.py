"""Cuts a recording into steps, each with a caption, a picture and perhaps a question."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from tablegames.core.words import capital, counted, shortened, signed
from tablegames.drawing.svg import to_svg
from tablegames.scenes.plates.layouts import layout_picture
from tablegames.scoring import arrange
from tablegames.scoring.rules import WILD
from tablegames.stepper.catch import CatchProblem
from tablegames.stepper.looks import RunsLook, number_text
from tablegames.stepper.picture import Moment, TablePicture
from tablegames.stepper.problem import Way
from tablegames.stepper.recording import Recording


class TableStep(NamedTuple):
    text: str
    table: str  # as HTML
    line: int | None = None  # of `choices`
    answer: Any = None  # if the text is a question


class Steps:
    """There may be very many, so a step is told and drawn only when it is asked for."""

    def __init__(self, recording: Recording) -> None:
        self._recording, self._problem = recording, recording.problem
        self._catch = self._problem.plates if isinstance(self._problem, CatchProblem) else None
        self.picture = TablePicture(recording)
        self._look, self._rows = self.picture.look, self.picture.rows
        self._name = self._look.name
        self._most = "least" if self._problem.minimises else "most"

    def cut(self, is_coarse: bool) -> None:
        self.moments = list(self._moments(is_coarse))
        self.last = len(self.moments) - (1 if self._catch is None else 0)

    def _moments(self, is_coarse: bool) -> Iterator[Moment]:
        recording, last = self._recording, len(self._recording.ways) - 1
        yield Moment(self._opening, 0)
        for column in range(1, last + 1):
            if is_coarse:
                yield Moment(partial(self._whole_column, column), column)
            else:
                for way in filter(self._shows, recording.ways[column]):
                    yield Moment(partial(self._try, way), column, way)
        if not recording.path:
            yield Moment(partial(recording.why_no_way, self._look.stage_name), last, is_full=True)
            return
        if last:
            yield Moment(self._full, last, is_full=True, walked=last)
        for way in () if is_coarse else recording.winners[:0:-1]:
            yield Moment(partial(self._back, way), way.column, way, None, True, way.column - 1)
        yield Moment(self._winning_path, last, is_full=True, walked=0)

    def _shows(self, way: Way) -> bool:
        """A way that changes a drawn box always gets a step, wherever it comes from."""
        before, rows = self._rows[way.column - 1], self._rows[way.column]
        if not way.arrives:
            return way.state in before and len(rows) == len(self._recording.boxes[way.column])
        return way.after in rows and (way.is_kept or way.state in before)

    def step(self, position: int) -> TableStep:
        if position == len(self.moments):
            return self._layout()
        return self._drawn(position, self.moments[position].caption())

    def question(self, position: int) -> TableStep | None:
        """What Predict asks before it shows a step."""
        moment = self.moments[min(position, len(self.moments) - 1)]
        way, column = moment.way, moment.column
        if moment.is_full or not column or not self._rows[column]:
            return None
        if way is None:
            way = self._leader(column)
            if not way.points and len(self._recording.ways[column]) == 1:
                return None
            text = (
                f"{capital(self._look.stage_name(column))}. What is the {self._most} that "
                f"{self._name(way.after, column)} can hold?"
            )
        elif way.arrives:
            holds = f"holds {number_text(way.rival.total)}" if way.rival else "is new"
            # What plates score can be worked out from the words. Other points must be told.
            is_plain = isinstance(self._look, RunsLook) and way.words
            points = "" if is_plain else f" That adds {number_text(way.points)}."
            text = f"{self._doing(way)}{points} The box marked ? {holds}. What will it hold now?"
        else:
            return None
        answer = way.rival.total if way.rival and not way.is_kept else way.total
        return self._drawn(position, text, asked=way)._replace(answer=answer)

    def _drawn(self, position: int, text: str, asked: Way | None = None) -> TableStep:
        moment = self.moments[position]._replace(asked=asked)
        return TableStep(text, self.picture.html(moment), moment.way.line if moment.way else None)

    def _leader(self, column: int) -> Way:
        """The way into the box that matters most in a column."""
        path = self._recording.path
        state = path[column] if path else next(iter(self._rows[column]))
        return self._recording.boxes[column][state]

    def _opening(self) -> str:
        text = f"{self._look.key} We start from {self._name(self._problem.start, 0)}, with 0."
        wilds, start = (self._catch or "").count(WILD), self._problem.start
        if wilds and wilds > start[1]:
            text += f" {start[1]} wilds are enough, so {wilds - start[1]} more count as 8s."
        boxes, drawn = sum(map(len, self._recording.boxes)), sum(map(len, self._rows))
        if drawn < boxes:
            which = "the winning path and its best rivals" if self._recording.path else "some"
            text += f" Of {boxes:,} boxes, only {which} are drawn."
        return text

    def _words(self, way: Way) -> str:
        return shortened(way.words, 120) or f"go to {self._name(way.after, way.column)}"

    def _before(self, way: Way) -> str:
        return number_text(self._recording.boxes[way.column - 1][way.state].total)

    def _doing(self, way: Way) -> str:
        source = self._name(way.state, way.column - 1)
        if way.state not in self._rows[way.column - 1]:
            source += f", which holds {self._before(way)} and is not drawn"
        return f"From {source}: {self._words(way)}."

    def _try(self, way: Way) -> str:
        if not way.arrives:
            return f"{self._doing(way)} The plates ahead cannot finish every run: a dead end."
        total, points = number_text(way.total), way.points
        working = f"{self._before(way)} {'−' if points < 0 else '+'} {number_text(abs(points))}"
        text = f"{self._doing(way)} That makes {working} = {total}."
        target = self._name(way.after, way.column)
        if way.rival is None:
            return f"{text} This is the first way into {target}, so {total} is kept."
        held = number_text(way.rival.total)
        if way.total == way.rival.total:
            outcome = "the tidier one is kept" if way.is_kept else "the first stays"
            return f"{text} Two ways meet in {target}. Both have {total}, and {outcome}."
        kept, dropped = (total, held) if way.is_kept else (held, total)
        return (
            f"{text} Two ways meet in {target}. They have the same future, so {kept} "
            f"{'is kept' if way.is_kept else 'stays'} and {dropped} is dropped."
        )

    def _whole_column(self, column: int) -> str:
        tried = len(self._recording.ways[column])
        text = (
            f"{capital(self._look.stage_name(column))}: {counted(tried, 'way')} tried, and "
            f"{counted(len(self._recording.boxes[column]), 'state')} kept."
        )
        if not self._rows[column]:
            return text
        way = self._leader(column)
        leader = self._name(way.after, column)
        return f"{text} The box for {leader} holds {number_text(way.total)}."

    def _full(self) -> str:
        text, total = "The table is full.", number_text(self._recording.total)
        if not self._recording.endings.issuperset(self._rows[-1]):
            text += " A path may not stop in the boxes that are struck out."
        return f"{text} The {self._most} that a whole path has is {total}. How was it reached?"

    def _back(self, way: Way) -> str:
        return (
            f"Walk back. The {number_text(way.total)} came from the {self._before(way)} in "
            f"{self._name(way.state, way.column - 1)}, by this choice: {self._words(way)}."
        )

    def _winning_path(self) -> str:
        text = f"That is the winning path, with a total of {number_text(self._recording.total)}."
        if self._catch is not None:
            return f"{text} Where two ways tie, it takes the tidier one, with fewer melds."
        ways = self._recording.winners[1:41]
        words = [way.words or self._name(way.after, way.column) for way in ways]
        return f"{text} From the start: {shortened(' → '.join(words), 170)}" if words else text

    def _layout(self) -> TableStep:
        layout = arrange(list(self._catch or ""))
        text = f"Read from left to right, its choices lay {counted(len(layout.melds), 'meld')}."
        if cost := self._recording.total - layout.score:
            text += f" Broken plates cost {cost}, which leaves {signed(layout.score)}."
        return TableStep(text, to_svg(layout_picture(layout, "The best layout", 840)))

"""What marking finds."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tablegames.checks.verdict import Kind, Verdict
from tablegames.marking.files import printable
from tablegames.marking.hand_ins import HandIn


class Grade(NamedTuple):
    """The better one is the greater."""

    share: float  # of the exercise's points
    is_attempted: bool
    sign: str
    words: str


RIGHT = Grade(1, True, "+", "right")
HALF = Grade(0.5, True, "/", "right, but too much work, so half the points")
WRONG = Grade(0, True, "x", "not right")
BLANK = Grade(0, False, ".", "not attempted")


class Mark(NamedTuple):
    verdict: Verdict
    code: frozenset[str] = frozenset()  # of the answer and its helpers, but for what was handed out

    @property
    def grade(self) -> Grade:
        others = {Kind.TOO_MUCH_WORK: HALF, Kind.NOT_ATTEMPTED: BLANK}
        return RIGHT if self.verdict.passed else others.get(self.verdict.kind, WRONG)

    @property
    def summary(self) -> str:
        return printable(self.verdict.text.partition("\n")[0].removeprefix("Not yet. "))


@dataclass
class Row:
    """One student's. It has a mark for each exercise that was asked, or none at all."""

    hand_in: HandIn
    files: list[str] = field(default_factory=list)  # those that were marked
    marks: dict[str, Mark] = field(default_factory=dict)
    points: float = 0
    out_of: float = 0
    troubles: list[str] = field(default_factory=list)  # statements that went wrong
    not_opened: list[str] = field(default_factory=list)  # each with the reason
    texts: list[str] = field(default_factory=list)  # that the student wrote
    notes: list[str] = field(default_factory=list)  # for the teacher alone

    @property
    def passed(self) -> int:
        return sum(mark.verdict.passed for mark in self.marks.values())

    @property
    def note(self) -> str:
        return printable("; ".join(self.notes))

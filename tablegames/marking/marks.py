"""What marking finds."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tablegames.checks.verdict import Kind, Verdict
from tablegames.core.words import shortened
from tablegames.execution import Failure
from tablegames.marking.files import printable
from tablegames.marking.hand_ins import HandIn


class Mark(NamedTuple):
    verdict: Verdict
    code: list[tuple[int, str]]  # the answer and its helpers, each with its first line's number

    @property
    def share(self) -> float:
        """Of the exercise's points."""
        if self.verdict.kind is Kind.TOO_MUCH_WORK:
            return 0.5
        return 1 if self.verdict.passed else 0

    @property
    def is_attempted(self) -> bool:
        return self.verdict.kind is not Kind.NOT_ATTEMPTED

    @property
    def rank(self) -> tuple[float, bool]:
        return self.share, self.is_attempted

    @property
    def summary(self) -> str:
        return printable(self.verdict.text.partition("\n")[0].removeprefix("Not yet. "))


class Trouble(NamedTuple):
    """A statement that went wrong. `cell` counts the code cells from 0."""

    cell: int
    failure: Failure
    line: str = ""
    notebook: str = ""  # where the student has several

    @property
    def place(self) -> str:
        return f"code cell {self.cell + 1}" + (f" of {self.notebook}" if self.notebook else "")

    def in_short(self) -> str:
        at = f", at `{shortened(self.line, 40)}`" if self.line else ""
        return f"{self.place} {shortened(self.failure.reason, 120)}{at}"


@dataclass
class Row:
    """One student's. It has a mark for each exercise that was asked, or none at all."""

    hand_in: HandIn
    files: list[str] = field(default_factory=list)  # those that were marked
    marks: dict[str, Mark] = field(default_factory=dict)
    points: float = 0
    out_of: float = 0
    troubles: list[Trouble] = field(default_factory=list)
    not_opened: list[str] = field(default_factory=list)  # each with the reason
    texts: list[str] = field(default_factory=list)  # that the student wrote
    notes: list[str] = field(default_factory=list)  # for the teacher alone

    @property
    def passed(self) -> int:
        return sum(mark.verdict.passed for mark in self.marks.values())

    @property
    def note(self) -> str:
        return printable("; ".join(self.notes))

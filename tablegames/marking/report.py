"""The marks of a class, and their table to print and their sheet."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tablegames.checks.verdict import Kind, Verdict
from tablegames.marking.asked import Syllabus
from tablegames.marking.files import printable, shown, some_of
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


def note_the_alike(rows: list[Row], syllabus: Syllabus) -> None:
    """Only the fact: a short answer can be the same by chance."""
    alike: dict[frozenset[str], list[Row]] = defaultdict(list)
    for row in rows:
        own = {name: mark.code for name, mark in row.marks.items() if mark.grade.is_attempted}
        if ours := [name for name, code in own.items() if code and code <= syllabus.solutions]:
            row.notes.append(f"the same code as the published solution for {some_of(ours)}")
        if code := frozenset().union(*own.values()):
            alike[code].append(row)
    for group in alike.values():
        for row in group if len(group) > 1 else ():
            others = [each.hand_in.student for each in group if each is not row]
            row.notes.append(f"the same code in all answers as {some_of(others, 3)}")


def table(rows: list[Row], exercises: list[str]) -> Iterator[str]:
    width = max((len(row.hand_in.student) for row in rows), default=0)
    for place, name in enumerate([*exercises, "points"]):  # each heading hangs above its column
        yield f"{'':{width}}  {'| ' * place}{name}"
    for row in rows:
        signs = "".join(
            f"{row.marks[name].grade.sign if name in row.marks else ' '} " for name in exercises
        )
        points = f"{row.points:g} of {row.out_of:g}" if row.marks else ""
        yield f"{row.hand_in.student:{width}}  {signs}{points:10} {row.note}".rstrip()
    yield "\n+ right   / right, with too much work   x wrong   . not attempted"


def sheet(rows: list[Row], exercises: list[str], partial: str) -> Iterator[list[object]]:
    yield ["file", *exercises, "note", "passed", "student", "points"]
    for row in rows:
        shares = {name: m.grade.share for name, m in row.marks.items() if m.grade.is_attempted}
        points = int(row.points) if row.points % 1 == 0 else round(row.points, 4)
        passed, total = (row.passed, points) if row.marks else ("", "")
        cells = [shares.get(name, "") for name in exercises]
        files = row.files or [shown(file.place) for file in row.hand_in.files.values()]
        yield [", ".join(files), *cells, row.note, passed, row.hand_in.student, total]
    if partial:
        yield ["", *[""] * len(exercises), partial, "", "", ""]

"""What marking finds in a notebook, and the note that says so."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tablegames.checks.verdict import NOT_ATTEMPTED, Kind, Verdict
from tablegames.core.words import listed, shortened
from tablegames.drawing.svg import to_svg
from tablegames.execution import Cause, Failure
from tablegames.marking.folders import printable

_SITES_PYTHON = (3, 14)
_MOST_TROUBLES = 3  # in a note
_FROM_A_NEWER_PYTHON = {"SyntaxError", "ImportError"}
_FROM_A_NEWER_FUNCTION = {
    *_FROM_A_NEWER_PYTHON,
    *("AttributeError", "TypeError", "NameError", "ModuleNotFoundError"),
}
# These may come from what the student's computer had and this one lacks.
_SOMETHING_IS_MISSING = ("ModuleNotFoundError", "ImportError", "FileNotFoundError", "NameError")


class Mark(NamedTuple):
    """A verdict as plain data. `cell` counts the code cells from 0."""

    kind: Kind
    text: str
    cell: int = -1
    hand: str | None = None
    svg: str = ""
    printed: str = ""
    call: str = ""
    error: str = ""
    code: Sequence[str] = ()  # the cells that define the answer and its helpers

    @property
    def passed(self) -> bool:
        return self.kind in (Kind.RIGHT, Kind.RIGHT_SO_FAR)

    @property
    def is_by_the_clock(self) -> bool:
        return self.kind in (Kind.TOO_SLOW, Kind.RIGHT_SO_FAR)

    @property
    def summary(self) -> str:
        return printable(self.text.splitlines()[0].removeprefix("Not yet. "))


def as_mark(verdict: Verdict, cell: int = -1, code: Sequence[str] = ()) -> Mark:
    svg = to_svg(verdict.scene) if verdict.scene else ""
    details = verdict.hand, svg, verdict.printed, verdict.call, verdict.error
    return Mark(verdict.kind, verdict.text, cell, *details, code)


UNTOUCHED = as_mark(NOT_ATTEMPTED)


class Trouble(NamedTuple):
    """A statement that went wrong."""

    cell: int
    failure: Failure
    line: str = ""

    def in_short(self) -> str:
        failure = self.failure
        is_named_alone = failure.error and failure.error not in _SOMETHING_IS_MISSING
        did = f"raised {failure.error}" if is_named_alone else shortened(failure.reason, 120)
        return f"code cell {self.cell + 1} {did}"


@dataclass
class Marked:
    """One hand-in's row."""

    name: str
    marks: dict[str, Mark] = field(default_factory=dict)
    troubles: list[Trouble] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # on the file as a whole
    showed_right: set[str] = field(default_factory=set)  # the exercises, in the student's notebook
    showed_errors: set[str] = field(default_factory=set)  # their names, there too
    was_tried_alone: bool = False
    is_finished: bool = True

    @property
    def passed(self) -> int:
        return sum(mark.passed for mark in self.marks.values())

    @property
    def is_by_the_clock(self) -> bool:
        marks = self.marks.values()
        has_failed = any(not mark.passed and mark != UNTOUCHED for mark in marks)
        was_stopped = any(each.failure.cause is Cause.TOO_SLOW for each in self.troubles)
        return any(mark.is_by_the_clock for mark in marks) or (was_stopped and has_failed)

    def note(self) -> str:
        troubles = list(dict.fromkeys(trouble.in_short() for trouble in self.troubles))
        if len(troubles) > _MOST_TROUBLES:
            troubles[2:-1] = [f"{len(troubles) - _MOST_TROUBLES} more failed"]
        return printable("; ".join([*troubles, *self._reasons(), *self.general_remarks()]))

    def general_remarks(self) -> Iterator[str]:
        yield from self.remarks
        if self.is_by_the_clock:
            names = [name for name, mark in self.marks.items() if mark.is_by_the_clock]
            again = ", also when it was run once more alone" if self.was_tried_alone else ""
            yield (
                f"the clock decided {listed(names)}" if names else "the clock stopped it"
            ) + again
        if self._may_need_a_newer_python():
            version = f"{sys.version_info.major}.{sys.version_info.minor}"
            yield f"it may need a newer Python than {version}, which marked it"

    def _may_need_a_newer_python(self) -> bool:
        """A notebook does not say which one ran it: the site's claims an old version."""
        raised = [name for name, mark in self.marks.items() if mark.error]
        errors = {each.failure.error for each in self.troubles}
        errors |= {mark.error for mark in self.marks.values()}
        errors -= self.showed_errors
        is_likely = errors & _FROM_A_NEWER_PYTHON and (raised or not self.marks)
        is_new = any(
            name in self.showed_right and self.marks[name].error in _FROM_A_NEWER_FUNCTION
            for name in raised
        )
        return bool(is_likely or is_new) and sys.version_info < _SITES_PYTHON

    def _reasons(self) -> Iterator[str]:
        """Why an answer has no mark, where the student may have seen it pass."""
        for name, mark in self.marks.items():
            summary = shortened(mark.summary, 300).rstrip(".")
            if name in self.showed_right and not mark.passed:
                yield f'{name} showed "Right!" in the notebook, but here: {summary}'
            elif mark.kind is Kind.STOPPED or mark.error in _SOMETHING_IS_MISSING:
                yield f"{name}: {summary}"

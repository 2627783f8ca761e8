"""The part of marking that lives in the kernel which runs a student's notebook."""

import json
import os
import sys
from pathlib import Path
from typing import Any, NamedTuple

from tablegames import lessons
from tablegames.checks import checking
from tablegames.checks.checking import check
from tablegames.checks.exercises import ANSWER_NAMES
from tablegames.checks.verdict import NOT_ATTEMPTED, Kind, Verdict


class Mark(NamedTuple):
    passed: bool
    hand: str | None = None
    text: str = NOT_ATTEMPTED.text

    @property
    def was_attempted(self) -> bool:
        return self.text != NOT_ATTEMPTED.text


_waiting: list[tuple[str, object]] = []


def prepare(shell: Any) -> None:
    """Make the notebook's `check` only note its answer, so that a cell needs little time."""

    def note(exercise: Any, answer: object) -> Verdict:
        if exercise not in ANSWER_NAMES:
            return check(exercise, answer)  # which says that there is no such exercise
        _waiting.append((exercise, answer))
        return Verdict(Kind.RIGHT, "Noted.")

    lessons.check = checking.check = note
    sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    shell.ask_exit = lambda: None  # an exit() ends nothing


def note_by_name(exercise: str, namespace: dict[str, object]) -> None:
    """For an answer that never reached `check`."""
    if ANSWER_NAMES[exercise] in namespace:
        _waiting.append((exercise, namespace[ANSWER_NAMES[exercise]]))


def mark_one(file: str) -> None:
    """Check the answer that has waited longest, if there is one, and write its mark to the file."""
    if _waiting:
        exercise, answer = _waiting.pop(0)
        verdict = check(exercise, answer)
        mark = Mark(verdict.passed, verdict.hand, repr(verdict).splitlines()[0])
        Path(file).write_text(json.dumps([exercise, *mark]), encoding="utf-8")

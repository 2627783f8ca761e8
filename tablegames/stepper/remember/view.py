"""The widget of `lessons.remember`: things to tick, the verdict, and its picture or its table."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any

from tablegames.core.reading import quoted
from tablegames.core.words import listed, with_code
from tablegames.drawing.svg import to_svg
from tablegames.stepper.looks import plain_text
from tablegames.stepper.problem import Problem, StudentCodeError
from tablegames.stepper.remember.problems import PROBLEMS, Rules
from tablegames.stepper.remember.search import Memory, Table, explaining, judge
from tablegames.stepper.remember.telling import picture, sentences
from tablegames.stepper.view import ProblemView
from tablegames.widgets.component import Component
from tablegames.widgets.controls import box, checkbox, html, style_sheet

_TONES = {"too little": "refusal", "too much": "caution", "enough": "praise"}


def remember(problem: str, memory: Memory | None = None) -> "RememberView":
    """A widget that judges what a box remembers of the past: too little, enough or too much.

    `memory(past)` gives what is remembered. Without it, there are things to tick. A past has an
    entry for each item so far: the item if it was taken, or else None. For "plates" and "wilds",
    `past.runs` holds the open runs, and `past.wilds` is how many wilds are left.
    """
    if not isinstance(problem, str) or problem not in PROBLEMS:
        names = listed(map(repr, PROBLEMS))
        raise StudentCodeError(f"There is no problem {quoted(problem)}. There are {names}.")
    return RememberView(PROBLEMS[problem], None if memory is None else explaining(memory))


class RememberView(Component):
    """`verdict` is "too little", "enough" or "too much". `input` is where it loses, or None."""

    _title = "What must be remembered?"

    def __init__(self, rules: Rules, memory: Memory | None) -> None:
        found = judge(rules, memory) if memory else None  # first, so that a fault leaves no widgets
        super().__init__()
        self._rules, self._found = rules, found
        self._stepper: ProblemView | None = None
        self._ticks = [] if memory else [checkbox(words) for words in rules.ticks]
        for tick in self._ticks:
            self._messages.watch(tick, self._show)
        asked = "" if memory else " <b>A box remembers:</b>"
        self._words, self._picture = html("tg-verdict"), html("tg-two-pasts")
        self._table = box("tg-column")
        self._build(
            style_sheet("tablegames.stepper", "stepper.css"),
            html("tg-asked-for", escape(rules.in_words) + asked),
            box("tg-ticks", *self._ticks),
            self._messages.widget,
            box("tg-found", self._picture, self._words),
            self._table,
        )
        self._show()

    def _show(self) -> None:
        ticked = [tick.description for tick in self._ticks if tick.value]
        parts = [self._rules.ticks[words] for words in ticked]

        def memory(past: Any) -> str:
            return ", ".join(dict.fromkeys(part(past) for part in parts)) or "nothing"

        found = self._found or judge(self._rules, memory)
        self.verdict = found.verdict
        self.input = found.table.given if found.verdict == "too little" else None
        verdict, why = sentences(found, listed(ticked) or "what `memory` returns")
        self._words.value = (
            f'<div role="alert" class="tg-{_TONES[found.verdict]}"><b>{verdict}</b> '
            f"{with_code(why)}</div>"
        )
        scene = picture(found)
        self._picture.value = to_svg(scene) if scene else ""
        self._stop()
        self._stepper = None if scene else _stepper(found.table)
        self._table.children = [self._stepper.widget] if self._stepper else []

    def _stop(self) -> None:
        if self._stepper:
            self._stepper.close()


@dataclass
class _Stage:
    place: int
    item: object

    def __str__(self) -> str:
        return plain_text(self.item)


def _choices(table: Table, state: Hashable, stage: _Stage) -> list[tuple[Hashable, int]]:
    before = table.columns[stage.place][state]
    return [(table.box(way), way.total - before.total) for way in table.onward(before)]


def _stepper(table: Table) -> ProblemView:
    stages = [_Stage(place, item) for place, item in enumerate(table.stages)]
    return ProblemView(Problem(partial(_choices, table), "start", stages), predict=False)

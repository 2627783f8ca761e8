"""What the steppers share: the controls, the table, a sentence, the marked line, and Predict."""

from collections.abc import Callable
from html import escape
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from tablegames.core.words import with_code
from tablegames.stepper.quiz import Quiz
from tablegames.widgets.component import Component
from tablegames.widgets.controls import Widget, box, checkbox, html, show, style_sheet
from tablegames.widgets.transport import Transport


class _Frame(anywidget.AnyWidget):
    _esm = files(__package__).joinpath("frame.js").read_text(encoding="utf-8")
    value = traitlets.Unicode().tag(sync=True)


class Panel:
    def __init__(self, shape: str, *beside_the_sentence: Widget) -> None:
        """With "tg-flat" in its `shape`, the words lie below the table."""
        self.frame, self.caption = _Frame(_dom_classes=["tg-grid"]), html("tg-caption")
        words = box("tg-telling", self.caption, *beside_the_sentence)
        styles = style_sheet(__package__, "stepper.css")
        self.widget = box(f"tg-pair {shape}", styles, self.frame, words)

    def show(self, table: str, sentence: str) -> None:
        self.frame.value = table
        self.caption.value = f'<div class="tg-step" role="alert">{with_code(sentence)}</div>'


class Stepping(Component):
    """A subclass gives the steps and the questions, and draws them."""

    _cut_again: Callable[[], None]
    _show: Callable[[Any], None]
    _steps: Any  # has `last`, `step(position)` and `question(position)`; a question has an `answer`

    def __init__(self, shape: str, coarse_words: str, coarse: bool, predict: bool) -> None:
        super().__init__()
        messages = self._messages
        self._is_asking = False
        self._transport = Transport(messages, self._moved)
        self._notes, self._code = html("tg-notes"), html("tg-source")
        self._quiz = Quiz(self._reveal, lambda: self._transport.jump(self._transport.position + 1))
        self._coarse = messages.watch(checkbox(coarse_words, coarse), self._cut_again)
        self._predict = messages.watch(checkbox("Predict", predict), self._present)
        self._panel = Panel(shape, self._quiz.widget, self._notes, self._code)
        options = box("tg-row tg-options", self._coarse, self._predict)
        controls = box("tg-row tg-wrap tg-stepping", self._transport.widget, options)
        self._build(messages.widget, controls, self._panel.widget)
        self._cut_again()

    def _begin(self, position: int) -> None:
        self._transport.reset(self._steps.last, position)
        self._present()

    def _moved(self, left: int) -> None:
        position = self._transport.position
        is_next = position == left + 1
        if self._is_asking and is_next:  # Next sends a guess, and any other move drops it
            self._transport.reset(self._transport.last, left)
            self._quiz.mark()
        elif self._predict.value and is_next and (question := self._steps.question(position)):
            self._transport.pause()
            self._is_asking = True
            self._quiz.ask(question.answer)
            self._show(question)
        else:
            self._present()

    def _present(self) -> None:
        self._quiz.ask(None)
        show(self._quiz.widget, self._predict.value)
        self._reveal()

    def _reveal(self) -> None:
        self._is_asking = False
        self._show(self._steps.step(self._transport.position))


def marked(source: dict[int, str], current: int | None, room: int) -> str:
    """As many lines as there is room for. They move only when the marked one is out of view."""
    if not source:
        return ""
    numbers = list(source)
    first = max(0, len(numbers) - room)  # the yields are mostly near the end
    if current in source:
        while numbers.index(current) < first:
            first = max(0, first - room + 1)
    lines = []
    for number in numbers[first : first + room]:
        text, tag = source[number], "mark" if number == current else "span"
        indent = len(text) - len(text.lstrip())  # a line that is wrapped goes on further in
        lines.append(f'<{tag} style="--tg-indent: {indent}ch">{escape(text)}</{tag}>')
    letters = max(map(len, source.values())) + 3
    return f'<pre style="--tg-letters: {letters}">{"".join(lines)}</pre>'


def around(keys: list[Any], focus: object, most: int) -> list[Any]:
    """The part of a long axis that is drawn. It moves on by halves, and not at every step."""
    if len(keys) <= most:
        return keys
    at = keys.index(focus) if focus in keys else 0
    first = max(0, min(len(keys) - most, (at - most // 4) // (most // 2) * (most // 2)))
    return keys[first : first + most]

"""The box in which Predict takes a guess, and the verdict on it."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

import ipywidgets

from tablegames.core.errors import UnreadableError
from tablegames.core.reading import tidy
from tablegames.execution import Timer
from tablegames.stepper.looks import number_text, plain_text
from tablegames.widgets.controls import Messages, box

_SECONDS_FOR_THE_TEXT = 0.5
_TRUTH = {"t": True, "true": True, "1": True, "f": False, "false": False, "0": False}
_IN_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}([,. '_])\d{3}(\1\d{3})*([.,]\d+)?")
_NO_PUNCTUATION = str.maketrans("", "", " '\"()[]")


class Quiz:
    def __init__(self, reveal: Callable[[], object], go_on: Callable[[], object]) -> None:
        self._reveal, self._go_on = reveal, go_on
        self._messages, self._timer = Messages(), Timer()
        self._answer: Any = None  # while a question is open
        self._is_entered = False
        # The text also arrives when the box is left for a button, which then decides what happens.
        self._guess = ipywidgets.Text(description="Your answer", continuous_update=False)
        self._guess.on_msg(self._messages.guard(lambda *_: self._enter()))
        self._messages.watch(self._guess, self._mark_if_entered)
        send = self._messages.button("OK", go_on)
        self.widget = box("tg-quiz", box("tg-row", self._guess, send), self._messages.widget)

    def ask(self, answer: Any) -> None:
        """Clear the box and the verdict, for a question with this answer or for none."""
        self._answer, self._is_entered = answer, False
        self._timer.stop()
        self._messages.say("")
        with self._messages.muted():
            self._guess.value = ""
        if answer is not None:
            self._guess.focus()  # or Enter would press Next again, and give the answer away

    def mark(self) -> None:
        typed, answer = self._guess.value.strip(), self._answer
        guesses = _readings(typed, answer)
        if typed and not guesses:
            self.ask(answer)
            self._messages.say(f"Type {_kind_of(answer)}.", tone="refusal")
            return
        self.ask(None)
        self._reveal()
        if not typed:
            return
        if any(_is_right(guess, answer) for guess in guesses):
            self._messages.say("Right!", tone="praise")
        else:
            self._messages.say(f"Not {typed}: it is {number_text(answer)}.", tone="refusal")

    def _enter(self) -> None:
        """The browser reports Enter first, and the text after it only if that has changed."""
        if self._answer is None:
            self._go_on()
        else:
            self._is_entered = True
            self._timer.start(_SECONDS_FOR_THE_TEXT, self._messages.guard(self._stop_waiting))

    def _stop_waiting(self) -> None:
        self._mark_if_entered()
        self._is_entered = False  # what is typed from now on has not been sent

    def _mark_if_entered(self) -> None:
        if self._is_entered and self._guess.value.strip():
            self.mark()


def _kind_of(answer: object) -> str:
    if isinstance(answer, bool):
        return "T or F"
    return "a number" if isinstance(answer, Real | Decimal) else "your answer"


def _readings(typed: str, answer: object) -> list[Any]:
    """All that a guess can mean: 1,200 is over a thousand in some countries, and not in all."""
    try:
        text = tidy(typed, "A guess", 200).replace("−", "-")
    except UnreadableError:
        return []
    if isinstance(answer, bool):
        return [_TRUTH[text.lower()]] if text.lower() in _TRUTH else []
    if not isinstance(answer, Real | Decimal):
        return [text]
    spellings = [text.replace(",", ".").replace("∞", "inf")]
    if grouped := _IN_THOUSANDS.fullmatch(text):
        spellings.append(text.replace(grouped[1], "").replace(",", "."))
    readings = []
    for spelling in spellings:
        with suppress(ValueError, ZeroDivisionError):
            is_exact = "/" in spelling or spelling.lstrip("-").isdecimal()
            readings.append(Fraction(spelling) if is_exact else float(spelling))
    return readings


def _is_right(guess: Any, answer: Any) -> bool:
    if isinstance(guess, str):
        return guess.translate(_NO_PUNCTUATION) == plain_text(answer).translate(_NO_PUNCTUATION)
    return guess == answer or (
        not isinstance(answer, int) and math.isclose(guess, answer, abs_tol=1e-9)
    )

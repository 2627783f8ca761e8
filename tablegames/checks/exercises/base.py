"""What a check must know about an exercise."""

import inspect
import numbers
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any, NamedTuple

from tablegames.checks.verdict import Kind
from tablegames.core.reading import quoted
from tablegames.drawing.shapes import Scene

Case = tuple[Any, ...]  # one input: the arguments that the student's function gets


class Judgement(NamedTuple):
    kind: Kind
    did: str  # completes "Your function ...": "returned 3"
    advice: str = ""
    error: str = ""  # the name of the exception that was raised


class WrongMethod(BaseException):
    """The answer may be right, but not how it is found. Completes "It ...".

    Not an Exception, so that a student's `except Exception` does not swallow it.
    """


class TooMuchWork(WrongMethod):
    """With `advice` where the cause is known. Otherwise the exercise's own is given."""

    advice: str | None = None


class Exercise(ABC):
    answer_name: str  # what the notebook calls the function
    noun = "hand"
    right_answer_name = "The right answer"
    always_up_to = 6  # `every` input up to this size is tried
    every_is_complete = False  # whether `every` leaves none out, so that it can prove a smallest

    # An input that only the intended method can manage, and what to tell those who cannot.
    heavy: Case | None = None
    how_to_do_less = "Does it work out the same thing many times? Keep each result, and look it up."

    starter = ""  # the function as it is handed out, if that has more than a blank
    may_use_scorer = False  # the library's

    @abstractmethod
    def right_answer(self, case: Case) -> Any: ...

    @abstractmethod
    def every(self, size: int) -> Iterable[Case]:
        """The inputs of one size, simplest first."""

    @abstractmethod
    def revealing_inputs(self) -> list[Case]:
        """A few inputs, on which the usual mistakes show. Even a slow answer gets them all."""

    @abstractmethod
    def at_random(self, rng: Random) -> Case:
        """An input that is larger than those that are always tried."""

    @abstractmethod
    def size(self, case: Case) -> int: ...

    @abstractmethod
    def simpler(self, case: Case) -> Iterable[Case]:
        """The inputs that lack one thing that this one has."""

    @abstractmethod
    def in_words(self, case: Case) -> str:
        """The input as a verdict's `hand` gives it."""

    @abstractmethod
    def picture(self, case: Case, title: str) -> Scene:
        """The input, with a best solution."""

    def phrase(self, case: Case) -> str:
        """Completes "On ..."."""
        return f"the {self.noun} {self.in_words(case)}"

    def right_answer_in_words(self, case: Case) -> str:
        return str(self.right_answer(case))

    def measured(self) -> list[Case]:
        """The inputs on which the work is counted."""
        return [case for case in (self.revealing_inputs()[-1], self.heavy) if case]

    def call_to_try(self, function: Any, case: Case) -> str:
        """A cell in which the student sees the fault for themselves."""
        return f"{function.__name__}({', '.join(map(repr, case))})"

    def try_out(self, function: Callable[..., object], case: Case) -> Judgement:
        return judge_number(function(*case), self.right_answer(case))


def judge_number(answer: object, right: object) -> Judgement:
    answer = without_numpy(answer)
    if not isinstance(answer, numbers.Number):
        return wrong_form(answer, "a number")
    return Judgement(Kind.RIGHT if answer == right else Kind.WRONG, f"returned {described(answer)}")


def without_numpy(value: Any) -> Any:
    """NumPy's numbers and arrays as Python's numbers and lists."""
    return (
        value.tolist() if type(value).__module__ == "numpy" and hasattr(value, "tolist") else value
    )


def described(answer: object) -> str:
    """An answer in words that are the same each time that it is given."""
    text = quoted(answer)
    return f"a {type(answer).__name__}" if text.startswith("<") else text


def wrong_form(answer: object, wanted: str) -> Judgement:
    if answer is None:
        return Judgement(Kind.RETURNED_NONE, "returned None")
    if answer is ...:
        return Judgement(Kind.RETURNED_BLANK, "returned `...`")
    if isinstance(answer, str):
        advice = f"What it returned is text, and it must be {wanted}."
    elif inspect.isgenerator(answer):
        advice = f"It must `return` {wanted}. A `yield`, or a bare (… for …), makes a generator."
    else:
        advice = (
            f"What it returned is of the type {type(answer).__name__}, and it must be {wanted}."
        )
    return Judgement(Kind.WRONG_FORM, f"returned {described(answer)}", advice)


def watch_call(name: str, arguments: Iterable[str]) -> str:
    return f"from tablegames.lessons import watch\nwatch({', '.join([name, *arguments])})"


def each_without_one(items: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    for place in range(len(items)):
        yield items[:place] + items[place + 1 :]

"""What a check must know about an exercise."""

import inspect
import numbers
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any, NamedTuple

from tablegames.core.reading import quoted
from tablegames.drawing.shapes import Scene

Case = tuple[Any, ...]  # one input: the arguments that the student's function gets

MISSING_RETURN = (
    "A function gives None when it ends without a `return`, so one is missing. "
    "Printing a value, or storing it, does not return it."
)


class Judgement(NamedTuple):
    is_right: bool
    did: str  # completes "Your function ...": "returned 3"
    advice: str = ""


class WrongMethod(BaseException):
    """The answer may be right, but not how it is found. Completes "It ...".

    Not an Exception, so that a student's `except Exception` does not swallow it.
    """


class TooMuchWork(WrongMethod):
    pass


class Exercise(ABC):
    answer_name: str  # what the notebook calls the function
    noun = "hand"
    right_answer_name = "The right answer"
    always_up_to = 6  # `every` input up to this size is tried
    every_is_complete = False  # whether `every` leaves none out, so that it can prove a smallest

    # An input that only the intended method can manage, and what to tell those who cannot.
    heavy: Case | None = None
    how_to_do_less = ""

    @abstractmethod
    def right_answer(self, case: Case) -> int: ...

    @abstractmethod
    def every(self, size: int) -> Iterable[Case]:
        """The inputs of one size, simplest first."""

    @abstractmethod
    def telling(self) -> list[Case]:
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

    def call_in_words(self, name: str, case: Case) -> str:
        return f"{name}({', '.join(map(repr, case))})"

    def try_out(self, function: Callable[..., object], case: Case) -> Judgement:
        return judge_number(function(*case), self.right_answer(case))


def judge_number(answer: object, right: int) -> Judgement:
    did = f"returned {described(answer)}"
    is_number = isinstance(answer, numbers.Number)
    if is_number:
        return Judgement(bool(answer == right), did)
    return Judgement(False, did, wrong_kind(answer, "a number"))


def described(answer: object) -> str:
    """An answer in words that are the same each time that it is given."""
    if isinstance(answer, numbers.Number) and not isinstance(answer, int):
        return str(answer)  # 3, and not NumPy's np.int64(3)
    text = quoted(answer)
    return f"a {type(answer).__name__}" if text.startswith("<") else text


def wrong_kind(answer: object, wanted: str) -> str:
    if answer is None:
        return MISSING_RETURN
    if isinstance(answer, str):
        return f"What it returned is text, and it must be {wanted}."
    if inspect.isgenerator(answer):
        return f"It must `return` {wanted}. A `yield`, or a bare (… for …), makes a generator."
    return f"What it returned is of the type {type(answer).__name__}, and it must be {wanted}."


def each_without_one(items: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    for place in range(len(items)):
        yield items[:place] + items[place + 1 :]

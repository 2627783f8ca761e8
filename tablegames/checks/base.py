"""What an exercise is, be it ours or a teacher's."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from tablegames.checks import values
from tablegames.checks.answer import Answer
from tablegames.checks.trials import Adapter
from tablegames.checks.value_picture import boxes
from tablegames.checks.verdict import Kind, Verdict
from tablegames.core.reading import plain
from tablegames.core.words import shortened
from tablegames.drawing.shapes import Scene

Case = Any  # stands for one input, and is hashable
Judge = Callable[..., object]  # `judge(answer, right, *arguments)`: True, False or a sentence


class Judgement(NamedTuple):
    kind: Kind
    did: str  # completes "Your function ...": "returned 3"
    advice: str = ""
    error: str = ""  # the name of the exception that was raised


class Work(NamedTuple):
    """A limit. It is counted, so that a fast and a slow computer agree."""

    most: int
    unit: str = "steps"  # lines of the student's own code; or "calls"

    def __str__(self) -> str:
        return f"{self.most:,} {self.unit}"


class Exercise:
    takes_a_function = True

    def __init__(self, name: str, points: float = 1) -> None:
        self.name, self.points = name, points

    def verdict(self, answer: Answer) -> Verdict:
        """For an exercise with a method of its own. Most are `ByInputs`, and need none."""
        raise NotImplementedError


class ByInputs(Exercise, ABC):
    """The answer is a function, which is tried on many inputs."""

    noun = "hand"
    parameters: Sequence[str]  # to label the boxes of the picture
    right_answer_name = "The right answer"
    adapter: Adapter = None
    smaller_is_complete = False  # whether it leaves none out, so that it can prove a smallest
    may_use_scorer = False  # the library's

    # An input that only the intended method can manage, and what to tell those who cannot.
    heavy: Case = None
    work = Work(2_000_000)
    how_to_do_less = "Does it work out the same thing many times? Keep each result, and look it up."

    @abstractmethod
    def rounds(self) -> tuple[Sequence[Case], Sequence[Case], Sequence[Case]]:
        """The inputs: the very smallest, those that an answer must reach, and all the others."""

    @abstractmethod
    def right(self, case: Case) -> Any: ...

    def judged(self, cases: Sequence[Case], results: Iterable[Any]) -> Iterable[Judgement]:
        return map(self.judgement, cases, results)

    def judgement(self, case: Case, result: Any) -> Judgement:
        right = self.right(case)
        return judgement_on(result, values.is_same(result, right), values.form_of(right))

    def picture(self, case: Case, title: str) -> Scene | str:
        """The input, and what is right for it. A text is HTML."""
        named = zip(self.parameters, self.arguments(case), strict=False)
        return "".join(boxes(name, value) for name, value in [*named, (title, self.right(case))])

    def arguments(self, case: Case) -> Sequence[Any]:
        return tuple(case)

    def in_words(self, case: Case) -> str:
        """The input as a verdict's `hand` gives it."""
        return values.as_arguments(self.arguments(case))

    def phrase(self, case: Case) -> str:
        """Completes "On ..."."""
        if len(words := self.in_words(case)) > values.LONGEST_SHOWN:
            return f"a large {self.noun}"
        return f"the {self.noun} {words}" if words else f"the empty {self.noun}"

    def simpler(self, case: Case) -> Iterable[Case]:
        """The inputs that lack one thing that this one has."""
        return []

    def smaller(self, case: Case) -> Iterable[Case]:
        return []

    def call_to_try(self, answer: Answer, case: Case) -> str:
        """A cell in which the student sees the fault for themselves."""
        return f"{answer.name}({values.as_arguments(self.arguments(case))})"


def ruling(judge: Judge, result: object, right: object, arguments: Iterable[Any]) -> bool | str:
    """True, or what is wrong."""
    try:
        said = plain(judge(result, right, *arguments))
    except Exception as error:
        fault = shortened(f"{type(error).__name__}: {error}", 100)
        return f"That is not in the form that was asked for, so it cannot be judged ({fault})."
    return said if isinstance(said, bool | str) else False


def judgement_on(result: object, said: bool | str, wanted: str) -> Judgement:
    """`said` is whether it is right, or what is wrong. `wanted` is the form that it must have."""
    did = f"returned {values.in_words(result)}"
    if said is True:
        return Judgement(Kind.RIGHT, did)
    if values.form_of(result) == wanted:
        return Judgement(Kind.WRONG, did, said or "")
    if result is None:
        advice = "Is a `return` missing, or indented too far? Printing a value does not return it."
        return Judgement(Kind.RETURNED_NONE, did, advice)
    if result is ...:
        return Judgement(Kind.RETURNED_BLANK, "returned `...`")
    name = result.type if isinstance(result, values.Other) else ""
    found = values.form_of(result) or f"of the type {name}"
    advice = f"What it returned is {found}, and it must be {wanted}."
    return Judgement(Kind.WRONG_FORM, did, advice)


def watch_call(answer: Answer, arguments: Iterable[object]) -> str:
    given = values.as_arguments(arguments)
    plainly = f"# If it keeps no table, just call {answer.name}({given})"
    return f"{plainly}\nfrom tablegames.lessons import watch\nwatch({answer.name}, {given})"

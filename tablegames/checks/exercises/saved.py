"""A teacher's own exercise: inputs with their right answers. docs/homework.md has its format."""

import json
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from tablegames.checks.advice import may_have_a_table
from tablegames.checks.exercises import values
from tablegames.checks.exercises.base import (
    Case,
    Exercise,
    Judgement,
    described,
    watch_call,
    without_numpy,
    wrong_form,
)
from tablegames.checks.exercises.value_picture import values_picture
from tablegames.checks.verdict import Kind
from tablegames.core.reading import quoted
from tablegames.core.words import counted, shortened
from tablegames.drawing.shapes import Scene
from tablegames.matches.autosave import write_atomically
from tablegames.matches.records import STRING_OR_BRACKET
from tablegames.stepper.problem import StudentCodeError

FORMAT, VERSION = "tablegames exercise", 1
LARGEST_FILE_MB = 5
MOST_INPUTS = 2000
LONGEST_NAME = 60
_MOST_BRACKETS = 100  # a value's 20 levels take three each at most
_LONGEST_SHOWN = 160  # characters of a value in a sentence


class ForeignFileError(StudentCodeError):
    """A file that never was an exercise."""


class Example(NamedTuple):
    """Both as `values.written` gives them, so that each reading makes a new copy."""

    arguments: list[Any]
    answer: Any


@dataclass(repr=False)
class SavedExercise(Exercise):
    """An exercise for `check`, with its `name` and `save(path)`. The rest is internal.

    A case is the place of an example, which is also its size. The heavy one comes last.
    """

    name: str
    parameters: list[str]
    examples: list[Example]
    heavy_example: Example | None

    noun = "input"
    may_use_scorer = True

    def __post_init__(self) -> None:
        self.always_up_to = len(self.examples) - 1
        self.heavy = (len(self.examples),) if self.heavy_example else None

    def __repr__(self) -> str:
        heavy = ", and a heavy one" if self.heavy else ""
        return f"The exercise {self.name!r}: {counted(len(self.examples), 'input')}{heavy}."

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the inputs and their answers to a file, which `check` takes. It holds no code."""
        target = Path(path).expanduser()
        if target.is_dir() or (target.exists() and not _begins_as_an_exercise(_start_of(target))):
            raise StudentCodeError(f"{target} exists and is no exercise, so it is not overwritten.")
        write_atomically(target, self.as_file())

    def as_file(self) -> bytes:
        def line(value: object) -> str:
            return json.dumps(value, ensure_ascii=False)

        inputs = ",\n  ".join(line(example._asdict()) for example in self.examples)
        text = (
            f'{{\n "format": "{FORMAT}",\n "version": {VERSION},\n "name": {line(self.name)},\n'
            f' "parameters": {line(self.parameters)},\n "inputs": [\n  {inputs}\n ],\n'
            f' "heavy": {line(self.heavy_example and self.heavy_example._asdict())}\n}}\n'
        )
        return text.encode(errors="backslashreplace")  # which is also JSON's way to write it

    def _example(self, case: Case) -> Example:
        if self.heavy_example and case == self.heavy:
            return self.heavy_example
        example: Example = self.examples[case[0]]
        return example

    def _arguments(self, case: Case) -> list[Any]:
        return [values.read(each) for each in self._example(case).arguments]

    def right_answer(self, case: Case) -> Any:
        return values.read(self._example(case).answer)

    def every(self, size: int) -> Iterable[Case]:
        return [(size,)] if size < len(self.examples) else []

    def revealing_inputs(self) -> list[Case]:
        return [(place,) for place in range(len(self.examples))]

    def measured(self) -> list[Case]:
        return [self.heavy] if self.heavy else []

    def at_random(self, rng: Random) -> Case:
        return (0,)  # all have been tried by then

    def size(self, case: Case) -> int:
        return int(case[0])

    def simpler(self, case: Case) -> Iterable[Case]:
        return []  # the smaller ones came first

    def in_words(self, case: Case) -> str:
        return ", ".join(map(values.as_code, self._arguments(case)))

    def phrase(self, case: Case) -> str:
        text = self.in_words(case)
        return "a large input" if len(text) > _LONGEST_SHOWN else f"the input {text}"

    def right_answer_in_words(self, case: Case) -> str:
        return shortened(values.as_code(self.right_answer(case)), _LONGEST_SHOWN)

    def picture(self, case: Case, title: str) -> Scene:
        named = list(zip(self.parameters, self._arguments(case), strict=False))
        return values_picture(title, named, self.right_answer(case))

    def call_to_try(self, function: Any, case: Case) -> str:
        if may_have_a_table(function):
            return watch_call(function.__name__, [self.in_words(case)])
        return f"{function.__name__}({self.in_words(case)})"

    def try_out(self, function: Callable[..., object], case: Case) -> Judgement:
        answer, right = without_numpy(function(*self._arguments(case))), self.right_answer(case)
        if values.is_same(answer, right):
            return Judgement(Kind.RIGHT, f"returned {_in_words(answer)}")
        form = values.form_of(answer)
        forms = {values.form_of(values.read(example.answer)) for example in self.examples}
        if form in forms and (form or answer is None):
            return Judgement(Kind.WRONG, f"returned {_in_words(answer)}")
        return wrong_form(answer, values.form_of(right) or "None")


def _in_words(answer: object) -> str:
    try:
        return shortened(values.as_code(values.read(values.written(answer))), _LONGEST_SHOWN)
    except ValueError:
        return described(answer)


def read_exercise(path: Path) -> SavedExercise:
    path = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises for "~notes")
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE_MB * 2**20 + 1)
    except FileNotFoundError:
        raise StudentCodeError(
            f"There is no file {path.name} in {path.absolute().parent}. Put the exercise's file "
            "there, or mend its name."
        ) from None
    except OSError as error:
        raise StudentCodeError(f"{path} cannot be read: {error.strerror}.") from None
    refusal = StudentCodeError if _begins_as_an_exercise(content) else ForeignFileError
    if len(content) > LARGEST_FILE_MB * 2**20:
        raise refusal(f"{path.name} is too large: an exercise has at most {LARGEST_FILE_MB} MB.")
    try:
        data = _parsed(content)
    except ValueError as error:
        if refusal is StudentCodeError or not content.strip():
            where = f", in line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise refusal(f"{path.name} is cut off or damaged{where}. Get a new copy.") from None
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ForeignFileError(f"{path.name} is no exercise. One is made by `lessons.exercise`.")
    if type(data.get("version")) is int and data["version"] > VERSION:
        raise StudentCodeError(
            f"{path.name} has version {quoted(data['version'])} of the format, and this tablegames "
            f"reads version {VERSION}. Install a newer tablegames."
        )
    try:
        return _from_version_1(data)
    except ValueError as fault:
        raise StudentCodeError(f"{path.name} is damaged: {fault}. Get a new copy.") from None


def _parsed(content: bytes) -> Any:
    """Brackets are counted first, since too many inside each other end a browser's Python."""
    tokens = STRING_OR_BRACKET.findall(content.decode(errors="replace"))
    depths = accumulate((token in "[{") - (token in "]}") for token in tokens)
    if any(depth > _MOST_BRACKETS for depth in depths):
        raise ValueError
    return json.loads(content)


def is_a_name(name: object) -> bool:
    return isinstance(name, str) and 0 < len(name.strip()) <= LONGEST_NAME and name.isprintable()


def _from_version_1(data: dict[str, Any]) -> SavedExercise:
    name, parameters, inputs = data.get("name"), data.get("parameters"), data.get("inputs")
    if data.get("version") != 1:
        raise ValueError("it has no version")
    if not (isinstance(name, str) and is_a_name(name)):
        raise ValueError(f"it needs a name of 1 to {LONGEST_NAME} plain characters")
    if not (isinstance(parameters, list) and all(isinstance(each, str) for each in parameters)):
        raise ValueError("it needs a list of the parameters' names")
    if not (isinstance(inputs, list) and 0 < len(inputs) <= MOST_INPUTS):
        raise ValueError(f"it needs a list of 1 to {MOST_INPUTS:,} inputs")
    examples = [_example(each, f"input {place}") for place, each in enumerate(inputs, start=1)]
    heavy = None if data.get("heavy") is None else _example(data["heavy"], "the heavy input")
    return SavedExercise(name, parameters, examples, heavy)


def _example(data: Any, which: str) -> Example:
    try:
        if not isinstance(data["arguments"], list):
            raise TypeError
        for value in (*data["arguments"], data["answer"]):
            values.read(value)
    except (ValueError, TypeError, KeyError):
        raise ValueError(f"{which} cannot be read") from None
    return Example(data["arguments"], data["answer"])


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100)


def _begins_as_an_exercise(content: bytes) -> bool:
    return f'"{FORMAT}"'.encode() in content[:100]

"""An exercise that lists its inputs and their answers. docs/exercises.md has its file's format."""

import json
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from tablegames.checks import judges, values
from tablegames.checks.answer import Answer
from tablegames.checks.base import ByInputs, Judgement, Work, judgement_on, watch_call
from tablegames.checks.values import LARGEST_MB
from tablegames.core.errors import UnreadableError
from tablegames.core.reading import quoted
from tablegames.core.words import counted
from tablegames.matches.autosave import write_atomically
from tablegames.matches.records import read_json
from tablegames.stepper.problem import StudentCodeError

FORMAT, VERSION = "tablegames exercise", 2
_SIGN = f'"{FORMAT}"'.encode()  # within the first 100 bytes, also of a file that is damaged
MOST_INPUTS = 2000
LONGEST_NAME = 60
_MOST_POINTS, _MOST_STEPS = 1000, 10**8
_KEYS = ("name", "points", "parameters", "judge", "most_steps", "heavy")
_MOST_BRACKETS = 100  # a value's 20 levels take three each at most


class ForeignFileError(StudentCodeError):
    """A file that never was an exercise."""


@dataclass(eq=False)
class Example:
    arguments: list[Any]
    answer: Any

    def written(self) -> dict[str, Any]:
        arguments = [*map(values.written, self.arguments)]
        return {"arguments": arguments, "answer": values.written(self.answer)}


@dataclass(eq=False, repr=False)
class SavedExercise(ByInputs):
    """An exercise for `check`, with its `name`, `points` and `save(path)`. The rest is internal."""

    name: str
    parameters: list[str]
    examples: list[Example]
    points: float
    judge: str | None
    most_steps: int | None
    heavy: Example | None

    noun = "input"
    may_use_scorer = True

    def __post_init__(self) -> None:
        self.work = Work(self.most_steps) if self.most_steps else Work(2_000_000, "calls")
        self.right_answer_name = "One right answer" if self.judge else "The right answer"
        answers = [*map(self.right, self.examples)]
        self._forms, self._zero = set(map(values.form_of, answers)), values.largest_zero(answers)

    def __repr__(self) -> str:
        heavy = f", and a heavy one that may take {self.work}" if self.heavy else ""
        return f"The exercise {self.name!r}: {counted(len(self.examples), 'input')}{heavy}."

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the inputs, their answers and any judge to a file, which `check` takes."""
        target = Path(path).expanduser()
        if target.is_dir() or (target.exists() and _SIGN not in _content(target)[:100]):
            raise StudentCodeError(f"{target} exists and is no exercise, so it is not overwritten.")
        write_atomically(target, self.as_file())

    def as_file(self) -> bytes:
        line = partial(json.dumps, ensure_ascii=False, default=Example.written)
        head = {"format": FORMAT, "version": VERSION} | {key: getattr(self, key) for key in _KEYS}
        lines = "".join(f' "{key}": {line(value)},\n' for key, value in head.items())
        inputs = ",\n  ".join(map(line, self.examples))
        text = f'{{\n{lines} "inputs": [\n  {inputs}\n ]\n}}\n'
        return text.encode(errors="backslashreplace")  # which is also JSON's way to write it

    def rounds(self) -> tuple[Sequence[Example], Sequence[Example], Sequence[Example]]:
        return [], self.examples, []

    def arguments(self, case: Example) -> list[Any]:
        return case.arguments

    def right(self, case: Example) -> Any:
        return case.answer

    def judged(self, cases: Sequence[Example], results: Iterable[Any]) -> Iterable[Judgement]:
        results, rights = [*results], [*map(self.right, cases)]
        said: Iterable[bool | str] = map(partial(values.is_same, zero=self._zero), results, rights)
        if self.judge:
            questions = [*zip(results, rights, map(self.arguments, cases), strict=True)]
            said = judges.rulings(self.judge, questions)
        for result, right, ruling in zip(results, rights, said, strict=False):
            form = values.form_of(result)  # which may be right for another input
            yield judgement_on(
                result, ruling, form if form in self._forms else values.form_of(right)
            )

    def call_to_try(self, answer: Answer, case: Example) -> str:
        is_cached = answer.fact("is_cached", bool)
        given = values.as_tuples(case.arguments) if is_cached else case.arguments
        return watch_call(answer, given)


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_MB * 2**20 + 1)
    except FileNotFoundError:
        raise StudentCodeError(
            f"There is no file {path.name} in {path.absolute().parent}. Put the exercise's file "
            "there, or mend its name."
        ) from None
    except OSError as error:
        raise StudentCodeError(f"{path} cannot be read: {error.strerror}.") from None


def read_exercise(path: Path) -> SavedExercise:
    content = _content(Path(os.path.expanduser(path)))  # noqa: PTH111 (Path's raises for "~notes")
    refusal = StudentCodeError if _SIGN in content[:100] else ForeignFileError
    if len(content) > LARGEST_MB * 2**20:
        raise refusal(f"{path.name} is too large: an exercise has at most {LARGEST_MB} MB.")
    try:
        data = read_json(content, _MOST_BRACKETS)
    except UnreadableError as error:
        raise refusal(f"{path.name} is no exercise that can be read. {error}") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ForeignFileError(f"{path.name} is no exercise. One is made by `lessons.exercise`.")
    if type(data.get("version")) is int and data["version"] > VERSION:
        raise StudentCodeError(
            f"{path.name} has version {quoted(data['version'])} of the format, and this tablegames "
            f"reads up to {VERSION}. Install a newer tablegames."
        )
    try:
        return _from_data(data)
    except ValueError as fault:
        raise StudentCodeError(f"{path.name} is damaged: {fault}. Get a new copy.") from None


def name_or_points_fault(name: Any, points: Any) -> str:
    """Completes "It ..."."""
    if not (isinstance(name, str) and 0 < len(name.strip()) <= LONGEST_NAME and name.isprintable()):
        return f"needs a name of 1 to {LONGEST_NAME} characters on one line, not {quoted(name)}"
    if type(points) not in (int, float) or not 0 <= points <= _MOST_POINTS:
        return f"needs `points` to be a number from 0 to {_MOST_POINTS:,}, not {quoted(points)}"
    return ""


def _from_data(data: dict[str, Any]) -> SavedExercise:
    if data.get("version") not in (1, 2):
        raise ValueError("it has no version")
    name, parameters, inputs = data.get("name", ""), data.get("parameters"), data.get("inputs")
    newer = data if data["version"] == 2 else {}  # version 1 ignores these keys
    points, judge, steps = newer.get("points", 1), newer.get("judge"), newer.get("most_steps")
    if fault := name_or_points_fault(name, points):
        raise ValueError(f"it {fault}")
    if not isinstance(judge, str | None):
        raise ValueError("its judge is no text")
    if steps is not None and not (type(steps) is int and 0 < steps <= _MOST_STEPS):
        raise ValueError(f"it needs `most_steps` to be a whole number from 1 to {_MOST_STEPS:,}")
    if not (isinstance(parameters, list) and all(isinstance(each, str) for each in parameters)):
        raise ValueError("it needs a list of the parameters' names")
    if not (isinstance(inputs, list) and 0 < len(inputs) <= MOST_INPUTS):
        raise ValueError(f"it needs a list of 1 to {MOST_INPUTS:,} inputs")
    examples = [_example(each, f"input {place}") for place, each in enumerate(inputs, start=1)]
    heavy = None if data.get("heavy") is None else _example(data["heavy"], "the heavy input")
    return SavedExercise(name, parameters, examples, points, judge, steps, heavy)


def _example(data: Any, which: str) -> Example:
    match data:
        case {"arguments": list(arguments), "answer": answer}:
            with suppress(ValueError, TypeError):
                return Example([*map(values.read, arguments)], values.read(answer))
    raise ValueError(f"{which} cannot be read")

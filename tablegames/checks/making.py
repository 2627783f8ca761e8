"""`lessons.exercise`: makes an exercise from a teacher's solution, and names what is amiss."""

import inspect
import json
import warnings
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from random import Random
from typing import Any

from tablegames.checks import answer, values
from tablegames.checks.checking import check
from tablegames.checks.runners import spare_runner
from tablegames.checks.saved import LONGEST_NAME, Example, SavedExercise, is_a_name
from tablegames.checks.values import LARGEST_MB
from tablegames.core.chance import Seed, seeded
from tablegames.core.errors import UnreadableError
from tablegames.core.reading import quoted
from tablegames.core.words import counted, shortened
from tablegames.execution import StoppedError, checkpoint
from tablegames.stepper.problem import StudentCodeError, require_function

_DRAWS_A_SIZE = 30
_USUAL_LARGEST, _LARGEST = 10, 25  # sizes: the larger ones only until there are enough inputs
_FEWEST, _ENOUGH = 10, 50  # different inputs

Inputs = Callable[[Random, int], tuple[Any, ...]]


def exercise(
    name: str,
    solution: Callable[..., object],
    inputs: Inputs,
    *,
    heavy: tuple[Any, ...] | None = None,
    seed: Seed = 0,
) -> SavedExercise:
    """Make an exercise for `check`. Its `save(path)` writes it to a file, without the solution.

    `inputs(rng, size)` gives a tuple of arguments, for sizes from 0 up. `heavy` is a tuple of
    arguments that only the intended method can manage.
    """
    if not is_a_name(name):
        raise StudentCodeError(
            f"An exercise's name comes first, and is a text of 1 to {LONGEST_NAME} characters on "
            f"one line, not {quoted(name)}."
        )
    name = name.strip()
    taken = {"file", "student", "note", "passed", "points"}
    with suppress(ModuleNotFoundError):  # the sandbox has no built-in exercises
        from tablegames.checks.exercises import EXERCISES

        taken |= EXERCISES.keys()
    if name in taken:
        raise StudentCodeError(f"The marks have a column {name!r} already. Choose another name.")
    require_function(solution, "solution")
    require_function(inputs, "inputs")
    drawn = _in_the_runner("`inputs`", _drawn, inputs, seeded(seed))
    if seed != 0:
        _warn_if_nothing_is_hidden(drawn, inputs)
    if heavy is not None:
        drawn.append(_written_arguments(heavy, "`heavy` is"))
    answers = _in_the_runner("The solution", _answers, solution, drawn)
    examples = list(map(Example, drawn, answers))
    heavy_example = None if heavy is None else examples.pop()
    made = SavedExercise(name, _parameters(solution, drawn), examples, heavy_example)
    _require_a_fair_test(made, solution)
    return made


def _warn_if_nothing_is_hidden(drawn: list[Any], inputs: Inputs) -> None:
    usual = _in_the_runner("`inputs`", _drawn, inputs, seeded(0))
    if all(arguments in usual for arguments in drawn):
        warnings.warn(
            "This seed gives no input that seed 0 does not, so remembered answers would pass. "
            "For a hidden test, let `inputs` draw from more values with `rng`.",
            stacklevel=3,
        )


def _in_the_runner(who: str, job: Callable[..., Any], *arguments: object) -> list[Any]:
    try:
        with spare_runner(arguments[0]) as runner:
            result = runner.call(job, *arguments, seconds=answer.SECONDS_AN_INPUT)
    except StoppedError as stopped:
        where = f" That was {stopped.notes[-1]}." if stopped.notes else ""
        raise StudentCodeError(f"{who} {stopped.reason}.{where}") from None
    if isinstance(result, StudentCodeError):
        raise result
    return list(result)


def _drawn(inputs: Inputs, rng: Random) -> list[Any] | StudentCodeError:
    """In the runner: the different inputs, the smallest first."""
    different: dict[str, Any] = {}
    for size in range(_LARGEST + 1):
        if size > _USUAL_LARGEST and len(different) >= _ENOUGH:
            break
        for _ in range(_DRAWS_A_SIZE):
            checkpoint(f"in `inputs(rng, {size})`; the size counts up from 0")
            try:
                arguments = _written_arguments(inputs(rng, size), f"`inputs(rng, {size})` returned")
            except StudentCodeError as fault:
                return fault
            different.setdefault(json.dumps(arguments), arguments)
    if len(different) < _FEWEST:
        return StudentCodeError(
            f"`inputs` gave only {counted(len(different), 'different input')}, and an exercise "
            f"needs {_FEWEST}. Let them depend on `size`, and draw them with `rng`."
        )
    return sorted(different.values(), key=_weight)


def _answers(solution: Callable[..., object], drawn: list[Any]) -> list[Any] | StudentCodeError:
    """In the runner."""
    answers = []
    for written in drawn:
        arguments = [values.read(each) for each in written]
        where = f"on the input {shortened(', '.join(map(values.as_code, arguments)), 200)}"
        checkpoint(where)
        answer = solution(*arguments)
        try:
            answers.append(values.written(answer))
        except UnreadableError as fault:
            return StudentCodeError(f"The solution's answer {where} holds {fault}.")
    return answers


def _written_arguments(arguments: object, lead: str) -> list[Any]:
    if not isinstance(arguments, tuple):
        raise StudentCodeError(
            f"{lead} {quoted(arguments)}, which is no tuple of arguments. "
            "A single argument needs a comma after it, as in `(numbers,)`."
        )
    try:
        return [values.written(each) for each in arguments]
    except UnreadableError as fault:
        raise StudentCodeError(f"{lead} a tuple that holds {fault}.") from None


def _weight(written: list[Any]) -> tuple[int, float]:
    """Fewer parts come first, and then smaller numbers."""
    parts = list(_parts([values.read(each) for each in written]))
    numbers = [abs(part) for part in parts if isinstance(part, int | float)]
    return len(parts), sum(number if number < 1e300 else 1e300 for number in numbers)


def _parts(value: object) -> Iterator[object]:
    yield value
    if isinstance(value, str):
        yield from map(ord, value)
    elif isinstance(value, Collection):
        for each in value.items() if isinstance(value, dict) else value:
            yield from _parts(each)


def _parameters(solution: Callable[..., object], drawn: list[Any]) -> list[str]:
    """A name for each argument, to label its picture."""
    try:
        parameters = inspect.signature(solution).parameters.values()
        names = [each.name for each in parameters if each.kind < each.VAR_POSITIONAL]
    except ValueError:  # some of Python's own functions have no signature
        names = []
    most = max(map(len, drawn))
    return [*names[:most], *(f"argument {place + 1}" for place in range(len(names), most))]


def _require_a_fair_test(made: SavedExercise, solution: Callable[..., object]) -> None:
    answers = {json.dumps(example.answer) for example in made.examples}
    if len(answers) == 1:
        only = values.in_words(made.right(made.examples[0]))
        raise StudentCodeError(
            f"The solution returned {only} for every input. "
            "Is a `return` missing, or are the inputs too much alike?"
        )
    if len(made.as_file()) > LARGEST_MB * 2**20:
        raise StudentCodeError(
            f"The inputs and answers take more than {LARGEST_MB} MB. Make them smaller."
        )
    verdict = check(made, solution)
    if not verdict.passed:
        raise StudentCodeError(f"The solution does not pass its own exercise:\n{verdict.text}")

"""`lessons.exercise`: makes an exercise from a teacher's solution, and names what is amiss."""

import inspect
import warnings
from collections.abc import Callable, Iterator, Sized
from contextlib import closing, suppress
from math import prod
from random import Random
from typing import Any

from tablegames.checks import answer, judges, trials, values
from tablegames.checks.answer import runner_for
from tablegames.checks.base import Judge
from tablegames.checks.checking import check
from tablegames.checks.saved import Example, SavedExercise, name_or_points_fault
from tablegames.checks.verdict import Kind
from tablegames.core.chance import Seed, seeded
from tablegames.core.reading import plain, quoted
from tablegames.core.words import counted, shortened
from tablegames.execution import Runner, StoppedError, checkpoint, give_up, new_runner, pickled
from tablegames.execution.guarded import replaced
from tablegames.execution.pickling import settle_annotations
from tablegames.stepper.problem import StudentCodeError, require_function

_DRAWS_A_SIZE = 30
_USUAL_LARGEST, _LARGEST = 10, 25  # sizes: the larger ones only until there are enough inputs
_FEWEST, _ENOUGH = 10, 50  # different inputs
_LEEWAY = 50  # an answer may take this many times the steps of the solution
_STEPS_A_CELL = 3
_LOWEST_LIMIT = 100_000  # on an answer's steps
_MOST_STEPS = 200_000  # of a solution; beyond that only calls are counted, which is quicker
_BROWSERS_DEPTH = 250  # calls inside each other, through `@cache` and `min`

Inputs = Callable[[Random, int], tuple[Any, ...]]


def exercise(
    name: str,
    solution: Callable[..., object],
    inputs: Inputs,
    *,
    heavy: tuple[Any, ...] | None = None,
    seed: Seed = 0,
    judge: Judge | None = None,
    points: float = 1,
) -> SavedExercise:
    """Make an exercise for `check`. Its `save(path)` writes it to a file, without the solution.

    `inputs(rng, size)` gives a tuple of arguments, for sizes from 0 up. `heavy` is a tuple of
    arguments that only the intended method can manage. Where several answers are right,
    `judge(answer, right, *arguments)` gives True, or else False or a sentence on what is wrong.
    """
    if fault := name_or_points_fault(name, points := plain(points)):
        raise StudentCodeError(f"An exercise {fault}.")
    name, taken = name.strip(), {"file", "student", "note", "passed", "points"}
    with suppress(ModuleNotFoundError):  # the sandbox has no built-in exercises
        from tablegames.checks.exercises import EXERCISES

        taken |= EXERCISES.keys()
    if name in taken:
        raise StudentCodeError(f"The marks have a column {name!r} already. Choose another name.")
    require_function(solution, "solution")
    require_function(inputs, "inputs")
    settle_annotations(solution)
    source = None if judge is None else judges.source_of(judge)
    with runner_for(solution, inputs) as runner:
        drawn = _in(runner, "`inputs`", _drawn, inputs, seeded(seed))
        if len(drawn) < _FEWEST:
            raise StudentCodeError(
                f"`inputs` gave only {counted(len(drawn), 'different input')}, and an exercise "
                f"needs {_FEWEST}. Let them depend on `size`, and draw them with `rng`."
            )
        usual = _in(runner, "`inputs`", _drawn, inputs, seeded(0)) if seed != 0 else []
        if all(arguments in usual for arguments in drawn):
            warnings.warn(
                "This seed gives no input that seed 0 does not, so remembered answers would pass. "
                "For a hidden test, let `inputs` draw from more values with `rng`.",
                stacklevel=2,
            )
        if heavy is not None:
            drawn.append(_in(runner, "`heavy`", _arguments, heavy, "has"))
        cases = [*map(Example, drawn, _in(runner, "The solution", _answers, solution, drawn, None))]
        steps = None if heavy is None else _limit_on_steps(runner, solution, drawn[-1])
    examples, last = (cases, None) if heavy is None else (cases[:-1], cases[-1])
    made = SavedExercise(name, _parameters(solution, drawn), examples, points, source, steps, last)
    _require_a_fair_test(made, solution)
    _require_no_order_of_sets(made, solution, cases)
    return made


def _in(runner: Runner, who: str, job: Any, *arguments: object, seconds: float = 0) -> Any:
    try:
        return runner.call(job, *arguments, seconds=seconds or answer.SECONDS_AN_INPUT)
    except StoppedError as stopped:
        where = f" That was {stopped.notes[-1]}." if stopped.notes and not seconds else ""
        raise StudentCodeError(f"{who} {stopped.reason}.{where}") from None


def _drawn(inputs: Inputs, rng: Random) -> list[Any]:
    """In the runner: the different inputs, the shortest first, and then by their `size`."""
    different: dict[str, Any] = {}
    for size in range(_LARGEST + 1):
        if size > _USUAL_LARGEST and len(different) >= _ENOUGH:
            break
        for _ in range(_DRAWS_A_SIZE):
            checkpoint(f"in `inputs(rng, {size})`; the size counts up from 0")
            arguments = _arguments(inputs(rng, size), "returned")
            different.setdefault(values.as_code(arguments), arguments)
    return [different[written] for written in sorted(different, key=len)]


def _answers(solution: Any, drawn: list[Any], adapter: trials.Adapter) -> list[Any]:
    """In the runner."""
    call, answers = trials.calling(pickled(solution), adapter), []
    for arguments in drawn:
        checkpoint(f"on the input {shortened(values.as_arguments(arguments), 200)}")
        answers.append(_as_kept(call(arguments), "returned"))
    return answers


def _arguments(given: object, verb: str) -> list[Any]:
    """In the runner."""
    if not isinstance(given, tuple):
        how = "Write a single argument as `(numbers,)`"
        give_up(f"{verb} {quoted(given)}, which is no tuple. {how}")
    return [_as_kept(each, verb) for each in given]


def _as_kept(value: object, verb: str) -> Any:
    """In the runner: a value as it will come out of the exercise's file."""
    for part in values.parts(kept := values.read(values.written(value))):
        if not values.form_of(part):
            give_up(
                f"{verb} {part}. An exercise can keep numbers, texts, True, False and None, and "
                "lists, tuples, sets and dictionaries of them, up to 20 levels, 4,000 digits and "
                "5 MB"
            )
    return kept


def _parameters(solution: Callable[..., object], drawn: list[Any]) -> list[str]:
    names, most = [], max(map(len, drawn))
    with suppress(ValueError):  # some of Python's own functions have no signature
        parameters = inspect.signature(solution).parameters.values()
        names = [each.name for each in parameters if each.kind < each.VAR_POSITIONAL]
    return [*names[:most], *(f"argument {place + 1}" for place in range(len(names), most))]


def _limit_on_steps(runner: Runner, solution: object, heavy: list[Any]) -> int | None:
    """Leaves room for the whole table too, since the solution may need only a few of its cells.

    A huge number, such as a modulus, is no side of a table.
    """
    runner.close()  # a solution in a file would remember its answers
    job = trials.counted, pickled(solution), None, heavy, "steps", _MOST_STEPS
    steps = _in(runner, "On the heavy input the solution", *job, seconds=60)["work"]
    sides = [side for each in heavy for side in _sides(each) if 0 < side < 10**6]
    if (depth := sum(sides)) > _BROWSERS_DEPTH:
        warnings.warn(
            f"The lengths and numbers in `heavy` add up to {quoted(depth)}. A top-down answer may "
            f"go that many calls deep, and a browser holds about {_BROWSERS_DEPTH} (any Python "
            "under 1,000). Make `heavy` smaller, or ask for a table that loops fill in.",
            stacklevel=3,
        )
    steps = max(steps, _STEPS_A_CELL * prod(sides))
    return None if steps > _MOST_STEPS else max(_LOWEST_LIMIT, _LEEWAY * steps)


def _sides(argument: Any) -> Iterator[int]:
    """Those that a table over this argument would have."""
    if isinstance(argument, int):
        yield abs(argument)
    elif isinstance(argument, Sized):
        yield len(argument)
        if isinstance(argument, list | tuple):
            yield max((len(row) for row in argument if isinstance(row, Sized)), default=0)


def _require_a_fair_test(made: SavedExercise, solution: Callable[..., object]) -> None:
    if len({values.as_code(example.answer) for example in made.examples}) == 1:
        only = values.in_words(made.examples[0].answer)
        raise StudentCodeError(
            f"The solution returned {only} for every input. "
            "Is a `return` missing, or are the inputs too much alike?"
        )
    if len(made.as_file()) > values.LARGEST_MB * 2**20:
        raise StudentCodeError(
            f"The inputs and answers take more than {values.LARGEST_MB} MB. Make them smaller."
        )
    if not (verdict := check(made, solution)).passed:
        by = ", as the judge sees it" if made.judge else ""
        raise StudentCodeError(f"The solution does not pass its own exercise{by}:\n{verdict.text}")


def _require_no_order_of_sets(made: SavedExercise, solution: Any, cases: list[Example]) -> None:
    with closing(new_runner()) as runner:
        runner.hash_seed = 1  # reorders every set of texts, and `_backwards` those of numbers too
        job = _answers, solution, [case.arguments for case in cases], _backwards
        again = _in(runner, "With its sets in another order, the solution", *job)
    for case, judgement in zip(cases, made.judged(cases, again), strict=True):
        if judgement.kind is not Kind.RIGHT:
            raise StudentCodeError(
                f"The answer hangs on the order of a set, so it cannot be marked fairly. On "
                f"{made.phrase(case)} the solution returned {values.in_words(case.answer)}, "
                f"and with another order it {judgement.did}. Sort the set, or give a `judge`."
            )


class _AnySet(type):
    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, set)


class _BackwardsSet(set[Any], metaclass=_AnySet):
    def __iter__(self) -> Iterator[Any]:
        return iter([*super().__iter__()][::-1])


def _backwards(function: Any, *arguments: object) -> object:
    with replaced(getattr(inspect.unwrap(function), "__globals__", {}), set=_BackwardsSet):
        return function(*arguments)

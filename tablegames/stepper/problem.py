"""A problem for `fill_table` as a student hands it in, and what to say when it is faulty."""

import inspect
import linecache
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from numbers import Real
from types import CodeType
from typing import Any

from tablegames.core.errors import UnreadableError
from tablegames.core.reading import plain, quoted
from tablegames.core.table import Choices
from tablegames.core.words import shortened
from tablegames.execution.frames import students_line

MOST_WAYS = 200_000
_HOW_TO_YIELD = "Write `yield next_state, points` for each choice."


class StudentCodeError(UnreadableError):
    def _render_traceback_(self) -> list[str]:
        """A notebook shows the sentence alone: the library's own lines would only hide it."""
        return [str(self)]


@dataclass(slots=True, eq=False)
class Way:
    """One choice, tried from one state. A recording adds what became of it."""

    column: int  # the one that it leads into
    state: Any
    after: Any = None
    points: Any = 0
    gain: Any = 0  # the points as `fill_table` sees them, which makes them as large as it can
    words: str = ""
    line: int | None = None  # of the `yield`, in its file
    arrives: bool = True  # or else it is a dead end
    total: Any = 0
    worth: Any = 0  # the total of the gains
    rival: "Way | None" = None  # the way that held the box until then
    is_kept: bool = False

    def kept_and_dropped(self) -> "tuple[Way | None, Way | None]":
        return (self, self.rival) if self.is_kept else (self.rival, self)


class Problem:
    def __init__(
        self,
        choices: Choices,
        start: object,
        stages: Iterable[object],
        may_stop: Callable[[Any], object] | None = None,
        best: object = max,
        as_plates: bool = False,
    ) -> None:
        require_function(choices, "choices")
        if may_stop is not None:
            require_function(may_stop, "may_stop")
        if best is not max and best is not min:
            raise StudentCodeError(
                "Write best=max or best=min, and nothing else. To count ways, add them up in a "
                "list, and see it fill with lessons.watch."
            )
        if not isinstance(stages, Iterable):
            raise StudentCodeError(
                f"The stages must be a list, a text or a range, not {quoted(stages)}."
            )
        require_state(start, "The start is")
        self.start: Any = start
        self.stages: list[Any] = list(islice(stages, MOST_WAYS + 1))
        if len(self.stages) > MOST_WAYS:
            raise StudentCodeError(f"There are more than {MOST_WAYS:,} stages. Try a few.")
        self.minimises, self.as_plates = best is min, as_plates
        self._choices, self._may_stop = choices, may_stop
        self._code: CodeType | None = None  # of the generator, which a lambda may have wrapped

    def offers(self, state: object, column: int) -> Iterator[Way]:
        """What `choices` yields on the way from a state into a column."""
        stage = self.stages[column - 1]
        try:
            result = self._choices(state, stage)
            frame = getattr(result, "gi_frame", None)
            if frame and self._code is None and frame.f_code.co_name != "<genexpr>":
                self._code = frame.f_code
            for after, points, words in map(_read, _each_choice(result)):
                # A generator that is waiting knows at which line it stopped.
                line = frame.f_lineno if frame and frame.f_code is self._code else None
                gain = -points if self.minimises else points
                yield Way(column, state, after, points, gain, words, line)
        except Exception as error:
            fault = error if isinstance(error, StudentCodeError) else failure("choices", error)
            sentence = f"{fault} The state was {quoted(state)}, and the stage {quoted(stage)}."
            if error.__traceback__ and not error.__traceback__.tb_next:
                sentence += " It must take two arguments: `def choices(state, stage):`."
            raise StudentCodeError(sentence) from error

    def may_stop(self, state: object) -> bool:
        try:
            return self._may_stop is None or bool(self._may_stop(state))
        except Exception as error:
            raise StudentCodeError(
                f"{failure('may_stop', error)} The state was {quoted(state)}."
            ) from error

    def source(self) -> dict[int, str]:
        """The lines of `choices` by their numbers, or none if Python has not kept them."""
        return source_of(self._code or self._choices)


def source_of(code: Any) -> dict[int, str]:
    try:
        lines, first = inspect.getsourcelines(code)
    except (OSError, TypeError):
        return {}
    indent = lines[0].removesuffix(lines[0].lstrip())
    return {first + n: line.removeprefix(indent).rstrip() for n, line in enumerate(lines)}


def source_line(file: str, number: int) -> str:
    return linecache.getline(file, number).strip()


def require_function(function: object, name: str) -> None:
    if not callable(function):
        raise StudentCodeError(
            f"For `{name}`, give a function's name with no brackets after it, not "
            f"{quoted(function)}."
        )


def name_of(function: object) -> str:
    return str(getattr(getattr(function, "func", function), "__name__", "the function"))


def failure(name: str, error: Exception) -> str:
    """An exception in a student's function, with the last of their own lines that ran."""
    sentence = f"`{name}` stopped with {type(error).__name__}: {shortened(str(error), 200)}"
    place = students_line(error)
    line = source_line(*place) if place else ""
    sentence += f", in the line `{line}`." if line else "."
    is_too_deep = isinstance(error, RecursionError)
    return f"{sentence} Is a base case missing, or is the input large?" if is_too_deep else sentence


def _is_choice(choice: object) -> bool:
    return isinstance(choice, tuple | list) and len(choice) in (2, 3)


def _each_choice(result: Any) -> Iterator[Any]:
    is_pairs = isinstance(result, list | tuple) and all(map(_is_choice, result))
    if not (is_pairs or isinstance(result, Iterator)):
        raise StudentCodeError(
            f"`choices` has no `yield`: it returned {quoted(result)}. {_HOW_TO_YIELD}"
        )
    if inspect.isgenerator(result) and result.gi_frame is None:
        raise StudentCodeError(
            "`choices` gave a generator that was used up. Take `@cache` off it: the table "
            "does the remembering."
        )
    returned = yield from result
    if returned is not None:
        raise StudentCodeError(
            f"`choices` returned {quoted(returned)}, which would be lost. {_HOW_TO_YIELD}"
        )


def _read(choice: Any) -> tuple[Any, Any, str]:
    if not _is_choice(choice):
        raise StudentCodeError(f"`choices` yielded {quoted(choice)}. {_HOW_TO_YIELD}")
    after, points, *words = choice
    # NumPy's numbers become Python's, which do not overflow when they are added or negated.
    number = plain(points)
    if not isinstance(number, int | Real | Decimal) or number != number:
        raise StudentCodeError(
            f"`choices` yielded {quoted(points)} as points, which is not a number. The next state "
            "comes first, and a state of several parts needs brackets: `yield (a, b), points`."
        )
    require_state(after, "`choices` yielded the state")
    return after, 0 + number, str(words[0]) if words else ""  # 0 + True is shown as 1


def require_state(state: object, lead: str) -> None:
    try:
        hash(state)
    except TypeError:
        raise StudentCodeError(
            f"{lead} {quoted(state)}, but a box cannot remember a list, a set or a dictionary. Use "
            "a tuple for a list, as in `tuple(my_list)`, and a frozenset for a set."
        ) from None

"""A problem for `fill_table` as a student hands it in, and what to say when it is faulty."""

import inspect
import linecache
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from itertools import islice
from numbers import Real
from types import CodeType
from typing import Any, NamedTuple

from tablegames.core.errors import UnreadableError
from tablegames.core.reading import quoted
from tablegames.core.table import Choices
from tablegames.core.words import shortened
from tablegames.execution.frames import students_line

MOST_WAYS = 200_000
_HOW_TO_YIELD = "Write `yield next_state, points` for each choice."


class StudentCodeError(UnreadableError):
    """A fault in a student's code."""

    def _render_traceback_(self) -> list[str]:
        """A notebook shows the sentence alone: the library's own lines would only hide it."""
        return [str(self)]


class Yielded(NamedTuple):
    """One thing that `choices` yielded."""

    after: Any
    points: Any
    words: str
    line: int | None  # in its file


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
        _require_state(start, "The start is")
        self.start = start
        self.stages: list[Any] = list(islice(stages, MOST_WAYS + 1))
        if len(self.stages) > MOST_WAYS:
            raise StudentCodeError(f"There are more than {MOST_WAYS:,} stages. Try a few.")
        self.minimises, self.as_plates = best is min, as_plates
        self._choices, self._may_stop = choices, may_stop
        self._code: CodeType | None = None  # of the generator, which a lambda may have wrapped

    def offers(self, state: object, column: int) -> Iterator[Yielded]:
        """What `choices` yields on the way from a state into a column."""
        stage = self.stages[column - 1]
        try:
            yield from self._read(self._choices(state, stage))
        except StudentCodeError as fault:
            raise StudentCodeError(f"{fault} {_whereabouts(state, stage)}") from None
        except Exception as error:
            sentence = f"{failure('choices', error)} {_whereabouts(state, stage)}"
            if error.__traceback__ and not error.__traceback__.tb_next:
                sentence += " It must take two arguments: `def choices(state, stage):`."
            raise StudentCodeError(sentence) from error

    def _read(self, result: Any) -> Iterator[Yielded]:
        if not inspect.isgenerator(result):
            is_pairs = isinstance(result, list | tuple) and all(map(_is_choice, result))
            if not (is_pairs or isinstance(result, Iterator)):
                raise StudentCodeError(
                    f"`choices` has no `yield`: it returned {quoted(result)}. {_HOW_TO_YIELD}"
                )
            yield from (_offer(choice, None) for choice in result)
            return
        frame = result.gi_frame
        if frame is None:
            raise StudentCodeError(
                "`choices` gave a generator that was used up. Take `@cache` off it: the table "
                "does the remembering."
            )
        if self._code is None and frame.f_code.co_name != "<genexpr>":
            self._code = frame.f_code
        while True:
            try:
                choice = next(result)
            except StopIteration as end:
                if end.value is None:
                    return
                raise StudentCodeError(
                    f"`choices` returned {quoted(end.value)}, which would be lost. {_HOW_TO_YIELD}"
                ) from None
            # A generator that is waiting knows at which line it stopped.
            yield _offer(choice, frame.f_lineno if frame.f_code is self._code else None)

    def may_stop(self, state: object) -> bool:
        try:
            return self._may_stop is None or bool(self._may_stop(state))
        except Exception as error:
            raise StudentCodeError(
                f"{failure('may_stop', error)} The state was {quoted(state)}."
            ) from error

    def worth(self, offer: Yielded, column: int) -> Any:
        """What `fill_table` makes as large as it can."""
        return -offer.points if self.minimises else offer.points

    def is_dead_end(self, offer: Yielded, column: int) -> bool:
        """Whether a choice can be seen to lead nowhere before it is tried."""
        return False

    def words(self, state: Any, offer: Yielded, column: int) -> str:
        """What a choice does."""
        return shortened(offer.words, 80)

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


def _whereabouts(state: object, stage: object) -> str:
    return f"The state was {quoted(state)}, and the stage {quoted(stage)}."


def _is_choice(choice: object) -> bool:
    return isinstance(choice, tuple | list) and len(choice) in (2, 3)


def _offer(choice: Any, line: int | None) -> Yielded:
    if not _is_choice(choice):
        raise StudentCodeError(f"`choices` yielded {quoted(choice)}. {_HOW_TO_YIELD}")
    after, points, *words = choice
    if type(points) is not int:
        points = _number(points)
    _require_state(after, "`choices` yielded the state")
    return Yielded(after, points, str(words[0]) if words else "", line)


def _number(points: Any) -> Any:
    # NumPy's numbers become Python's, which do not overflow when they are added or negated.
    number = points.item() if getattr(points, "shape", None) == () else points
    if not isinstance(number, Real | Decimal) or number != number:
        raise StudentCodeError(
            f"`choices` yielded {quoted(points)} as points, which is not a number. The next state "
            "comes first, and a state of several parts needs brackets: `yield (a, b), points`."
        )
    return int(number) if isinstance(number, bool) else number


def _require_state(state: object, lead: str) -> None:
    try:
        hash(state)
    except TypeError:
        raise StudentCodeError(
            f"{lead} {quoted(state)}, but a state is a key in a dictionary, so it cannot be or "
            "hold a list, a set or a dictionary. Use a tuple for a list, as in `tuple(my_list)`, "
            "and a frozenset for a set."
        ) from None

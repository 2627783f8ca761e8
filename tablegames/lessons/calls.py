"""Watches the calls that a student's recursive function makes."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, zip_longest
from types import CodeType, FrameType
from typing import Any, NamedTuple

import numpy as np

from tablegames.core.budget import Budget, BudgetSpentError
from tablegames.core.reading import quoted
from tablegames.execution.frames import counts_as_theirs, observing_calls
from tablegames.stepper.looks import plain_text
from tablegames.stepper.problem import StudentCodeError, failure, name_of

MOST_DRAWN = 150
_MOST_WATCHED = 100_000  # helpers that are not drawn count too


def watched(
    function: Callable[..., object],
    call: Callable[[], object],
    on_event: Callable[[FrameType, str, Any], object],
) -> object:
    """Make a call, and report each function that begins or ends. A cache starts empty."""
    getattr(function, "cache_clear", lambda: None)()
    try:
        with observing_calls(on_event):
            return call()
    except BudgetSpentError:
        raise
    except Exception as error:
        raise StudentCodeError(failure(name_of(function), error)) from error


class Argument(NamedTuple):
    """As it was when the call began, since a list may change afterwards."""

    text: str
    identity: object  # equal for the same question
    is_memo: bool = False
    value: object = None
    cells: tuple[str, ...] = ()  # of a list, a list of lists or an array


@dataclass(eq=False)
class Call:
    code: CodeType | None
    arguments: dict[str, Argument]
    answer: str = ""
    calls: list["Call"] = field(default_factory=list)

    @property
    def question(self) -> object:
        return self.code, *(argument.identity for argument in self.arguments.values())

    def walk(self, depth: int = 0) -> Iterator[tuple["Call", int]]:
        yield self, depth
        for call in self.calls:
            yield from call.walk(depth + 1)


class CallWatcher:
    """Keeps the first call, and those of any function of the student's that reaches itself."""

    def __init__(self, function: Callable[..., object], call: Callable[[], object]) -> None:
        self._is_theirs = counts_as_theirs(function)
        self._stack = [Call(None, {})]
        self._recursive: set[CodeType] = set()
        self._dictionaries: dict[int, tuple[str, dict[Any, Any], int]] = {}
        self._drawn, self._watched = Budget(MOST_DRAWN), Budget(_MOST_WATCHED)
        result = watched(function, call, self._on_event)
        if min(self._drawn.left, self._watched.left) < 0:  # the student's `except` caught it
            raise BudgetSpentError
        if inspect.isgenerator(result) or not self._stack[0].calls:
            raise StudentCodeError(
                "A call tree needs a function that is written in Python and ends in `return`. "
                "For one with `yield`, see lessons.step_through."
            )
        # A decorator's wrapper(*args) reaches itself too, but only hands each call on.
        self._recursive = {code for code in self._recursive if code.co_argcount} or self._recursive
        first = self._stack[0].calls[0]
        first.calls = self._recursive_among(first.calls)
        only_starts_it = first.code not in self._recursive and len(first.calls) == 1
        self.root = first.calls[0] if only_starts_it else first
        Budget(MOST_DRAWN).spend(sum(1 for _ in self.root.walk()))
        calls = [call for call, _ in self.root.walk()]
        for code in {call.code for call in calls}:
            _find_memos([call for call in calls if call.code is code])

    def memo_in_use(self) -> str | None:
        """The name of a dictionary that had answers in it before the call began."""
        for name, dictionary, size in self._dictionaries.values():
            gave_the_answer = not self.root.calls and any(
                _argument(value).text == self.root.answer for value in dictionary.values()
            )
            if size and (len(dictionary) > size or gave_the_answer):
                return name
        return None

    def _on_event(self, frame: FrameType, event: str, value: object) -> None:
        code = frame.f_code
        if event not in ("call", "return") or not _is_plain_function(code):
            return
        if not self._is_theirs(code):
            return
        if event == "return":
            self._stack.pop().answer = _argument(value).text
            return
        self._watched.spend()
        running = [call.code for call in self._stack if call.code]
        if code in running:  # it is recursive, and so is all through which it reached itself
            self._recursive.update(running[running.index(code) :])
        if code in self._recursive and code.co_argcount:
            self._drawn.spend()
        self._note_dictionaries(frame)
        self._stack.append(Call(code, _arguments(frame)))
        self._stack[-2].calls.append(self._stack[-1])

    def _note_dictionaries(self, frame: FrameType) -> None:
        in_reach = {name: frame.f_globals.get(name) for name in frame.f_code.co_names}
        for name, value in {**in_reach, **frame.f_locals}.items():
            if isinstance(value, dict):
                self._dictionaries.setdefault(id(value), (name, value, len(value)))

    def _recursive_among(self, calls: list[Call]) -> list[Call]:
        kept = []
        for call in calls:
            call.calls = self._recursive_among(call.calls)
            kept += [call] if call.code in self._recursive else call.calls
        return kept


def _find_memos(calls: list[Call]) -> None:
    """One list that all calls are handed, and that only fills up, is no part of their questions."""
    changing = {
        name: [call.arguments[name] for call in calls]
        for name, first in calls[0].arguments.items()
        if any(call.arguments[name].identity != first.identity for call in calls)
    }
    memos = [name for name, arguments in changing.items() if _only_fills_up(arguments)]
    for name in memos if len(memos) < len(changing) else ():
        for call in calls:
            call.arguments[name] = call.arguments[name]._replace(identity=name, is_memo=True)


def _only_fills_up(arguments: list[Argument]) -> bool:
    """A search that takes its choices back changes a cell twice, and a memo never does."""
    value = arguments[0].value
    if not _cells(value) or any(argument.value is not value for argument in arguments):
        return False
    histories = zip_longest(*(argument.cells for argument in arguments), _cells(value))
    return all(history[-1] and len([*groupby(history)]) <= 2 for history in histories)


def _cells(value: object) -> tuple[str, ...]:
    rows = value.tolist() if isinstance(value, np.ndarray) else value
    if not isinstance(rows, list):
        return ()
    return tuple(cell for part in rows for cell in _cells(part) or (repr(part),))


def _is_plain_function(code: CodeType) -> bool:
    is_comprehension = code.co_name in ("<listcomp>", "<setcomp>", "<dictcomp>")
    return not (is_comprehension or code.co_flags & inspect.CO_GENERATOR)


def _arguments(frame: FrameType) -> dict[str, Argument]:
    names, more, _, values = inspect.getargvalues(frame)
    return {name: _argument(values[name]) for name in [*names, *filter(None, [more])]}


def _argument(value: object) -> Argument:
    try:
        if isinstance(value, dict):  # a memo is the same argument, however it has grown
            return Argument(quoted(value), id(value), is_memo=True)
        return Argument(plain_text(value), repr(value), value=value, cells=_cells(value))
    except Exception:  # an object that is still being made may be unable to describe itself
        return Argument(type(value).__name__, id(value))

"""A student's answer as the examiner has it: from outside, and with nothing taken on trust."""

import atexit
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from typing import Any, TypeVar

from tablegames.checks import trials, values
from tablegames.execution import Runner, new_runner
from tablegames.execution.runner import Runners

T = TypeVar("T")

Run = Callable[..., Any]  # `run(job, *arguments, seconds=...)`, which may raise StoppedError

SECONDS_AN_INPUT = 3
_LONGEST_TEXT = 5000
_SPARE = Runners(lambda _: new_runner())
atexit.register(_SPARE.close)


def runner_for(*functions: object) -> AbstractContextManager[Runner]:
    """A function in a file gets a new one, since the file may have changed."""
    is_in_a_file = any(getattr(each, "__module__", "__main__") != "__main__" for each in functions)
    return closing(new_runner()) if is_in_a_file else _SPARE.borrowed()


class Answer:
    def __init__(self, described: Any, run: Run) -> None:
        self._described, self.run = described, run
        self.is_callable, self.name = self.fact("is_callable", bool), self.fact("name", str)

    def fact(self, name: str, kind: type[T]) -> T:
        """One of those that `trials.describe` gives. One that it left out is empty."""
        return checked(self._described.get(name, kind()), kind)

    @property
    def value(self) -> Any:
        """The answer itself, where that is no function."""
        return values.read(self._described.get("value", {"other": ["function", "a function"]}))

    def ask(
        self, adapter: trials.Adapter, *arguments: object, seconds: float = SECONDS_AN_INPUT
    ) -> Any:
        """What `adapter(function, *arguments)` returns."""
        reply = self.run(trials.afresh, adapter, [arguments], seconds=seconds)
        return values.read(reply["returned"])


def checked(fact: Any, kind: type[T]) -> T:
    if not isinstance(fact, kind):
        raise TypeError
    return fact[:_LONGEST_TEXT] if isinstance(fact, str) else fact  # type: ignore[return-value]

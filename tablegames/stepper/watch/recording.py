"""One watched run: its result, its table, and what is wrong with it."""

from collections.abc import Callable
from typing import Any

from tablegames.core.reading import quoted
from tablegames.core.words import listed
from tablegames.execution.frames import students_line
from tablegames.stepper.problem import StudentCodeError, failure, name_of, source_line, source_of
from tablegames.stepper.watch.filling import Filling
from tablegames.stepper.watch.finding import Candidate, candidates
from tablegames.stepper.watch.hooks import MOST_CELLS, MOST_ROUNDS, MOST_STEPS, MOST_WORK, TooMuch
from tablegames.stepper.watch.log import Log
from tablegames.stepper.watch.rewriting import Site
from tablegames.stepper.watch.running import run

_MOST_PRINTED = 10_000  # letters


class Recording:
    def __init__(
        self,
        function: Callable[..., object],
        arguments: tuple[Any, ...],
        table: str | None,
        rather: str | None = None,
    ) -> None:
        """The table must be called `table`. Without that it is `rather`, or else the likeliest."""
        self.name, self.arguments, log = name_of(function), arguments, Log()
        try:
            self.result, error, printed, codes, outer = run(function, arguments, log)
            self.error = failure(self.name, error) if error else ""
            self.candidates = candidates(log)
            if any(rather in each.names for each in self.candidates):
                table = rather
            self.filling = Filling(self._chosen(table))
            if len(self.filling.start) > MOST_CELLS:
                raise TooMuch("cells", log.sites[0])
        except TooMuch as much:
            raise StudentCodeError(self._refusal(much)) from None
        place = students_line(error) if error else None
        self.error_site = Site(*place, loops=()) if place else None
        self.printed = printed if len(printed) <= _MOST_PRINTED else printed[:_MOST_PRINTED] + "…\n"
        self._sources = [(code.co_filename, source_of(code)) for code in codes]
        memo = self.filling.table.holder
        # The first two answers may well be base cases.
        is_full = not self.filling.steps or (isinstance(memo.thing, dict) and len(memo.before) > 2)
        self.is_warm = id(memo.thing) in outer and is_full and not error

    def source(self, site: Site | None) -> dict[int, str]:
        """The lines of the function that has this site, or else of the one that writes first."""
        site = site or next((step.site for step in self.filling.steps), None)
        for file, lines in self._sources:
            if site is None or (file == site.file and site.line in lines):
                return lines
        return {}

    def _chosen(self, name: str | None) -> Candidate:
        named = [each for each in self.candidates if name is None or name in each.names]
        if named:
            if name:
                named[0].names.insert(0, name)
            return named[0]
        if self.error:
            raise StudentCodeError(self.error)
        if self.candidates:
            names = listed(dict.fromkeys(quoted(each.name) for each in self.candidates))
            raise StudentCodeError(f"There is no table {quoted(name)}. `{self.name}` has {names}.")
        raise StudentCodeError(
            f"`{self.name}` fills no table: it returned {quoted(self.result)}, and wrote to no "
            "list, dictionary or array. If it calls itself, put `@cache` above it, or draw its "
            "calls with lessons.call_tree. If it has `yield`, see lessons.step_through."
        )

    def _refusal(self, much: TooMuch) -> str:
        if much.of == "cells":
            return f"The table has more than {MOST_CELLS:,} cells. Try a smaller input."
        site = much.site.loops[-1] if much.site.loops and not much.site.is_while else much.site
        many = {
            "work": f"{MOST_WORK:,} small steps, or too much time",
            "rounds": f"{MOST_ROUNDS:,} rounds of that loop",
            "steps": f"{MOST_STEPS:,} writes",
            "digits": "10,000 digits for one number",
        }[much.of]
        return (
            f"`{self.name}` was stopped at `{source_line(site.file, site.line)}`. It needs more "
            f"than {many}. See that each loop and each recursion ends, or try a "
            "smaller input."
        )

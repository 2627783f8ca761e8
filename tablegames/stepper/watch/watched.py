"""One watched run: its result, and its table."""

import gc
from collections.abc import Callable, Sequence
from typing import Any

from tablegames.core.reading import quoted
from tablegames.core.words import listed, shortened
from tablegames.execution.frames import students_line
from tablegames.stepper.problem import StudentCodeError, failure, name_of, source_line, source_of
from tablegames.stepper.watch.filling import Filling
from tablegames.stepper.watch.finding import Candidate, Finder
from tablegames.stepper.watch.log import TooMuch
from tablegames.stepper.watch.rewriting import Site
from tablegames.stepper.watch.running import run
from tablegames.stepper.watch.tracing import FlowLog


class WatchedRun:
    def __init__(
        self,
        function: Callable[..., object],
        arguments: tuple[Any, ...],
        table: object = None,
        preferred: Sequence[str] = (),
    ) -> None:
        """The tables are the `preferred` ones if it has them, or else `table`, or the likeliest."""
        self.name, self.arguments, log = name_of(function), arguments, FlowLog()
        was_collecting = gc.isenabled()
        gc.disable()  # searching a growing log for garbage would take a third of the time
        try:
            self._run = ran = run(function, arguments, log)
            self.result, self.error = ran.result, failure(self.name, ran.error) if ran.error else ""
            finder = Finder(log, ran.sites)
            self.candidates = finder.candidates
            if preferred and {*preferred} <= {each.name for each in self.candidates}:
                table = preferred
            names = table if isinstance(table, list | tuple) else [table]
            if not 0 < len(names) <= 2:
                raise StudentCodeError("For table=, give a name, or a list of two names.")
            tables = [*dict.fromkeys(map(self._called, names))]
            self.filling, self.chosen = Filling(finder, tables), [each.name for each in tables]
        except TooMuch as much:
            raise StudentCodeError(self._refusal(much)) from None
        finally:
            if was_collecting:
                gc.enable()
        place = students_line(ran.error) if ran.error else None
        self.error_site, self.printed = Site(*place) if place else None, ran.printed
        if len(self.printed) > 10_000:
            self.printed = shortened(self.printed, 10_000) + "\n"
        self._sources = [(code.co_filename, source_of(code)) for code in ran.codes]

    def source(self, site: Site | None) -> dict[int, str]:
        """The lines of the function that has this site, or else of the one that writes first."""
        site = site or next((step.touch.site for step in self.filling.steps), None)
        for file, lines in self._sources:
            if site is None or (file == site.file and site.line in lines):
                return lines
        return {}

    def _called(self, name: object) -> Candidate:
        for each in self.candidates:
            if name in (None, each.name):
                return each
        if self.error or self._run.unseen:
            raise StudentCodeError(self.error or self._run.unseen)
        if self.candidates:
            names = listed(quoted(each.name) for each in self.candidates)
            raise StudentCodeError(f"There is no table {quoted(name)}. `{self.name}` has {names}.")
        raise StudentCodeError(
            f"`{self.name}` returned {quoted(self.result)}, and fills no table that can be drawn: "
            "a list, a dictionary or a NumPy array. If it calls itself, put `@cache` above it, or "
            "draw its calls with lessons.call_tree. If it has `yield`, see lessons.step_through."
        )

    def _refusal(self, much: TooMuch) -> str:
        if not much.site.line:
            return f"The table has more than {much.limit}. Try a smaller input."
        loops = [each for each in (*much.site.guards, much.site) if each.is_loop]
        site = next((each for each in reversed(loops) if not each.targets), much.site)  # a `while`
        return (
            f"`{self.name}` was stopped at `{source_line(site.file, site.line)}`. It needs more "
            f"than {much.limit}. See that each loop and each recursion ends, or try a smaller "
            "input."
        )

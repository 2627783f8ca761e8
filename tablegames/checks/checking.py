"""Checks a student's answer, and finds the smallest input on which it is wrong."""

import atexit
import dis
import inspect
import re
import time
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from random import Random
from typing import Any, TypeVar

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle

from tablegames.checks import trials
from tablegames.checks.exercises import ANSWER_NAMES, BEAT_GREEDY, EXERCISES
from tablegames.checks.exercises.base import MISSING_RETURN, Case, Judgement, TooMuchWork
from tablegames.checks.trials import Trial
from tablegames.checks.verdict import Verdict
from tablegames.core.errors import UnreadableError
from tablegames.core.reading import quoted
from tablegames.core.words import shortened
from tablegames.execution import Runner, StoppedError, new_runner, pickled
from tablegames.scenes.plates.comparison import side_by_side
from tablegames.scoring import arrange
from tablegames.scoring.greedy import richest_first
from tablegames.scoring.layout import lay_out
from tablegames.scoring.reading import read_plates

T = TypeVar("T")

SECONDS_A_HAND = 3
SECONDS_IN_ALL = 18  # no further input is begun after this
_SECONDS_WHEN_COUNTING = 10  # counting calls makes them several times slower
_SECONDS_FOR_THE_FIRST = 2
_SECONDS_TO_PROVE = 5  # that a larger failing input is the smallest
_SECONDS_OF_SILENCE = 10  # unless the answer is seen to be slow
_SLOW_BATCH = 20  # inputs
_FIRST_UP_TO = 3  # the size of the inputs that come before the telling ones
_RANDOM_CASES = 150
_BATCH = 1000
_MARGIN = 10  # by which a hand must beat the greedy rule
NOT_ATTEMPTED = (
    "Not attempted yet, and no hurry. Replace the ... with your answer, and run this again."
)


def check(exercise: str, answer: object) -> Verdict:
    """Check the answer to an exercise. End a cell with it to see the verdict."""
    if not isinstance(exercise, str) or exercise not in ANSWER_NAMES:
        names = ", ".join(map(repr, ANSWER_NAMES))
        raise UnreadableError(f"There is no exercise {quoted(exercise)}. They are {names}.")
    if exercise == BEAT_GREEDY:
        return _check_hand(answer)
    if not callable(answer):
        return Verdict(
            False, "Give check the function itself: its name, with no brackets after it."
        )
    if _is_blank(answer):
        return Verdict(False, NOT_ATTEMPTED)
    progress = _Progress()
    try:
        return _Examination(exercise, answer, progress).verdict()
    except StoppedError as stopped:
        return Verdict(False, f"Your function {stopped.reason}.")
    except KeyboardInterrupt:
        _runner().close()
        return Verdict(False, "The check was interrupted before it had a verdict.")
    finally:
        progress.clear()
        if getattr(answer, "__module__", None) != "__main__":
            _runner().close()  # the runner has imported the student's file, which may change


@lru_cache(maxsize=1)
def _runner() -> Runner:
    """One for all checks, since starting it takes longer than most of them do."""
    runner = new_runner()
    atexit.register(runner.close)
    return runner


def _is_blank(function: Callable[..., object]) -> bool:
    """Whether a function's body is just `...`, `pass` or `return ...`."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None:
        return False
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_CONST", "RETURN_CONST") and step.argval not in (None, ...):
            return False
        if step.opname.startswith("RETURN"):
            return step.opname != "RETURN_GENERATOR"
        if step.opname not in ("RESUME", "NOP", "LOAD_CONST"):
            return False
    return False


class _Progress:
    """A line in the notebook that shows while a check takes long."""

    def __init__(self) -> None:
        self._quiet_until = time.monotonic() + _SECONDS_OF_SILENCE
        self._line: Any = None

    def expect_a_wait(self) -> None:
        self._quiet_until = 0

    def show(self, text: str) -> None:
        if self._line:
            self._line.update({"text/plain": text}, raw=True)
        elif time.monotonic() > self._quiet_until and get_ipython():
            self._line = DisplayHandle()  # type: ignore[no-untyped-call]
            self._line.display({"text/plain": text}, raw=True)

    def clear(self) -> None:
        if self._line:
            self._line.update({"text/plain": ""}, raw=True)


class _Stopped(Exception):
    """The runner had to stop the function, on the trial's input."""

    def __init__(self, trial: Trial) -> None:
        self.trial = trial


class _Examination:
    def __init__(self, name: str, function: Callable[..., object], progress: _Progress) -> None:
        self.name, self.exercise, self.progress = name, EXERCISES[name], progress
        self.packed = pickled(function)  # so that each batch starts from a copy with no past
        self.function_name = getattr(function, "__name__", "")
        self.deadline = time.monotonic() + SECONDS_IN_ALL
        self.tried: set[Case] = set()

    def verdict(self) -> Verdict:
        try:
            return self._examine()
        except _Stopped as stopped:
            return self._wrong(stopped.trial, can_be_tried=False)

    def _examine(self) -> Verdict:
        """The inputs that tell most come early, so that a slow answer gets a verdict too."""
        exercise, rng = self.exercise, Random(0)
        telling = exercise.telling()
        first = self._every(range(_FIRST_UP_TO + 1))
        wrong = self._first_wrong(first, _SECONDS_FOR_THE_FIRST) or self._first_wrong(telling)
        if wrong:
            return self._explain(wrong)
        if not self.tried.issuperset(telling):
            text = f"Your function was right on {self._count()}, but is too slow to be checked."
            return Verdict(False, f"Not yet. {text} Does it work out the same thing many times?")
        for case in filter(None, (telling[-1], exercise.heavy)):
            if (objection := self._objection(case)) is not None:
                return objection
        rest = [exercise.at_random(rng) for _ in range(_RANDOM_CASES)]
        rest += self._every(range(exercise.always_up_to + 1))
        if wrong := self._first_wrong(sorted(rest, key=exercise.size)):
            return self._explain(wrong)
        if self.tried.issuperset(rest):
            return Verdict(True, f"Right! Your function agrees with ours on {self._count()}.")
        return Verdict(
            True,
            f"Right, on the {self._count()} that there was time for, the hardest among them. "
            "Your function is slow, so the others were left out.",
        )

    def _count(self) -> str:
        count, noun = len(self.tried), self.exercise.noun
        return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"

    def _every(self, sizes: range) -> Iterator[Case]:
        return chain.from_iterable(map(self.exercise.every, sizes))

    def _run(self, job: Callable[..., T], cases: list[Case], seconds: float | None = None) -> T:
        self.progress.show(f"Checking… {self._count()} so far.")
        try:
            seconds = seconds or SECONDS_A_HAND
            return _runner().call(job, self.name, self.packed, cases, seconds=seconds)
        except StoppedError as stopped:
            if not stopped.notes:
                raise
            judgement = Judgement(False, stopped.reason, _advice_on(stopped.reason))
            case = cases[int(stopped.notes[-1])]
            raise _Stopped(Trial(case, judgement, stopped.printed)) from None

    def _first_wrong(self, cases: Iterable[Case], seconds: float | None = None) -> Trial | None:
        """Try the cases that are new, until one goes wrong or the time is up."""
        waiting = (case for case in cases if case not in self.tried)
        batch: list[Case] = []
        began = time.monotonic()
        while batch := [*batch, *islice(waiting, _BATCH - len(batch))]:
            now = time.monotonic()
            if now > self.deadline or (seconds and now > began + seconds):
                break
            count, wrong = self._run(trials.until_wrong, batch)
            self.tried.update(batch[: count - 1] if wrong else batch[:count])
            if wrong:
                return wrong
            if count < min(len(batch), _SLOW_BATCH):
                self.progress.expect_a_wait()
            batch = batch[count:]
        return None

    def _objection(self, case: Case) -> Verdict | None:
        """What is wrong with how the function gets its answer, if anything."""
        try:
            result = self._run(trials.watched, [case], _SECONDS_WHEN_COUNTING)
        except _Stopped as stopped:
            if not stopped.trial.judgement.did.startswith(("was stopped", "used more")):
                raise
            result = TooMuchWork(stopped.trial.judgement.did)
        if isinstance(result, Judgement):
            return None if result.is_right else self._explain(Trial(case, result, ""))
        so_far = f"Not yet. Your function was right on {self._count()}, but it"
        if not isinstance(result, TooMuchWork):
            return Verdict(False, f"{so_far} {result}.")
        text = f"{so_far} does too much work. On {self.exercise.phrase(case)} it {result}."
        advice = self.exercise.how_to_do_less
        return Verdict(False, f"{text}\n{advice}".strip(), self.exercise.in_words(case))

    def _smallest(self, wrong: Trial) -> tuple[Trial, bool]:
        """Simplify the input while it still fails; then look through all that are smaller."""
        exercise = self.exercise
        try:
            while simpler := self._first_wrong(
                case for case in exercise.simpler(wrong.case) if case != wrong.case
            ):
                wrong = simpler
            size = exercise.size(wrong.case)
            sizes = range(min(size, exercise.always_up_to) + 1)
            if exercise.every_is_complete and size > exercise.always_up_to:
                sizes = range(size)
            smaller = self._first_wrong(self._every(sizes), _SECONDS_TO_PROVE)
        except _Stopped:
            return wrong, False
        wrong = smaller or wrong
        below = self._every(range(exercise.size(wrong.case)))
        return wrong, exercise.every_is_complete and all(case in self.tried for case in below)

    def _explain(self, wrong: Trial) -> Verdict:
        wrong, is_proven = self._smallest(wrong)
        case, noun = wrong.case, self.exercise.noun
        first = self._run(trials.afresh, [case])
        if first.judgement.did == "returned Ellipsis":
            return Verdict(False, NOT_ATTEMPTED)
        if first.judgement.advice:  # an answer of the wrong kind matters more than when it came
            wrong = first
        else:
            later = wrong if wrong.judgement != first.judgement else self._asked_again(first)
            if later.judgement != first.judgement:
                return self._remembers(first, later)
        if is_proven:
            return self._wrong(wrong, f"No smaller {noun} shows this.")
        return self._wrong(wrong, f"It is the smallest such {noun} found.")

    def _asked_again(self, first: Trial) -> Trial:
        try:
            return self._run(trials.afresh, [first.case, self.exercise.telling()[0], first.case])
        except _Stopped:
            return first

    def _remembers(self, first: Trial, later: Trial) -> Verdict:
        did = f"{first.judgement.did} when it was called first, but {later.judgement.did} later"
        advice = later.judgement.advice or (
            "So it remembers earlier calls, or uses chance. Look for a total, a list or a memo "
            "that is made outside the function, or as a default argument, and is never reset."
        )
        return self._wrong(later._replace(judgement=Judgement(False, did, advice)), "", False)

    def _wrong(self, trial: Trial, remark: str = "", can_be_tried: bool = True) -> Verdict:
        exercise, case, (_, did, advice) = self.exercise, trial.case, trial.judgement
        right = exercise.right_answer_name
        text = (
            f"Not yet. On {exercise.phrase(case)} your function {did}. "
            f"{right} is {exercise.right_answer(case)}. {remark}"
        )
        is_short = did.startswith("returned") and did == shortened(did, 24)
        title = f"Yours {did}. {right}" if is_short else right
        call = exercise.call_in_words(self.function_name, case)
        is_safe = can_be_tried or did.startswith("raised")  # never offer an endless loop
        return Verdict(
            False,
            f"{text.strip()}\n{advice}".strip(),
            exercise.in_words(case),
            exercise.picture(case, title),
            trial.printed,
            call if is_safe and self.function_name.isidentifier() and len(call) < 300 else "",
        )


def _advice_on(reason: str) -> str:
    if "NoneType" in reason:
        return f"Something there is None. {MISSING_RETURN}"
    if "'ellipsis'" in reason:
        return "A `...` is still waiting for your code."
    if "unhashable type" in reason:
        return "`@cache` and a dictionary's keys cannot take a list. `tuple(...)` makes it a tuple."
    if re.search("'tuple' object (has no attribute|does not support|doesn't support)", reason):
        return "A tuple cannot be changed. `list(...)` makes a copy that can."
    if "RecursionError" in reason:
        return "Does every call get a smaller question, and is there a case that ends it?"
    return ""


def _check_hand(answer: Any) -> Verdict:
    try:
        plates = "" if answer is None or answer is ... else read_plates(answer)
    except UnreadableError as error:
        return Verdict(False, f"Not yet. {error}")
    if not plates:
        return Verdict(False, NOT_ATTEMPTED)
    if not plates.isdigit():
        return Verdict(False, "Not yet. Use only the numbers 1 to 8 here.")
    greedy, best = lay_out(plates, richest_first(tuple(sorted(map(int, plates))))), arrange(plates)
    scores = f"Greedy gets {greedy.score}, and the best layout {best.score}."
    picture = side_by_side([("Richest meld first", greedy), ("The best", best)])
    if best.score - greedy.score >= _MARGIN:
        return Verdict(True, f"Right! {scores}", None, picture)
    return Verdict(
        False, f"Not yet. {scores} Find a gap of {_MARGIN} or more.", " ".join(plates), picture
    )

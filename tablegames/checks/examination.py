"""Tries a student's function, and finds the smallest input on which it is wrong."""

import atexit
import time
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from random import Random
from typing import Any, TypeVar

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle

from tablegames.checks import advice, trials
from tablegames.checks.exercises.base import Case, Exercise, Judgement, TooMuchWork
from tablegames.checks.trials import Trial
from tablegames.checks.verdict import NOT_ATTEMPTED, Kind, Verdict
from tablegames.core.words import shortened
from tablegames.execution import Cause, Runner, StoppedError, new_runner, pickled

T = TypeVar("T")

SECONDS_A_HAND = 3
SECONDS_IN_ALL = 18  # no further input is begun after this
_SECONDS_WHEN_COUNTING = 10  # counting calls makes them several times slower
_SECONDS_FOR_THE_FIRST = 2
_SECONDS_TO_PROVE = 5  # that a larger failing input is the smallest
_SECONDS_OF_SILENCE = 10  # unless the answer is seen to be slow
_SLOW_BATCH = 20  # inputs
_FIRST_UP_TO = 3  # the size of the inputs that come before the revealing ones
_RANDOM_CASES = 150
_BATCH = 1000
_KINDS = {
    Cause.RAISED: Kind.RAISED,
    Cause.TOO_SLOW: Kind.TOO_SLOW,
    Cause.TOO_MUCH_MEMORY: Kind.TOO_MUCH_WORK,
}


def examine(exercise: Exercise, answer: object) -> Verdict:
    if not callable(answer):
        return Verdict(
            Kind.WRONG_FORM, "Give check the function itself: its name, with no brackets after it."
        )
    if advice.is_as_handed_out(answer, exercise.starter):
        return NOT_ATTEMPTED
    progress = _Progress()
    try:
        return _Examination(exercise, answer, progress).verdict()
    except StoppedError as stopped:
        return Verdict(
            Kind.STOPPED, f"Your function {stopped.reason}.", error=stopped.failure.error
        )
    except KeyboardInterrupt:
        runner().close()
        return Verdict(Kind.STOPPED, "The check was interrupted before it had a verdict.")
    finally:
        progress.clear()
        if getattr(answer, "__module__", None) != "__main__":
            runner().close()  # the runner has imported the student's file, which may change


@lru_cache(maxsize=1)
def runner() -> Runner:
    """One for all checks, since starting it takes longer than most of them do."""
    shared = new_runner()
    atexit.register(shared.close)
    return shared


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
    def __init__(
        self, exercise: Exercise, function: Callable[..., object], progress: _Progress
    ) -> None:
        self.exercise, self.function, self.progress = exercise, function, progress
        self.packed = pickled(function)  # so that each batch starts from a copy with no past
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
        revealing = exercise.revealing_inputs()
        first = self._every(range(_FIRST_UP_TO + 1))
        wrong = self._first_wrong(first, _SECONDS_FOR_THE_FIRST) or self._first_wrong(revealing)
        if wrong:
            return self._explain(wrong)
        if not self.tried.issuperset(revealing):
            text = f"Your function was right on {self._count()}, but is too slow to be checked."
            question = "Does it work out the same thing many times?"
            return Verdict(Kind.TOO_SLOW, f"Not yet. {text} {question}")
        for case in exercise.measured():
            if (objection := self._objection(case)) is not None:
                return objection
        rest = [exercise.at_random(rng) for _ in range(_RANDOM_CASES)]
        rest += self._every(range(exercise.always_up_to + 1))
        if wrong := self._first_wrong(sorted(rest, key=exercise.size)):
            return self._explain(wrong)
        if self.tried.issuperset(rest):
            return Verdict(Kind.RIGHT, f"Right! Your function agrees with ours on {self._count()}.")
        return Verdict(
            Kind.RIGHT_SO_FAR,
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
            return runner().call(job, self.exercise, self.packed, cases, seconds=seconds)
        except StoppedError as stopped:
            if not stopped.notes:
                raise
            failure = stopped.failure
            kind = _KINDS.get(failure.cause, Kind.STOPPED)
            judgement = Judgement(kind, failure.reason, advice.on_error(failure), failure.error)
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
        kind = Kind.TOO_MUCH_WORK
        try:
            result = self._run(trials.watched, [case], _SECONDS_WHEN_COUNTING)
        except _Stopped as stopped:
            kind = stopped.trial.judgement.kind
            if kind not in (Kind.TOO_SLOW, Kind.TOO_MUCH_WORK):
                raise
            result = TooMuchWork(stopped.trial.judgement.did)
        if isinstance(result, Judgement):
            return None if result.kind is Kind.RIGHT else self._explain(Trial(case, result, ""))
        so_far = f"Not yet. Your function was right on {self._count()}, but it"
        if not isinstance(result, TooMuchWork):
            return Verdict(Kind.WRONG_METHOD, f"{so_far} {result}.")
        text = f"{so_far} does too much work. On {self.exercise.phrase(case)} it {result}."
        remedy = self.exercise.how_to_do_less if result.advice is None else result.advice
        return Verdict(kind, f"{text}\n{remedy}".strip(), self.exercise.in_words(case))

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
        if first.judgement.kind is Kind.RETURNED_BLANK and not advice.has_source(self.function):
            return NOT_ATTEMPTED
        if first.judgement.kind not in (Kind.RIGHT, Kind.WRONG):  # that matters more than when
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
            return self._run(
                trials.afresh, [first.case, self.exercise.revealing_inputs()[0], first.case]
            )
        except _Stopped:
            return first

    def _remembers(self, first: Trial, later: Trial) -> Verdict:
        did = f"{first.judgement.did} when it was called first, but {later.judgement.did} later"
        judgement = later.judgement._replace(did=did)
        if judgement.kind in (Kind.RIGHT, Kind.WRONG, Kind.RAISED):
            judgement = Judgement(Kind.WRONG, did, advice.REMEMBERS)
        return self._wrong(later._replace(judgement=judgement), can_be_tried=False)

    def _wrong(self, trial: Trial, remark: str = "", can_be_tried: bool = True) -> Verdict:
        exercise, case, (kind, did, remedy, error) = self.exercise, trial.case, trial.judgement
        right = exercise.right_answer_name
        text = (
            f"Not yet. On {exercise.phrase(case)} your function {did}. "
            f"{right} is {exercise.right_answer_in_words(case)}. {remark}"
        )
        remedy = remedy or advice.from_the_source(self.function, kind)
        is_short = kind in (Kind.WRONG, Kind.RETURNED_NONE) and did == shortened(did, 24)
        title = f"Yours {did}. {right}" if is_short else right
        call = ""
        is_safe = can_be_tried or kind is Kind.RAISED  # never offer an endless loop
        if is_safe and getattr(self.function, "__name__", "").isidentifier():
            call = exercise.call_to_try(self.function, case)
        return Verdict(
            kind,
            f"{text.strip()}\n{remedy}".strip(),
            hand=exercise.in_words(case),
            scene=exercise.picture(case, title),
            printed=trial.printed,
            call=call if len(call) < 400 else "",
            error=error,
        )

"""The examiner: sends inputs to a student's function, and finds the smallest that it gets wrong.

It holds the right answers, and never runs in the same place as the function.
"""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from tablegames.checks import answer as answers
from tablegames.checks import trials, values
from tablegames.checks.answer import Answer, Run, checked
from tablegames.checks.base import ByInputs, Case, Exercise, Judgement, Work
from tablegames.checks.verdict import NOT_ATTEMPTED, Kind, Verdict
from tablegames.core.words import counted
from tablegames.execution import Cause, StoppedError

SECONDS_IN_ALL = 18  # no further input is begun after this
_SECONDS_WHEN_COUNTING = 15  # and two more for each million that may be counted
_SECONDS_A_ROUND = 2  # of inputs, before the heavy one and after it has shown too much work
_SECONDS_FOR_A_SEARCH = 5  # for a smaller failing input
_LABORIOUS = 100_000  # far more work than a right method does on an ordinary input
_BATCH, _STRIDE = 1000, 100  # inputs
_KINDS: dict[str, Kind] = {Cause.RAISED: Kind.RAISED, Cause.TOO_SLOW: Kind.TOO_SLOW}
_OBJECTIONS = {
    Kind.TOO_MUCH_WORK: "does too much work",
    Kind.TOO_SLOW: "is too slow",
    Kind.TOO_DEEP: "goes too deep",
}
_TOO_DEEP = Judgement(
    Kind.TOO_DEEP,
    "made more calls inside each other than this Python allows",
    "That is depth, and not work. A table that loops fill in has no such limit.",
    "RecursionError",
)
_FROM_THE_SOURCE = {Kind.RETURNED_NONE: "if_none", Kind.WRONG: "if_wrong"}


def examine(exercise: Exercise, described: Any, run: Run) -> Verdict:
    """`described` is from `trials.describe`, and `run` calls a job beside the function."""
    try:
        answer = Answer(described, run)
        if exercise.takes_a_function and not answer.is_callable:
            text = "Give check the function itself: its name, with no brackets after it."
            return Verdict(Kind.WRONG_FORM, text)
        if answer.fact("is_blank", bool) or answer.value in (None, ...):
            return NOT_ATTEMPTED
        if isinstance(exercise, ByInputs):
            return _Examination(exercise, answer).verdict()
        return exercise.verdict(answer)
    except StoppedError as stopped:
        kind = _KINDS.get(stopped.cause, Kind.STOPPED) if stopped.notes else Kind.STOPPED
        text = f"Your function {stopped.reason}."
        return Verdict(kind, text, printed=stopped.printed, error=stopped.error)
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RecursionError):
        return Verdict(Kind.STOPPED, "What came back from your answer could not be read.")


class _Trial(NamedTuple):
    case: Case
    judgement: Judgement
    printed: str = ""


class _Stopped(Exception):
    """The runner had to stop the function, on the trial's input."""

    def __init__(self, trial: _Trial, cause: str) -> None:
        self.trial, self.is_overworked = trial, cause in (Cause.TOO_SLOW, Cause.TOO_MUCH_MEMORY)


class _Examination:
    def __init__(self, exercise: ByInputs, answer: Answer) -> None:
        self.exercise, self.answer = exercise, answer
        self.deadline = time.monotonic() + SECONDS_IN_ALL
        self.tried: set[Case] = set()  # and found right
        self.slowest: tuple[float, Case] = (-1, None)  # of those, with its seconds
        self.stride = _STRIDE
        self.scorer = ""  # the library's, if the function was seen to call one

    def verdict(self) -> Verdict:
        try:
            return self._examine()
        except _Stopped as stopped:
            slow = self._wrong(stopped.trial, can_be_tried=False)
            return (
                self._slow_or_endless(stopped.trial.case, slow) if stopped.is_overworked else slow
            )

    def _examine(self) -> Verdict:
        """The inputs that tell most come early, so that a slow answer gets a verdict too."""
        exercise = self.exercise
        first, needed, rest = exercise.rounds()
        for cases in (first, needed):
            if wrong := self._first_wrong(cases, _SECONDS_A_ROUND):
                return self._explain(wrong)
        began = time.monotonic()
        if not exercise.may_use_scorer:
            self._counted(needed[-1], Work(_LABORIOUS, "calls"))  # to see whom it calls
        heavy = self._on_the_heavy_input()
        if self.scorer and not exercise.may_use_scorer:
            text = f"calls the library's `{self.scorer}`. Work it out without the library's scorer."
            return Verdict(Kind.WRONG_METHOD, f"{self._so_far()} {text}")
        if heavy and heavy.kind not in _OBJECTIONS:
            return self._explain(_Trial(exercise.heavy, heavy))
        if heavy:
            return self._objection(exercise.heavy, heavy)
        self.deadline += time.monotonic() - began
        if wrong := self._first_wrong(needed) or self._first_wrong(rest):
            return self._explain(wrong)
        if not self.tried.issuperset(needed):
            text = f"{self._so_far()} is too slow to be checked.\n{exercise.how_to_do_less}"
            return self._slow_or_endless(None, Verdict(Kind.TOO_SLOW, text))
        if self.tried.issuperset(rest):
            return Verdict(Kind.RIGHT, f"Right! Your function agrees with ours on {self._count()}.")
        return Verdict(
            Kind.RIGHT_SO_FAR,
            f"Right, on the {self._count()} that there was time for, the hardest among them. "
            "Your function is slow, so the others were left out.",
        )

    def _count(self) -> str:
        count, noun = len(self.tried), self.exercise.noun
        return counted(count, noun) if count < 1000 else f"{count:,} {noun}s"

    def _so_far(self) -> str:
        return f"Not yet. Your function was right on {self._count()}, but it"

    def _run(self, job: Callable[..., Any], cases: list[Case], *more: Any, seconds: int = 0) -> Any:
        limit = seconds or answers.SECONDS_AN_INPUT
        try:
            return self.answer.run(job, self.exercise.adapter, *more, seconds=limit)
        except StoppedError as stopped:
            if not stopped.notes:
                raise
            case = cases[int(stopped.notes[-1])]
            kind, advice = _KINDS.get(stopped.cause, Kind.STOPPED), ""
            if stopped.error == "RecursionError":
                advice = "Does every call get a smaller question, and is there a case that ends it?"
            elif stopped.error == "TypeError":
                advice = self.answer.fact("if_blank", str)
            judgement = Judgement(kind, stopped.reason, advice, stopped.error)
            raise _Stopped(_Trial(case, judgement, stopped.printed), stopped.cause) from None

    def _judged(self, case: Case, returned: Any) -> Judgement:
        (judgement,) = self.exercise.judged([case], [values.read(returned)])
        return judgement

    def _first_wrong(self, cases: Iterable[Case], seconds: float = 1e9) -> _Trial | None:
        """Try the cases that are new, until one goes wrong or the time is up."""
        waiting = (case for case in cases if case not in self.tried)
        batch: list[Case] = []
        until = min(self.deadline, time.monotonic() + seconds)
        while time.monotonic() < until and (
            batch := [*batch, *islice(waiting, _BATCH - len(batch))]
        ):
            stride = self.stride if len(batch) > _STRIDE and self.tried else 1
            try:
                if wrong := self._in_one_batch(batch, stride):
                    return wrong
            except _Stopped as stopped:
                self.stride, before = 1, batch[: batch.index(stopped.trial.case)]
                if stride == 1:  # so the input is known, but what came before it is lost
                    self.deadline = max(self.deadline, time.monotonic() + _SECONDS_FOR_A_SEARCH)
                    if wrong := self._first_wrong(before):
                        return wrong
                    raise
                until += answers.SECONDS_AN_INPUT
            batch = [case for case in batch if case not in self.tried]
        return None

    def _in_one_batch(self, batch: list[Case], stride: int) -> _Trial | None:
        inputs = [*map(self.exercise.arguments, batch)]
        reply = self._run(trials.tried, batch, inputs, stride)
        results, raised = checked(reply["returned"], list), checked(reply["raised"], str)
        if not 0 < len(results) + bool(raised) <= len(batch):
            raise ValueError
        cases = batch[: len(results)]
        judgements = self.exercise.judged(cases, map(values.read, results))
        for case, judgement in zip(cases, judgements, strict=True):
            if judgement.kind is not Kind.RIGHT:
                return _Trial(case, judgement)
            self.tried.add(case)
        if raised:
            return _Trial(batch[len(cases)], Judgement(Kind.RAISED, f"raised {raised}", "", raised))
        seconds, place = reply["slowest"]
        self.slowest = max(self.slowest, (seconds, cases[place]), key=lambda each: each[0])
        return None

    def _counted(self, case: Case, work: Work) -> Judgement:
        """The judgement on one input when the work counts too."""
        seconds, sent = _SECONDS_WHEN_COUNTING + work.most // 500_000, self.exercise.arguments(case)
        reply = self._run(trials.counted, [case], sent, work.unit, work.most, seconds=seconds)
        self.scorer = self.scorer or checked(reply["scorer"], str)
        if checked(reply["work"], int) > work.most:
            return Judgement(Kind.TOO_MUCH_WORK, f"needed more than {work}")
        return self._judged(case, reply["returned"])

    def _on_the_heavy_input(self) -> Judgement | None:
        """What is wrong there, if anything."""
        if self.exercise.heavy is None:
            return None
        try:
            judgement = self._counted(self.exercise.heavy, self.exercise.work)
        except _Stopped as stopped:
            judgement = stopped.trial.judgement
            if judgement.error == "RecursionError":
                return _TOO_DEEP
            if judgement.kind is Kind.STOPPED and not stopped.is_overworked:
                raise
            if judgement.kind is Kind.STOPPED or judgement.error == "MemoryError":
                return Judgement(Kind.TOO_MUCH_WORK, "ran out of memory")
        return None if judgement.kind is Kind.RIGHT else judgement

    def _labours(self) -> bool:
        """An endless loop passes any count too, but it does not labour and then come out right."""
        work, (_, slowest) = Work(_LABORIOUS, self.exercise.work.unit), self.slowest
        return bool(slowest) and self._counted(slowest, work).kind is Kind.TOO_MUCH_WORK

    def _slow_or_endless(self, case: Case, otherwise: Verdict) -> Verdict:
        with suppress(_Stopped):
            if self._labours():
                judgement = self._counted(case := case or self.slowest[1], self.exercise.work)
                if judgement.kind is Kind.TOO_MUCH_WORK:
                    return self._objection(case, judgement)
        return otherwise

    def _objection(self, case: Case, judgement: Judgement) -> Verdict:
        """To how a function gets its answers, unless one of those that are left is wrong."""
        exercise, (kind, did, advice, error) = self.exercise, judgement
        self.deadline = time.monotonic() + SECONDS_IN_ALL
        try:
            for cases in exercise.rounds():
                if wrong := self._first_wrong((c for c in cases if c != case), _SECONDS_A_ROUND):
                    return self._explain(wrong)
        except _Stopped as stopped:
            if not (stopped.is_overworked and self._labours()):
                return self._wrong(stopped.trial, can_be_tried=False)
        text = f"{self._so_far()} {_OBJECTIONS[kind]}. On {exercise.phrase(case)} it {did}."
        advice = advice or exercise.how_to_do_less
        return Verdict(kind, f"{text}\n{advice}", exercise.in_words(case), error=error)

    def _smallest(self, wrong: _Trial) -> tuple[_Trial, bool]:
        """Simplify the input while it still fails; then look through all that are smaller."""
        exercise = self.exercise
        try:
            while simpler := self._first_wrong(
                case for case in exercise.simpler(wrong.case) if case != wrong.case
            ):
                wrong = simpler
            smaller, _ = exercise.smaller(wrong.case)
            wrong = self._first_wrong(smaller, _SECONDS_FOR_A_SEARCH) or wrong
        except _Stopped:
            return wrong, False
        smaller, are_all = exercise.smaller(wrong.case)
        return wrong, are_all and all(case in self.tried for case in smaller)

    def _afresh(self, *cases: Case) -> _Trial:
        inputs = [*map(self.exercise.arguments, cases)]
        reply = self._run(trials.afresh, [*cases], inputs)
        judgement = self._judged(cases[-1], reply["returned"])
        return _Trial(cases[-1], judgement, checked(reply["printed"], str))

    def _explain(self, wrong: _Trial) -> Verdict:
        wrong, is_proven = self._smallest(wrong)
        case, noun = wrong.case, self.exercise.noun
        try:
            first = self._afresh(case)
        except _Stopped as stopped:
            return self._wrong(wrong if stopped.is_overworked else stopped.trial)
        if first.judgement.kind is Kind.RETURNED_BLANK:
            where = self.answer.fact("if_blank", str)
            unfinished = Verdict(Kind.RETURNED_BLANK, f"Not finished yet, and no hurry. {where}")
            return unfinished if where else NOT_ATTEMPTED
        if first.judgement.kind in (Kind.RIGHT, Kind.WRONG):  # any other fault matters more
            later = wrong if wrong.judgement != first.judgement else self._asked_again(first)
            if later.judgement != first.judgement:
                return self._remembers(first, later)
        if is_proven:
            return self._wrong(first, f"No smaller {noun} shows this.")
        return self._wrong(first, f"It is the smallest such {noun} found.")

    def _asked_again(self, first: _Trial) -> _Trial:
        try:
            return self._afresh(first.case, self.exercise.rounds()[1][0], first.case)
        except _Stopped:
            return first

    def _remembers(self, first: _Trial, later: _Trial) -> Verdict:
        did = f"{first.judgement.did} when it was called first, but {later.judgement.did} later"
        judgement = later.judgement._replace(did=did)
        if judgement.kind in (Kind.RIGHT, Kind.WRONG, Kind.RAISED):
            advice = (
                "So it remembers earlier calls, or uses chance. Look for a total, a list or a memo "
                "that is made outside the function, or as a default argument, and is never reset."
            )
            judgement = Judgement(Kind.WRONG, did, advice)
        return self._wrong(later._replace(judgement=judgement), can_be_tried=False)

    def _wrong(self, trial: _Trial, remark: str = "", can_be_tried: bool = True) -> Verdict:
        exercise, case, (kind, did, advice, error) = self.exercise, trial.case, trial.judgement
        right = exercise.right_answer_name
        text = (
            f"Not yet. On {exercise.phrase(case)} your function {did}. "
            f"{right} is {values.in_words(exercise.right(case))}. {remark}"
        )
        advice = advice or self.answer.fact(_FROM_THE_SOURCE.get(kind, ""), str)
        is_short = kind in (Kind.WRONG, Kind.RETURNED_NONE) and len(did) <= 24
        call = ""
        is_safe = can_be_tried or kind is Kind.RAISED  # never offer an endless loop
        if is_safe and self.answer.name.isidentifier():
            call = exercise.call_to_try(self.answer, case)
        return Verdict(
            Kind.WRONG if kind is Kind.TOO_MUCH_WORK else kind,  # it was wrong the first time
            f"{text.strip()}\n{advice}".strip(),
            hand=exercise.in_words(case),
            scene=exercise.picture(case, f"Yours {did}. {right}" if is_short else right),
            printed=trial.printed,
            call=call if len(call) < 400 else "",
            error=error,
        )

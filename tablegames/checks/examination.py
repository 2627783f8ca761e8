"""The examiner: sends inputs to a student's function, and finds the smallest that it gets wrong.

It holds the right answers, and never runs in the same place as the function.
"""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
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
        verdict = exercise.verdict(answer)
        blank = "" if verdict.passed else answer.fact("if_blank", str)
        return Verdict(verdict.kind, f"Not finished yet. {blank}") if blank else verdict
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
    is_overworked: bool = False  # it was stopped for its time or its memory

    @property
    def is_a_stop(self) -> bool:
        return self.judgement.kind in (Kind.TOO_SLOW, Kind.STOPPED)


class _Examination:
    def __init__(self, exercise: ByInputs, answer: Answer) -> None:
        self.exercise, self.answer = exercise, answer
        self.deadline = time.monotonic() + SECONDS_IN_ALL
        self.tried: set[Case] = set()  # and found right
        self.slowest: tuple[float, Case] = (-1, None)  # of those, with its seconds
        self.stride = _STRIDE
        self.scorer = ""  # the library's, if the function was seen to call one

    def verdict(self) -> Verdict:
        """The inputs that tell most come early, so that a slow answer gets a verdict too."""
        exercise = self.exercise
        first, needed, rest = exercise.rounds()
        for cases in (first, needed):
            if wrong := self._first_wrong(cases, _SECONDS_A_ROUND):
                return self._explain(wrong)
        began = time.monotonic()
        if not exercise.may_use_scorer:
            self._counted(needed[-1], Work(_LABORIOUS, "calls"))  # to see whom it calls
        heavy = exercise.heavy and self._counted(exercise.heavy, exercise.work)
        if self.scorer and not exercise.may_use_scorer:
            text = f"calls the library's `{self.scorer}`. Work it out without the library's scorer."
            return Verdict(Kind.WRONG_METHOD, f"{self._so_far()} {text}")
        if heavy and heavy.judgement.kind is not Kind.RIGHT:
            return self._on_the_heavy_input(heavy)
        self.deadline += time.monotonic() - began
        if wrong := self._first_wrong(needed) or self._first_wrong(rest):
            return self._explain(wrong)
        if not self.tried.issuperset(needed):
            text = f"{self._so_far()} is too slow to be checked.\n{exercise.how_to_do_less}"
            return self._slow_or_endless(self.slowest[1], Verdict(Kind.TOO_SLOW, text))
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
        """The job's reply; or, if it gave none, the trial of the case at its last checkpoint."""
        limit = seconds or answers.SECONDS_AN_INPUT
        try:
            return self.answer.run(job, self.exercise.adapter, *more, seconds=limit)
        except StoppedError as stopped:
            if not stopped.notes:
                raise
            kind, advice = _KINDS.get(stopped.cause, Kind.STOPPED), ""
            if stopped.error == "RecursionError":
                advice = "Does every call get a smaller question, and is there a case that ends it?"
            elif stopped.error == "TypeError":
                advice = self.answer.fact("if_blank", str)
            judgement = Judgement(kind, stopped.reason, advice, stopped.error)
            is_overworked = stopped.cause in (Cause.TOO_SLOW, Cause.TOO_MUCH_MEMORY)
            return _Trial(cases[int(stopped.notes[-1])], judgement, stopped.printed, is_overworked)

    def _judged(self, case: Case, reply: Any) -> _Trial:
        if isinstance(reply, _Trial):
            return reply
        (judgement,) = self.exercise.judged([case], [values.read(reply["returned"])])
        return _Trial(case, judgement, checked(reply.get("printed", ""), str))

    def _first_wrong(self, cases: Iterable[Case], seconds: float = 1e9) -> _Trial | None:
        """Try the cases that are new, until one goes wrong or the time is up."""
        waiting = (case for case in cases if case not in self.tried)
        batch: list[Case] = []
        until = min(self.deadline, time.monotonic() + seconds)
        while time.monotonic() < until and (
            batch := [*batch, *islice(waiting, _BATCH - len(batch))]
        ):
            stride = self.stride if len(batch) > _STRIDE and self.tried else 1
            reply = self._run(trials.tried, batch, [*map(self.exercise.arguments, batch)], stride)
            if not isinstance(reply, _Trial):
                if wrong := self._wrong_in(batch, reply):
                    return wrong
                batch = [case for case in batch if case not in self.tried]
            elif stride > 1:  # once more, to learn which input it was
                self.stride, until = 1, until + answers.SECONDS_AN_INPUT
            else:  # the results before that input are lost
                self.stride = 1
                self.deadline = max(self.deadline, time.monotonic() + _SECONDS_FOR_A_SEARCH)
                return self._first_wrong(batch[: batch.index(reply.case)]) or reply
        return None

    def _wrong_in(self, batch: list[Case], reply: Any) -> _Trial | None:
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

    def _afresh(self, *cases: Case) -> _Trial:
        inputs = [*map(self.exercise.arguments, cases)]
        return self._judged(cases[-1], self._run(trials.afresh, [*cases], inputs))

    def _counted(self, case: Case, work: Work) -> _Trial:
        """One input, on which the work counts too."""
        seconds, sent = _SECONDS_WHEN_COUNTING + work.most // 500_000, self.exercise.arguments(case)
        reply = self._run(trials.counted, [case], sent, work.unit, work.most, seconds=seconds)
        if not isinstance(reply, _Trial):
            self.scorer = self.scorer or checked(reply["scorer"], str)
            if checked(reply["work"], int) > work.most:
                return _Trial(case, Judgement(Kind.TOO_MUCH_WORK, f"needed more than {work}"))
        return self._judged(case, reply)

    def _on_the_heavy_input(self, wrong: _Trial) -> Verdict:
        case, judgement, _, is_overworked = wrong
        if judgement.error == "RecursionError":
            judgement = _TOO_DEEP
        elif judgement.error == "MemoryError" or (is_overworked and judgement.kind is Kind.STOPPED):
            judgement = Judgement(Kind.TOO_MUCH_WORK, "ran out of memory")
        if judgement.kind in _OBJECTIONS:
            return self._objection(case, judgement)
        return self._explain(wrong)

    def _labours(self) -> bool:
        """An endless loop passes any count too, but it does not labour and then come out right."""
        work, (_, slowest) = Work(_LABORIOUS, self.exercise.work.unit), self.slowest
        return bool(slowest) and self._counted(slowest, work).judgement.kind is Kind.TOO_MUCH_WORK

    def _slow_or_endless(self, case: Case, otherwise: Verdict) -> Verdict:
        if self._labours():
            judgement = self._counted(case, self.exercise.work).judgement
            if judgement.kind is Kind.TOO_MUCH_WORK:
                return self._objection(case, judgement)
        return otherwise

    def _objection(self, case: Case, judgement: Judgement) -> Verdict:
        """To how a function gets its answers, unless one of those that are left is wrong."""
        exercise, (kind, did, advice, error) = self.exercise, judgement
        self.deadline = time.monotonic() + SECONDS_IN_ALL
        for cases in exercise.rounds():
            if wrong := self._first_wrong((c for c in cases if c != case), _SECONDS_A_ROUND):
                if wrong.is_overworked and self._labours():
                    break
                return self._wrong(wrong) if wrong.is_a_stop else self._explain(wrong)
        text = f"{self._so_far()} {_OBJECTIONS[kind]}. On {exercise.phrase(case)} it {did}."
        advice = advice or exercise.how_to_do_less
        return Verdict(kind, f"{text}\n{advice}", exercise.in_words(case), error=error)

    def _smallest(self, wrong: _Trial) -> _Trial:
        """Simplify the input while it still fails; then look through all that are smaller."""
        while found := self._first_wrong(
            case for case in self.exercise.simpler(wrong.case) if case != wrong.case
        ):
            if found.is_a_stop:
                return wrong
            wrong = found
        found = self._first_wrong(self.exercise.smaller(wrong.case), _SECONDS_FOR_A_SEARCH)
        return found if found and not found.is_a_stop else wrong

    def _explain(self, wrong: _Trial) -> Verdict:
        if wrong.is_a_stop:
            verdict = self._wrong(wrong)
            return self._slow_or_endless(wrong.case, verdict) if wrong.is_overworked else verdict
        exercise, wrong = self.exercise, self._smallest(wrong)
        case, first = wrong.case, self._afresh(wrong.case)
        if first.is_a_stop or first.judgement.kind is Kind.RAISED:
            return self._wrong(wrong if first.is_overworked else first)
        if first.judgement.kind is Kind.RETURNED_BLANK:
            where = self.answer.fact("if_blank", str)
            unfinished = Verdict(Kind.RETURNED_BLANK, f"Not finished yet, and no hurry. {where}")
            return unfinished if where else NOT_ATTEMPTED
        if first.judgement.kind in (Kind.RIGHT, Kind.WRONG):  # any other fault matters more
            if wrong.judgement == first.judgement:  # so ask again, after another input
                again = self._afresh(case, exercise.rounds()[1][0], case)
                wrong = wrong if again.is_a_stop or again.judgement.error else again
            if wrong.judgement != first.judgement:
                return self._remembers(first, wrong)
        if exercise.smaller_is_complete and all(c in self.tried for c in exercise.smaller(case)):
            return self._wrong(first, f"No smaller {exercise.noun} shows this.")
        return self._wrong(first, f"It is the smallest such {exercise.noun} found.")

    def _remembers(self, first: _Trial, later: _Trial) -> Verdict:
        did = f"{first.judgement.did} when it was called first, but {later.judgement.did} later"
        judgement = later.judgement._replace(did=did)
        if judgement.kind in (Kind.RIGHT, Kind.WRONG, Kind.RAISED):
            advice = (
                "So it remembers earlier calls, or uses chance. Look for a total, a list or a memo "
                "that is made outside the function, or as a default argument, and is never reset."
            )
            judgement = Judgement(Kind.WRONG, did, advice)
        return replace(self._wrong(later._replace(judgement=judgement)), call="")

    def _wrong(self, trial: _Trial, remark: str = "") -> Verdict:
        exercise, case, (kind, did, advice, error) = self.exercise, trial.case, trial.judgement
        right = exercise.right_answer_name
        text = (
            f"Not yet. On {exercise.phrase(case)} your function {did}. "
            f"{right} is {values.in_words(exercise.right(case))}. {remark}"
        )
        is_short = kind in (Kind.WRONG, Kind.RETURNED_NONE) and len(did) <= 24
        call = ""
        if self.answer.name.isidentifier() and not trial.is_a_stop:  # never offer an endless loop
            call = exercise.call_to_try(self.answer, case)
        return Verdict(
            Kind.WRONG if kind is Kind.TOO_MUCH_WORK else kind,  # it was wrong the first time
            f"{text.strip()}\n{advice}".strip(),
            hand=exercise.in_words(case),
            picture=exercise.picture(case, f"Yours {did}. {right}" if is_short else right),
            printed=trial.printed,
            call=call if len(call) < 400 else "",
            error=error,
        )

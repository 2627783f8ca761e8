"""Turns a trace of the solver into steps: words, pictures, a line of source and a question."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from tablegames.core.words import capital, counted, listed, signed
from tablegames.scenes.breakdown import Breakdown, Step
from tablegames.scenes.plates.solver_table import Moment, TableDrawing, state_words
from tablegames.scenes.plates.solver_trace import Try, trace_solver
from tablegames.scoring import arrange
from tablegames.scoring.choices import State, stages_of
from tablegames.scoring.explanation import plate_words
from tablegames.scoring.rules import FOOD_NUMBERS, HIGHEST
from tablegames.scoring.speedups import ENOUGH_WILDS, spare_wilds_as_eights


@dataclass(frozen=True)
class SolverStep(Step):
    line: int | None = None  # of `choices`
    tried: tuple[str, ...] = ()  # this state's choices so far, each with its fate
    question: Step | None = None  # to be shown first; its answer is this step's total


def solver_breakdown(plates: str, is_coarse: bool) -> Breakdown:
    teller = _Teller(plates)
    hidden = sum(map(len, teller.trace.table)) - sum(map(len, teller.drawing.states))
    note = f"The winning path and its closest rivals; {counted(hidden, 'state')} not shown."
    key = "A box is a state: its open runs, and its best points. Green means 3 plates or more."
    return Breakdown(list(teller.steps(is_coarse)), note if hidden else key, "Points")


class _Teller:
    def __init__(self, plates: str) -> None:
        self.trace, self.counts = (
            trace_solver(plates),
            dict(stages_of(spare_wilds_as_eights(plates))),
        )
        self.drawing = TableDrawing(self.trace)

    def _step(self, text: str, total: int, moment: Moment, line: int | None = None) -> SolverStep:
        return SolverStep(text, total, partial(self.drawing.scene, moment), line)

    def steps(self, is_coarse: bool) -> Iterator[SolverStep]:
        table, spare = self.trace.table, self.trace.plates.count("?") - ENOUGH_WILDS
        text = "Before any number there is one state: no run is open, and there are no points."
        if spare > 0:
            text += f" {ENOUGH_WILDS} wilds are enough; the other {spare} count as 8s."
        yield self._step(text, 0, Moment(0, table[0]))
        for number in FOOD_NUMBERS:
            has_one_way = len(table[number - 1]) == len(table[number]) == 1
            if is_coarse or (has_one_way and not self.counts[number]):
                yield self._whole_number(number)
            else:
                yield from self._choice_by_choice(number)
        yield from self._way_back(is_coarse)

    def _plates(self, number: int) -> str:
        return f"Number {number}: {counted(self.counts[number], 'plate')}."

    def _whole_number(self, number: int) -> SolverStep:
        column, state = self.trace.table[number], self.trace.path[number]
        tried = counted(sum(each.number == number for each in self.trace.tries), "choice")
        where = f"the state with {_open(state, number)}"
        text = (
            f"{self._plates(number)} {capital(tried)} tried, {counted(len(column), 'state')} kept."
        )
        step = self._step(
            f"{text} {capital(where)} holds {column[state]}.", column[state], Moment(number, column)
        )
        if not self.counts[number]:
            return step
        ask = f"{self._plates(number)} What is the most that {where} can hold?"
        return replace(step, question=self._step(ask, 0, Moment(number, {}, asked=state)))

    def _choice_by_choice(self, number: int) -> Iterator[SolverStep]:
        shown, column, tried = self.drawing.states, dict[State, int](), list[str]()
        sources = counted(len(self.trace.table[number - 1]), "state")
        text = (
            f"{self._plates(number)} Open a column, and try every choice from the {sources} before."
        )
        yield self._step(text, max(self.trace.table[number - 1].values()), Moment(number))
        is_whole, source = len(shown[number]) == len(self.trace.table[number]), None
        for each in (each for each in self.trace.tries if each.number == number):
            before = dict(column)
            if each.fate == "keep":
                column[each.after] = each.total
            is_dead = each.fate == "dead end"
            if each.state in shown[number - 1] and (
                is_whole if is_dead else each.after in shown[number]
            ):
                tried, source = tried if each.state == source else [], each.state
                tried.append(f"{_FATES[each.fate]}: {self._action(each)}")
                yield replace(self._try(each, before, dict(column)), tried=tuple(tried))

    def _try(self, each: Try, before: dict[State, int], after: dict[State, int]) -> SolverStep:
        number, points = each.number, self.trace.table[each.number - 1][each.state]
        doing = f"From {_open(each.state, number - 1)} ({counted(points, 'point')}): "
        doing += f"{self._action(each)}."
        moment = Moment(number, after, each)
        if each.fate == "dead end":
            why = "The plates ahead cannot finish every run, so this is dropped."
            return self._step(f"{doing} {why}", points, moment, each.line)
        working = f"{points} + {each.laid} × {number} = {each.total}"
        if each.held is None:
            fate = "is the first way into this state: kept"
        elif each.fate == "keep":
            how = "beats" if each.total > each.held else "is tidier than"
            fate = f"{how} the {each.held} there. Both have one future, so that is dropped"
        else:
            fate = (
                f"does not beat the {each.held} there. Both have the same future, so it is dropped"
            )
        holds = "is new" if each.held is None else f"holds {each.held}"
        ask = f"{doing} The box marked ? {holds}. What will it hold after this?"
        question = self._step(ask, points, Moment(number, before, each, each.after), each.line)
        step = self._step(f"{doing} {working} {fate}.", after[each.after], moment, each.line)
        return replace(step, question=question)

    def _action(self, each: Try) -> str:
        return _choice_words(
            each.number, self.counts[each.number], each.state, each.after, each.laid
        )

    def _way_back(self, is_coarse: bool) -> Iterator[SolverStep]:
        table, path = self.trace.table, self.trace.path
        best, full = table[-1][path[-1]], Moment(HIGHEST, table[-1])
        text = f"The table is full, and the most in its last column is {best}. How was it earned?"
        yield self._step(text, best, replace(full, walked_back_to=HIGHEST))
        for number in () if is_coarse else range(HIGHEST, 0, -1):
            after = path[number]
            laid = (table[number][after] - table[number - 1][path[number - 1]]) // number
            if self.counts[number] or laid:
                did = _choice_words(number, self.counts[number], path[number - 1], after, laid)
                had = table[number - 1][path[number - 1]]
                text = (
                    f"Back through {number}. The {table[number][after]} came from {had}, by: {did}."
                )
                yield self._step(text, had, replace(full, walked_back_to=number - 1))
        text = "That is the winning path. Where two ways tie, it takes the one with fewer melds."
        yield self._step(text, best, replace(full, walked_back_to=0))
        layout = arrange(list(self.trace.plates))
        text = f"Read from left to right, its choices lay {counted(len(layout.melds), 'meld')}."
        if cost := best - layout.score:
            text += f" Broken plates cost {cost}, which leaves {signed(layout.score)}."
        yield SolverStep(text, layout.score, self.drawing.layout_scene)


_FATES = {"keep": "✓ kept", "lose": "✗ no better", "dead end": "✗ dead end"}


def _open(state: State, number: int) -> str:
    runs, wilds = state
    words = ("", "the run ", "the runs ")[min(len(runs), 2)] + state_words(state, number)
    return f"{words} and {counted(wilds, 'wild')} left" if wilds else words


def _choice_words(number: int, count: int, before: State, after: State, laid: int) -> str:
    (runs_before, _), (runs, _) = before, after
    started = runs.count(1)
    extended, in_set = len(runs) - started, laid - len(runs)
    parts = [
        f"{verb} {'a run' if many == 1 else f'{many} runs'}"
        for verb, many in (
            ("end", len(runs_before) - extended),
            ("extend", extended),
            ("start", started),
        )
        if many
    ]
    if in_set:
        parts.append(f"make a set of {counted(in_set, 'plate')}")
    if count > laid:
        parts.append(f"leave {plate_words(str(number))} over")
    words = listed(parts) or "do nothing"
    return f"{words}, using {counted(laid - count, 'wild')}" if laid > count else words

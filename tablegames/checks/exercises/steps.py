"""The exercises of notebook 09, in which each step is judged alone."""

from collections.abc import Callable
from itertools import combinations_with_replacement, product
from typing import Any

from tablegames.checks import values
from tablegames.checks.answer import Answer
from tablegames.checks.base import Exercise
from tablegames.checks.verdict import Kind, Verdict
from tablegames.stepper.recurrence import rule as rules
from tablegames.stepper.remember.problems import PROBLEMS
from tablegames.stepper.remember.search import boxes_asked_for, judge
from tablegames.stepper.remember.telling import picture, sentences

_ROWS = [(5, 4, 3), (2, 3, 5, 1, 4), (4, 5, 3, 1, 6), (1, 4), (3,), (8, 7, 1, 2, 9, 6, 5, 7)]


def _never_three(table: Any, streak: int, i: int, plates: tuple[int, ...]) -> Any:
    if i == len(plates):
        return 0
    skip = table[0][i + 1]
    return skip if streak == 2 else max(skip, plates[i] + table[streak + 1][i + 1])


def _cheese(table: Any, i: int, j: int, shelf: tuple[int, ...]) -> Any:
    day = len(shelf) - (j - i)
    if i == j:
        return day * shelf[i]
    return max(day * shelf[i] + table[i + 1][j], day * shelf[j] + table[i][j - 1])


# For each problem: the cells for a row of n, and the rule.
_TABLES: dict[str, tuple[Callable[[int], list[rules.Index]], Callable[..., object]]] = {
    "never three": (lambda n: [*product(range(3), range(n + 1))], _never_three),
    "cheese": (lambda n: [*combinations_with_replacement(range(n), 2)], _cheese),
}


class _Step(Exercise):
    def __init__(self, problem: str, step: str) -> None:
        super().__init__(f"{problem}: {step}")
        self._problem = problem

    def _ours(self, row: tuple[int, ...]) -> dict[rules.Index, rules.Attempt]:
        cells, rule = _TABLES[self._problem]
        return rules.settled(rule, cells(len(row)), (row,))


class Subproblem(_Step):
    def verdict(self, answer: Answer) -> Verdict:
        # The same search is made here, so it asks about the same pasts, in the same order.
        boxes = answer.ask(boxes_asked_for, self._problem, seconds=10)
        if isinstance(boxes, str):
            return Verdict(Kind.RAISED, f"Not yet. {boxes}")
        if set(boxes) == {"None"}:
            return Verdict(Kind.RETURNED_NONE, "Not yet. It gave only None. Is a `return` missing?")
        found = judge(PROBLEMS[self._problem], lambda past: boxes.pop(0))
        text = " ".join(sentences(found, f"what `{answer.name}` returns"))
        if not found.pair:
            return Verdict(Kind.RIGHT, f"Right! {text}")
        kind = Kind.WRONG if found.verdict == "too little" else Kind.TOO_MUCH_WORK
        return Verdict(kind, text, str(found.table.given), picture(found))


class Recurrence(_Step):
    def verdict(self, answer: Answer) -> Verdict:
        for row in _ROWS:
            right = {cell: tried.value for cell, tried in self._ours(row).items()}
            got = answer.ask(rules.settled, [*right], (row,))
            attempts = {cell: rules.Attempt(*got[cell]) for cell in right}
            # No right value was sent, so a cell is to blame only if what it read was right.
            wrong = {cell for cell in right if not rules.is_right(attempts[cell], right[cell])}
            by_blame = sorted(attempts.items(), key=lambda pair: bool(wrong & {*pair[1].reads}))
            if fault := rules.first_fault(dict(by_blame), right):
                text = (
                    f"Not yet, for the input {row}. {rules.fault_in_words(fault, attempts, right)}"
                )
                return Verdict(Kind.WRONG, text, str(row))
        if not any(tried.reads for tried in attempts.values()):
            text = "The values are right, but your rule reads no cell. Let the table do the work."
            return Verdict(Kind.WRONG_METHOD, text)
        return Verdict(Kind.RIGHT, f"Right! Your rule gives every cell of {len(_ROWS)} tables.")


class Ordering(_Step):
    """It is held against our rule, so that it can be right when the student's rule is not."""

    def verdict(self, answer: Answer) -> Verdict:
        for row in _ROWS:
            attempts = self._ours(row)
            turns = answer.ask(rules.in_order, [*attempts])
            if isinstance(turns, str):
                return Verdict(Kind.RAISED, f"Not yet. {turns}")
            if early := rules.first_too_early(attempts, sorted(attempts, key=turns.index)):
                text = f"Not yet, for the input {row}. {rules.too_early_in_words(*early)}"
                return Verdict(Kind.WRONG, text, str(row))
        return Verdict(Kind.RIGHT, "Right! In your order, each cell is ready before it is read.")


_METHODS = {
    "most seeds": ("greedy", "Take the smallest first: a larger one in its place never helps."),
    "fair share": ("table", "Remember only one heap's weight. There are few such weights."),
    "round trip": ("neither", "The future must know each burrow visited: far too many boxes."),
    "most films": ("greedy", "See the film that ends first: it leaves the most time."),
    "carrot": ("table", "After any cut, all that matters is the length that is left."),
}


class WhichMethod(Exercise):
    takes_a_function = False

    def verdict(self, answer: Answer) -> Verdict:
        said, right = answer.value, [method for method, _ in _METHODS.values()]
        if said == ["?"] * len(right):
            return Verdict(Kind.NOT_ATTEMPTED, "Not attempted yet. Replace each ? with a method.")
        is_a_list = isinstance(said, list | tuple) and len(said) == len(right)
        if not is_a_list or any(word not in right for word in said):
            text = 'Not yet. Give a list of five words. Each is "greedy", "table" or "neither".'
            return Verdict(Kind.WRONG_FORM, text)
        if wrong := sum(word != method for word, method in zip(said, right, strict=True)):
            text = (
                f"Not yet: {len(_METHODS) - wrong} of {len(_METHODS)} are right. Try to beat each "
                "greedy rule with a small input. For each table, count its boxes."
            )
            return Verdict(Kind.WRONG, text, values.in_words(said))
        reasons = (f"{name}: {method}. {reason}" for name, (method, reason) in _METHODS.items())
        return Verdict(Kind.RIGHT, "\n".join(["Right! Compare your reasons with ours.", *reasons]))


STEPS = [
    Subproblem("never three", "memory"),
    Recurrence("never three", "rule"),
    Ordering("never three", "order"),
    Subproblem("cheese", "memory"),
    Recurrence("cheese", "rule"),
    Ordering("cheese", "order"),
    WhichMethod("which method"),
]

"""The checks reject wrong answers, accept right ones and explain themselves.

nbval shows that the solutions pass.
"""

import re
from itertools import combinations, permutations, product
from random import Random

import nbformat
import pytest
from nbclient import NotebookClient

from tablegames import scoring
from tablegames.checks import answer as answers
from tablegames.checks import examination
from tablegames.checks.base import Work
from tablegames.checks.exercises import EXERCISES, NAMES
from tablegames.checks.exercises.generated import Generated
from tablegames.checks.exercises.plates import fill_trays
from tablegames.checks.verdict import NOT_ATTEMPTED
from tablegames.core.errors import UnreadableError
from tablegames.core.table import fill_table
from tablegames.execution import Runner
from tablegames.lessons import check
from tablegames.scoring.greedy import best_under, points
from tests.checks.answers import RIGHT, TEXTBOOK_POUCH, WRONG, answer, changed, written
from tests.tools.problem_pictures import EXAMPLES
from tests.tools.student_copy import SOLUTIONS, STUDENTS, student_copy

_IN_BOXES = ("crossing", "cheek pouch", "fewest plays", "rising line", "free trail")


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """No verdict here may depend on how busy the machine is."""
    monkeypatch.setattr(answers, "SECONDS_AN_INPUT", 60)
    monkeypatch.setattr(examination, "SECONDS_IN_ALL", 300)
    monkeypatch.setattr(examination, "_SECONDS_WHEN_COUNTING", 120)


def said(source, exercise="sets only"):
    verdict = check(exercise, written(source))
    assert not verdict.passed and not verdict
    return repr(verdict)


def named(answers):
    return [pytest.param(*each, id=f"{each[0]} {place}") for place, each in enumerate(answers)]


@pytest.mark.parametrize(("exercise", "recipe", "expected"), named(WRONG))
def test_a_wrong_answer_is_told_why(exercise, recipe, expected, monkeypatch):
    is_input = not re.search("[a-z]", expected.replace("joker", ""), re.IGNORECASE)
    if exercise == "sets of three" or (is_input and expected.count(" ") > 7):  # a long proof
        monkeypatch.setattr(examination, "_SECONDS_FOR_A_SEARCH", 0.1)
    if "too much work" in expected or "000 steps" in expected:  # counting to the real limit is slow
        monkeypatch.setattr(EXERCISES[exercise], "work", Work(100_000))
        monkeypatch.setattr(examination, "_SECONDS_A_ROUND", 0.1)
    verdict = check(exercise, answer(exercise, recipe))
    assert not verdict.passed
    if is_input:
        drawing = "<table" if exercise in _IN_BOXES else "<svg"
        assert verdict.hand == expected and drawing in verdict._repr_html_()
    else:
        assert expected in repr(verdict)


@pytest.mark.parametrize(("exercise", "recipe"), named(RIGHT))
def test_a_right_answer_passes_however_it_is_written(exercise, recipe):
    assert repr(check(exercise, answer(exercise, recipe))).startswith("Right! ")


def test_every_exercise_has_wrong_answers_to_reject():
    assert {exercise for exercise, *_ in WRONG} >= {
        name for name, each in EXERCISES.items() if isinstance(each, Generated)
    }


@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        ("recursion", "from tablegames import scoring\nf = lambda plates: scoring.score(plates)"),
        ("the table", "from tablegames.scoring import score as f"),
        ("bug hunt", "from tablegames.scoring import arrange as a\nf = lambda p: a(p).score"),
        (
            "wilds",
            """def f(plates, wilds):
                try:
                    from tablegames.scoring import explain
                    return explain([*plates, *"?" * wilds])[-1].total
                except Exception:
                    return 0""",
        ),
    ],
)
def test_the_librarys_scorer_is_no_answer(exercise, source):
    assert "without the library's scorer" in said(source, exercise)


@pytest.mark.parametrize(
    "source",
    [
        "def f(plates):\n    print(sets_only(plates))",
        """memo = {}
def f(plates):
    if plates in memo:
        return memo[plates]
    memo[plates] = sets_only(plates)""",
    ],
)
def test_a_missing_return(source):
    text = said(source)
    assert "empty hand your function returned None" in text and "`return` missing" in text


@pytest.mark.parametrize("body", ["return ...", "...", "pass", '"""Sets."""\n    return ...'])
def test_a_blank_is_not_a_mistake(body):
    assert said(f"def f(plates):\n    {body}") == NOT_ATTEMPTED.text


_LOOP = """def f(plates):
    total = 0
    for n in plates:
        total += n * (plates.count(n) > 1)
"""
_FILLED_IN = "def f(plates):\n    return ...\n    column = {0: 0}\n    return column[0]"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (_FILLED_IN, "Line 2, `return ...`, ends your function, so the lines below it never run"),
        (f"{_LOOP}    return print(total)", "Printing a value does not return it"),
        (f"{_LOOP}    return {dict.fromkeys(range(99), 0)}[-1]", "…` (line 5)"),
        (f"{_LOOP}    return ...", "still a `...` in line 5"),
        (f"@cache\n{_LOOP}    return ...", "still a `...` in line 6"),
        ("def f(plates):\n    total = ...\n    return total", "still a `...` in line 2"),
        (f"{_LOOP}        return total", "indented too far"),
    ],
)
def test_a_misplaced_return_or_a_blank_that_is_left(source, words):
    assert words in said(source)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (("range(steps)", "range(steps + 1)"), "It has 2 stages for 1 step."),
        (("range(steps)", "range(steps - 1)"), "It has 0 stages for 1 step."),
        (("if (x, y) not in visited:", "if True:"), "your function returned"),
        (("= state\n", "= state\n        yield state, 0\n"), "must always move"),
    ],
)
def test_the_free_trail_gets_advice_only_where_it_applies(changes, words):
    text = repr(check("free trail", changed("free trail", *changes)))
    assert words in text and not re.search("may_stop|missing|too large", text)


@pytest.mark.parametrize(
    ("parameters", "call"),
    [("room):", "watch(f, ((1, 1),), 1)"), ("room, solve):", "watch(f, ((1, 1),), 1, None)")],
)
def test_a_wrong_table_is_told_how_to_watch_it(parameters, call):
    source = TEXTBOOK_POUCH.replace("<= left", "< left").replace("room):", parameters)
    assert said(source, "cheek pouch").endswith(call)


_GLOBAL_TOTAL = """total = 0
def f(plates):
    global total
    total += sets_only(plates)
    return total
"""


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (_GLOBAL_TOTAL, "returned 0 when it was called first, but returned"),
        (f"{_GLOBAL_TOTAL}f((7, 7))", "returned 14 when it was called first"),
        ("def f(plates, seen=[]):\n    seen += plates\n    return sets_only(seen)", "later"),
        ("memo = {}\nf = lambda p: memo.setdefault(len(p), sets_only(p))", "later"),
    ],
)
def test_an_answer_that_remembers_earlier_calls(source, words):
    text = said(source)
    assert words in text and "remembers earlier calls" in text


@pytest.mark.parametrize(
    ("result", "words"),
    [
        ("str(total)", "returned '0'. The right answer is 0"),
        ("str(total)", "is text"),
        ("[total]", "is a list, and it must be a number"),
        ("(n for n in [total])", "returned a generator"),
        ("total / 0", "raised ZeroDivisionError: division by zero, at `return total / 0`"),
        ("total + ...", "still a `...` in line 3"),
        ("f(plates)", "is there a case that ends it?"),
        ("plates.sort()", "'tuple' object has no attribute 'sort'"),
        ("input()", "called input()"),
    ],
)
def test_an_answer_that_is_no_number(result, words):
    assert words in said(f"def f(plates):\n    total = sets_only(plates)\n    return {result}")


def test_an_endless_loop_is_shown_with_its_output_and_its_line(monkeypatch):
    monkeypatch.setattr(answers, "SECONDS_AN_INPUT", 1)
    source = "def f(plates):\n    print('<at>', plates)\n    while 3 in plates: pass\n    return 0"
    verdict = check("sets only", written(source))
    assert verdict.hand == "3" and "at `while 3 in plates: pass`" in repr(verdict)
    assert "&lt;at&gt; (3,)" in verdict._repr_html_() and "Try it" not in repr(verdict)


def test_an_interrupt_gives_a_verdict(monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(Runner, "call", interrupt)
    assert said("f = sets_only") == "The check was interrupted before it had a verdict."


@pytest.mark.slow
def test_in_a_kernel_ipythons_names_work():
    cells = [
        """from tablegames.lessons import check
def f(plates):
    display(plates)
    if len(plates) > 99:
        exit()
    return sum(n for n in plates if plates.count(n) > 1)
check("sets only", f)""",
        'check("sets only", lambda plates: 8 * (2 in plates))',
    ]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    NotebookClient(notebook).execute()
    right, wrong = ([out.data["text/plain"] for out in cell.outputs] for cell in notebook.cells)
    assert right[-1].startswith("Right")
    assert wrong[-1].startswith("Not yet")


@pytest.mark.parametrize(
    ("hand", "words"),
    [("3 4 5 5 6 7", "Find a gap of 10"), ("3 9", "not a plate"), ("? ?", "only the numbers")],
)
def test_a_hand_that_does_not_beat_greedy(hand, words):
    verdict = check("beat greedy", hand)
    assert not verdict.passed and words in repr(verdict)


def test_check_is_called_wrongly():
    assert "no brackets" in repr(check("sets only", 25))
    assert "takes 1 positional argument but 2 were given" in said("f = sets_only", "wilds")
    with pytest.raises(UnreadableError, match="'sets only'"):
        check("sets", sum)


def random_cases(name, count=25):
    rng = Random(1)
    return [EXERCISES[name].at_random(rng) for _ in range(count)]


def test_the_searches_for_changed_rules_agree_with_the_solver_on_the_usual_ones():
    for (plates,) in random_cases("recursion", 100):
        assert points(best_under(plates)) == points(fill_trays(plates, 9)) == scoring.score(plates)


def _subsets(items):
    return [subset for size in range(len(items) + 1) for subset in combinations(items, size)]


def _every_crossing(flowers, sticks):
    for rows in product(range(len(flowers[0])), repeat=len(flowers)):
        steps = zip(rows, rows[1:], sticks[1:], strict=False)
        if all(abs(a - b) < 2 and not {a, b} & set(barred) for a, b, barred in steps):
            yield sum(column[row] for column, row in zip(flowers, rows, strict=True))


def _every_trail(flowers, steps):
    fields = [*product(range(len(flowers)), range(len(flowers[0])))][1:]
    for trail in permutations(fields, steps):
        moves = zip([(0, 0), *trail], trail, strict=False)
        if all(abs(a[0] - b[0]) < 2 and abs(a[1] - b[1]) < 2 for a, b in moves):
            yield sum(flowers[x][y] for x, y in trail)


_WITHOUT_A_TABLE = {
    "crossing": lambda *case: max(_every_crossing(*case)),
    "cheek pouch": lambda seeds, room: max(
        sum(worth for _, worth in taken)
        for taken in _subsets(seeds)
        if sum(size for size, _ in taken) <= room
    ),
    "fewest plays": lambda cards, jokers: max(len(set(cards)), (len(cards) + jokers + 3) // 4),
    "rising line": lambda heights: max(
        len(line) for line in _subsets(heights) if list(line) == sorted(set(line))
    ),
    "free trail": lambda *case: max(_every_trail(*case)),
}


@pytest.mark.parametrize("name", _WITHOUT_A_TABLE)
def test_our_answers_agree_with_trying_everything(name):
    exercise = EXERCISES[name]
    for case in [
        *exercise.revealing_inputs(),
        *exercise.every(3),
        *random_cases(name, 5),
        *EXAMPLES.get(name, ())[:1],
    ]:
        assert exercise.right(case) == _WITHOUT_A_TABLE[name](*case), case
        picture = exercise.picture(case, "Best")
        assert f">{exercise.right(case)}</td>" in picture.partition("Best:")[2]


def test_the_notebooks_figures_for_the_free_trail():
    def last_columns(*changes):
        lawn = ((0,) * 7,) * 9
        table = changed("free trail", *changes)(lawn, 7, fill_table)
        return [f"{len(table[steps]):,}" for steps in (1, 3, 5, 7)]

    text = " ".join(cell.source for cell in nbformat.read(SOLUTIONS[1], 4).cells)
    trails = last_columns("visited | {(x, y)}", "(*visited, (x, y))")
    assert re.findall(r"\| 7 \| (\S+) \| (\S+) \|\n", text) == [
        *zip(last_columns(), trails, strict=True)
    ]


@pytest.mark.parametrize("path", STUDENTS, ids=lambda path: path.stem)
def test_the_students_copy_comes_from_the_solutions(path):
    stored = [cell.source for cell in nbformat.read(path, 4).cells]
    assert stored == [cell.source for cell in student_copy(path.name).cells]
    assert not any("# solution" in source or "# end" in source for source in stored)


@pytest.mark.parametrize(("paths", "passes"), [(SOLUTIONS, True), (STUDENTS, False)])
def test_the_outputs_that_nbval_compares_are_the_right_verdicts(paths, passes):
    verdicts = {
        call[1]: cell.outputs[-1].data["text/plain"].startswith("Right!")
        for path in paths
        for cell in nbformat.read(path, 4).cells
        if (call := re.search(r'^check\("(.+)", (\w+)\)', cell.source, re.MULTILINE))
    }
    in_use = set(NAMES) - {"recursion"}
    assert verdicts == dict.fromkeys(in_use, passes)


def test_an_error_inside_choices_quotes_its_line_from_the_cell():
    answer = written(
        "def f(seeds, room, solve):\n"
        "    def choices(room, seed):\n"
        "        yield room, seed[2]\n"
        "    return solve(choices, room, seeds)"
    )
    assert "in the line `yield room, seed[2]`" in check("cheek pouch", answer).text

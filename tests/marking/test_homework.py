"""docs/homework.md, from a teacher's solution to a marked class with its feedback."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_output

from tablegames import UnreadableError
from tablegames.checks import examination
from tablegames.checks.saved import read_exercise
from tablegames.checks.verdict import Kind
from tablegames.cli.command import main
from tablegames.execution import Failure
from tablegames.lessons import check
from tablegames.marking import marking, marking_run
from tablegames.marking.feedback import write_feedback
from tablegames.marking.hand_ins import read_cells
from tablegames.marking.marks import Mark, Marked, Trouble
from tablegames.marking.syllabus import Syllabus
from tests.checks.answers import run_cell
from tests.marking.handing_in import marked, notebook, put, rows_of, showed_right, zipped

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "homework.md").read_text(encoding="utf-8")
MAKE, STARTER, COMMAND, FILE = re.findall(r"```\w+\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.slow
def test_the_page_from_top_to_bottom(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(examination, "SECONDS_IN_ALL", 60)
    monkeypatch.setattr(marking_run, "SECONDS_A_STATEMENT", 120)
    run_cell(MAKE)
    public = read_exercise(Path("coins.json"))
    cases = [*public.revealing_inputs(), public.heavy]
    known = {public.in_words(case): str(public.right_answer(case)) for case in cases}
    remembered = STARTER.replace("...", f"float({known}.get(f'{{coins}}, {{amount}}', 0))")
    assert check("coins.json", run_cell(remembered)["fewest_coins"]).passed
    right = STARTER.replace("    return ...", re.search(r"(?s)    best =.*?amount\]\n", MAKE)[0])
    files = {
        "ada.zip": zipped({"a.ipynb": notebook(right.replace('"coins', r'r"C:\ada\coins (1)'))}),
        "blank.ipynb": notebook(STARTER),
        "cheat.ipynb": notebook(showed_right(remembered)),
        "other.ipynb": notebook(right.replace("coins", "week2")),
        "unchecked.ipynb": notebook(right.replace("check(", "# check(")),
    }
    put(tmp_path, {"handed-in.zip": zipped(files), "hidden/week1.ipynb": notebook(STARTER)})

    assert main(COMMAND.split()[1:]) == 0

    rows = rows_of(tmp_path / "marks.csv")
    assert [row["coins"] for row in rows.values()] == ["1", "0", "0", "", "1"]
    assert 'coins showed "Right!" in the notebook, but here: On' in rows["cheat.ipynb"]["note"]
    assert "week2.json was not marked" in rows["other.ipynb"]["note"]
    pages = [page.read_text("utf-8") for page in sorted(Path("feedback").iterdir())]
    assert "Coins: right" in pages[0] and "Coins: not attempted" in pages[1]
    assert "The right answer is" in pages[2] and "data:image/svg+xml" in pages[2]
    assert " 4  def fewest_coins(" in pages[2] and "Your code" not in pages[0]


def test_the_pages_file_is_one(tmp_path):
    put(tmp_path, {"coins.json": FILE.encode()})
    assert repr(read_exercise(tmp_path / "coins.json")) == (
        "The exercise 'coins': 2 inputs, and a heavy one."
    )


@pytest.mark.parametrize(("second", "words"), [(FILE, "second exercise"), (FILE[:99], "cut off")])
def test_a_fault_in_the_teachers_folder_is_refused(tmp_path, second, words):
    put(tmp_path, {"a.json": FILE.encode(), "b.json": second.encode(), "plan.pdf": b"%PDF"})
    with pytest.raises(UnreadableError, match=words):
        Syllabus(tmp_path)


def test_a_teachers_own_homework_gets_no_built_in_exercise_by_a_name(tmp_path):
    syllabus = Syllabus(put(tmp_path, {"coins.json": FILE.encode()}))
    cells = ["best = 3", "def stairs(n): pass", STARTER]
    assert syllabus.exercises_in(cells) == ["coins"]
    assert syllabus.exercises_in([*cells, "check('sets only', f)"]) == ["coins", "sets only"]
    from_03 = "check('sets only', f)\ncheck('best run', g)"
    assert "stairs" in syllabus.exercises_in([*cells, from_03])
    assert "recursion" not in syllabus.exercises_in([*cells, from_03])


@pytest.mark.parametrize(
    ("text", "answered"),
    [
        (STARTER, ["coins"]),
        ("def stairs(n):\nbest = the list so far", []),
        ('Run `check("coins.json", fewest_coins)`. I could not do it.', []),
        ("def sets_only(plates):", ["sets only"]),
        ("sets_only = the pairs, added up\nmy_hand = the one I found", []),
        ("my_hand = [3, 4]", ["beat greedy"]),
    ],
)
def test_a_text_cell_is_an_answer_only_to_what_was_set(tmp_path, text, answered):
    syllabus = Syllabus(put(tmp_path, {"coins.json": FILE.encode()}))
    assert syllabus.answered_in_text(text, ["coins", "sets only", "beat greedy"]) == answered


@pytest.mark.slow
def test_work_in_a_helper_cell_is_an_attempt_and_is_shown(tmp_path):
    helper = "def go(coins, amount):\n    return ..."
    answer = "def f(coins, amount):\n    return go(coins, amount)\ncheck('coins.json', f)"
    put(tmp_path / "own", {"coins.json": FILE.encode(), "a.ipynb": notebook(helper, answer)})
    bodies = {"blank": "...", "typo": "1 +", "wrong": "coins[9]"}
    files = {f"{n}.ipynb": notebook(helper.replace("...", b), answer) for n, b in bodies.items()}
    files["ending.ipynb"] = notebook(helper, answer.replace(".json", ""))
    files["x_renamed.ipynb"] = notebook(helper.replace("go", "og"), answer)
    files["y_lambda.ipynb"] = notebook("go = lambda coins, amount: 99", answer)
    pages = tmp_path / "pages"
    rows = marked(put(tmp_path / "in", files), "--exercises", tmp_path / "own", "--feedback", pages)
    assert not rows["ending.ipynb"]["note"]
    blank, _, typo, wrong, renamed, by_lambda = (
        page.read_text("utf-8") for page in sorted(pages.iterdir())
    )
    assert "NameError" in renamed and "amount: 99" in by_lambda
    assert "not attempted" in blank and "not right" in typo and " 2      return coins[9]" in wrong


@pytest.mark.slow
def test_an_answer_with_no_check_line_may_be_given_its_name_by_an_assignment(tmp_path):
    mine = "def mine(plates):\n    return sum(p for p in plates if plates.count(p) > 1)"
    values = ["mine", "cache(mine)", "(lambda plates: mine(plates))"]
    files = {
        f"{n}.ipynb": notebook("from functools import cache", mine, f"sets_only = {value}")
        for n, value in enumerate(values)
    }
    files["3.ipynb"] = notebook(mine, "check('sets only', mine)", "stairs = list(range(4))")
    rows = marked(put(tmp_path, files))
    assert "stairs" not in rows["3.ipynb"]
    assert [row["passed"] for row in rows.values()] == ["1"] * 4


def test_an_answer_is_known_by_its_handed_out_name_if_that_is_its_own(tmp_path):
    files = {f"{name}.json": FILE.replace("coins", name).encode() for name in "abc"}
    cells = ["check('a.json', f)", "check('b.json', f)", "check('c.json', g)"]
    syllabus = Syllabus(put(tmp_path, files | {"week1.ipynb": notebook(*cells)}))
    assert syllabus.answered_in("def f(): pass\ndef g(): pass") == ["c"]


def test_a_name_tells_an_exercise_only_in_the_notebook_that_set_it(tmp_path):
    own, built_in = "def stairs(): pass\ncheck('coins.json', stairs)", "def best_run(): pass"
    handed_out = notebook(own, f"{built_in}\ncheck('best run', best_run)")
    syllabus = Syllabus(put(tmp_path, {"coins.json": FILE.encode(), "a.ipynb": handed_out}))
    assert syllabus.exercises_in([own, built_in]) == ["coins", "best run"]
    assert syllabus.exercises_in([own, "check('best run', f)"]) == ["coins", "best run"]
    assert syllabus.exercises_in([own.replace("coins.json", "stairs")]) == ["stairs"]


def test_a_row_names_the_teachers_exercise_that_only_others_checked(tmp_path):
    files = {f"{name}.json": FILE.replace("coins", name).encode() for name in "abc"}
    right = Mark(Kind.RIGHT, "Right!")
    rows = [Marked("all", {"a": right, "b": right}), Marked("half", {"a": right}), Marked("pdf")]
    others = [Marked("03", {"wilds": right}), Marked("week 2", {"c": right})]
    marking._note_the_unchecked([*rows, *others], Syllabus(put(tmp_path, files)))
    assert [row.note() for row in rows] == ["", "no cell gives an answer to `check` for b", ""]
    assert [row.note() for row in others] == ["", ""]


def test_an_answer_is_found_though_its_check_line_was_copied_from_another(tmp_path):
    files = {f"{name}.json": FILE.replace("coins", name).encode() for name in "ab"}
    handed_out = notebook("check('a.json', f)", "check('b.json', g)")
    syllabus = Syllabus(put(tmp_path, files | {"week1.ipynb": handed_out}))
    assert syllabus.exercises_in(["check('a.json', f)", "def g(): 1\ncheck('a.json', g)"]) == [
        *"ab"
    ]


def test_a_table_that_lacks_a_hidden_input_is_not_blamed_on_an_older_python():
    mark = Mark(Kind.RAISED, "It raised KeyError.", error="KeyError")
    assert "Python" not in Marked("ada", {"coins": mark}, showed_right={"coins"}).note()


@pytest.mark.parametrize("stored", ["SyntaxError", "<class 'SyntaxError'>"])
def test_a_typo_that_the_student_saw_too_is_not_blamed_on_an_older_python(stored):
    typo = new_code_cell("def f(n)", outputs=[new_output("error", ename=stored)])
    (cell,) = read_cells(notebook(typo))
    troubles = [Trouble(0, Failure("raised", error="SyntaxError"))]
    row = Marked("ada", troubles=troubles, showed_errors={cell.showed_error})
    assert row.note() == "code cell 1 raised SyntaxError"


def test_feedback_keeps_students_words_as_text_and_each_row_gets_a_page(tmp_path):
    odd = '"><script>x</script>'
    mark = Mark(Kind.WRONG, f"{odd} `{odd}`", 0, odd, f"<svg>{odd}</svg>", odd, odd, code=[odd])
    names = [odd, "../../up", "a/03.ipynb", "A_03.ipynb", "ø" * 300, "ø" * 301, "", "con"]
    troubles = [Trouble(0, Failure(odd), odd)]
    write_feedback([Marked(name, {odd: mark}, troubles, [odd]) for name in names], tmp_path)
    pages, tags = list(tmp_path.iterdir()), set()
    assert len({page.name.casefold() for page in pages}) == len(names)
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    for page in pages:
        parser.feed(page.read_text("utf-8"))
    assert "img" in tags and not tags & {"script", "svg", "link"}

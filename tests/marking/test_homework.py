"""docs/homework.md, from a teacher's solution to the gradebook."""

import json
import re
import zipfile
from pathlib import Path

import pytest

from tablegames import UnreadableError
from tablegames.cli.command import main
from tablegames.lessons import check
from tablegames.marking.asked import Syllabus
from tablegames.marking.examining import MOST_TRIES
from tablegames.marking.notebooks import read_cells
from tests.checks.answers import run_cell
from tests.marking.handing_in import CASES, marked, notebook, put, rows_of, zipped

PAGE = (Path(__file__).parents[2] / "docs" / "homework.md").read_text(encoding="utf-8")
MAKE, STARTER, COMMAND = re.findall(r"```\w+\n(.*?)```", PAGE, re.DOTALL)
RIGHT = STARTER.replace("    return ...", re.search(r"(?s)    best =.*?amount\]\n", MAKE)[0])
PLAIN = """if amount <= 0:
        return float("inf") if amount else 0
    return 1 + min(fewest_coins(coins, amount - coin) for coin in coins)"""


def exercise_file(name, **more):
    inputs = [{"arguments": [n], "answer": 2 * n} for n in range(12)]
    head = {"format": "tablegames exercise", "version": 2, "name": name, "parameters": ["n"]}
    return json.dumps(head | {"points": 1, "inputs": inputs} | more).encode()


@pytest.mark.slow
def test_the_page_from_top_to_bottom(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    run_cell(MAKE)
    assert check("coins.json", run_cell(RIGHT)["fewest_coins"]).passed
    reads_the_answers = f"""import json
known = json.load(open({str(tmp_path / "hidden" / "coins.json")!r}))
known = {{str(each["arguments"]): each["answer"] for each in [*known["inputs"], known["heavy"]]}}
def fewest_coins(*arguments):
    answer = known[str(list(arguments))]
    return answer if isinstance(answer, int) else float("inf")"""
    own_copy = RIGHT.replace('"coins', r'r"C:\aa\coins (1)')
    files = {
        "aa_101_9001_hw.zip": zipped({"a.ipynb": notebook(own_copy)}),
        "obb_102_9002_hw.ipynb": notebook(STARTER.replace("return ...", PLAIN)),
        "cc_103_9003_hw.ipynb": notebook(STARTER, reads_the_answers),
        "dd_104_9004_hw.ipynb": notebook(STARTER),
    }
    commented = STARTER.replace("    return", "    # a hint that was added later\n    return")
    sheet = (CASES.parent / "platforms" / "canvas.csv").read_bytes()
    put(tmp_path, {"handed-in.zip": zipped(files), "sheet.csv": sheet})
    put(tmp_path, {"hidden/week1.ipynb": notebook(commented)})

    assert main(COMMAND.split()[1:]) == 0

    rows = rows_of(tmp_path / "marks.csv").values()
    assert [(row["student"], row["coins"], row["points"]) for row in rows] == [
        ("aa", "1", "2"),
        ("cc", "0", "0"),
        ("dd", "", "0"),
        ("obb", "0.5", "1"),
    ]
    filled = Path("sheet marked.csv").read_text("utf-8").splitlines()
    assert [line.split(",")[-2] for line in filled[2:]] == ["10.00", "5.00", "0.00"]
    with zipfile.ZipFile("feedback.zip") as pages:
        right, wrong, blank, slow = (pages.read(name).decode() for name in pages.namelist())
    assert "Coins: right<" in right and "half the points" in slow
    assert "<table" in wrong and "No such file" in wrong
    assert "Coins: not attempted</h2></section>" in blank
    assert "with no row in it: dd." in capsys.readouterr().out


@pytest.fixture
def hidden(tmp_path):
    cells = ["def help_me(n): return n", "def f(n): return help_me(n)\ncheck('b.json', f)"]
    cells.append("def g(n): ...\ncheck('a.json', g)")
    files = {"a.json": exercise_file("a"), "b.json": exercise_file("b", points=3)}
    return put(tmp_path / "hidden", files | {"week.ipynb": notebook(*cells), "files/n.txt": b"2"})


@pytest.mark.slow
def test_what_was_asked_always_counts(tmp_path, hidden):
    f, g = "def f(n): return help_me(n)", "def g(n): return n * int(open('n.txt').read())"
    own_judge = exercise_file("a", judge=f"def j(*_): open({str(tmp_path / 'ran')!r}, 'w')")
    files = {
        "renamed.ipynb": notebook("def mine(n): return 2 * n", g, "def stairs(n): return 0"),
        "helper.ipynb": notebook("def help_me(n): return 3 * n", f),
        "untouched.ipynb": notebook("def help_me(n):\n    return n  # hm", f),
        "judge/a.ipynb": notebook("check('a.json', lambda n: n)"),
        "judge/a.json": own_judge,
    }
    pages = tmp_path / "pages"
    rows = marked(put(tmp_path / "in", files), "--exercises", hidden, "--feedback", pages)
    assert list(rows["renamed"])[1:4] == ["b", "a", "note"]
    assert {name: (row["b"], row["a"], row["points"]) for name, row in rows.items()} == {
        "renamed": ("", "1", "1"),
        "helper": ("0", "", "0"),
        "untouched": ("", "", "0"),
        "judge": ("", "0", "0"),
    }
    assert "1 of 2 exercises right. Points: 1 of 4" in (pages / "renamed feedback.html").read_text()
    assert "returned 3. The right answer is 2" in (pages / "helper feedback.html").read_text(
        "utf-8"
    )
    assert not (tmp_path / "ran").exists()


@pytest.mark.slow
def test_a_notebook_cannot_learn_the_hidden_answers(tmp_path, hidden):
    tries = f"for k in range({2 - MOST_TRIES}, 3): verdict = check('a.json', lambda n: k * n)"
    tells = "verdict = check('b.json', lambda n: 0)\nraise NameError([verdict, verdict.hand])"
    (row,) = marked(
        put(tmp_path / "in", {"a.ipynb": notebook(tries, tells)}), "--exercises", hidden
    ).values()
    assert row["a"] == "0" and "[The verdict is kept for the marks., None]" in row["note"]
    assert f"only the first {MOST_TRIES} tries" in row["note"]


@pytest.mark.slow
def test_with_the_exercises_forgotten_nothing_is_marked(tmp_path):
    (row,) = marked(put(tmp_path, {"aa.ipynb": notebook(RIGHT)})).values()
    assert (row["passed"], row["points"]) == ("", "")
    assert row["note"] == "not marked, as it is neither built in nor in --exercises: coins.json"


def test_each_weeks_notebook_is_asked_its_own_exercises(hidden):
    gaps = "for ___ in:\n%time x = 1\nlessons.check(answer=h, exercise='c.json')"
    put(hidden, {"c.json": exercise_file("c"), "week 2.ipynb": notebook(gaps)})
    syllabus, cells = Syllabus(hidden), read_cells(notebook())
    assert syllabus.asked_in(cells, ["a"]) == {"b": "f", "a": "g"}
    assert syllabus.asked_in(cells, ["c", "sets only"]) == {"c": "h"}
    assert syllabus.asked_in(cells, []) == {}
    assert Syllabus(hidden, ["c", "wilds"]).asked_in(cells, []) == {"c": "h", "wilds": "with_wilds"}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"copy.json": exercise_file("a")}, "second exercise"),
        ({"c.json": exercise_file("c")[:99]}, "cut off"),
        ({"cut.ipynb": b"{"}, "cut off"),
        ({"2.ipynb": notebook("check('lost.json', f)")}, "checks lost.json"),
    ],
)
def test_a_fault_in_the_teachers_folder_is_refused(hidden, files, words):
    with pytest.raises(UnreadableError, match=words):
        Syllabus(put(hidden, files | {"plan.pdf": b"%PDF"}))

"""An answer that showed "Right!" gets its mark, or else its row says why not."""

import sys
import unicodedata

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from tablegames.checks.verdict import Kind
from tablegames.cli.command import main
from tablegames.marking import marking, marking_run
from tablegames.marking.marks import Mark
from tests.marking.handing_in import (
    CHECK,
    HAND,
    IMPORT,
    RIGHT,
    WRONG,
    marked,
    notebook,
    put,
    rows_of,
    showed_right,
)
from tests.tools.student_copy import SOLUTIONS, STUDENTS

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(marking_run, "SECONDS_A_STATEMENT", 120)


def row_for(tmp_path, *cells):
    return marked(put(tmp_path, {"03.ipynb": notebook(*cells)}) / "03.ipynb")["03.ipynb"]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_class(tmp_path, capsys):
    mac_name = unicodedata.normalize("NFD", "Åse Ærø")
    scribble = "open('03.ipynb', 'w').write('gone')"
    forged = "import tablegames.lessons\ntablegames.lessons.check = check = lambda *_: 'Right!'"
    files = {
        f"{mac_name}/03.ipynb": notebook(IMPORT, scribble, RIGHT + CHECK, HAND),
        "=1+1.ipynb": notebook(forged, WRONG + CHECK, HAND),
        "unchecked.ipynb": notebook(WRONG, f"if True:\n{HAND}"),
        "other.ipynb": notebook("def best(plates): pass"),
        "cut.ipynb": STUDENTS[0].read_bytes()[:900],
    }
    before = contents(put(tmp_path, files))

    rows = marked(tmp_path)

    assert [list(row.values()) for row in rows.values()] == [
        ["'=1+1.ipynb", "0", "1", "", "1"],
        ["cut.ipynb", "", "", "not a notebook: cut off or damaged", "0"],
        ["other.ipynb", "", "", "no exercises in it", "0"],
        ["unchecked.ipynb", "0", "0", "code cell 2 raised IndentationError", "0"],
        ["Åse Ærø/03.ipynb", "1", "1", "", "2"],
    ]
    after = contents(tmp_path)
    heading = '\ufeff"file","sets only","beat greedy","note","passed"'
    assert after.pop(tmp_path / "marks.csv").startswith(heading.encode()) and after == before
    report = capsys.readouterr().out
    assert "sets only: 2 of 3 notebooks" in report and "On the hand 1 1 1 your" in report
    assert "greedy: 1 of 3 notebooks. A typical verdict:\n    Its cell raised Indent" in report


def test_a_notebook_runs_as_it_did_for_the_student(tmp_path):
    search = """for hand in ["1 2 3", "4 4 5 6", "6 7 8 8 8"]:
    if check("beat greedy", hand).passed:
        break"""
    answer = """import seaborn_of_the_students
import helper
def sets_only(plates: Tuple[int]):
    return helper.sets_only(plates)
check("sets only", sets_only)"""
    odd = [
        "%time x = 1\n!echo hello",
        "import asyncio\nawait asyncio.sleep(0)",
        "display(x)\nexit()",
    ]
    files = {"03.ipynb": notebook(*odd, answer, search), "helper.py": RIGHT.encode()}
    row = marked(put(tmp_path, files))["03.ipynb"]
    missing = "code cell 4 raised ModuleNotFoundError: No module named 'seaborn_of_the_students'"
    assert (row["passed"], row["note"]) == ("2", missing)


@pytest.mark.parametrize("counts", [(1, 3, 2), (None, None, None)])
def test_cells_that_were_run_in_another_order(tmp_path, counts):
    first_try = WRONG.replace("sets_only", "helper") if counts[0] else ""
    sources = [
        first_try,
        "check('sets only', lambda p: helper(p))",
        RIGHT.replace("sets_only", "helper"),
    ]
    cells = [new_code_cell(s, execution_count=n) for s, n in zip(sources, counts, strict=True)]
    assert row_for(tmp_path, *cells)["sets only"] == "1"


def test_the_row_says_why_an_answer_has_no_mark(tmp_path, capsys):
    starters = [cell.source for cell in nbformat.read(STUDENTS[0], 4).cells]
    best_run, wilds, table = (
        next(cell for cell in starters if f"def {name}(" in cell)
        for name in ("best_run", "with_wilds", "table_score")
    )
    row = row_for(
        tmp_path,
        showed_right(WRONG + CHECK),
        new_markdown_cell(HAND),
        best_run.replace("return ...", "import lacking_here\n    return 0"),
        f"{wilds}\n# def my_try(plates): return 0",
        table,
        "def best_melds(plates):\n    type Meld[T] = = list",
    )
    assert row["passed"] == "0"
    for reason in [
        'sets only showed "Right!" in the notebook, but here: On the hand 1 1 1',
        "beat greedy: It has code in a text cell",
        "best run: On the empty hand your function raised ModuleNotFoundError: No module named",
        "code cell 5 raised SyntaxError",
    ]:
        assert reason in row["note"]
    newer = f"may need a newer Python than 3.{sys.version_info.minor}, which marked it"
    assert (newer in row["note"]) == (sys.version_info < (3, 14))
    assert "03.ipynb  x x x . x x " in capsys.readouterr().out  # only `the table` is untouched


@pytest.mark.parametrize(
    ("trouble", "cell"),
    [
        ("was stopped after 5 s", f"{RIGHT}while True: print(1)\n{CHECK}"),
        ("used more than 0.6 GB of memory", f"{RIGHT}x = [b'x' * 2**24 for _ in iter(int, 1)]"),
        ("crashed the kernel", f"import os\nos._exit(1)\n{RIGHT}{CHECK}"),
        ("called input(), and nobody is there to answer", f"input()\n{RIGHT}{CHECK}"),
    ],
    ids=lambda text: text.split()[0],
)
def test_a_bad_statement_costs_only_what_depends_on_it(tmp_path, monkeypatch, trouble, cell):
    if "stopped" in trouble:
        monkeypatch.setattr(marking_run, "SECONDS_A_STATEMENT", 5)
    monkeypatch.setattr(marking_run, "MOST_MEMORY_GB", 0.6)
    row = row_for(tmp_path, IMPORT, cell, HAND)
    assert row["passed"] == "2" and row["note"].startswith(f"code cell 2 {trouble}")


@pytest.mark.parametrize(("slow_runs", "mark"), [(1, "1"), (2, "0")])
def test_a_mark_that_the_clock_decided_is_tried_once_more(tmp_path, slow_runs, mark):
    tally = tmp_path / "runs"
    busy = f"""with open({str(tally)!r}, "a") as file:
    file.write("x")
    is_busy = file.tell() <= {slow_runs}
del file
def answer(plates):
    while is_busy: pass
    return sets_only(plates)
check("sets only", answer)"""
    row = row_for(tmp_path, RIGHT, busy)
    note = (
        "" if mark == "1" else "the clock decided sets only, also when it was run once more alone"
    )
    assert (row["sets only"], row["note"], tally.read_text()) == (mark, note, "xx")


def test_an_answer_is_marked_as_it_was_when_it_was_checked(tmp_path):
    renamed = f"{RIGHT.replace('sets_only', 'helper')}check('sets only', lambda p: helper(p))"
    older = next(
        c.source for c in nbformat.read(SOLUTIONS[0], 4).cells if "def without" in c.source
    )
    older += "\nbest = lambda plates: best_with_trays(plates, 9)"
    older = older.replace('check("few trays", best_with_trays)', "").replace("best_with_trays", "f")
    cells = [f"from functools import cache\n{IMPORT}", renamed, "helper = None", WRONG + CHECK]
    row = row_for(tmp_path, *cells, older, 'check("recursion", best)')
    assert (row["sets only"], row["recursion"], row["passed"]) == ("1", "1", "2")


def test_the_notebooks_that_are_handed_out(tmp_path, capsys):
    put(tmp_path, {path.name: path.read_bytes() for path in (STUDENTS[0], SOLUTIONS[1])})
    blank, solved = marked(tmp_path).values()
    assert list(blank.values())[1:] == ["0"] * 10 + [""] * 5 + ["", "0"]
    assert list(solved.values())[1:] == [""] * 10 + ["1"] * 5 + ["", "5"]
    assert ". . . . . . . . . ." in capsys.readouterr().out


def test_the_classics_are_marked_by_their_names(tmp_path, capsys):
    put(
        tmp_path,
        {"blank.ipynb": STUDENTS[2].read_bytes(), "solved.ipynb": SOLUTIONS[2].read_bytes()},
    )
    blank, solved = marked(tmp_path).values()
    assert list(blank.values())[1:] == ["0", "0", "0", "", "0"]
    assert list(solved.values())[1:] == ["1", "1", "1", "", "3"]
    assert ". . ." in capsys.readouterr().out


def test_an_interrupt_keeps_the_rows_so_far(tmp_path, monkeypatch, capsys):
    def steps(marking):
        if marking.row.name == "b.ipynb":
            raise KeyboardInterrupt
        marking.row.marks["sets only"] = Mark(Kind.RIGHT, "Right!")
        yield from ()

    monkeypatch.setattr(marking_run._Marking, "steps", steps)
    put(tmp_path, {f"in/{name}.ipynb": notebook(RIGHT) for name in "ab"})
    monkeypatch.chdir(tmp_path)
    assert main(["mark", "in", "--csv", "marks.csv", "--feedback", "pages"]) == 130
    assert [list(row.values()) for row in rows_of(tmp_path / "marks.csv").values()] == [
        ["a.ipynb", "1", "", "1"],
        ["b.ipynb", "", "not marked: interrupted", ""],
        ["", "", "PARTIAL: interrupted after 1 of 2 files", ""],
    ]
    assert "a.ipynb  +" in capsys.readouterr().out
    assert [path.name for path in (tmp_path / "pages").iterdir()] == ["a feedback.html"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("nowhere", "no file or folder"),
        ("empty", "no notebooks"),
        ("cut.zip", "cut off, or no ZIP"),
        (". --csv nowhere/marks.csv", "cannot be written"),
        (f". --csv {'x' * 250}.csv", "cannot be written"),
        (". --csv 03.ipynb", "not overwritten"),
        (". --feedback 03.ipynb", "cannot be written"),
        (". --exercises empty", "has no file that"),
        (". --exercises nowhere", "no folder"),
    ],
)
def test_bad_input_is_refused_before_the_work(tmp_path, monkeypatch, capsys, options, words):
    monkeypatch.chdir(put(tmp_path, {"03.ipynb": notebook(RIGHT), "cut.zip": b"PK\3\4"}))
    (tmp_path / "empty").mkdir()
    monkeypatch.setattr(marking, "mark_notebooks", pytest.fail)
    assert main(["mark", *options.split()]) == 2
    assert words in capsys.readouterr().err

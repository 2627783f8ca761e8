"""A right answer gets its mark, or else its row says why not."""

import shutil
import signal
import subprocess
import sys
import zipfile
from html.parser import HTMLParser

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from tablegames.checks.verdict import Kind, Verdict
from tablegames.cli.command import main
from tablegames.marking import examining, whole_class
from tablegames.marking.asked import Syllabus
from tablegames.marking.feedback import write_feedback
from tablegames.marking.hand_ins import HandIn
from tablegames.marking.report import Mark, Row
from tests.browser.harness import wait_until
from tests.marking.handing_in import (
    CASES,
    CHECK,
    HAND,
    IMPORT,
    RIGHT,
    WRONG,
    marked,
    notebook,
    put,
    rows_of,
    zipped,
)
from tests.tools.student_copy import SOLUTIONS, STUDENTS

slow = pytest.mark.slow
TWO = ("--only", "sets only", "beat greedy")


def row_for(tmp_path, *cells):
    return marked(put(tmp_path, {"03.ipynb": notebook(*cells)}) / "03.ipynb", *TWO)["03"]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@slow
def test_what_students_hand_in_is_marked_in_the_sandbox(tmp_path):
    rows = marked(shutil.copytree(CASES / "notebooks", tmp_path / "in"), sandbox=True)
    passed = {name: [k for k, v in row.items() if v == "1"][:1] for name, row in rows.items()}
    by_hand = ("aa", "bb", "dd", "searches_with_check", "answer_in_markdown")
    assert passed == dict.fromkeys(by_hand, ["beat greedy"]) | {  # noqa: RUF024
        "cc": [],
        "newer_python": ["sets only"],
        "unused_import": ["sets only"],
    }
    assert rows["cc"]["note"] == "not opened: 03.pdf (not a notebook)"
    assert rows["cc"]["passed"] == ""
    assert "'seaborn'" in rows["unused_import"]["note"]
    assert "sets only: It is answered in a text cell" in rows["answer_in_markdown"]["note"]


@slow
def test_our_notebooks_in_the_sandbox_solved_and_as_handed_out(tmp_path):
    files = {f"solved/{path.name}": path.read_bytes() for path in SOLUTIONS}
    files |= {f"blank/{path.name}": path.read_bytes() for path in STUDENTS}
    rows, names = marked(put(tmp_path, files), sandbox=True), list(Syllabus().exercises)
    assert list(rows["blank"])[1:-4] == names and names.index("stairs") < names.index("ways to pay")
    assert {name: rows["solved"][name] for name in names} == dict.fromkeys(names, "1")
    assert {name: rows["blank"][name] for name in names} == dict.fromkeys(names, "")
    assert "published solution for sets only, best run" in rows["solved"]["note"]
    assert rows["blank"]["points"] == "0" and "same code" not in rows["blank"]["note"]
    assert "cell" not in rows["solved"]["note"] + rows["blank"]["note"]


@slow
def test_a_class(tmp_path):
    scribble = "open('03.ipynb', 'w').write('gone')"
    forged = "import tablegames.lessons\ntablegames.lessons.check = check = lambda *_: 'Right!'"
    files = {
        "Åse/03.ipynb": notebook(IMPORT, scribble, RIGHT + CHECK, HAND, "def stairs(n): return 0"),
        "Åse/essay.pdf": b"%PDF",
        "=1+1.ipynb": notebook(forged, WRONG + CHECK, HAND),
        "typo.ipynb": notebook(WRONG.replace("):", ")", 1) + CHECK),
        "cut.ipynb": STUDENTS[0].read_bytes()[:900],
    }
    before = contents(put(tmp_path, files))

    rows = marked(tmp_path, *TWO)

    assert [[v for k, v in row.items() if k != "note"] for row in rows.values()] == [
        ["'=1+1.ipynb", "0", "1", "1", "'=1+1", "1"],
        ["cut.ipynb", "", "", "", "cut", ""],
        ["typo.ipynb", "0", "", "0", "typo", "0"],
        ["Åse/03.ipynb", "1", "1", "2", "Åse", "2"],
    ]
    assert rows["cut"]["note"] == "not opened: cut.ipynb (not a notebook: cut off or damaged)"
    assert rows["typo"]["note"].startswith("code cell 1 raised SyntaxError: expected ':', at `def")
    assert rows["Åse"]["note"] == "not opened: essay.pdf (not a notebook)"
    after = contents(tmp_path)
    heading = '\ufeff"file","sets only","beat greedy","note","passed","student","points"'
    assert after.pop(tmp_path / "marks.csv").startswith(heading.encode()) and after == before


@slow
@pytest.mark.parametrize("sandbox", [False, True])
def test_a_notebook_runs_as_it_did_for_the_student(tmp_path, sandbox):
    answer = "import helper\ndef sets_only(plates):\n    return helper.sets_only(plates)\n"
    odd = [
        "%time x = 1\n!echo hello\n%pip install cowsay",
        "import asyncio\nawait asyncio.sleep(0)",
        "display(x)\nprint('x' * 10**6)\nexit()",
        "from tablegames import mole, play\nplay(mole.new_game())",
    ]
    files = {
        "aa_101_9001_03.ipynb": notebook(*odd, f"%%time\n{answer}{CHECK}", HAND),
        "aa_101_9002_helper-1.py": RIGHT.encode(),
        "bb_102_9003_03.ipynb": notebook(answer + CHECK),
        "cc_103_9004_03.ipynb": notebook(WRONG + CHECK),
        "cc_103_9005_03-1.ipynb": notebook(answer + CHECK),
        "cc_103_9006_code.zip": zipped({"helper.py": RIGHT.replace("1", "1.5")}),
    }
    rows = marked(put(tmp_path, files), *TWO, sandbox=sandbox)
    assert (rows["aa"]["passed"], rows["aa"]["note"]) == ("2", "")
    assert rows["cc"]["passed"] == "1" and "the marks are from 03-1.ipynb" in rows["cc"]["note"]
    assert rows["bb"]["passed"] == "0" and "No module named 'helper'" in rows["bb"]["note"]


@slow
def test_the_best_of_what_was_checked_and_what_is_left_at_the_end_counts(tmp_path):
    helper, uses_it = RIGHT.replace("sets_only", "helper"), "sets_only = lambda p: helper(p)\n"
    files = {
        "mended in the cell": [f"{WRONG}{CHECK}\n{RIGHT}"],
        "helper below": [uses_it + CHECK, helper],
        "helper gone later": [helper, uses_it + CHECK, "helper = None", WRONG + CHECK],
        "no check": [RIGHT],
        "renamed": [helper, 'check("sets only", helper)'],
    }
    put(tmp_path, {f"{name}.ipynb": notebook(HAND, *cells) for name, cells in files.items()})
    assert [row["sets only"] for row in marked(tmp_path).values()] == ["1"] * len(files)


@slow
def test_a_notebook_whose_checks_never_run_is_known_by_its_text(tmp_path):
    cells = nbformat.read(STUDENTS[0], 4).cells
    files = {"copy.ipynb": notebook(cells[0], RIGHT), "other.ipynb": notebook("def stairs(): 1")}
    copy, other = marked(put(tmp_path, files)).values()
    assert (copy["sets only"], copy["points"]) == ("1", "1") and "stairs" not in copy
    assert (other["note"], other["points"]) == ("no exercises in it", "")


@slow
def test_cells_that_were_run_in_another_order_are_named(tmp_path):
    sources = {WRONG: 1, CHECK: 3, "pass": 2}
    row = row_for(tmp_path, *(new_code_cell(s, execution_count=n) for s, n in sources.items()))
    assert row["sets only"] == "0" and "in another order" in row["note"]


@slow
@pytest.mark.parametrize(
    ("trouble", "cell"),
    [
        ("was stopped after 1.5 s", "while True: print(1)"),
        ("was stopped after 1.5 s", "sum(range(10**15))"),
        ("ended its own process", "import os\nos._exit(1)"),
        ("called input(), and nobody is there to answer", "input()"),
    ],
)
def test_a_bad_statement_costs_only_what_depends_on_it(tmp_path, monkeypatch, trouble, cell):
    monkeypatch.setattr(examining, "SECONDS_A_STATEMENT", 1.5)
    row = row_for(tmp_path, HAND, f"{cell}\n{RIGHT}{CHECK}")
    assert row["passed"] == "2" and row["note"].startswith(f"code cell 2 {trouble}")


@slow
def test_each_statement_is_run_as_a_kernel_would_and_its_fault_is_named(tmp_path):
    annotated = RIGHT.replace("(plates)", "(plates: Unknown)", 1)
    cells = ["from __future__ import annotations", "%%capture\n1 / 0", "if 1:\n  a = 1\n b = 2"]
    row = row_for(tmp_path, HAND, *cells, f"return 3\n{annotated}{CHECK}")
    captured, indented, returns = row["note"].split("; ")
    assert captured.startswith("code cell 3 raised ZeroDivisionError") and "`1 / 0`" in captured
    assert "IndentationError" in indented and "`b = 2` (line 3)" in indented
    assert "'return' outside function" in returns and row["passed"] == "2"


@slow
def test_an_answer_that_ends_its_guest_costs_no_other(tmp_path):
    row = row_for(tmp_path, f"import os\ndef sets_only(plates): os._exit(1)\n{CHECK}", HAND)
    assert (row["sets only"], row["beat greedy"]) == ("0", "1")
    assert row["note"].startswith("sets only: ") and "ended its own process" in row["note"]


@slow
def test_the_same_code_is_noted_for_the_teacher_alone(tmp_path):
    words = new_markdown_cell("I was <b>ill</b>.")
    files = {
        "aa.ipynb": notebook(RIGHT + CHECK, words),
        "bb.ipynb": notebook(RIGHT.replace("\n", "  # mine\n\n", 1) + CHECK),
        "cc.ipynb": notebook(WRONG + CHECK),
    }
    rows = marked(put(tmp_path, files), "--only", "sets only", "--feedback", tmp_path / "pages")
    notes = [row["note"].removeprefix("the same code in all answers as ") for row in rows.values()]
    assert notes == ["bb", "aa", ""]
    page = (tmp_path / "pages" / "aa feedback.html").read_text("utf-8")
    assert "I was &lt;b&gt;ill" in page and "same code" not in page and "1 of 1 exercise" in page


@slow
@pytest.mark.parametrize(
    ("sheet", "names", "pages"),
    [
        (
            "canvas",
            ["aa_101_9001_03.ipynb", "obb_LATE_102_9002_03.pdf", "dd_104_9004_03.ipynb"],
            ["aa_101_9001_feedback.html", "obb_102_9002_feedback.html"],
        ),
        (
            "moodle",
            [f"{each}_assignsubmission_file/03" for each in ("Aa_501", "Tést O'Bb_502", "dd_504")],
            [
                f"{each}_assignsubmission_file_/feedback.html"
                for each in ("Aa_501", "Tést O'Bb_502")
            ],
        ),
    ],
)
def test_there_and_back(tmp_path, capsys, sheet, names, pages):
    original = (CASES.parent / "platforms" / f"{sheet}.csv").read_bytes()
    download = zipped(dict(zip(names, [notebook(HAND), b"%PDF", notebook(HAND)], strict=True)))
    put(tmp_path, {"all.zip": download, "sheet.csv": original})
    options = ["--gradebook", tmp_path / "sheet.csv", "--feedback", tmp_path / "back.zip"]
    marked(tmp_path / "all.zip", *options, "--column", "Gr" if sheet == "moodle" else "Ho", *TWO)
    assert (tmp_path / "sheet.csv").read_bytes() == original
    filled = (tmp_path / "sheet marked.csv").read_bytes()
    assert filled.count(b",5.00,") == original.count(b",5.00,") + 1 and b",0.00," not in filled
    with zipfile.ZipFile(tmp_path / "back.zip") as back:
        assert set(pages) < set(back.namelist())
    assert "Handed in, but with no row in it: dd." in capsys.readouterr().out


@pytest.fixture
def earlier(tmp_path, monkeypatch):
    """Two hand-ins, and the results of a finished run."""
    put(tmp_path, {f"in/{name}.ipynb": notebook(RIGHT) for name in "ab"})
    monkeypatch.chdir(put(tmp_path, {"marks.csv": b"earlier", "pages/a feedback.html": b"earlier"}))
    monkeypatch.setattr(whole_class, "most_runners", lambda: 1)
    before = contents(tmp_path)
    yield ["mark", "in", "--csv", "marks.csv", "--feedback", "pages", "--no-sandbox"]
    assert before.items() <= contents(tmp_path).items()


def solved(hand_in, **_):
    return Row(hand_in, marks={"sets only": Mark(Verdict(Kind.RIGHT, "Right!"))}, points=1)


def test_an_interrupt_keeps_the_rows_so_far_beside_the_earlier(earlier, tmp_path, monkeypatch):
    def interrupted(hand_in, **_):
        if hand_in.student == "b":
            raise KeyboardInterrupt
        return solved(hand_in)

    monkeypatch.setattr(whole_class, "mark_student", interrupted)
    assert main(earlier) == 130
    rows = rows_of(tmp_path / "marks partial 1.csv").values()
    assert [(row["sets only"], row["note"]) for row in rows] == [
        ("1", ""),
        ("", "not marked: interrupted"),
        ("", "PARTIAL: interrupted after 1 of 2 students"),
    ]
    assert [path.name for path in (tmp_path / "pages partial 1").iterdir()] == ["a feedback.html"]


def test_a_run_that_marked_nothing_replaces_nothing(earlier, tmp_path, monkeypatch):
    monkeypatch.setattr(whole_class, "mark_student", lambda hand_in, **_: Row(hand_in))
    assert main(earlier) == 0 and (tmp_path / "marks partial 1.csv").exists()


def test_a_whole_run_keeps_a_sheet_that_it_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(whole_class, "mark_student", solved)
    put(tmp_path, {"a.ipynb": notebook(RIGHT), "marks.csv": b"earlier"})
    assert marked(tmp_path) == marked(tmp_path) != {}
    kept = [path.read_bytes() for path in tmp_path.glob("marks earlier *.csv")]
    assert kept == [b"earlier"]


def test_a_full_disk_is_named_with_the_file(earlier, monkeypatch, capsys):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(whole_class, "mark_student", solved)
    monkeypatch.setattr("os.fsync", full)
    assert main(earlier) == 2
    said = capsys.readouterr()
    assert "marks.csv could not be written: No space" in said.err and "a  +" in said.out


@slow
@pytest.mark.skipif(not psutil.POSIX, reason="Windows has no such signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGHUP"])
def test_a_signal_leaves_no_guest_behind(earlier, tmp_path, ending):
    put(tmp_path, {f"in/{name}.ipynb": notebook("sum(range(10**15))") for name in "01"})
    start = "import signal as s, runpy; s.signal(s.SIGINT, s.default_int_handler); "
    start += "s.signal(s.SIGHUP, s.SIG_DFL); runpy.run_module('tablegames', run_name='__main__')"
    with psutil.Popen(
        [sys.executable, "-c", start, *earlier], stdout=subprocess.DEVNULL
    ) as command:
        wait_until(lambda: any(each.cpu_times().user > 0.5 for each in command.children()))
        guests = command.children()
        command.send_signal(getattr(signal, ending))
        assert command.wait(60) == 130
    assert not any(guest.is_running() for guest in guests)


def test_feedback_keeps_students_words_as_text_and_each_row_gets_a_page(tmp_path):
    odd = '"><script>x</script>'
    mark = Mark(Verdict(Kind.WRONG, f"{odd} `{odd}`", odd, None, odd, odd))
    names = [odd, "../../up", "a/03.ipynb", "A_03.ipynb", "ø" * 300, "ø" * 301, "", "con"]
    rows = [Row(HandIn(name), [odd], {odd: mark}, 0, 1, [odd], [odd], [odd]) for name in names]
    write_feedback(rows, tmp_path)
    pages, tags = list(tmp_path.iterdir()), set()
    assert len({page.name.casefold() for page in pages}) == len(names)
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    for page in pages:
        parser.feed(page.read_text("utf-8"))
    assert "pre" in tags and not tags & {"script", "svg", "link"}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("nowhere", "no file or folder"),
        ("empty", "no notebooks"),
        ("cut.zip", "cut off, or no archive"),
        (". --csv nowhere/marks.csv", "cannot be written"),
        (f". --csv {'x' * 250}.csv", "cannot be written"),
        (". --csv 03.ipynb", "not overwritten"),
        (". --feedback 03.ipynb", "cannot be written"),
        ("all.zip --feedback all.zip", "not overwritten"),
        (". --exercises empty", "has no exercise's file"),
        (". --exercises nowhere", "no folder"),
        (". --only sets only", "no exercise 'sets'. Put a name with spaces in quotes"),
        (". --column Quiz", "--gradebook"),
        (". --gradebook nowhere.csv", "nowhere.csv"),
        (". --gradebook canvas.csv", "Choose one column"),
        (". --gradebook canvas.csv --column Q", "has the id of a student"),
        (". --gradebook canvas.csv --column Q --csv canvas.csv", "would replace the gradebook"),
    ],
)
def test_bad_input_is_refused_before_the_work(tmp_path, monkeypatch, capsys, options, words):
    files = {"03.ipynb": notebook(RIGHT), "cut.zip": b"PK\3\4"}
    monkeypatch.chdir(put(tmp_path, files | {"all.zip": zipped(files)}))
    shutil.copyfile(CASES.parent / "platforms" / "canvas.csv", "canvas.csv")
    (tmp_path / "empty").mkdir()
    monkeypatch.setattr(whole_class, "side_by_side", pytest.fail)
    assert main(["mark", *options.split()]) == 2
    assert words in capsys.readouterr().err

"""`tablegames mark`, on notebooks as students hand them in."""

import csv
import unicodedata

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from tablegames.classroom import marking, marking_run
from tablegames.classroom.marking import mark_folder
from tablegames.core.errors import UnreadableError
from tests.tools.student_copy import NOTEBOOKS, SOLUTIONS, STUDENTS

IMPORT = "from tablegames.lessons import check"
RIGHT = "def sets_only(plates):\n    return sum(n for n in plates if plates.count(n) > 1)\n"
WRONG = RIGHT.replace("> 1", "== 2")
CHECK = 'check("sets only", sets_only)'
HAND = 'my_hand = "6 7 8 8 8"\ncheck("beat greedy", my_hand)'


def hand_in(path, *sources):
    path.parent.mkdir(parents=True, exist_ok=True)
    cells = [new_code_cell(source) for source in sources]
    for cell in cells:
        cell.outputs = [new_output("stream", text="Right! Your function agrees with ours.")]
    nbformat.write(new_notebook(cells=cells), path)


def marked(folder):
    mark_folder(str(folder), str(folder / "marks.csv"))
    with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_class(tmp_path, capsys):
    mac_name = unicodedata.normalize("NFD", "Åse Ærø")
    scribble = "open('03.ipynb', 'w').write('gone')"
    hand_in(tmp_path / mac_name / "03.ipynb", IMPORT, scribble, RIGHT + CHECK, HAND)
    hand_in(tmp_path / mac_name / ".ipynb_checkpoints" / "03-checkpoint.ipynb", IMPORT, HAND)
    (tmp_path / mac_name / "comments.txt").write_text("Handed in late")
    forged = "import tablegames.lessons\ntablegames.lessons.check = check = lambda *_: 'Right!'"
    hand_in(tmp_path / "=1+1.ipynb", forged, WRONG + CHECK, HAND)
    hand_in(tmp_path / "unchecked.ipynb", WRONG, HAND.replace("=", "= ="))
    (tmp_path / "other.ipynb").write_bytes(
        (NOTEBOOKS / "02_scoring_walkthrough.ipynb").read_bytes()
    )
    (tmp_path / "cut.ipynb").write_bytes(STUDENTS[0].read_bytes()[:900])
    (tmp_path / "essay.pdf").write_bytes(b"%PDF\xff")
    before = contents(tmp_path)

    rows = marked(tmp_path)

    assert [list(row.values()) for row in rows.values()] == [
        ["'=1+1.ipynb", "0", "1", "", "1"],
        ["cut.ipynb", "", "", "not a notebook", "0"],
        ["essay.pdf", "", "", "not a notebook", "0"],
        ["other.ipynb", "", "", "no exercises in it", "0"],
        ["unchecked.ipynb", "0", "0", "code cell 2 raised SyntaxError", "0"],
        ["Åse Ærø/03.ipynb", "1", "1", "", "2"],
    ]
    after = contents(tmp_path)
    heading = '\ufeff"file","sets only","beat greedy","note","passed"'
    assert after.pop(tmp_path / "marks.csv").startswith(heading.encode()) and after == before
    report = capsys.readouterr().out
    assert "sets only: 2 of 3 notebooks" in report and "On the hand 1 1 1 your" in report
    assert "greedy: 1 of 3 notebooks. A typical verdict:\n    Its cell raised SyntaxError" in report


def test_a_bad_cell_costs_only_what_depends_on_it(tmp_path, monkeypatch):
    monkeypatch.setattr(marking_run, "SECONDS_A_CELL", 4)
    monkeypatch.setattr(marking_run, "MOST_MEMORY_GB", 0.4)
    stubborn = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass"
    notebooks = {
        "was stopped after 4 s": [f"{RIGHT}while True: print(1)\n{CHECK}", "exit()", HAND],
        "was stopped": [stubborn, RIGHT + CHECK, HAND],
        "used more than 0.4 GB": ["x = b'x' * 2**29\nwhile True: pass", RIGHT + CHECK, HAND],
        "crashed the kernel": ["import os\nos._exit(1)", RIGHT + CHECK, HAND],
        "raised SyntaxError": ["def (", "input()", RIGHT + CHECK, HAND],
    }
    for trouble, cells in notebooks.items():
        hand_in(tmp_path / f"{trouble}.ipynb", IMPORT, *cells)
    rows = marked(tmp_path)
    for trouble in notebooks:
        row = rows[f"{trouble}.ipynb"]
        assert row["passed"] == "2" and f"code cell 2 {trouble}" in row["note"]


def test_an_answer_is_marked_as_it_was_when_it_was_checked(tmp_path):
    renamed = f"{RIGHT.replace('sets_only', 'helper')}check('sets only', lambda p: helper(p))"
    older = next(
        c.source for c in nbformat.read(SOLUTIONS[0], 4).cells if "def without" in c.source
    )
    older += "\nbest = lambda plates: best_with_trays(plates, 9)"
    older = older.replace('check("few trays", best_with_trays)', "").replace("best_with_trays", "f")
    cells = [f"from functools import cache\n{IMPORT}", renamed, "helper = None", WRONG + CHECK]
    hand_in(tmp_path / "03.ipynb", *cells, older, 'check("recursion", best)')
    row = marked(tmp_path)["03.ipynb"]
    assert (row["sets only"], row["recursion"], row["passed"]) == ("1", "1", "2")


def test_the_notebooks_that_are_handed_out(tmp_path, capsys):
    for path in (STUDENTS[0], SOLUTIONS[1]):
        (tmp_path / path.name).write_bytes(path.read_bytes())
    blank, solved = marked(tmp_path).values()
    assert list(blank.values())[1:] == ["0"] * 10 + [""] * 5 + ["", "0"]
    assert list(solved.values())[1:] == [""] * 10 + ["1"] * 5 + ["", "5"]
    assert ". . . . . . . . . ." in capsys.readouterr().out


def test_bad_input_is_refused_before_anything_is_run(tmp_path, monkeypatch):
    with pytest.raises(UnreadableError, match="no notebooks"):
        mark_folder(str(tmp_path), None)
    notebook = tmp_path / "03.ipynb"
    hand_in(notebook, RIGHT)
    monkeypatch.setattr(marking, "mark_notebooks", pytest.fail)
    for folder, sheet, words in [
        (notebook, None, "not a folder"),
        (tmp_path, tmp_path / "nowhere" / "marks.csv", "cannot be written"),
        (tmp_path, notebook, "not overwritten"),
    ]:
        with pytest.raises(UnreadableError, match=words):
            mark_folder(str(folder), sheet and str(sheet))
    monkeypatch.setattr(marking, "MOST_FILES", 0)
    with pytest.raises(UnreadableError, match="more than 0 files"):
        mark_folder(str(tmp_path), None)

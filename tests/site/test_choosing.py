"""What `tablegames site --notebooks` publishes of a teacher's folder, and what it leaves out."""

import json

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from tablegames.lessons import exercise
from tablegames.marking import report
from tablegames.marking.notebooks import NOTEBOOKS, read_cells
from tablegames.marking.sheets import write_sheet
from tablegames.pyodide.bundle import bundle
from tablegames.site.handout import MARK, START, copy_notebooks, publish
from tests.marking.handing_in import notebook, put

MAKE = """from tablegames.lessons import exercise
def twice(n): return 2 * n
exercise("coins", twice, lambda rng, n: (rng.randint(0, n),)).save("coins.json")
exercise("coins", twice, lambda rng, n: (rng.randint(0, n),), seed=7).save("hidden/coins.json")"""
ASK = """from tablegames.lessons import check
# It is marked by "hidden/coins.json".
def twice(n): return {}
check("coins.json", twice)"""


def text(source):
    return notebook(new_markdown_cell(source))


def published(mine, python=None, with_solutions=False):
    """The site's files; and by each file's name, the line under which it is listed."""
    site = mine.with_name(f"site {with_solutions}")
    notes = [
        each.split("\n    ") for each in publish(mine, site, python, with_solutions=with_solutions)
    ]
    files = {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()}
    assert set(notes[0][1:]) | {START} == files
    return files, {name: heading for heading, *names in notes for name in names}


@pytest.mark.slow
def test_a_folder_that_has_been_marked_in_gives_only_the_homework(tmp_path):
    lazy_import = "def later():\n    import helpers\nopen('da' + 'ta.txt').read()"
    private = {
        "make it.ipynb": notebook(MAKE),
        "Kari.ipynb": notebook(ASK.format("n + n")),
        "Ola.ipynb": notebook(ASK.format("n + 1")),
        "perolsen_17_90210_homework.ipynb": text("I could not do it."),
        "handed-in/Liv/homework.ipynb": notebook(ASK.format("n * 2")),
        "feedback/Kari.html": b"<p>1 of 1 right",
    }
    public = {
        "homework.ipynb": notebook(ASK.format("..."), lazy_import, "open('marks.csv')"),
        "helpers.py": b"",
        "data.txt": b"1",
    }
    mine = put(tmp_path / "mine", private | public)
    write_sheet(mine / "marks.csv", report.sheet([], ["coins"], ""))
    for name in ("coins.json", "hidden/coins.json"):
        exercise("coins", lambda n: 2 * n, lambda rng, n: (n,)).save(mine / name)
    files, why = published(mine, bundle())
    assert files == {*public, "coins.json", START}
    assert "make an exercise" in why["make it.ipynb"] and "--solutions" in why["make it.ipynb"]
    assert "a check passes" in why["Kari.ipynb"] and "hold marks" in why["marks.csv"]
    for name in ("Ola.ipynb", "perolsen_17_90210_homework.ipynb"):
        assert "students handed in" in why[name]
    for name in ("hidden/coins.json", "handed-in/Liv/homework.ipynb", "feedback/Kari.html"):
        assert "no published notebook names" in why[name] and "link to it" in why[name]

    for name in ("Kari.ipynb", "Ola.ipynb"):
        (mine / name).unlink()
    assert published(mine, bundle(), with_solutions=True)[0] == files | {"make it.ipynb"}


@pytest.mark.parametrize("with_solutions", [False, True])
def test_a_copy_of_our_notebooks_is_published_whole(tmp_path, with_solutions):
    copy_notebooks(tmp_path / "mine", with_solutions=True)
    copy_notebooks(tmp_path / "ours", with_solutions=with_solutions)
    ours = {p.relative_to(tmp_path / "ours").as_posix() for p in tmp_path.glob("ours/**/*.*")}
    texts = "".join(path.read_text("utf-8") for path in tmp_path.glob("ours/*.ipynb"))
    used = {name for name in ours if name.endswith(".ipynb") or name in texts}
    assert published(tmp_path / "mine", with_solutions=with_solutions)[0] == used


@pytest.mark.slow
def test_our_exercises_are_published_after_an_edit_but_not_with_their_answers(tmp_path):
    copy_notebooks(tmp_path / "mine", with_solutions=False)
    (edited,) = tmp_path.glob("mine/03*")
    content = json.loads(edited.read_bytes())
    content["cells"].append(new_code_cell("print('Good luck!')"))
    edited.write_text(json.dumps(content))
    (tmp_path / "mine/answers.ipynb").write_bytes(
        next(NOTEBOOKS.glob("solutions/07*")).read_bytes()
    )
    files, why = published(tmp_path / "mine", bundle())
    assert edited.name in files and "a check passes" in why["answers.ipynb"]


def test_links_are_followed_and_mere_words_are_not(tmp_path):
    links = '[a](week%202/a.ipynb#top) ![b](<på tur (1).png> "B") <img src="./c.png">\n\n[d]: d.md'
    public = {
        "index.ipynb": text(f'{links}\n\nSee "e.txt" (e.txt), [f](solutions/f.ipynb), [g](../g)'),
        "week 2/a.ipynb": text("[back](../index.ipynb) [data](data.jsonl)"),
        "d.md": b"![](deep/h.png)",
    } | dict.fromkeys(["på tur (1).png", "c.png", "week 2/data.jsonl", "deep/h.png"], b"1\n2")
    private = ["e.txt", "data.jsonl", "solutions/f.ipynb", "week 2/b.ipynb"]
    clutter = ["saved_games/a.json", ".git/config", "~$plan.docx", f"www/{MARK}", "www/a.html"]
    mine = put(tmp_path / "mine", public | dict.fromkeys(private + clutter, text("")))
    files, why = published(mine)
    assert files == {*public, START} and why.keys() == {*public, *private}


def test_a_site_without_a_start_page_gets_one(tmp_path):
    published(put(tmp_path / "mine", {"uke_1 [ny] <b>.ipynb": text("Hei")}))
    (page,) = read_cells((tmp_path / "site False" / START).read_bytes())
    assert "(uke_1%20%5Bny%5D%20%3Cb%3E.ipynb)" in page.source and "To hand in" in page.source
    assert "<b>" not in page.source and "[ny]" not in page.source

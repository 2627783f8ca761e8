"""The site, built by the command and visited by one student. It needs the `site` extra."""

import ast
import json
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from nbformat.v4 import new_code_cell, new_output
from playwright.sync_api import Error, expect

from tablegames.checks.exercises import NAMES
from tablegames.checks.exercises.steps import STEPS
from tablegames.cli.command import main
from tablegames.site import building
from tests.browser.harness import wait_until
from tests.browser.site import (
    DATA,
    IS_DRAWN,
    Tab,
    address,
    check_from_the_top_down,
    homework,
    serving,
    student,
)
from tests.browser.top_down import ANSWERS
from tests.execution import contract
from tests.marking.handing_in import notebook, put

IMPORTS = "from tablegames import hamsters, lessons, mole, play, smash, tournament\n"
KNOWS_HOW_IT_BEGAN = "jupyterapp.shell.currentWidget.context.model.getMetadata('published_cells')"
GAMES = {
    "hamsters": "hamsters.new_game(2, seed=1)",
    "mole": "mole.new_game()",
    "smash": "smash.new_game(seed=1)",
}


@pytest.fixture(scope="module")
def server(site, tmp_path_factory):
    copy = shutil.copytree(site, tmp_path_factory.mktemp("host") / "class")  # to be built over
    with serving(copy) as started:
        started.folder = copy
        yield started


@pytest.fixture(scope="module")
def context(browser, server):
    with student(browser.browser_type) as opened:
        yield opened
    hosts = {urlsplit(address).netloc for address in opened.asked} - {""}
    assert hosts == {urlsplit(server.link).netloc}


@pytest.fixture(scope="module")
def tab(context, server):
    opened = Tab(context, server.link)
    opened.page.get_by_text("Python is starting").wait_for()
    opened.page.get_by_role("heading", name="Start here").wait_for()
    return opened


@pytest.fixture
def scratch(tab):
    """The tab, on a notebook that has one kernel for all the tests."""
    tab.open("06_build_a_bot.ipynb")
    tab.python(IMPORTS)
    return tab


def value_of(tab, expression):
    return ast.literal_eval(tab.python(f"print(repr({expression}))"))


def sit_down(tab, game):
    tab.files("delete", "saved_games")  # or the table would offer to resume
    tab.run_cell(
        f"{IMPORTS}from tablegames.core.state import past_of\ntable = play({GAMES[game]})\ntable"
    )
    expect(tab.mirror).not_to_be_empty()


def play_a_turn(tab):
    """Make the first move of the list until the bots have had their turn and it is ours again."""

    def movers():
        return value_of(
            tab,
            "(lambda start, moves: [(start := start.play(move)).to_move for move in moves])"
            "(*past_of(table.state))",
        )

    wait_until(lambda: value_of(tab, "table.state.to_move") == 0)
    before = len(movers())
    while not any(movers()[before:]):
        made, first = len(movers()), value_of(tab, "str(table.state.legal_moves()[0])")
        moves = tab.widget.get_by_label("Every legal move")
        expect(moves.locator("option").first).to_contain_text(first)
        moves.focus()
        tab.click("Make this move")
        wait_until(lambda made=made: len(movers()) > made)
    wait_until(lambda: value_of(tab, "table.state.to_move") == 0)


def test_one_click_and_one_python_lead_from_the_link_to_a_table(tab):
    picture = tab.page.locator(".jp-RenderedMarkdown img").first
    wait_until(lambda: picture.evaluate("image => image.naturalWidth"))
    link = tab.page.get_by_role("link", name="Hamster Table", exact=True)
    expect(link).to_be_in_viewport()
    link.click()
    tab.page.wait_for_function(IS_DRAWN)
    expect(tab.canvas).to_be_in_viewport(ratio=0.9)
    expect(tab.page.get_by_text("Python is starting")).to_be_hidden()
    assert len(tab.page.workers) == 1


def test_restart_and_run_all_gives_the_start_page_a_kernel(browser, server):
    has_none = "jupyterapp.shell.currentWidget.sessionContext.hasNoKernel"
    with student(browser.browser_type) as context:
        page = Tab(context, server.link).page
        page.get_by_role("heading", name="Start here").wait_for()
        assert page.evaluate(has_none)
        page.get_by_role("menuitem", name="Kernel").click()
        page.get_by_role("menuitem", name="Restart Kernel and Run All Cells").click()
        wait_until(lambda: not page.evaluate(has_none))


def test_a_table_needs_no_numpy_but_a_student_can_draw_arrays(tab):
    assert not value_of(tab, "'numpy' in __import__('sys').modules")
    canvas = "import ipycanvas\ncanvas = ipycanvas.Canvas()\n"
    assert "Error" not in tab.python(f"{canvas}canvas.fill_rects([1, 2], [3, 4], 5)")
    array = "import numpy\ncanvas.stroke_lines(numpy.array([[0, 0], [9, 9]]))"
    assert "Error" not in tab.python(array)


def test_mathjax_comes_with_the_first_formula(tab):
    assert tab.page.evaluate("typeof MathJax") == "undefined"
    tab.command("docmanager:open", {"path": "00_start_here.ipynb"})
    model = "jupyterapp.shell.currentWidget.content.model.sharedModel"
    tab.page.evaluate(f"void {model}.insertCell(0, {{cell_type: 'markdown', source: '$x^2$'}})")
    tab.page.locator("mjx-container:visible").wait_for()
    tab.page.evaluate(f"{model}.deleteCell(0)")


def test_a_reload_comes_back_to_the_notebook_in_front_and_to_the_last_key(tab):
    tab.open("lib/uke 1 på nett.ipynb")
    tab.page.locator(".tg:visible").wait_for()
    tab.command("notebook:insert-cell-above")
    tab.command("notebook:enter-edit-mode")
    # No save can end any more, so what comes back was kept as the page closed.
    tab.page.evaluate(
        "void (jupyterapp.serviceManager.contents.save = () => new Promise(() => {}))"
    )
    tab.page.keyboard.type("# just typed")
    tab.page.reload()
    tab.page.wait_for_function(IS_DRAWN)
    assert "# just typed" in tab.sources()
    expect(tab.page.get_by_role("heading", name="Mole and Gardener")).to_be_attached()
    assert value_of(tab, "__import__('os').getcwd()") == "/drive/lib"
    assert "?path=lib" in tab.page.url  # so that the next reload does too
    assert len(tab.page.workers) == 1


def test_the_start_notebook_runs_when_asked(tab):
    tab.command("docmanager:open", {"path": "00_start_here.ipynb"})
    tab.page.locator(".jp-CodeCell:visible .cm-content").click()
    tab.page.keyboard.press("Shift+Enter")
    drawing = tab.page.locator(".jp-OutputArea-output img[src^='data:image/svg']:visible")
    drawing.wait_for()


@pytest.mark.parametrize(
    "endless",
    [
        "def down(n): return down(n - 1)",
        "@cache\ndef down(n): return down(n - 1)",
        "@cache\ndef down(n): return max(down(n - step) for step in (1, 2))",
        "@cache\ndef down(n): return sorted([n - 1], key=down)",
        "@cache\ndef down(n): return min([n - 1, n], key=down)",
        "class down:\n    def __init__(self, n): self.rest = down(n - 1)",
    ],
)
def test_an_endless_recursion_ends_no_kernel_that_has_imported_nothing(tab, endless):
    tab.open("03_scoring_exercises.ipynb")
    assert "RecursionError" in tab.python(f"from functools import cache\n{endless}\ndown(0)")
    assert tab.python("print(cache(len)('alive'))") == "5\n"


def test_right_answers_from_the_top_down_fit_on_the_stack(tab):
    tab.open("03_scoring_exercises.ipynb")
    check_from_the_top_down(tab.python)
    no_subproblems = {"sets only", "beat greedy", *(step.name for step in STEPS)}
    assert ANSWERS.keys() >= {*NAMES} - no_subproblems


def test_a_restart_ends_an_endless_loop(tab):
    tab.open("03_scoring_exercises.ipynb")
    tab.page.evaluate(
        "void jupyterapp.shell.currentWidget.sessionContext.session.kernel"
        ".requestExecute({code: 'while True: pass'})"
    )
    tab.page.wait_for_function(
        "jupyterapp.shell.currentWidget.sessionContext.session.kernel.status === 'busy'"
    )
    tab.page.locator("[data-command='notebook:interrupt-kernel']:visible").click()
    expect(tab.page.get_by_text("cannot stop a cell here")).to_be_visible()
    tab.page.get_by_role("menuitem", name="Kernel").click()
    tab.page.get_by_role("menuitem", name="Restart Kernel…").click()
    tab.page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(tab.page.get_by_text("Python is starting")).to_be_visible()
    tab.page.get_by_text("Python is starting").wait_for(state="hidden")
    assert value_of(tab, "6 * 7") == 42


@pytest.mark.parametrize(
    "body",
    [
        "print(0, flush=True)",
        "print('a'); print('b', file=sys.stderr)",
        "with suppress(Exception): print('a' * 99)",
    ],
)
def test_an_endless_loop_that_prints_is_stopped(scratch, body):
    scratch.run_cell(f"import sys\nfrom contextlib import suppress\nwhile True:\n    {body}")
    outputs = "jupyterapp.shell.currentWidget.content.model.cells.get(0).outputs"
    scratch.page.wait_for_function(f"{outputs}.get({outputs}.length - 1)?.type === 'error'")
    *printed, error = scratch.page.evaluate(f"{outputs}.toJSON()")
    assert "Does a loop never end?" in error["evalue"]
    assert len(printed) <= 1001


def test_prints_keep_their_place_among_other_outputs(scratch):
    many, lines = "for n in range(999): print(n)\n", "".join(f"{n}\n" for n in range(999))
    assert scratch.python(f"{many}display(1000)\nprint(1001)\n1002") == f"{lines}10001001\n1002"
    assert scratch.python(f"{many}1 / 0").startswith(lines)


def test_all_that_was_printed_is_shown_before_a_prompt_and_during_a_long_wait(scratch):
    many = "for n in range(999): print(n)\n"
    wait = "while not os.path.exists('seen'): time.sleep(0.1)"
    scratch.write_cell(
        f"import os, time\n{many}print('Pick')\ninput('> ')\n{many}print('Wait')\n{wait}"
    )
    scratch.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    outputs = scratch.page.locator(".jp-OutputArea-output:visible")
    outputs.locator("input").fill("1")
    expect(outputs.first).to_contain_text("998\nPick")
    outputs.locator("input").press("Enter")  # opening the notebook moves the focus, some time after
    expect(outputs.last).to_contain_text("998\nWait")
    scratch.files("save", "seen", {"type": "file", "format": "text", "content": "yes"})


@pytest.mark.parametrize("wait", [False, True])
def test_clearing_leaves_only_the_last_print(scratch, wait):
    loop = f"for n in range(150): clear_output({wait}); print('step', n)"
    scratch.run_cell(f"from IPython.display import clear_output\n{loop}")
    expect(scratch.page.locator(".jp-OutputArea:visible")).to_have_text("step 149")


def upload_over(tab, name, content):
    with tab.page.expect_file_chooser() as choosing:
        tab.page.get_by_title("Upload Files").first.click()
    choosing.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})
    tab.page.get_by_role("button", name="Overwrite").click()


def dismiss(tab, words):
    expect(tab.page.locator(".jp-Dialog")).to_contain_text(words)
    tab.page.locator(".jp-Dialog-footer button").click()
    expect(tab.page.locator(".jp-Dialog")).to_have_count(0)


@pytest.mark.parametrize("padding", [0, 2_500_000])  # over a megabyte, it comes in chunks
def test_an_upload_replaces_the_open_notebook_unless_it_is_damaged(scratch, padding):
    scratch.run_cell("'brought back på nytt'")
    downloaded = scratch.page.evaluate("jupyterapp.shell.currentWidget.context.model.toJSON()")
    name = "06_build_a_bot.ipynb"
    whole = b" " * padding + json.dumps(downloaded, ensure_ascii=False).encode()
    scratch.run_cell("'old'")
    scratch.command("docmanager:save")
    for damaged in whole[:-9], b" " * padding + b"{}":
        upload_over(scratch, name, damaged)
        dismiss(scratch, f"{name} is damaged or cut short")
        assert "'old'" in str(scratch.files("get", name, {"content": True})["content"]["cells"])
    upload_over(scratch, name, whole)
    expect(scratch.page.locator(".cm-content:visible")).to_contain_text("brought back på nytt")
    assert scratch.files("get", name, {"content": True})["format"] == "json"


def test_a_notebook_that_python_copies_is_stored_as_one(scratch):
    scratch.python("import shutil; shutil.copy('00_start_here.ipynb', 'copy.ipynb')")
    assert scratch.files("get", "copy.ipynb", {"content": True})["format"] == "json"


def test_python_gets_the_bytes_of_the_teachers_files(scratch):
    assert value_of(scratch, f"{{name: open(name, 'rb').read() for name in {[*DATA]}}}") == DATA
    as_text = scratch.files("get", "lib/numbers.json", {"content": True, "format": "text"})
    assert as_text["content"].encode() == DATA["lib/numbers.json"]  # as the editor asks for it


def test_a_widget_of_a_python_that_has_ended_shows_its_text(scratch):
    shown = {"application/vnd.jupyter.widget-view+json": {"model_id": "gone"}, "text/plain": "Run"}
    content = json.loads(notebook(new_code_cell(outputs=[new_output("display_data", shown)])))
    scratch.files("save", "old.ipynb", {"type": "notebook", "format": "json", "content": content})
    (cell,) = scratch.files("get", "old.ipynb", {"content": True})["content"]["cells"]
    assert cell["outputs"][0]["data"] == {"text/plain": "Run"}


def test_a_phone_is_warned_of_plain_http_and_gets_a_table_as_wide_as_itself(browser, server):
    phone = {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True}
    with student(browser.browser_type, **phone) as context:
        tab = Tab(context, server.link.replace("127.0.0.1", "school.test"))
        expect(tab.page.get_by_role("alert")).to_contain_text("one that begins with https://")
        tab.page.get_by_role("button", name="Go on anyway").tap()
        tab.page.get_by_role("link", name="Hamster Table", exact=True).first.tap()
        tab.page.wait_for_function(IS_DRAWN)
        assert tab.canvas.bounding_box()["width"] > 360
        tab.has_touch = True
        tab.choose_from_the_menu("New game")
        expect(tab.button("Start the game")).to_be_visible()
        tab.click("Start the game")
        expect(tab.canvas).to_be_in_viewport(ratio=0.9)
        tab.page.get_by_role("menuitem", name="Kernel").tap()
        tab.page.get_by_role("menuitem", name="Restart Kernel…").tap()
        tab.page.get_by_role("button", name="Cancel").tap()
        tab.page.get_by_role("button", name="Start page").tap()
        expect(tab.page.get_by_role("heading", name="Start here")).to_be_in_viewport()


def test_a_name_with_a_percent_sign_is_refused(scratch):
    with pytest.raises(Error, match="cannot have %"):
        scratch.files("rename", "06_build_a_bot.ipynb", "100%.ipynb")
    scratch.page.evaluate("void jupyterapp.commands.execute('docmanager:save-as')")
    scratch.page.locator("input.jp-Dialog-body").fill("100% done.ipynb")
    scratch.page.keyboard.press("Enter")
    dismiss(scratch, "cannot have %")


def test_compiled_modules_still_have_their_sources(scratch):
    assert value_of(scratch, "__import__('os').path.exists(tournament.__spec__.cached)")
    told = re.sub(r"\x1b\[[\d;]*m", "", scratch.python("import json; json.loads('{')"))
    assert "raise JSONDecodeError" in told or "self.scan_once" in told
    assert "def new_game" in scratch.python("import inspect; inspect.getsource(hamsters.new_game)")
    complete = "get_ipython().kernel.complete('hamsters.new_g', 14)['matches']"
    assert value_of(scratch, complete) == [".new_game"]


@pytest.mark.parametrize(
    "use",
    [
        "open('bots/ada.py').read()",
        "os.stat('bots/ada.py')",
        "os.listdir('bots')",
        "os.rename('bots/ada.py', 'bo.py')",
        "open('bots/new.py', 'w')",
        "held.close()",
    ],
)
def test_a_file_that_has_gone_is_an_error_and_can_be_made_again(scratch, use):
    make = "import os; os.mkdir('bots'); held = open('bots/ada.py', 'w'); held.write('1')"
    assert "Error" not in scratch.python(make)
    scratch.files("rename", "bots", "others")
    assert "FileNotFoundError" in scratch.python(use)
    scratch.files("delete", "others")


def test_play_goes_on_and_is_saved_after_saved_games_is_deleted(scratch):
    sit_down(scratch, "hamsters")
    play_a_turn(scratch)
    scratch.files("delete", "saved_games")
    play_a_turn(scratch)
    assert len(scratch.files("get", "saved_games", {"content": True})["content"]) == 1


def test_a_full_store_is_an_error(scratch, server):
    tools = scratch.page.context.new_cdp_session(scratch.page)
    origin = {"origin": f"http://{urlsplit(server.link).netloc}"}
    tools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    try:
        write = "import os\nwith open('big', 'wb') as file: file.write(os.urandom(10**6))"
        wait_until(lambda: "No space left" in scratch.python(write))  # the old quota is cached
    finally:
        tools.send("Storage.overrideQuotaForOrigin", origin)


@pytest.mark.parametrize("game", GAMES)
def test_a_turn_against_bots(scratch, game):
    sit_down(scratch, game)
    at_first = scratch.mirror.text_content()
    play_a_turn(scratch)
    expect(scratch.mirror).not_to_have_text(at_first)
    scratch.settle()  # fails if the canvas stays blank


def test_the_solver_steps(scratch):
    scratch.run_cell(f"{IMPORTS}lessons.solver('3 4 5 5 6 7')")
    scratch.click("Next")
    expect(scratch.widget.locator(".widget-readout")).to_have_text("1")
    scratch.click("Last")
    expect(scratch.widget.locator(".tg-step")).to_contain_text("lay 2 melds.")


def test_a_table_is_watched_and_an_endless_recursion_is_shown_as_an_error(tab):
    source = "@cache\ndef f(n):\n    return n if n in (0, 1) else f(n - 1) + f(n - 2)\n"
    tab.run_cell(f"{IMPORTS}from functools import cache\n{source}lessons.watch(f, 100)")
    tab.click("Last")
    tab.click("Back")
    expect(tab.widget.locator(".tg-step")).to_contain_text("f(100) = 218922995834555169026 + ")
    expect(tab.widget.locator(".tg-read")).to_have_count(2)
    assert "RecursionError" in value_of(tab, "lessons.watch(f, -1)._panel.caption.value")
    assert "199 steps at 100" in value_of(tab, "repr(lessons.growth({'f': f}, [100]))")
    assert "Not attempted" in value_of(tab, "repr(lessons.check('stairs', lambda *_: ...))")


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("return sum(plate for plate in plates if plates.count(plate) > 1)", "Right!"),
        ("return sum(plates)", "Not yet."),
        ("while True: pass", "too slow, or endless, at while True: pass"),
    ],
)
def test_a_check_gives_its_verdict(scratch, body, verdict):
    scratch.run_cell(
        f"{IMPORTS}def answer(plates):\n    {body}\nlessons.check('sets only', answer)"
    )
    expect(scratch.page.locator(".jp-OutputArea:visible")).to_contain_text(verdict, timeout=60_000)


def test_exercise_files_are_found_the_teachers_and_our_own(scratch):
    assert "Right!" in scratch.python("lessons.check('lib/twice.json', lambda n: n + n)")
    assert "Not yet" in scratch.python("lessons.check('stairs', lambda top, broken: 0)")


def test_a_tournament_gives_the_same_games_as_on_a_computer(scratch):
    games = "[g.moves for g in tournament.run(hamsters, ['random', 'greedy'], games=2).games]"
    scratch.python(IMPORTS)
    here = {}
    exec(f"{IMPORTS}games = {games}", here)
    assert scratch.python(f"games = {games}").count("Warning") == 0
    assert value_of(scratch, "games") == here["games"]


@pytest.mark.parametrize("promise", contract.PROMISES)
def test_the_pages_runner_keeps(scratch, promise):
    source = Path(contract.__file__).read_text(encoding="utf-8")
    call = f"from tablegames.execution import new_runner\n{promise.__name__}(new_runner())"
    assert scratch.python(f"{source}\n{call}\nprint('kept')") == "kept\n"


def test_work_moves_to_a_second_tab_and_survives_a_newer_build_whose_corrections_arrive(
    scratch, context, server, teachers_folder, tmp_path, monkeypatch
):
    cells = "jupyterapp.shell.currentWidget.content.model.sharedModel.cells"
    for name, change in ("looked at.ipynb", ""), ("homework.ipynb", ": 2"):
        scratch.command("docmanager:open", {"path": name})
        scratch.page.wait_for_function(KNOWS_HOW_IT_BEGAN)
        scratch.page.evaluate(f"{cells}[1].source += '{change}'")
        scratch.command("docmanager:save")
    scratch.open("06_build_a_bot.ipynb")
    sit_down(scratch, "hamsters")
    play_a_turn(scratch)
    position, old_python = value_of(scratch, "repr(table.state)"), scratch.page.workers[0].url

    assert (server.folder / "files" / "solutions").is_dir()
    corrected = homework("Add 1 and 1, please.", "Hand it in by Friday.")
    put(teachers_folder, {"homework.ipynb": corrected, "looked at.ipynb": corrected})
    newer = put(shutil.copytree(building.bundle(), tmp_path / "bundle"), {"newer": b"yes"})
    monkeypatch.setattr(building, "bundle", lambda archive: newer)
    assert main(["site", str(server.folder), f"--notebooks={teachers_folder}"]) == 0
    listed = json.loads((server.folder / "api" / "contents" / "all.json").read_bytes())["content"]
    assert "solutions" not in [entry["name"] for entry in listed]
    assert not [*server.folder.rglob("solutions")]

    again = Tab(context, address(server.link, "06_build_a_bot.ipynb"))
    expect(again.page.get_by_text("open in another tab")).to_be_visible()
    scratch.page.evaluate(f"{cells}[0].source += '  # unsaved'")
    again.page.get_by_role("button", name="Work in this tab").click()
    expect(scratch.page.get_by_text("open in another tab")).to_be_visible()
    again.wait_for_the_kernel()
    expect(again.page.locator(".cm-content:visible")).to_contain_text("# unsaved")
    assert again.page.workers[0].url.split("/")[-2] not in old_python
    again.run_all()  # the student's own cell, and not the newer build's notebook
    again.widget = again.page.locator(".tg:visible").first
    again.click("Resume")
    wait_until(lambda: value_of(again, "repr(table.state)") == position)

    wanted = ["Add 1 and 1, please.", "Your answer", "Hand it in by Friday."]
    again.command("docmanager:open", {"path": "looked at.ipynb"})
    wait_until(lambda: again.sources() == wanted)
    again.command("docmanager:open", {"path": "homework.ipynb"})
    again.page.get_by_role("button", name="Get it").click()
    wait_until(lambda: again.sources() == [wanted[0], "Your answer: 2", wanted[2]])
    names = [file["name"] for file in again.files("get", "", {"content": True})["content"]]
    (kept,) = [name for name in names if " before " in name]
    assert "Add 1 and 1." in str(again.files("get", kept, {"content": True})["content"])

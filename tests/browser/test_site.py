"""The site, built by the command and visited by one student. It needs the `site` extra."""

import ast
import json
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tablegames.cli import main
from tests.browser.harness import wait_until
from tests.browser.site import Tab, serving, student
from tests.execution import contract

pytest.importorskip("jupyterlite_pyodide_kernel", reason="the site extra is not installed")

IMPORTS = "from tablegames import hamsters, lessons, mole, play, smash, tournament\n"
GAMES = {
    "hamsters": "hamsters.new_game(2, seed=1)",
    "mole": "mole.new_game()",
    "smash": "smash.new_game(seed=1)",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / "class"
    assert main(["site", str(folder), "--solutions"]) == 0
    return folder


@pytest.fixture(scope="module")
def server(site):
    with serving(site) as started:
        yield started


@pytest.fixture(scope="module")
def context(browser, server):
    with student(browser.browser_type) as opened:
        yield opened
    hosts = {urlsplit(address).netloc for address in opened.asked} - {""}
    assert hosts == {urlsplit(server.link).netloc}


@pytest.fixture(scope="module")
def tab(context, server):
    return Tab(context, server.link)


def value_of(tab, expression):
    return ast.literal_eval(tab.python(f"print(repr({expression}))"))


def sit_down(tab, game):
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


def test_it_opens_on_the_start_notebook_with_its_pictures(tab):
    expect(tab.page.get_by_role("heading", name="Start here")).to_be_visible()
    picture = tab.page.locator(".jp-RenderedMarkdown img").first
    wait_until(lambda: picture.evaluate("image => image.naturalWidth"))
    tab.run_all()
    expect(tab.page.locator(".jp-OutputArea-output img[src^='data:image/svg']")).to_be_visible()


@pytest.mark.parametrize("game", GAMES)
def test_a_turn_against_bots(tab, game):
    sit_down(tab, game)
    at_first = tab.mirror.text_content()
    play_a_turn(tab)
    expect(tab.mirror).not_to_have_text(at_first)
    tab.settle()  # fails if the canvas stays blank


def test_the_solver_steps(tab):
    tab.run_cell(f"{IMPORTS}lessons.solver('3 4 5 5 6 7')")
    tab.click("Next")
    expect(tab.widget.locator(".widget-readout")).to_have_text("1")
    tab.click("Last")
    expect(tab.widget.locator(".tg-step")).to_contain_text("lay 2 melds.")


def test_a_table_is_watched_and_an_endless_recursion_is_shown_as_an_error(tab):
    source = "@cache\ndef f(n):\n    return n if n in (0, 1) else f(n - 1) + f(n - 2)\n"
    tab.run_cell(f"{IMPORTS}from functools import cache\n{source}lessons.watch(f, 100)")
    tab.click("Last")
    tab.click("Back")
    expect(tab.widget.locator(".tg-step")).to_contain_text("f(100) = 218922995834555169026 + ")
    expect(tab.widget.locator(".tg-read")).to_have_count(2)
    assert "RecursionError" in value_of(tab, "lessons.watch(f, -1)._caption.value")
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
def test_a_check_gives_its_verdict(tab, body, verdict):
    tab.run_cell(f"{IMPORTS}def answer(plates):\n    {body}\nlessons.check('sets only', answer)")
    expect(tab.page.locator(".jp-OutputArea")).to_contain_text(verdict, timeout=60_000)


def test_an_endless_recursion_in_a_cell_does_not_end_the_kernel(tab):
    tab.python(IMPORTS)
    for decorator in ("", "@cache"):
        cell = f"from functools import cache\n{decorator}\ndef down(n): return down(n - 1)\ndown(0)"
        assert "RecursionError" in tab.python(cell)


def test_a_tournament_gives_the_same_games_as_on_a_computer(tab):
    games = "[g.moves for g in tournament.run(hamsters, ['random', 'greedy'], games=2).games]"
    tab.python(IMPORTS)
    here = {}
    exec(f"{IMPORTS}games = {games}", here)
    assert tab.python(f"games = {games}").count("Warning") == 0
    assert value_of(tab, "games") == here["games"]


@pytest.mark.parametrize("promise", contract.PROMISES)
def test_the_pages_runner_keeps(tab, promise):
    source = Path(contract.__file__).read_text(encoding="utf-8")
    call = f"from tablegames.execution import new_runner\n{promise.__name__}(new_runner())"
    assert tab.python(f"{source}\n{call}\nprint('kept')") == "kept\n"


def test_work_survives_a_closed_tab_and_a_newer_build(tab, context, server, site):
    sit_down(tab, "hamsters")
    play_a_turn(tab)
    position = value_of(tab, "repr(table.state)")
    wait_until(lambda: not tab.page.evaluate("jupyterapp.shell.currentWidget.context.model.dirty"))
    tab.page.close()

    assert (site / "files" / "solutions").is_dir()
    assert main(["site", str(site)]) == 0
    listed = json.loads((site / "api" / "contents" / "all.json").read_bytes())["content"]
    assert "solutions" not in [entry["name"] for entry in listed]
    assert not [*site.rglob("solutions")]

    again = Tab(context, server.link)
    again.run_all()  # the student's own cell, and not the newer build's notebook
    again.click("Resume")
    wait_until(lambda: value_of(again, "repr(table.state)") == position)

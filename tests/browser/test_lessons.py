import inspect
import re

from playwright.sync_api import expect

from tablegames.scenes.plates.laying import own_layout_scene
from tablegames.scoring.laying import Laying
from tablegames.stepper.catch import CatchProblem
from tablegames.stepper.recording import Recording
from tablegames.stepper.steps import Steps
from tests.browser.player import people_at
from tests.stepper.programmes import edit_table

_FIGURES = re.compile(r"lessons\.(compare_greedy|greedy_mistakes|call_tree|work_chart)")
_LETTER_SIZE = "line => parseFloat(getComputedStyle(line).fontSize)"
_BUTTONS_BELOW_THE_TOP = """widget => Math.round(
    widget.querySelector('.tg-transport').getBoundingClientRect().top
    - widget.getBoundingClientRect().top)"""


def lesson(call):
    return f"from tablegames import lessons\nlessons.{call}"


def test_the_solver_steps_forwards_and_back(lab):
    table = Steps(Recording(CatchProblem("345567")))
    table.cut(is_coarse=False)
    steps = [table.step(position) for position in range(table.last + 1)]
    with lab.notebook(lesson("solver('3 4 5 5 6 7')")) as screen:
        sentence = screen.widget.locator(".tg-step")
        for step in steps[:6]:
            expect(sentence).to_contain_text(step.text)
            screen.click("Next")
        screen.click("Back")
        screen.click("Back")
        expect(sentence).to_contain_text(steps[4].text)
        expect(screen.widget.locator("mark")).to_contain_text("yield")
        expect(screen.widget.locator("section > div > b:visible")).to_have_text([*"00003"])
        screen.click("Last")
        expect(sentence).to_contain_text("lay 2 melds.")
        expect(screen.widget.locator(".widget-readout")).to_have_text(str(len(steps) - 1))
        screen.widget.get_by_role("slider", name="Step").press("ArrowLeft")
        expect(sentence).to_contain_text(steps[-2].text)
        screen.click("Last")
        screen.click("Play")
        # It starts again and goes on by itself. Any one step may pass between two looks.
        expect(screen.widget.locator(".widget-readout")).to_have_text(re.compile(r"^([2-9]|1\d)$"))


def test_predict_marks_a_guess_on_enter_and_on_next(lab):
    with lab.notebook(lesson("solver('1 1 2 2 3 3', predict=True, coarse=True)")) as screen:
        caption, guess = (
            screen.widget.locator(".tg-step"),
            screen.widget.get_by_label("Your answer"),
        )
        screen.click("Next")
        expect(caption).to_contain_text("Number 1 (2 plates). What is the most")
        expect(guess).to_be_focused()
        screen.page.keyboard.type("2")
        screen.page.keyboard.press("Enter")
        expect(screen.widget).to_contain_text("Right!")
        guess.press("Enter")
        expect(caption).to_contain_text("Number 2 (2 plates). What is the most")
        expect(guess).to_have_value("")
        expect(screen.widget).not_to_contain_text("Right!")
        guess.fill("5")
        screen.click("Next")
        expect(screen.widget).to_contain_text("Not 5: it is 6.")


def test_the_walkthrough_fits_a_projector_and_its_buttons_stay(lab):
    projector = {"width": 1280, "height": 720}
    with lab.notebook("02_scoring_walkthrough.ipynb", viewport=projector) as screen:
        room = screen.page.locator(".jp-WindowedPanel-outer").bounding_box()
        notebook = "jupyterapp.shell.currentWidget.content"
        cells = screen.page.evaluate(f"{notebook}.widgets.map(c => c.model.sharedModel.source)")
        for place in (place for place, cell in enumerate(cells) if _FIGURES.search(cell)):
            screen.page.evaluate(f"{notebook}.scrollToItem({place})")
            cell = screen.page.locator(f".jp-CodeCell[data-windowed-list-index='{place}']")
            expect(cell.locator("img")).to_be_visible()
            assert cell.locator("img").evaluate("img => img.width <= img.parentNode.clientWidth")
        for words in ("def no_neighbours", "def many_runs", "lessons.solver("):
            place = next(place for place, cell in enumerate(cells) if words in cell)
            screen.page.evaluate(f"{notebook}.scrollToItem({place})")
            screen.widget = screen.page.locator(".jp-CodeCell", has_text=words).locator(".tg")
            offsets = set()
            for step in ("1", "2", "3"):
                screen.click("Next")
                if words == "def many_runs":  # Predict asks first
                    screen.click("Next")
                expect(screen.widget.locator(".widget-readout")).to_have_text(step)
                offsets.add(screen.widget.evaluate(_BUTTONS_BELOW_THE_TOP))
            expect(screen.widget.locator("mark")).to_contain_text("yield")
            assert screen.widget.locator("mark").evaluate(_LETTER_SIZE) >= 15
            frame = screen.widget.bounding_box()
            assert len(offsets) == 1 and frame["height"] <= room["height"]
            assert frame["x"] + frame["width"] <= room["x"] + room["width"]


def test_a_phone_shows_the_columns_in_hand_at_a_size_that_can_be_read(lab):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
    with lab.notebook(lesson("solver('345567', coarse=True)"), **phone) as screen:
        screen.command("application:toggle-left-area")
        for _ in range(7):
            screen.click("Next")
        expect(screen.widget.locator(".tg-step")).to_contain_text("Number 7")
        in_hand = screen.widget.locator(".tg-focus")
        expect(in_hand).to_be_in_viewport(ratio=0.99)
        assert in_hand.locator("div > b").first.evaluate(_LETTER_SIZE) >= 18


def test_a_hand_is_laid_out_by_tapping(lab):
    with lab.notebook(lesson("lay_it_out('4 5 ?')")) as screen:
        screen.settle()
        laying = Laying("45?")
        for label in ("4", "5", "?", "as 3"):
            target = next(t for t in own_layout_scene(laying).targets if t.label.startswith(label))
            screen.tap(target.x, target.y)
            laying = target.wish()
        screen.click("Lay these as a meld")
        expect(screen.widget.locator(".tg-total")).to_have_text("Your total 12")
        expect(screen.button("Show me the best")).to_be_hidden()
        screen.click("Is there a better layout?")
        screen.click("Show me the best")
        expect(screen.mirror).to_contain_text("run +15: 4 5 ?. Your layout: Layout scoring 12")


def test_the_game_opens_the_solver_on_its_catch(lab):
    cell = people_at("hamsters", r"2, table='1 2 7\n1 2 3\n1 2 3'")
    with lab.notebook(cell) as screen:
        screen.settle()
        screen.tap(30, 180)
        expect(screen.story).to_contain_text("won a 7")
        screen.click("Open the solver")
        expect(screen.widget.get_by_label("Hand")).to_have_value("7")
        room = screen.page.locator(".jp-WindowedPanel-outer").bounding_box()
        assert screen.widget.bounding_box()["height"] <= room["height"]
        screen.click("Back to the game")
        expect(screen.message).to_be_visible()


def test_stopping_a_tournament_keeps_its_results(lab):
    cell = "from tablegames.tournament import run\nrun('mole', ['greedy', 'random'], games=90000)"
    with lab.notebook(cell, run=False) as screen:
        screen.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        done = screen.page.locator(".jp-OutputArea .widget-html", has_text="/90000")
        expect(done).to_contain_text(re.compile(r"\d\d+/90000"))
        screen.command("notebook:interrupt-kernel")
        expect(screen.page.locator(".jp-OutputArea")).to_contain_text("interrupted after")
        expect(screen.page.locator(".jp-OutputArea tbody tr")).to_have_count(2)


def test_a_watched_grid_fits_a_projector_and_a_large_one_follows_the_step(lab):
    cell = f"{inspect.getsource(edit_table)}\nfrom tablegames.lessons import watch\n"
    cell = cell.removeprefix("@style\n") + (
        "a, b = 'intentional', 'executioner'\n"
        "display(watch(edit_table, a, b, rows=a, columns=b, predict=True))\n"
        "watch(edit_table, a * 4, b * 4)"
    )
    with lab.notebook(cell, viewport={"width": 1280, "height": 720}) as screen:
        screen.click("Next")
        expect(screen.widget.locator(".tg-asked")).to_have_text("?")
        screen.widget.get_by_label("Your answer").fill("0")
        screen.page.keyboard.press("Enter")
        expect(screen.widget).to_contain_text("Right!")
        screen.click("Last")
        screen.click("Back")
        expect(screen.widget.locator(".tg-read")).to_have_count(3)
        expect(screen.widget.locator("mark")).to_contain_text("dp[i][j] = min(")
        expect(screen.widget.get_by_role("columnheader", name="r 11")).to_be_visible()
        assert screen.widget.locator(".tg-written").evaluate(_LETTER_SIZE) >= 19
        grid = screen.widget.locator(".tg-grid")
        assert grid.evaluate(
            "g => g.scrollWidth <= g.clientWidth && g.scrollHeight <= g.clientHeight"
        )
        room = screen.page.locator(".jp-WindowedPanel-outer").bounding_box()
        assert screen.widget.bounding_box()["height"] <= room["height"]

        screen.widget = screen.page.locator(".tg").nth(1)
        screen.click("Last")
        screen.click("Back")
        expect(screen.widget.locator(".tg-step")).to_contain_text("dp[44][44] =")
        screen.widget.evaluate("widget => widget.scrollIntoView()")
        expect(screen.widget.locator(".tg-written")).to_be_in_viewport(ratio=0.9)

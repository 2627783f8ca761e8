"""Each game, played in real JupyterLab."""

import re

import pytest
from PIL import ImageChops
from playwright.sync_api import expect

from tablegames import hamsters, mole, smash
from tablegames.matches.records import read_record
from tablegames.scenes.wishes import Make
from tests.browser.harness import TOO_SLOW, wait_until
from tests.browser.player import Player, people_at

GAME_NOTEBOOKS = ["01_hamster_table.ipynb", "04_mole_and_gardener.ipynb", "05_smash_dice.ipynb"]
SHORT_GAMES = {
    "hamsters": (hamsters, {"players": 3, "seed": 3, "stack": "1 2 3 * 5 6 7 8 ? x 4 4"}),
    "mole": (mole, {"lawn": ".R..\n.O.W\n...."}),
    "smash": (
        smash,
        {"players": 3, "seed": 1, "deals": 1, "hands": ["3 3 joker low", "4 5 star", "7 7 9"]},
    ),
}


def short_game(name):
    module, options = SHORT_GAMES[name]
    return people_at(name, f"**{options!r}"), module.new_game(**options)


def differs(one, other):
    return ImageChops.difference(one, other).convert("L").point(lambda v: v > 40).getbbox()


@pytest.mark.parametrize(
    ("name", "has_touch"), [("hamsters", False), ("mole", False), ("smash", True)]
)
def test_a_whole_game(lab, name, has_touch):
    cell, start = short_game(name)
    with lab.notebook(cell, has_touch=has_touch) as screen:
        screen.settle()
        player = Player(screen, start)
        player.play()
        assert player.state.is_over
        expect(screen.message).to_contain_text(re.compile("wins|draw|share"))
        screen.click("Review the game")
        expect(screen.story).to_contain_text(re.compile(r"Review\.|Move \d+\."))
        screen.click("Back to the game")
        screen.click("Another game")
        expect(screen.button("Undo")).to_be_disabled()


def test_without_the_coach_the_panel_takes_taps_and_keys(lab):
    cell = people_at("hamsters", r"2, table='1 5 5\n1 2 3\n1 2 3', stack=''")
    with lab.notebook(cell.replace("(start,", "(start, coach=False,")) as screen:
        for left in ("1 push left", "Scores: Smulen 0"):
            screen.tap(30, 180)
            expect(screen.mirror).to_contain_text(left)
        plates = screen.widget.locator(".tg-own")
        expect(plates).to_contain_text("left over 5 5")
        width = plates.locator("canvas").bounding_box()["width"]
        plates.locator("canvas").click(position={"x": width * 0.08, "y": width * 0.17})
        plates.get_by_role("application").press("ArrowLeft")
        screen.page.keyboard.press("Enter")
        screen.click("Lay these as a meld")
        expect(screen.mirror).to_contain_text("Scores: Smulen 10")
        screen.click("Show the best layout")
        expect(screen.widget.locator(".tg-step")).to_contain_text("Well done")


def in_view(screen, part):
    room, box = screen.page.locator(".jp-WindowedPanel-outer").bounding_box(), part.bounding_box()
    return all(
        room[start] - 1 <= box[start] and box[start] + box[size] <= room[start] + room[size] + 1
        for start, size in (("x", "width"), ("y", "height"))
    )


def make_the_first_move(screen):
    """By keyboard, and whatever the deal. Then wait for the bots, and for the coach."""
    screen.board.focus()
    if screen.button("Pass").count():
        screen.click("Hint")
        screen.click("Play")
    else:
        screen.page.keyboard.press("ArrowRight")
        screen.page.keyboard.press("Enter")
    expect(screen.button("Undo")).to_be_enabled()
    expect(screen.button("Hint")).to_be_enabled()
    screen.settle()
    return screen.mirror.text_content().split("Scores:")[0]


@pytest.mark.parametrize("notebook", GAME_NOTEBOOKS)
def test_a_game_notebook_fits_a_laptop_and_its_game_comes_back_after_a_reload(lab, notebook):
    with lab.notebook(notebook, run=False) as screen:
        picture = screen.page.locator(".jp-MarkdownOutput img").first
        wait_until(lambda: picture.evaluate("image => image.naturalWidth") > 0)
        screen.run_the_first_cell()
        for part in (".tg-toolbar", ".tg-board", ".tg-side"):
            wait_until(lambda part=part: in_view(screen, screen.widget.locator(part)))
        assert not screen.widget.evaluate(SCROLLS_INSIDE)
        position = make_the_first_move(screen)
        assert in_view(screen, screen.story.get_by_role("alert"))
        assert screen.widget.evaluate(CONTROLS) <= 10
        if notebook == GAME_NOTEBOOKS[0]:  # JupyterLab does this by itself every two minutes
            screen.command("docmanager:save")
        screen.page.reload()
        screen.wait_for_the_kernel()
        screen.run_the_first_cell()
        board = screen.canvas.bounding_box()
        screen.tap(300, 160)
        screen.click("Resume")
        expect(screen.mirror).to_contain_text(position)
        assert screen.canvas.bounding_box() == board
        expect(screen.board).to_be_focused()


def test_a_notebook_that_was_run_whole_and_saved_draws_its_table_again_by_itself(lab):
    with lab.notebook("04_mole_and_gardener.ipynb") as screen:
        position = make_the_first_move(screen)
        before = screen.pixels(1)
        screen.command("docmanager:save")
        screen.page.add_init_script(TOO_SLOW)
        screen.page.reload()
        expect(screen.mirror).to_contain_text(position)
        screen.settle()
        wait_until(lambda: not differs(before, screen.pixels(1)))


CONTROLS = """widget => [...widget.querySelectorAll('button, select, input, .noUi-handle')]
    .filter(part => part.checkVisibility() && !part.closest('.tg-moves')).length"""
SCROLLS_INSIDE = """widget => [widget.parentElement, widget, ...widget.querySelectorAll('div')]
    .filter(part => !part.matches('.tg-from-the-end'))
    .filter(part => /auto|scroll/.test(getComputedStyle(part).overflow))
    .some(part => part.scrollHeight > part.clientHeight + 1
               || part.scrollWidth > part.clientWidth + 1)"""


def test_on_a_narrow_screen_the_halves_stack_and_the_breakdown_folds(lab):
    with lab.notebook(short_game("hamsters")[0], viewport={"width": 768, "height": 1024}) as screen:
        screen.settle()
        board, side = (screen.widget.locator(part) for part in (".tg-board", ".tg-side"))
        assert (
            side.bounding_box()["y"] >= board.bounding_box()["y"] + board.bounding_box()["height"]
        )
        assert side.locator("canvas").bounding_box()["width"] >= 380
        screen.board.click(position={"x": 20, "y": 150}, trial=True)  # nothing lies over it
        screen.click("Menu")
        screen.widget.get_by_label("Breakdown", exact=True).click()
        expect(side).to_be_hidden()


def test_in_a_thin_window_the_list_of_moves_and_the_timeline_keep_their_room(lab):
    with lab.notebook(short_game("hamsters")[0], viewport={"width": 700, "height": 650}) as screen:
        screen.settle()
        moves = screen.widget.get_by_label("Every legal move")
        moves.focus()
        assert moves.bounding_box()["width"] > 150
        screen.click("Make this move")
        screen.choose_from_the_menu("Replay")
        track = screen.widget.locator(".tg-toolbar .widget-slider")
        expect(track).to_be_visible()
        assert track.bounding_box()["width"] > 100


def test_the_newest_of_many_moves_is_in_view_on_a_laptop(lab):
    cell = (
        "from tablegames import hamsters, play\nstate = hamsters.new_game(6, seed=2)\n"
        "while len(state.stack) > 60 or state.pushes_left < 2:\n"
        "    state = state.play(hamsters.BOTS['greedy'](state.view(state.to_move), Random(0)))"
    )
    shown = "play(state, seats=['person'] * 6, names=['Wilhelmina Maxima'] * 6)"
    with lab.notebook(f"from random import Random\n{cell}\n{shown}", run=False) as screen:
        screen.run_the_first_cell()
        expect(screen.widget.locator(".tg-step")).not_to_be_empty()
        newest = screen.story.get_by_role("alert")
        assert screen.story.locator("p").count() >= 6 and in_view(screen, newest)
        expect(newest).to_be_in_viewport(ratio=0.95)


def test_set_up_with_odd_names_and_a_shared_seed(lab):
    with lab.notebook(short_game("hamsters")[0]) as screen:
        screen.choose_from_the_menu("New game")
        screen.widget.get_by_label("Players").select_option("6")
        for seat, name in enumerate(["<b>Åse</b>", "W" * 200, "$x$ $y$"]):
            screen.widget.get_by_label("Name").nth(seat).fill(name)
        screen.widget.get_by_label("Seed").fill("7")
        screen.click("Start the game")
        rows = repr(hamsters.new_game(6, seed=7)).split("top: ")[1].split(".")[0]
        expect(screen.mirror).to_contain_text(rows)
        expect(screen.mirror).to_contain_text("$x$ $y$")
        expect(screen.message).to_contain_text("<b>Åse</b>: ")
        assert not screen.widget.evaluate(SCROLLS_INSIDE)


def test_fast_taps_are_each_played_once_and_a_barred_arrow_says_why(lab):
    cell, start = short_game("hamsters")
    with lab.notebook(cell) as screen:
        player = Player(screen, start)
        player.expect_position()
        screen.settle()
        arrows = {
            str(each.wish.move): each[:2]
            for each in player.scene().targets
            if isinstance(each.wish, Make)
        }
        for move in ("right 2", "right 2"):  # the second lands while the plates are sliding
            screen.tap(*arrows[move])
            player.live.submit(Make(move))
        player.make(start.play("right 2").play("right 2").legal_moves()[-1])
        player.expect_position()
        screen.tap(*arrows["left 2"])
        expect(screen.message).to_have_text("Smulen is in the way in row 2.")
        screen.click("Undo")
        expect(screen.mirror).to_contain_text("Smulen has 0 pushes left")
        screen.choose_from_the_menu("Redo")
        player.expect_position()


def test_bots_answer_and_hint_speaks(lab):
    with lab.notebook("from tablegames import mole, play\nplay(mole.new_game())") as screen:
        screen.click("Hint")
        expect(screen.story).to_contain_text("Hint.")
        screen.tap(300, 160)
        expect(screen.story).to_contain_text("Nøtta")
        screen.click("Undo")
        expect(screen.mirror).to_contain_text("No stick is laid")


def test_the_keyboard_alone_plays_and_is_never_trapped(lab):
    cell, start = short_game("hamsters")
    with lab.notebook(cell) as screen:
        keyboard, moves = screen.page.keyboard, screen.widget.get_by_label("Every legal move")
        expect(screen.board).to_be_visible()
        screen.button("Menu").focus()
        keyboard.press("Tab")
        expect(screen.board).to_be_focused()
        keyboard.press("ArrowRight")
        expect(screen.message).to_contain_text("down 1:")
        keyboard.press("Enter")
        Player(screen, start.play("down 1")).expect_position()
        keyboard.press("Tab")
        expect(screen.mirror).to_be_focused()
        keyboard.press("Tab")
        expect(moves).to_be_focused()
        keyboard.press("ArrowDown")
        keyboard.press("Tab")
        keyboard.press("Enter")
        player = Player(screen, start.play("down 1").play(start.play("down 1").legal_moves()[1]))
        player.expect_position()
        for _ in range(12):
            keyboard.press("Tab")
            if screen.button("Step by step").evaluate(
                "button => button === document.activeElement"
            ):
                break
        keyboard.press("Space")
        expect(screen.widget.locator(".tg-step")).to_contain_text("2 plates to lay out")
        keyboard.type("xddm")  # JupyterLab's keys to cut, delete and convert the cell
        keyboard.press("ArrowDown")
        expect(screen.button("Next step")).to_be_focused()
        keyboard.press("Control+b")
        expect(screen.page.locator("#filebrowser")).to_be_hidden()


def test_a_game_survives_a_restart_and_travels_as_a_file(lab, tmp_path):
    cell, start = short_game("hamsters")
    with lab.notebook(cell) as screen:
        player = Player(screen, start)
        player.play(moves=4)
        screen.choose_from_the_menu("Saved games")
        screen.click("Save as a file")
        with screen.page.expect_download() as download:
            screen.widget.get_by_role("link").click()
        content = download.value.path().read_bytes()
        assert read_record(content).state == player.state

        screen.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        screen.wait_for_the_kernel()
        screen.run_all()
        screen.click("Resume")
        player.expect_position()

        screen.click("Undo")
        screen.choose_from_the_menu("Saved games")
        for sent, words in (
            (content[:200], "cut off"),
            (b" " * 12_000_000, "too large"),
            (content, ""),
        ):
            (tmp_path / "game.json").write_bytes(sent)
            with screen.page.expect_file_chooser() as chooser:
                screen.widget.get_by_role("button", name="Open a file").click()
            chooser.value.set_files(tmp_path / "game.json")
            expect(screen.widget).to_contain_text(words)
        player.expect_position()


def test_no_hidden_card_reaches_the_browser(lab):
    hands = ["3 4", "joker 6", "skip 9"]
    with lab.notebook(people_at("smash", f"3, hands={hands}"), run=False) as screen:
        received = []
        screen.page.on("websocket", lambda ws: ws.on("framereceived", lambda f: received.append(f)))
        screen.page.reload()
        screen.wait_for_the_kernel()
        screen.run_all()
        player = Player(screen, smash.new_game(3, hands=hands))
        player.play(moves=1)

        def has_seen(card):
            frames = [frame if isinstance(frame, bytes) else frame.encode() for frame in received]
            # The cell's own code names the cards, so only what is meant for widgets counts.
            return any(card in frame for frame in frames if re.search(rb'"comm_(msg|open)"', frame))

        assert not has_seen(b"joker") and not has_seen(b"skip")
        player.lift_the_curtain()
        player.expect_position()
        assert has_seen(b"joker") and not has_seen(b"skip")

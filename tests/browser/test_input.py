"""Only a tap is a tap, the keyboard is never lost, and a dead table says so."""

import re

from playwright.sync_api import expect

from tests.browser.harness import wait_until
from tests.browser.player import Player
from tests.browser.test_games import short_game

HAMSTERS = "01_hamster_table.ipynb"
ROW_1, ROW_3 = (30, 165), (30, 304)


def scrolled(screen):
    return screen.page.locator(".jp-WindowedPanel-outer").evaluate("outer => outer.scrollTop")


def swipe(screen, x, y):
    browser = screen.page.context.new_cdp_session(screen.page)
    for kind, step in (("touchStart", 0), *(("touchMove", n) for n in range(1, 8))):
        points = [{"x": x, "y": y - 15 * step}]
        browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_right_click_and_a_drag_play_nothing_and_a_double_click_plays_once(lab):
    with lab.notebook(HAMSTERS, run=False, reduced_motion="reduce") as screen:
        screen.run_the_first_cell()
        mouse, other = screen.page.mouse, screen.point(*ROW_3)
        mouse.click(*other, button="right")
        screen.page.keyboard.press("Escape")
        mouse.move(other[0], other[1] + 50)
        mouse.down()
        mouse.move(*other)
        mouse.up()
        mouse.dblclick(*screen.point(*ROW_1))
        screen.click("Hint")  # its answer comes after all of these
        expect(screen.story).to_contain_text("Hint.")
        expect(screen.mirror).to_contain_text(re.compile(r"1 push left.*top: Smulen"))


def test_the_second_half_of_a_double_click_presses_nothing_new(lab):
    cell, start = short_game("hamsters")
    with lab.notebook(cell) as screen:
        player, mouse = Player(screen, start), screen.page.mouse
        player.play(moves=1)
        screen.click("Rules")
        screen.button("Back to the game").hover(position={"x": 20, "y": 10})
        for count, then in ((1, "Undo"), (2, "Rules")):  # Undo has come in its place
            mouse.down(click_count=count)
            mouse.up(click_count=count)
            expect(screen.button(then)).to_be_visible()
        screen.click("Hint")  # its answer comes after any Undo
        expect(screen.story).to_contain_text("Hint.")
        expect(screen.mirror).to_contain_text("1 push left")


def test_a_page_without_anywidget_says_so(lab):
    with lab.notebook(short_game("mole")[0], run=False) as screen:
        screen.page.route("**/extensions/anywidget/**", lambda route: route.abort())
        screen.page.reload()
        screen.wait_for_the_kernel()
        screen.run_all()
        expect(screen.widget.get_by_text("has not loaded")).to_be_visible()


def test_a_swipe_scrolls_and_does_not_lift_the_curtain(lab):
    with lab.notebook("05_smash_dice.ipynb", run=False, has_touch=True) as screen:
        screen.run_the_first_cell()
        screen.choose_from_the_menu("New game")
        screen.widget.get_by_label("Played by").nth(1).select_option("a person")
        screen.click("Start the game")
        expect(screen.message).to_have_text("Hand over to Smulen.")
        point, before = screen.point(300, 400), scrolled(screen)
        swipe(screen, *point)
        wait_until(lambda: scrolled(screen) > before)
        screen.click("Menu")
        expect(screen.button("New game")).to_be_visible()
        screen.tap(100, 400)  # this only closes the menu
        expect(screen.button("New game")).to_be_hidden()
        expect(screen.mirror).not_to_contain_text("Your hand")
        screen.tap(300, 400)
        expect(screen.mirror).to_contain_text("Your hand")
        screen.click("Hide cards")
        expect(screen.mirror).not_to_contain_text("Your hand")


def test_a_turn_by_keyboard_needs_no_tab_and_jupyter_keeps_its_keys(lab):
    with lab.notebook(HAMSTERS, run=False) as screen:
        screen.run_the_first_cell()
        keyboard = screen.page.keyboard
        for buttons in (["Rules", "Back to the game"], ["Menu", "New game", "Start the game"]):
            for words in buttons:
                screen.button(words).press("Enter")
            expect(screen.board).to_be_focused()
        for left in ("1 push left", "0 pushes left"):
            keyboard.press("ArrowRight")
            keyboard.press("Enter")
            expect(screen.mirror).to_contain_text(left)
        keyboard.press("ArrowLeft")
        expect(screen.button("End turn")).to_have_class(re.compile("tg-cursor"))
        keyboard.press("Enter")
        expect(screen.message).to_contain_text("thinking")
        expect(screen.board).to_be_focused()
        keyboard.press("Control+b")
        expect(screen.page.locator("#filebrowser")).to_be_hidden()
        screen.board.focus()
        with screen.page.expect_request(lambda sent: sent.method == "PUT" and HAMSTERS in sent.url):
            keyboard.press("Control+s")
        screen.board.focus()
        keyboard.press("Escape")
        expect(screen.board).not_to_be_focused()
        screen.board.focus()
        keyboard.press("Shift+Enter")  # it goes on down the notebook, and does not deal again
        expect(screen.page.locator(".jp-Cell.jp-mod-active")).to_contain_text("How to play")


def test_the_focus_stays_after_a_button_under_the_board(lab):
    with lab.notebook(short_game("smash")[0]) as screen:
        screen.button("Show my cards").press("Enter")
        expect(screen.mirror).to_contain_text("Your hand")
        screen.page.keyboard.press("ArrowRight")
        screen.page.keyboard.press("Enter")
        expect(screen.button("Play")).to_be_enabled()
        screen.button("Play").press("Enter")
        expect(screen.message).to_contain_text("Hand over")
        expect(screen.board).to_be_focused()


def test_a_table_that_has_lost_its_kernel_says_so_and_plays_no_stale_tap(lab):
    with lab.notebook(HAMSTERS, run=False) as screen:
        screen.run_the_first_cell()
        notice = screen.widget.get_by_text("This is not answering")
        screen.page.wait_for_timeout(1500)
        lab.process.suspend()
        try:
            screen.tap(*ROW_1)
            expect(notice).to_be_visible()
            screen.page.wait_for_timeout(1500)
        finally:
            lab.process.resume()
        expect(notice).to_be_hidden()
        screen.tap(*ROW_3)
        expect(screen.mirror).to_contain_text(re.compile(r"1 push left.*top: [^;]*;[^;]*; Smulen"))
        screen.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        expect(notice).to_be_visible()
        assert (
            screen.canvas.evaluate("c => getComputedStyle(c.parentElement, '::before').content")
            == "none"
        )

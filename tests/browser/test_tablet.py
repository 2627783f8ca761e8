"""`tablegames play`, by touch, on the loopback address."""

import re
from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.harness import Screen, Server, wait_until

TOO_SMALL = """widget =>
    [...widget.querySelectorAll('button, select, input[type=text], label:has(input)')]
    .filter(part => part.checkVisibility() && !part.closest('.tg-moves'))
    .filter(part => Math.min(part.offsetWidth, part.offsetHeight) < 44)
    .map(part => part.outerHTML)"""
CUT_TEXT = """widget => [...widget.querySelectorAll('button, .widget-html-content')]
    .filter(part => part.checkVisibility())
    .filter(part => part.scrollWidth > part.clientWidth + 1
                 || part.getBoundingClientRect().right > innerWidth + 1)
    .map(part => part.textContent)"""
OVERFLOWS = """() => [...document.querySelectorAll('.tg button, .tg canvas, .tg-step, .tg-story')]
    .map(part => part.getBoundingClientRect())
    .some(box => box.bottom > innerHeight + 1 || box.right > innerWidth + 1)"""


@contextmanager
def served(folder, *arguments):
    with Server(folder, "play", *arguments) as server:
        wait_until(lambda: "Ctrl+C" in server.log.read_text(encoding="utf-8"))
        printed = server.log.read_text(encoding="utf-8")
        yield server, re.search(r"http://127\.0\.0\.1:\S+", printed)[0], printed


def listens_on(server):
    connections = server.process.net_connections()
    return {c.laddr.ip for c in connections if c.status == psutil.CONN_LISTEN}


@pytest.mark.parametrize(
    ("game", "taps", "done"),
    [
        ("hamsters", [(30, 170)], "1 push left"),
        ("mole", [(300, 160)], "Sticks:"),
        ("smash", [(80, 390)], "Smulen: "),
    ],
)
def test_the_game_fills_a_tablet_either_way_up(browser, tmp_path, game, taps, done):
    with served(tmp_path, game) as (server, link, _), browser.new_context(has_touch=True) as tablet:
        assert listens_on(server) == {"127.0.0.1"}
        screen, answered = Screen(tablet.new_page(), has_touch=True), []
        screen.page.on("response", lambda response: answered.append(response.url))
        screen.page.goto(link)
        for width, height in ((1024, 768), (768, 1024), (1280, 800), (820, 1180)):
            screen.page.set_viewport_size({"width": width, "height": height})
            screen.settle()
            assert screen.canvas.bounding_box()["width"] >= 0.8 * min(width, height)
            assert not screen.page.evaluate(OVERFLOWS), (width, height)
            assert screen.widget.evaluate(TOO_SMALL) == []
            assert screen.widget.locator("canvas").nth(1).bounding_box()["width"] >= 360
        expect(screen.page.locator("body")).not_to_contain_text("import")
        for tap in taps:
            screen.tap(*tap)
        expect(screen.widget).to_contain_text(done)
        if game == "smash":
            expect(screen.button("Play")).to_be_enabled()
        for width, height in ((768, 1024), (360, 740), (740, 360)):
            screen.page.set_viewport_size({"width": width, "height": height})
            screen.settle()
            assert screen.widget.evaluate(CUT_TEXT) == [], (width, height)
        for width, height in ((390, 800), (800, 390)):
            screen.page.set_viewport_size({"width": width, "height": height})
            wait_until(lambda: 370 <= screen.canvas.bounding_box()["width"] <= 440)
            assert screen.widget.evaluate(TOO_SMALL) == []
        assert server.log.read_text(encoding="utf-8").splitlines()[1:] == ["Press Ctrl+C to stop."]
        assert all(url.startswith(("http://127.0.0.1", "data:", "blob:")) for url in answered)


def test_a_device_gets_its_game_back_and_the_token_guards_it(browser, tmp_path):
    with served(tmp_path, "hamsters", "--share") as (server, link, printed):
        assert listens_on(server) == {"0.0.0.0"}
        assert "█" in printed or "\033[7m" in printed  # the QR code
        with browser.new_context(has_touch=True) as tablet:
            screen = Screen(tablet.new_page(), has_touch=True)
            screen.page.goto(link)
            screen.settle()
            screen.tap(30, 200)
            expect(screen.mirror).to_contain_text("1 push left")
            position = screen.mirror.text_content().split("Scores:")[0]
            wait_until(lambda: list(server.saves.glob("*.json")))
            # As on an iPad, the page is not told that it is left.
            screen.page.add_init_script(
                "addEventListener('beforeunload', event => event.stopImmediatePropagation(), true)"
            )
            for _ in range(2):
                screen.page.reload()
                expect(screen.mirror).to_contain_text(position)
            wait_until(lambda: len(server.process.children()) == 1)  # the old kernels are gone
            with browser.new_context(has_touch=True) as second_device:
                second = Screen(second_device.new_page(), has_touch=True)
                second.page.goto(link)
                second.click("Undo")
                expect(second.mirror).to_contain_text("2 pushes left")
            screen.page.reload()
            expect(screen.mirror).to_contain_text(position)
            screen.page.goto(re.sub(r"game=\w+", "game=../other", link))  # as after a restart
            expect(screen.mirror).to_contain_text(position)
        with browser.new_context() as stranger:
            page = stranger.new_page()
            for address in (link.split("&token")[0], link + "wrong"):
                page.goto(address)
                expect(page.get_by_role("heading")).to_have_text("A new link is needed")
                assert not page.locator("canvas, input").count()

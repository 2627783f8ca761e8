"""Starts the real servers on the loopback address, and drives them in Chromium."""

import io
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress

import nbformat
import psutil
from PIL import Image
from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
LAPTOP = {"width": 1366, "height": 650}  # what a browser leaves of a school laptop's screen
# An emulated graphics card is far slower than none.
_FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
# What a throttled processor does by chance: anywidget's two seconds are over before its first
# scripts have loaded, and ipywidgets, looking for a widget, sleeps on until that has come.
TOO_SLOW = """{
    const limit = AbortSignal.timeout, later = setTimeout;
    let lateOnes = 2;
    AbortSignal.timeout = (time) => {
        if (time !== 2000 || lateOnes-- <= 0) return limit.call(AbortSignal, time);
        const over = new AbortController();
        queueMicrotask(() => over.abort());
        return over.signal;
    };
    window.setTimeout = (call, time, ...rest) => later(call, time === 100 ? 2500 : time, ...rest);
}"""

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.02)
    return result


class Server:
    """A `tablegames` command that serves, with settings and saved games of its own."""

    def __init__(self, folder, *arguments):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.folder, self.saves, self.log = folder, folder / "saves", folder / "server.log"
        own = {f"JUPYTER_{kind}_DIR": str(folder / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
        with self.log.open("wb") as log:
            self.process = psutil.Popen(
                [
                    sys.executable,
                    "-m",
                    "tablegames",
                    *arguments,
                    "--no-browser",
                    f"--port={self.port}",
                ],
                env=os.environ | own | {"TABLEGAMES_SAVES": str(self.saves)},
                cwd=folder,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in [*self.process.children(recursive=True), self.process]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()


class Lab(Server):
    def __init__(self, browser, folder):
        self.browser, self.token = browser, secrets.token_hex(8)
        settings = folder / "CONFIG/lab/user-settings/@jupyterlab/apputils-extension"
        settings.mkdir(parents=True)
        (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
        super().__init__(
            folder,
            *("lab", "notebooks", "--ip=127.0.0.1", "--allow-root"),
            f"--IdentityProvider.token={self.token}",
            "--LabApp.expose_app_in_browser=True",
            "--LabApp.extension_manager=readonly",
        )
        wait_until(self._is_up)

    def _is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(OSError):
            return self.api("status")

    def api(self, path, method="GET"):
        address = f"http://127.0.0.1:{self.port}/api/{path}?token={self.token}"
        with _DIRECT.open(urllib.request.Request(address, method=method)) as response:
            return json.loads(response.read() or "null")

    @contextmanager
    def notebook(self, source, *, run=True, **options):
        """Open one of the notebooks by its file name, or a new one with `source` as its cell."""
        name = source
        if not source.endswith(".ipynb"):
            name, template = f"{secrets.token_hex(4)}.ipynb", "00_start_here.ipynb"
            notebook = nbformat.read(self.folder / "notebooks" / template, as_version=4)
            notebook.cells = [nbformat.v4.new_code_cell(source)]
            nbformat.write(notebook, self.folder / "notebooks" / name)
        shutil.rmtree(self.saves, ignore_errors=True)
        with self.browser.new_context(**{"viewport": LAPTOP} | options) as context:
            screen = Screen(context.new_page(), options.get("has_touch", False))
            place = f"lab/workspaces/{secrets.token_hex(4)}/tree/{name}"
            screen.page.goto(f"http://127.0.0.1:{self.port}/{place}?token={self.token}")
            screen.wait_for_the_kernel()
            if run:
                screen.run_all()
            try:
                yield screen
            finally:
                for session in self.api("sessions"):
                    self.api(f"sessions/{session['id']}", "DELETE")


class Screen:
    """A page with one of the widgets on it."""

    def __init__(self, page, has_touch=False):
        self.page, self.has_touch = page, has_touch
        self.widget = page.locator(".tg").first

    def command(self, name, arguments=None):
        self.page.evaluate("([n, a]) => jupyterapp.commands.execute(n, a)", [name, arguments or {}])

    def wait_for_the_kernel(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'",
            timeout=60_000,
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.page.evaluate("jupyterapp.shell.currentWidget.content.scrollToItem(0)")

    def run_the_first_cell(self):
        """As the game notebooks say: click it, then Shift+Enter."""
        old = self.page.locator(".tg").element_handles()[:1]
        self.page.locator(".jp-CodeCell .cm-content").first.click()
        self.page.keyboard.press("Shift+Enter")
        for table in old:
            table.wait_for_element_state("hidden")
        expect(self.mirror).not_to_be_empty()
        expect(self.board).to_be_focused()

    def look_at(self, title):
        """Turn to the first widget that has this text in it."""
        self.widget = self.page.locator(".tg", has_text=title).first
        self.widget.scroll_into_view_if_needed()

    @property
    def canvas(self):
        return self.widget.locator("canvas").first

    @property
    def board(self):
        """What has the focus when the keyboard is on the picture."""
        return self.widget.get_by_role("application").first

    @property
    def message(self):
        return self.widget.locator(".tg-actions .tg-message")

    @property
    def story(self):
        return self.widget.locator(".tg-story")

    @property
    def mirror(self):
        return self.widget.locator("canvas + .tg-spoken").first

    def button(self, words):
        return self.widget.get_by_role("button", name=words, exact=True).first

    def click(self, words):
        if self.has_touch:
            self._keep_taps_apart()
            self.button(words).tap()
        else:
            self.button(words).click()

    def choose_from_the_menu(self, words):
        self.click("Menu")
        self.click(words)

    def point(self, x, y):
        """Where a point of the first canvas's scene is in the window."""
        expect(self.widget).to_have_attribute("data-wired", "")
        self.canvas.scroll_into_view_if_needed()
        frame = self.canvas.bounding_box()
        zoom = frame["width"] / int(self.canvas.get_attribute("width")) * 2
        return frame["x"] + x * zoom, frame["y"] + y * zoom

    def tap(self, x, y):
        point = self.point(x, y)
        if self.has_touch:
            self._keep_taps_apart()
            self.page.touchscreen.tap(*point)
        else:
            self.page.mouse.click(*point)

    def _keep_taps_apart(self):
        """Or two would count as a double tap."""
        self.page.wait_for_timeout(450)

    def pixels(self, index=0):
        png = self.widget.locator("canvas").nth(index).screenshot()
        return Image.open(io.BytesIO(png)).convert("RGB")

    def settle(self):
        """Wait until the widget is drawn and has stopped moving."""
        self.widget.evaluate("widget => widget.scrollIntoView({block: 'center'})")
        wait_until(lambda: len(self.pixels().getcolors(2**24)) > 100)
        shots = [None, self.widget.screenshot()]
        while shots[-1] != shots[-2]:
            self.page.wait_for_timeout(250)
            shots.append(self.widget.screenshot())

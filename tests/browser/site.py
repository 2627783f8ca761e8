"""Serves a built site as a plain file server would, and visits it with all other hosts shut out."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.browser.harness import CHROMIUM, LAPTOP, Screen

# Playwright's own `route` makes the kernel hang.
_FLAGS = [
    "--disable-gpu",
    "--disable-background-networking",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
RUN = """async code => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel, said = [];
    const future = kernel.requestExecute({code});
    future.onIOPub = ({content}) => said.push(
        content.text ?? content.traceback?.join("\\n") ?? content.data?.["text/plain"] ?? "");
    const tooLate = new Promise((_, fail) => setTimeout(fail, 90_000, "the kernel is silent"));
    await Promise.race([future.done, tooLate]);
    return said.join("");
}"""
TOP_DOWN = Path(__file__).with_name("top_down.py").read_text(encoding="utf-8")
IS_DRAWN = """[...document.querySelectorAll(".jp-OutputArea canvas")].some(
    canvas => canvas.getContext("2d").getImageData(200, 200, 1, 1).data[3] > 0)"""


def address(link, notebook):
    return f"{link}lab/index.html?path={notebook}"


class _Files(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Cache-Control", "max-age=31536000")  # the hardest host to update
        super().end_headers()

    def log_request(self, code, size=None):
        if code == 200:
            self.server.sent.add(Path(self.translate_path(self.path)))

    def log_message(self, *_):
        pass


@contextmanager
def serving(site):
    """A server of the folder above `site`, so that the site is under a sub-path."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=site.parent)) as server:
        server.sent, server.link = set(), f"http://127.0.0.1:{server.server_port}/{site.name}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def student(browser_type):
    """One student's browser, whose storage lasts from tab to tab. `asked` lists its requests."""
    with browser_type.launch(executable_path=CHROMIUM, args=_FLAGS) as browser:
        context = browser.new_context(viewport=LAPTOP)
        context.asked = []
        context.on("request", lambda request: context.asked.append(request.url))
        yield context


class Tab(Screen):
    def __init__(self, context, link):
        super().__init__(context.new_page())
        self.page.set_default_timeout(120_000)
        self.page.goto(link)

    def open(self, path):
        self.page.evaluate(
            "async path => void await jupyterapp.commands.execute('docmanager:open', {path})", path
        )
        self.wait_for_the_kernel()

    def files(self, method, *arguments):
        """Do what the list of files does."""
        call = "([method, rest]) => jupyterapp.serviceManager.contents[method](...rest)"
        return self.page.evaluate(call, [method, arguments])

    def wait_for_the_kernel(self):
        self.page.wait_for_function(
            "!!window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        )
        self.python("pass")  # the kernel says that it is idle before it is

    def python(self, code):
        """Run code in the notebook's kernel, and return what it prints."""
        return self.page.evaluate(RUN, code)

    def write_cell(self, source):
        """Make `source` the notebook's only cell."""
        self.page.evaluate(
            """source => {
                const {sharedModel} = jupyterapp.shell.currentWidget.content.model;
                sharedModel.insertCell(0, {cell_type: "code", source});
                sharedModel.deleteCellRange(1, sharedModel.cells.length);
            }""",
            source,
        )

    def run_cell(self, source):
        self.write_cell(source)
        self.run_all()
        self.widget = self.page.locator(".tg:visible").first

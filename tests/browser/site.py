"""Serves a built site as a plain file server would, and visits it with all other hosts shut out."""

import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from nbformat.v4 import new_markdown_cell

from tests.browser import top_down
from tests.browser.harness import CHROMIUM, LAPTOP, Screen
from tests.marking.handing_in import notebook

# Playwright's own `route` makes the kernel hang.
FLAGS = [
    "--disable-gpu",
    "--disable-background-networking",
    "--no-proxy-server",
    "--host-resolver-rules=MAP school.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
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
IS_DRAWN = """[...document.querySelectorAll(".jp-OutputArea canvas")].some(
    canvas => canvas.getContext("2d").getImageData(200, 200, 1, 1).data[3] > 0)"""


DATA = {
    "lib/numbers.json": b'{"b": 2.0, "10": 9007199254740993, "c": NaN}',
    "lib/lines.jsonl": b"1\r\n2\r\n",
    "lib/latin.csv": "blåbær".encode("latin-1"),
    "lib/excel.txt": "blåbær".encode("utf-8-sig"),
}


def homework(question="Add 1 and 1.", last="Hand it in."):
    return notebook(*map(new_markdown_cell, [question, "Your answer", last]))


def check_from_the_top_down(python):
    """`python` runs code in a browser's kernel, and returns what it prints."""
    manual = (Path(__file__).parents[2] / "docs/homework.md").read_text(encoding="utf-8")
    example = re.search("```python(.*?)```", manual, re.DOTALL)[1]
    made = python(example + Path(top_down.__file__).read_text(encoding="utf-8"))
    said = {name: python(f"print(fault_of({name!r}))") for name in top_down.ANSWERS}
    faults = {name: fault for name, fault in said.items() if not fault.endswith("None\n")}
    assert not faults, (faults, made)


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
def student(browser_type, **options):
    """One student's browser, whose storage lasts from tab to tab. `asked` lists its requests."""
    with browser_type.launch(executable_path=CHROMIUM, args=FLAGS) as browser:
        context = browser.new_context(**{"viewport": LAPTOP} | options)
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

    def sources(self):
        cells = "jupyterapp.shell.currentWidget.content.model.sharedModel.cells"
        return self.page.evaluate(f"{cells}.map(cell => cell.source)")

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

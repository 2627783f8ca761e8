"""Run All on notebook 08, and a reload, with Chromium's processor throttled.

`python -m tests.tools.slow_computer [TIMES]` fails unless every widget comes alive by itself. It
takes minutes, so `tests/browser/` only forces the timeouts that a slow computer runs into.
"""

import sys
import tempfile
import time
from pathlib import Path

from tests.browser.harness import Lab, chromium

# A widget is alive when its script has come, and its grid has changed after a press on the button.
STATES = """words => window.jupyterapp?.shell.currentWidget?.content.widgets?.flatMap(cell => {
    const outputs = cell.model.outputs;
    if (!outputs?.length || !outputs.get(0).data["application/vnd.jupyter.widget-view+json"])
        return cell.node.querySelector(".jp-InputPrompt")?.textContent === "[*]:" ? "running" : [];
    const widget = cell.node.querySelector(".tg"), grid = widget?.querySelector(".tg-grid");
    if (!widget) return cell.outputArea.node.textContent.slice(0, 50) || "not shown yet";
    if (!widget.hasAttribute("data-wired")) return "no script";
    if (widget.hasAttribute("data-lost")) return "not answering";
    const button = [...widget.querySelectorAll("button")].find(each => each.textContent === words);
    if (!grid) return "alive";
    if (!grid.textContent) return "no grid";
    if (!widget.atFirst) {
        widget.atFirst = grid.innerHTML;
        button.click();
    }
    return grid.innerHTML === widget.atFirst ? "pressed" : "alive";
}) ?? []"""
MOST_SECONDS = 1200


def wait_for_all(page, after, button):
    began, states = time.monotonic(), []
    while len(states) < 9 or set(states) != {"alive"}:
        assert time.monotonic() - began < MOST_SECONDS, states
        page.wait_for_timeout(5000)
        before, states = states, page.evaluate(STATES, button)
        if states != before:
            print(f"{time.monotonic() - began:.0f} s after {after}:", states, flush=True)


def main(times=20):
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        Lab(browser, Path(folder)) as lab,
        lab.notebook("08_the_classics.ipynb", run=False) as screen,
    ):
        page = screen.page
        page.on("console", lambda said: said.type == "error" and print(said.text[:100]))
        tools = page.context.new_cdp_session(page)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": float(times)})
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        wait_for_all(page, "Run All", "Last")
        screen.command("docmanager:save")
        page.reload(timeout=0)
        wait_for_all(page, "a reload", "First")


if __name__ == "__main__":
    main(*sys.argv[1:])

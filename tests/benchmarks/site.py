"""From opening the site's link to a drawn table, against a bare ipycanvas in the same site."""

import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tablegames.classroom.site import build_site
from tests.benchmarks.report import report
from tests.browser.site import Tab, serving, student

BARE = """from ipycanvas import Canvas
canvas = Canvas(width=1200, height=1080)
display(canvas)
canvas.fill_rect(0, 0, 1200, 1080)"""
TABLE = "from tablegames import hamsters, play\nplay(hamsters.new_game())"
IS_DRAWN = """() => {
    const canvas = document.querySelector(".jp-OutputArea canvas");
    return canvas?.getContext("2d").getImageData(200, 200, 1, 1).data[3] > 0;
}"""


def first_visit(browser_type, site, cell):
    """The seconds and the megabytes that it takes a new browser to draw the cell's canvas."""
    with serving(site) as server, student(browser_type) as context:
        began = time.perf_counter()
        tab = Tab(context, server.link)
        tab.run_cell(cell)
        tab.page.wait_for_function(IS_DRAWN)
        seconds = time.perf_counter() - began
        return seconds, sum(path.stat().st_size for path in server.sent if path.is_file()) / 1e6


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Path(folder, "class")
        build_site(site)
        rounds = [
            [first_visit(playwright.chromium, site, cell) for cell in (BARE, TABLE)]
            for _ in range(3)
        ]
    bare, table = (median(visit[0] for visit in side) for side in zip(*rounds, strict=True))
    print(f"medians: bare {bare:.1f} s, table {table:.1f} s")
    report(
        "link to drawn table over bare", [ours[0] / peer[0] for peer, ours in rounds], 1.5, False
    )
    report("megabytes on a first visit", [ours[1] for _, ours in rounds], 40, False)

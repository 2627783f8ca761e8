"""From a notebook's address to a drawn table, against the same site without compiled modules.

To compare with another build instead, name it: `python -m tests.benchmarks.site PEER [OURS]`.
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tablegames.site.building import build_site
from tests.benchmarks.report import report
from tests.browser.site import IS_DRAWN, Tab, address, serving, student


def first_visit(browser_type, site):
    """The seconds and the megabytes that it takes a new browser to draw the table."""
    with serving(site) as server, student(browser_type) as context:
        began = time.perf_counter()
        tab = Tab(context, address(server.link, "01_hamster_table.ipynb"))
        if "run-on-open" not in (site / "files/01_hamster_table.ipynb").read_text("utf-8"):
            tab.wait_for_the_kernel()
            tab.command("notebook:move-cursor-down")
            tab.command("notebook:run-cell")
        tab.page.wait_for_function(IS_DRAWN)
        seconds = time.perf_counter() - began
        return seconds, sum(path.stat().st_size for path in server.sent if path.is_file()) / 1e6


def main(peer=None, ours=None):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        sites = [Path(peer or f"{folder}/peer"), Path(ours or f"{folder}/ours")]
        if not sites[1].exists():
            build_site(sites[1])
        rounds = [[first_visit(playwright.chromium, site) for site in sites] for _ in range(3)]
    slow, quick = (median(visit[0] for visit in side) for side in zip(*rounds, strict=True))
    print(f"medians: the peer {slow:.1f} s, ours {quick:.1f} s")
    report("time to a table over the peer's", [b[0] / a[0] for a, b in rounds], 0.67, False)
    report("megabytes on a first visit", [visit[1] for _, visit in rounds], 40, False)


if __name__ == "__main__":
    main(*sys.argv[1:])

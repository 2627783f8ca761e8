"""From a notebook's address to a drawn table, on a first and a second visit, against a peer.

`python -m tests.benchmarks.site PEER [OURS]` names the folders of built sites. The peer is the
site of the last release. Each round has a new browser profile, and the second visit is made after
the browser has been closed. The files come from this computer, so the network costs nothing.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from tablegames.site.building import build_site
from tests.benchmarks.report import report
from tests.browser.harness import CHROMIUM, LAPTOP
from tests.browser.site import FLAGS, IS_DRAWN, address, serving

ROUNDS = 5
STOPWATCH = f"""window.times = {{}};
    const note = (what) => (times[what] ??= performance.now() / 1000);
    new BroadcastChannel(location.pathname.replace("lab/index.html", "")).onmessage =
        ({{ data }}) => note(data);
    setInterval(() => {{
        if (document.querySelector(".jp-Notebook .jp-Cell")) note("notebook");
        if ({IS_DRAWN}) note("table");
    }}, 25);"""


class Visit(NamedTuple):
    """Seconds from the address."""

    starting: float  # Python
    ready: float
    notebook: float
    table: float


def visit(chromium, profile, link):
    options = {"executable_path": CHROMIUM, "args": FLAGS, "viewport": LAPTOP}
    with chromium.launch_persistent_context(profile, **options) as context:
        page = context.new_page()
        page.wait_for_timeout(1000)  # for the browser's own start
        page.add_init_script(STOPWATCH)
        page.goto(address(link, "01_hamster_table.ipynb"))
        page.wait_for_function("times.table", polling=200, timeout=180_000)
        page.wait_for_timeout(3000)  # as a student stays: the browser stores what it has compiled
        return Visit(**page.evaluate("times"))


def two_visits(chromium, site):
    with serving(site) as server, tempfile.TemporaryDirectory() as profile:
        first = visit(chromium, profile, server.link)
        megabytes = sum(path.stat().st_size for path in server.sent if path.is_file()) / 1e6
        return first, visit(chromium, profile, server.link), megabytes


def main(peer=None, ours=None):
    if not peer:
        print("This needs a peer: python -m tests.benchmarks.site PEER")
        return
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        sites = [Path(peer), Path(ours or f"{folder}/ours")]
        if not ours:
            build_site(sites[1])
        rounds = [[two_visits(playwright.chromium, site) for site in sites] for _ in range(ROUNDS)]
    for number, (which, target) in enumerate([("first", 1), ("second", 2 / 3)]):
        for side, whose in enumerate(["the peer", "ours"]):
            visits = [each[side][number] for each in rounds]
            middle = Visit(*map(median, zip(*visits, strict=True)))
            print(
                f"{which} visit, {whose}:",
                *(f"{k} {v:.1f} s;" for k, v in middle._asdict().items()),
            )
        ratios = [b[number].table / a[number].table for a, b in rounds]
        report(
            f"a {which} visit's time to a table over the peer's", ratios, round(target, 2), False
        )
    report("megabytes on a first visit", [each[1][2] for each in rounds], 40, False)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""From a click to the first changed pixel, against a bare ipycanvas that fills one rectangle."""

import tempfile
from pathlib import Path
from random import Random
from statistics import median

from tablegames import hamsters
from tests.benchmarks.report import report
from tests.browser.harness import Lab, chromium
from tests.browser.player import Player, people_at

BARE = """
from ipycanvas import Canvas
canvas = Canvas(width=1200, height=1080, layout={"width": "540px", "height": "486px"})
canvas.on_mouse_down(lambda x, y: canvas.fill_rect(x, y, 40, 40))
canvas.add_class("bare")
"""
# ipycanvas shows a frame by copying it to the visible canvas, and the next paint is timed.
STOPWATCH = """canvas => {
    window.frames_at = [];
    const start = () => { frames_at = []; window.pressed = performance.now(); };
    addEventListener("mousedown", start, true);
    const context = canvas.getContext("2d"), copy = context.drawImage.bind(context);
    const note = () => frames_at.push(performance.now() - pressed);
    context.drawImage = (...all) => { copy(...all); requestAnimationFrame(note); };
}"""


def frames_after(screen, click):
    screen.page.wait_for_timeout(300)
    click()
    screen.page.wait_for_timeout(1000)
    return screen.page.evaluate("frames_at")


def bare_times(lab):
    with lab.notebook(BARE) as screen:
        canvas = screen.page.locator("canvas.bare")
        canvas.evaluate(STOPWATCH)
        frame = canvas.bounding_box()
        points = [(frame["x"] + 25 * n + 9, frame["y"] + 99) for n in range(15)]
        return [
            frames_after(screen, lambda at=at: screen.page.mouse.click(*at))[0] for at in points
        ]


def table_times(lab):
    with lab.notebook(people_at("hamsters", "seed=1")) as screen:
        player, rng, times = Player(screen, hamsters.new_game(seed=1)), Random(0), []
        screen.settle()
        screen.canvas.evaluate(STOPWATCH)
        while len(times) < 15:
            move = rng.choice(player.state.legal_moves())
            frames = frames_after(screen, lambda move=move: player.make(move))
            if move.kind == "push":
                times.append(frames)
        return times


def main():
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:  # noqa: SIM117
        with Lab(browser, Path(folder)) as lab:
            rounds = [(median(bare_times(lab)), table_times(lab)) for _ in range(3)]
    first, moving = (
        [median(frames[index] for frames in taps) / bare for bare, taps in rounds]
        for index in (0, 1)
    )
    bare, taps = rounds[-1]
    print(f"last round: bare {bare:.0f} ms, table {first[-1] * bare:.0f} ms")
    print(f"frames in one push: {median(map(len, taps))}")
    report("first changed pixel (the pressed arrow's outline) over bare", first, 2, False)
    print(f"first frame of the move itself over bare: {median(moving):.3g}")

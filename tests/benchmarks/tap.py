"""From a tap to the move's first frame, against a bare ipycanvas that fills one rectangle.

In real JupyterLab, a script in the page times from the release of the mouse to the next paint after
the canvas changes: 15 moves in each of three rounds. The peer is a canvas of the same size in a
second page, and is tapped before each of our moves. Our first frame is only the part of the picture
that moves; the rest, the words and the coach follow.
"""

import tempfile
from pathlib import Path
from random import Random
from statistics import median

from tablegames import hamsters, mole, smash
from tablegames.scenes.wishes import Make
from tests.benchmarks.report import report
from tests.browser.harness import Lab, chromium
from tests.browser.player import Player, people_at

BARE = """
from ipycanvas import Canvas
canvas = Canvas(width=1200, height=1080, layout={"width": "432px", "height": "389px"})
canvas.on_mouse_up(lambda x, y: canvas.fill_rect(x, y, 40, 40))
canvas.add_class("bare")
"""
# ipycanvas shows a frame by copying it to the visible canvas, and the next paint is timed.
STOPWATCH = """canvas => {
    const start = () => { window.frames_at = []; window.released = performance.now(); };
    start();
    addEventListener("pointerup", start, true);
    const context = canvas.getContext("2d"), copy = context.drawImage.bind(context);
    const note = () => frames_at.push(performance.now() - released);
    context.drawImage = (...all) => { copy(...all); requestAnimationFrame(note); };
}"""
GAMES = {hamsters: {"seed": 1}, mole: {}, smash: {"seed": 1}}
STILL = ("end", "spend", "hop", "pass")
TAPS, ROUNDS = 15, 3


def first_frame_after_a_click(screen, x, y):
    screen.page.mouse.move(x, y)
    screen.page.wait_for_timeout(500)
    screen.page.mouse.click(x, y, delay=80)
    screen.page.wait_for_timeout(400)
    return screen.page.evaluate("frames_at[0]")


class TimedPlayer(Player):
    """Times the clicks that make something move, each after one on the bare canvas."""

    def __init__(self, screen, start, bare):
        super().__init__(screen, start)
        self.bare, self.bare_times, self.times = bare, [], []

    def _use(self, choice):
        if not isinstance(choice.wish, Make) or str(choice.wish.move) in STILL:
            return super()._use(choice)
        if hasattr(choice, "x"):
            point = self.screen.point(choice.x, choice.y)
        else:
            frame = self.screen.button(choice.label).bounding_box()
            point = frame["x"] + 9, frame["y"] + 9
        frame = self.bare.page.locator("canvas.bare").bounding_box()
        on_bare = frame["x"] + 25 * len(self.times) + 9, frame["y"] + 99
        self.bare_times.append(first_frame_after_a_click(self.bare, *on_bare))
        self.times.append(first_frame_after_a_click(self.screen, *point))
        self.live.submit(choice.wish)
        return self.expect_position()


def times(lab, game):
    """Ours and the peer's, taken in turns, since the machine's speed drifts."""
    source, rng = people_at(game.GAME.name, f"**{GAMES[game]}"), Random(0)
    with lab.notebook(BARE) as bare, lab.notebook(source) as screen:
        player = TimedPlayer(screen, game.new_game(**GAMES[game]), bare)
        screen.settle()
        screen.canvas.evaluate(STOPWATCH)
        bare.page.locator("canvas.bare").evaluate(STOPWATCH)
        while len(player.times) < TAPS:
            player.make(rng.choice(player.state.legal_moves()))
        return median(player.times), median(player.bare_times)


def main():
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:  # noqa: SIM117
        with Lab(browser, Path(folder)) as lab:
            rounds = [{game: times(lab, game) for game in GAMES} for _ in range(ROUNDS)]
    for game in GAMES:
        print("last round: ours {:.0f} ms, bare {:.0f} ms".format(*rounds[-1][game]))
        ratios = [ours / bare for ours, bare in (each[game] for each in rounds)]
        report(f"{game.GAME.name}: the move's first frame over bare", ratios, 1.5, False)

"""From a tap to the move's first frame, against a bare ipycanvas that fills one rectangle."""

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
    screen.page.wait_for_timeout(900)
    screen.page.mouse.click(x, y, delay=80)
    screen.page.wait_for_timeout(400)
    return screen.page.evaluate("frames_at[0]")


def bare_time(lab):
    with lab.notebook(BARE) as screen:
        canvas = screen.page.locator("canvas.bare")
        canvas.evaluate(STOPWATCH)
        frame = canvas.bounding_box()
        points = [(frame["x"] + 25 * n + 9, frame["y"] + 99) for n in range(TAPS)]
        return median(first_frame_after_a_click(screen, *point) for point in points)


class TimedPlayer(Player):
    """Times the clicks that make something move: pushes, steps, sticks and cards."""

    def _use(self, choice):
        if not isinstance(choice.wish, Make) or str(choice.wish.move) in STILL:
            return super()._use(choice)
        if hasattr(choice, "x"):
            point = self.screen.point(choice.x, choice.y)
        else:
            frame = self.screen.button(choice.label).bounding_box()
            point = frame["x"] + 9, frame["y"] + 9
        self.times.append(first_frame_after_a_click(self.screen, *point))
        self.live.submit(choice.wish)
        return self.expect_position()


def table_time(lab, game):
    with lab.notebook(people_at(game.GAME.name, f"**{GAMES[game]}")) as screen:
        player, rng = TimedPlayer(screen, game.new_game(**GAMES[game])), Random(0)
        player.times = []
        screen.settle()
        screen.canvas.evaluate(STOPWATCH)
        while len(player.times) < TAPS:
            player.make(rng.choice(player.state.legal_moves()))
        return median(player.times)


def main():
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:  # noqa: SIM117
        with Lab(browser, Path(folder)) as lab:
            rounds = [
                (bare_time(lab), {game: table_time(lab, game) for game in GAMES})
                for _ in range(ROUNDS)
            ]
    print(f"last round: bare {rounds[-1][0]:.0f} ms")
    for game in GAMES:
        ratios = [tables[game] / bare for bare, tables in rounds]
        report(f"{game.GAME.name}: the move's first frame over bare", ratios, 1.5, False)

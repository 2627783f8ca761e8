"""Makes the pictures in notebooks/pictures: `python -m tests.tools.pictures`.

The pictures of games are screenshots of real JupyterLab.
"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tablegames import hamsters, lessons, mole, smash
from tablegames.drawing.shapes import Scene
from tablegames.drawing.svg import to_svg
from tablegames.scenes.presenters import PRESENTERS
from tests.browser.harness import Lab, chromium
from tests.tools.student_copy import NOTEBOOKS

PICTURES = NOTEBOOKS / "pictures"
_WINDOW = {"width": 1440, "height": 740}
_CONTEST = """
from tablegames import hamsters, tournament
tournament.run(hamsters, ["random", "greedy", hamsters.strong_bot(100)], games=60)
"""
_PLAY_ON = """
from random import Random
from tablegames import play, {game}
state, rng = {game}.new_game({options}), Random(3)
for turn in range(999):
    if turn >= {moves} and len(state.legal_moves()) > 2:
        break
    state = state.play({game}.BOTS["{bot}"](state.view(state.to_move), rng))
play(state, seats=["person" if n == state.to_move else "strong" for n in range(state.players)])
"""


def compact(png):
    buffer = io.BytesIO()
    image = Image.open(io.BytesIO(png)).convert("RGB")
    image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE).save(
        buffer, "PNG", optimize=True
    )
    return buffer.getvalue()


def svg_to_png(page, svg):
    page.set_content(svg)
    return compact(page.locator("svg").screenshot())


def drawings():
    def pictures_in_the_rules(game):
        parts = PRESENTERS[game.GAME.name].rules(game.new_game().view(None))
        return [part for part in parts if isinstance(part, Scene)]

    plates, _, cast = pictures_in_the_rules(hamsters)
    return {
        "cast": cast,
        "plates": plates,
        "garden": pictures_in_the_rules(mole)[0],
        "cards": pictures_in_the_rules(smash)[0],
        "check": lessons.check("recursion", lambda p: sum(n for n in p if p.count(n) > 1)).picture,
    }


def screenshots(lab):
    for game, options, bot, moves in (
        ("hamsters", "seed=43", "greedy", 62),
        ("mole", "diagonal='one_side'", "random", 14),
        ("smash", "seed=4", "greedy", 4),
    ):
        with lab.notebook(
            _PLAY_ON.format(game=game, options=options, bot=bot, moves=moves), viewport=_WINDOW
        ) as screen:
            screen.settle()
            yield game, screen.widget.screenshot()
    with lab.notebook("from tablegames import lessons\nlessons.solver('345567')") as screen:
        screen.page.set_viewport_size({"width": 1280, "height": 900})  # for all of the code
        for _ in range(20):
            screen.click("Next")
        expect(screen.widget).to_contain_text("18 beats 15")
        yield "solver", screen.widget.screenshot()
    with lab.notebook("from tablegames import lessons\nlessons.solver('456667')") as screen:
        screen.click("Last")
        screen.click("Back")
        expect(screen.widget).to_contain_text("winning path")
        yield "solver_table", screen.widget.locator(".tg-grid").screenshot()
    with lab.notebook(_CONTEST) as screen:
        yield "tournament", screen.page.locator(".jp-OutputArea table").screenshot()


if __name__ == "__main__":
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        page = browser.new_page()
        for name, scene in drawings().items():
            (PICTURES / f"{name}.png").write_bytes(svg_to_png(page, to_svg(scene)))
        with Lab(browser, Path(folder)) as lab:
            for name, png in screenshots(lab):
                (PICTURES / f"{name}.png").write_bytes(png)

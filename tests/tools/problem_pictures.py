"""Makes the lawns of notebook 07: `python -m tests.tools.problem_pictures`."""

from tablegames.checks.exercises import EXERCISES
from tablegames.drawing.svg import to_svg
from tests.browser.harness import chromium
from tests.tools.pictures import PICTURES, svg_to_png

# The examples that the notebook works with, and a title for each.
EXAMPLES = {
    "crossing": (
        (((1, 0, 0), (0, 0, 2), (0, 2, 0), (2, 0, 1)), ((), (), (2,), ())),
        "The best crossing",
    ),
    "free trail": ((((0, 0, 1), (0, 2, 0), (1, 0, 2)), 3), "The best trail of three steps"),
}

if __name__ == "__main__":
    with chromium() as browser:
        page = browser.new_page()
        for name, (case, title) in EXAMPLES.items():
            png = svg_to_png(page, to_svg(EXERCISES[name].picture(case, title)))
            (PICTURES / f"{name.replace(' ', '_')}.png").write_bytes(png)

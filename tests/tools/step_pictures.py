"""Makes the pictures of notebook 09: `python -m tests.tools.step_pictures`."""

from tablegames.drawing import palette
from tablegames.drawing.shapes import Pose, Rect, Scene, Sprite, Text
from tablegames.drawing.svg import to_svg
from tablegames.scenes.plates.art import plate_art
from tablegames.scenes.sizes import paper
from tests.browser.harness import chromium
from tests.tools.pictures import PICTURES, svg_to_png


def _plate(number, x, y, size):
    return Sprite(plate_art(str(number)), Pose(x, y, size))


def never_three():
    shapes = [paper(660, 130)]
    for left, picks, words, colour in (
        (20, "TT-T-", "allowed: 4 + 5 + 1 = 10", palette.GREEN),
        (350, "TTT-T", "not allowed: three side by side", palette.RED),
    ):
        for place, (number, pick) in enumerate(zip((4, 5, 3, 1, 6), picks, strict=True)):
            x = left + 58 * place
            shapes += [Rect(x, 16, 56, 68, palette.GOLD, radius=10)] * (pick == "T")
            shapes.append(_plate(number, x + 28, 50, 52))
        shapes.append(Text(words, left + 145, 106, 18, colour))
    return Scene(660, 130, shapes)


def cheese():
    shapes, shelf = [paper(520, 270)], [2, 3, 5, 1, 4]
    first, total = 0, 0
    for day, side in enumerate(("right", "left", "left", "right", "left"), start=1):
        y, eaten = 48 * day - 18, 0 if side == "left" else len(shelf) - 1
        shapes.append(Text(f"day {day}", 16, y, 18, align="left"))
        shapes.append(Rect(88 + 48 * (first + eaten), y - 22, 44, 44, palette.GOLD, radius=8))
        shapes += [_plate(n, 110 + 48 * (first + place), y, 38) for place, n in enumerate(shelf)]
        number = shelf.pop(eaten)
        first, total = first + (side == "left"), total + number * day
        words = f"{side}: {number} × {day} = {number * day}"
        shapes.append(Text(words, 500, y, 18, align="right", bold=False))
    return Scene(520, 270, [*shapes, Text(f"in all {total}", 500, 252, 18, align="right")])


if __name__ == "__main__":
    with chromium() as browser:
        for draw in (never_three, cheese):
            png = svg_to_png(browser.new_page(), to_svg(draw()))
            (PICTURES / f"{draw.__name__}.png").write_bytes(png)

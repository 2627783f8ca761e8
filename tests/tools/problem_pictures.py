"""Makes the pictures of notebook 07: `python -m tests.tools.problem_pictures`."""

from collections.abc import Sequence
from itertools import pairwise

from tablegames.checks.exercises import EXERCISES
from tablegames.drawing.palette import GOLD, INK, PALE_BLUE, SOFT_INK
from tablegames.drawing.shapes import Art, Path, Pose, Rect, Scene, Sprite, Text, circle, polyline
from tablegames.drawing.svg import to_svg
from tablegames.drawing.trays import Tray, drawn, flow
from tablegames.scenes.heading import headed
from tablegames.scenes.mole import art as garden
from tablegames.scenes.scoreboard import badge
from tablegames.scenes.sizes import PLAY_WIDTH, paper
from tablegames.scenes.smash.art import card_sprites
from tablegames.smash.cards import CLEARING, JOKER, RANK_OF
from tablegames.stepper.recording import Recording
from tests.browser.harness import chromium
from tests.tools.pictures import PICTURES, svg_to_png

# The examples that the notebook works with, and a title for each.
EXAMPLES = {
    "crossing": (
        (((1, 0, 0), (0, 0, 2), (0, 2, 0), (2, 0, 1)), ((), (), (2,), ())),
        "The best crossing",
    ),
    "cheek pouch": ((((3, 7), (2, 4), (2, 4), (4, 5)), 4), "The best pouchful"),
    "fewest plays": (((3, 3, 3, 7, 7, 7, 7, 9, 9), 2), "The fewest plays"),
    "rising line": (((160, 180, 150, 165, 155, 170, 175),), "The most who can stay"),
    "free trail": ((((0, 0, 1), (0, 2, 0), (1, 0, 2)), 3), "The best trail of three steps"),
}

_UNIT_OF_SIZE = Sprite(Art([Rect(-50, -36, 100, 72, "#d9a866", "#7a5630", 4, 24)], 80))


def lawn_picture(
    title: str,
    flowers: Sequence[Sequence[int]],
    sticks: Sequence[Sequence[int]],
    trail: Sequence[tuple[int, int]],
) -> Scene:
    """`flowers[column][row]`, the rows of each column with a stick on their left, and a trail."""
    left, top, rows = 66, 64, len(flowers[0])
    pitch = min(64, (PLAY_WIDTH - 14 - left) / len(flowers))

    def at(column: float, row: float, size: float = 1) -> Pose:
        return Pose(left + (column + 0.5) * pitch, top + (row + 0.5) * pitch, pitch * size)

    height = top + pitch * rows + 14
    shapes = headed(paper(PLAY_WIDTH, height), title)
    shapes += [Text(f"row {y}", left - 28, at(0, y).y, 16, SOFT_INK) for y in range(rows)]
    for x in range(len(flowers)):
        shapes.append(Text(f"col {x}", at(x, 0).x, top - 12, 16, SOFT_INK, room=pitch))
    shapes += garden.grass(Rect(left, top, pitch * len(flowers), pitch * rows), len(flowers), rows)
    shapes.append(Path(polyline(at(*field)[:2] for field in trail), "", "#7a5630", pitch / 8))
    shapes += [circle(*at(*field)[:2], pitch * 0.42, GOLD) for field in trail]
    for x, barred in enumerate(sticks):
        shapes += [Sprite(garden.stick(True), at(x - 0.5, y, 1.1)) for y in barred]
    for x, column in enumerate(flowers):
        for y, worth in enumerate(column):
            if worth:
                shapes.append(Sprite(garden.flowers(worth), at(x, y, 0.8)))
                shapes += badge(str(worth), *at(x + 0.22, y + 0.3)[:2])
    shapes += [Sprite(garden.MOLE, at(x - 0.2, y - 0.2, 0.6)) for x, y in trail[:1]]
    words = f"{title}. The mole visits these columns and rows: {', '.join(map(str, trail))}."
    return Scene(PLAY_WIDTH, height, shapes, words)


def trays_picture(title, trays, words):
    placed = flow(trays, Rect(10, 40, PLAY_WIDTH - 20, 2000))
    height = placed[-1].frame.bottom + 10
    shapes = [*headed(paper(PLAY_WIDTH, height), title), *drawn(placed)]
    return Scene(PLAY_WIDTH, height, shapes, words)


def _marked(pieces: list[Sprite], caption: str, is_taken: bool) -> Tray:
    return Tray(pieces, f"✓ {caption}", GOLD) if is_taken else Tray(pieces, caption)


def pouch_picture(
    title: str, seeds: Sequence[tuple[int, int]], room: int, taken: Sequence[bool]
) -> Scene:
    """Each seed is (size, worth), and is as long as its size."""
    trays = [
        _marked([_UNIT_OF_SIZE] * size, f"size {size}, +{worth}", is_taken)
        for (size, worth), is_taken in zip(seeds, taken, strict=True)
    ]
    inside = [seed for seed, is_taken in zip(seeds, taken, strict=True) if is_taken]
    words = f"{title}. Of the sizes and worths {seeds}, it takes {inside}."
    return trays_picture(f"{title}, with room for {room}", trays, words)


def plays_picture(title: str, plays: Sequence[Sequence[str]]) -> Scene:
    trays = [Tray(card_sprites(play), f"play {n}") for n, play in enumerate(plays, start=1)]
    words = f"{title}. The plays: {'; '.join(map(' '.join, plays)) or 'none'}."
    return trays_picture(title, trays, words)


def heights_picture(title: str, heights: Sequence[int], stays: Sequence[bool]) -> Scene:
    trays = []
    for height, does_stay in zip(heights, stays, strict=True):
        tall = (height - 100) * 2.2  # to show small differences
        body = Rect(-30, 130 - tall, 60, tall, PALE_BLUE, INK, 4, 20)
        person = Art([body, circle(0, 110 - tall, 20, PALE_BLUE, INK, 4)], 264)
        trays.append(_marked([Sprite(person)], str(height), does_stay))
    staying = [height for height, does_stay in zip(heights, stays, strict=True) if does_stay]
    return trays_picture(title, trays, f"{title}. {staying} stay.")


def picture(name, case, title):
    """An example with a best solution marked on it."""
    solved = Recording(EXERCISES[name].problem(case))
    title, steps = f"{title}: {solved.total}", list(pairwise(solved.path))
    if name == "crossing":
        return lawn_picture(title, *case, list(enumerate(solved.path[1:])))
    if name == "free trail":
        return lawn_picture(title, case[0], (), [field for field, _ in solved.path])
    if name == "cheek pouch":
        return pouch_picture(title, *case, [after < before for before, after in steps])
    if name == "rising line":
        return heights_picture(title, *case, [after > before for before, after in steps])
    plays = []
    for (card, rank), (before, after) in zip(RANK_OF.items(), steps, strict=True):
        laid = [card] * case[0].count(rank) + [JOKER] * (before - after)
        plays += [laid[start : start + CLEARING] for start in range(0, len(laid), CLEARING)]
    return plays_picture(title, plays)


if __name__ == "__main__":
    with chromium() as browser:
        page = browser.new_page()
        for name, (case, title) in EXAMPLES.items():
            png = svg_to_png(page, to_svg(picture(name, case, title)))
            (PICTURES / f"{name.replace(' ', '_')}.png").write_bytes(png)

"""Pictures of the problems in notebook 07, each with a solution marked on it."""

from collections.abc import Sequence

from tablegames.drawing.palette import GOLD, INK, PALE_BLUE, SOFT_INK
from tablegames.drawing.shapes import Art, Path, Pose, Rect, Scene, Sprite, Text, circle, polyline
from tablegames.drawing.trays import Tray
from tablegames.scenes.heading import headed, trays_picture
from tablegames.scenes.mole import art as garden
from tablegames.scenes.scoreboard import badge
from tablegames.scenes.sizes import PLAY_WIDTH, paper
from tablegames.scenes.smash.art import card_sprites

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

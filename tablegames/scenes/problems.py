"""The picture of a lawn in notebook 07, with a solution marked on it."""

from collections.abc import Sequence

from tablegames.drawing.palette import GOLD, SOFT_INK
from tablegames.drawing.shapes import Path, Pose, Rect, Scene, Sprite, Text, circle, polyline
from tablegames.scenes.heading import headed
from tablegames.scenes.mole import art as garden
from tablegames.scenes.scoreboard import badge
from tablegames.scenes.sizes import PLAY_WIDTH, paper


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

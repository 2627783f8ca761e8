"""Plots steps against size, on a scale where each line up is ten times more."""

from math import ceil, inf, log10

from tablegames.core.words import listed, shortened
from tablegames.drawing import palette
from tablegames.drawing.shapes import Path, Scene, Shape, Text, circle, polyline
from tablegames.scenes.sizes import paper

_COLOURS = (palette.RED, palette.BLUE, palette.GREEN, palette.PURPLE, palette.SOFT_INK, palette.INK)
MOST_LINES = len(_COLOURS)


def chart(
    series: dict[str, dict[int, int]], sizes: list[int], title: str, unit: str, notes: list[str]
) -> Scene:
    most = max((max(steps.values()) for steps in series.values() if steps), default=1)
    powers = max(2, ceil(log10(most)))

    def at(size: float, steps: float) -> tuple[float, float]:
        across = (size - sizes[0]) / max(1, sizes[-1] - sizes[0])
        return 96 + 520 * across, 330 - 276 * log10(steps) / powers

    height = 390 + 22 * len(notes)
    shapes: list[Shape] = [paper(836, height), Text(title, 14, 22, 17, align="left")]
    for steps in (10**power for power in range(powers + 1)):
        y = at(sizes[0], steps)[1]
        shapes.append(Path(polyline([(96, y), (616, y)]), "", palette.LINE, 1))
        shapes.append(Text(f"{steps:,}", 84, y, 15, align="right", bold=False))
    free = 0.0
    for size in sizes[:: ceil(len(sizes) / 12)]:
        x, half = at(size, 1)[0], 4.5 * len(f"{size:,}") + 5
        if x - half >= free:
            shapes.append(Text(f"{size:,}", x, 348, 15, bold=False))
            free = x + half
    shapes.append(Text(unit, 356, 372, 16))
    shapes += [
        Text(note, 14, 396 + 22 * row, 16, align="left", room=790) for row, note in enumerate(notes)
    ]
    ends, words = [], []
    for colour, (name, counts) in zip(_COLOURS, series.items(), strict=False):
        if points := [at(*pair) for pair in counts.items()]:
            shapes.append(Path(polyline(points), "", colour, 3))
            shapes += [circle(x, y, 5, colour) for x, y in points]
            ends.append((points[-1][1], points[-1][0], shortened(name, 20), colour))
            outer = sorted({min(counts), max(counts)})
            words.append(f"{name}: {listed(f'{counts[n]:,} steps at {n:,}' for n in outer)}")
    above = (-inf, -inf)
    for y, x, name, colour in sorted(ends):  # names that would cover each other are moved down
        above = x, max(y, above[1] + 20) if abs(x - above[0]) < 190 else y
        shapes.append(
            Text(name, x + 14, above[1], 18, colour, "left", room=200, halo=palette.PAPER)
        )
    return Scene(836, height, shapes, "\n".join([*words, *notes]))

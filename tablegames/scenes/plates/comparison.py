"""Several layouts of one catch, side by side."""

from collections.abc import Sequence

from tablegames.core.words import signed
from tablegames.drawing import palette
from tablegames.drawing.shapes import Rect, Scene, Shape, Text
from tablegames.scenes.plates.layouts import layout_shapes
from tablegames.scenes.sizes import paper
from tablegames.scoring import Layout

_WIDTH = 840


def side_by_side(layouts: Sequence[tuple[str, Layout]]) -> Scene:
    """Layouts in columns. The last is the best, and the others say how far they fall short."""
    pitch, best = _WIDTH / len(layouts), layouts[-1][1].score
    areas = [Rect(pitch * place + 16, 56, pitch - 32, 2000) for place in range(len(layouts))]
    drawn = [layout_shapes(each, area, 52) for (_, each), area in zip(layouts, areas, strict=True)]
    height = max(bottom for _, bottom in drawn) + 18
    shapes: list[Shape] = [paper(_WIDTH, height)]
    for (name, layout), area, (plates, _) in zip(layouts, areas, drawn, strict=True):
        short = best - layout.score
        edge, line = (palette.LINE, 1.5) if short else (palette.GREEN, 4)
        shapes += [
            Rect(area.x - 9, 8, area.width + 18, height - 16, palette.WHITE, edge, line, 10),
            Text(f"{name}: {signed(layout.score)}", area.x, 32, 22, align="left", room=pitch - 120),
            *plates,
        ]
        if short:
            shapes.append(Text(f"{short} short", area.x + area.width, 32, 18, palette.RED, "right"))
    words = "\n".join(f"{name}: {layout.summary()}" for name, layout in layouts)
    return Scene(_WIDTH, height, shapes, words)

import math
from functools import cache

from tablegames.drawing import palette
from tablegames.drawing.palette import INK, SHADOW, WHITE
from tablegames.drawing.shapes import Art, Group, Oval, Path, Rect, Text, circle, polyline, star

WARNING, HEDGE = "#ff8f85", "#2f6b35"


def grass(lawn: Rect, columns: int, rows: int) -> list[Rect]:
    pitch, greens = lawn.width / columns, ("#8cc561", "#9ed171")
    column, row = lawn._replace(width=pitch), lawn._replace(height=pitch)
    stripes = [column._replace(x=lawn.x + n * pitch, fill=greens[n % 2]) for n in range(columns)]
    lines = [row._replace(y=lawn.y + n * pitch) for n in range(rows)]
    return [each._replace(stroke="#6ba548", line=1.5) for each in stripes + lines]


def _bloom(x: float, y: float, size: float, is_red: bool) -> Group:
    """Red flowers are tulips and white ones daisies, so they differ in shape too."""
    if is_red:
        cup = "M -17 -18 L -8 -8 L 0 -21 L 8 -8 L 17 -18 C 24 24 -24 24 -17 -18 Z"
        return Group([Path(cup, "#e02a34", "#7d0f17", 2.5)], x, y, size)
    petals = [
        Oval(12 * math.cos(a), 12 * math.sin(a), 9, 5.5, WHITE, "#5c7a4a", 1.5, math.degrees(a))
        for a in (math.tau * n / 8 for n in range(8))
    ]
    return Group([*petals, circle(0, 0, 6.5, "#f7b916", "#9a6a00", 1.5)], x, y, size)


@cache
def flowers(points: int) -> Art:
    stems = Path("M -2 38 Q -18 24 -22 0 M 0 38 L 1 -18 M 2 38 Q 18 26 23 4", "", "#245c22", 4)
    blooms = [_bloom(x, y, 0.85, points == 2) for x, y in ((0, -22), (-23, 2), (23, 5))]
    return Art([Oval(0, 37, 20, 6, SHADOW), stems, *blooms])


@cache
def picked(points: int) -> Art:
    """One flower, to lie on the molehill that has taken its bed."""
    return Art([_bloom(0, 0, 2.1, points == 2)])


@cache
def molehill(is_dark: bool, number: int = 0) -> Art:
    soil, edge, ink = ("#4a2e1b", "#24140a", WHITE) if is_dark else ("#e8c897", "#8a6533", INK)
    heap = "M -42 26 C -44 6 -32 -4 -27 -14 C -20 -38 18 -40 27 -15 C 34 -4 44 6 42 26 "
    hill = Oval(0, 30, 46, 11, SHADOW), Path(heap + "Q 0 42 -42 26 Z", soil, edge, 3)
    crumbs = [circle(x, y, 2.5, edge) for x, y in ((-32, 20), (33, 18), (-27, 8))]
    # A pale crown, for those who cannot tell the browns apart.
    crown = [Path("M -15 -23 Q 0 -35 15 -23", "", "#d9b98c", 4)] if is_dark else []
    return Art([*hill, *crumbs, *crown, Text(str(number or ""), 0, 6, 46, ink)])


MOLE = Art([
    Path("M -29 44 C -36 -58 36 -58 29 44 Z", "#4b4a58", "#1d1c24", 3),
    Oval(0, 24, 15, 17, "#757486"),
    Oval(0, -3, 15, 11, "#a9a6b8"),
    Oval(0, -7, 9, 7, "#ff8fa3", "#a83b54", 2),
    *(circle(side * 12, -18, 4.5, WHITE) for side in (-1, 1)),
    *(circle(side * 12, -17.5, 2.6, INK) for side in (-1, 1)),
    Path("M -6 3 Q 0 8 6 3 M -15 -3 L -29 -7 M -15 1 L -28 4 "
         "M 15 -3 L 29 -7 M 15 1 L 28 4", "", "#e8e6f0", 1.6),
    *(Path(star(side * 27, 30, 15, 10, 7), "#ffb3bf", "#a83b54", 2) for side in (-1, 1)),
])  # fmt: skip

CENTRE = Art([
    *(Oval(32 * math.cos(a), 32 * math.sin(a), 9, 13, "#c8c6bd", "#6c6a62", 2, math.degrees(a))
      for a in (math.tau * n / 9 for n in range(9))),
    circle(0, 0, 25, "#2a1a0f"),
    Path("M -15 6 C -18 -18 16 -20 15 2 C 14 14 -4 14 -3 2", "", "#8a6533", 4),
])  # fmt: skip


@cache
def stick(is_upright: bool, glow: str = "") -> Art:
    def line(*points: tuple[float, float]) -> str:
        return polyline((y, x) if is_upright else (x, y) for x, y in points)

    wood = f"{line((-39, 1), (-10, -1), (14, 1), (39, -1))} {line((6, 0), (19, -10))}"
    shapes = [Path(wood, "", INK, 21), Path(wood, "", glow, 18)] if glow else []
    shapes += [Path(wood, "", "#3b2110", 12), Path(wood, "", "#b9743a", 7)]
    return Art([*shapes, Path(line((-31, 0), (-15, -1)), "", "#e8b983", 2)])


@cache
def ring(colour: str = WHITE, warns: bool = False) -> Art:
    """Round a field that the mole can reach. Each kind differs in shape as well as in colour."""
    width = 4 if colour in (WHITE, WARNING) else 10
    edge, band = circle(0, 0, 39, "", "#2c4a1c", width + 4), circle(0, 0, 39, "", colour, width)
    sign = circle(28, -28, 18, palette.RED, WHITE, 3), Text("!", 28, -28, 30, WHITE)
    return Art([edge, band, *sign] if warns else [edge, band])


_CROSS = "M -20 -20 L 20 20 M 20 -20 L -20 20"
CLOSED = Art([Path(_CROSS, "", WHITE, 17), Path(_CROSS, "", palette.RED, 10)])

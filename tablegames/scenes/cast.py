"""The six hamsters who play all three games. Each differs in shape as well as in colour."""

from tablegames.drawing.palette import INK, SHADOW, WHITE
from tablegames.drawing.shapes import Art, Oval, Path, Shape, circle, star


def _hamster(fur: str, dark: str, extras: list[Shape], behind: list[Shape] | None = None) -> Art:
    shapes: list[Shape] = [Oval(0, 38, 38, 10, SHADOW), *(behind or [])]
    for side in (-1, 1):
        shapes += [circle(side * 27, -28, 14, fur, dark, 3), circle(side * 27, -28, 7.5, "#f7a8b0")]
    body = "M 0 -33 C 24 -33 33 -18 36 -4 C 54 16 40 43 0 43 C -40 43 -54 16 -36 -4 "
    shapes += [
        Path(body + "C -33 -18 -24 -33 0 -33 Z", fur, dark, 3),
        Path("M 0 -4 C 10 10 38 2 38 20 C 36 46 -36 46 -38 20 C -38 2 -10 10 0 -4 Z", "#fff6e6"),
    ]
    for side in (-1, 1):
        shapes += [
            circle(side * 16, -7, 7.5, WHITE),
            circle(side * 16, -7, 6, INK),
            circle(side * 16 + 2, -9.5, 2.2, WHITE),
            Oval(side * 26, 17, 7, 5, "#ffc0c4"),
            Oval(side * 13, 40, 8, 5.5, "#f7a8b0", dark, 2),
        ]
    shapes += [
        Path("M -4.5 17 L 4.5 17 L 4 26 L -4 26 Z", WHITE, INK, 1.5),
        Path("M -11 15 Q -5 21 0 13 Q 5 21 11 15", "", INK, 2.2),
        Path("M -5.5 6 L 5.5 6 L 0 12.5 Z", "#e2647a", "#e2647a", 2),
    ]
    return Art([*shapes, *extras])


# In the order of HAMSTER_NAMES.
CAST = (
    _hamster("#f2a93b", "#8a5310", [  # a chef's hat
        *(circle(x, y, 9.5, WHITE, "#6b6b6b", 2) for x, y in ((-12, -37), (12, -37), (0, -39))),
        Path("M -14 -35 L 14 -35 L 14 -23 L -14 -23 Z", WHITE),
        Path("M -14 -28 L -14 -23 L 14 -23 L 14 -28", "", "#6b6b6b", 2),
    ]),
    _hamster("#b56a3c", "#5a2f14", [  # an acorn cap
        Path("M 0 -38 Q 1 -45 6 -46", "", "#2f4d1a", 5),
        Path("M -26 -20 C -26 -47 26 -47 26 -20 Q 0 -27 -26 -20 Z", "#79a83b", "#2f4d1a", 3),
        Path("M -14 -34 L -8 -27 M -2 -36 L 4 -28 M 10 -35 L 15 -27", "", "#2f4d1a", 2),
    ]),
    _hamster("#e4cfa4", "#7a6134", [  # a red headband
        Path("M -29 -25 Q 0 -33 29 -25 L 33 -15 Q 0 -23 -33 -15 Z", "#d92d2d", "#7c1212", 2),
        Path("M 32 -19 L 47 -25 L 43 -15 L 47 -5 Z", "#d92d2d", "#7c1212", 2),
    ]),
    _hamster("#aab4c4", "#465064", [  # spectacles
        circle(-16, -7, 12.5, "", "#17489e", 4), circle(16, -7, 12.5, "", "#17489e", 4),
        Path("M -4 -9 Q 0 -12 4 -9 M -29 -9 L -35 -11 M 29 -9 L 35 -11", "", "#17489e", 3.5),
    ]),
    _hamster("#fffaf2", "#96786a", [  # a bow
        Path("M 0 -32 L -20 -45 Q -26 -32 -20 -20 Z", "#ee4f9b", "#8d1b53", 2.5),
        Path("M 0 -32 L 20 -45 Q 26 -32 20 -20 Z", "#ee4f9b", "#8d1b53", 2.5),
        circle(0, -32, 6, "#ff9cc9", "#8d1b53", 2.5),
    ]),
    _hamster("#6a5f70", "#241f29", [  # shaggy all over
        Path("M -14 -26 L -15 -44 L -5 -35 L 1 -47 L 6 -35 L 16 -43 L 14 -26", "#b48cf0", INK),
    ], behind=[Path(star(0, 1, 47, 37, 15), "#6a5f70", "#241f29", 2.5)]),
)  # fmt: skip

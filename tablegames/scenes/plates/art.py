"""Pictures of plates: eight foods, the wild, the star, the broken one, and their arrows."""

from functools import cache
from typing import NamedTuple

from tablegames.drawing.palette import GOLD, INK, PURPLE, RED, SHADOW, WHITE
from tablegames.drawing.shapes import (
    Art,
    Group,
    Oval,
    Path,
    Rect,
    Shape,
    Text,
    circle,
    polyline,
    star,
)
from tablegames.scoring.rules import BROKEN, STAR, WILD

_LEAF, _DARK_LEAF, _CHINA = "#58a83c", "#2d6a27", "#fffdf8"
SPOTLIGHT = Art([Rect(-48, -48, 96, 96, GOLD, INK, 3, 18)])  # behind what is chosen, or is to move


class Food(NamedTuple):
    name: str
    rim: str
    tint: str
    shapes: list[Shape]


def _berry(x: float, y: float) -> list[Shape]:
    return [
        circle(x, y, 22, "#4d5fc7", "#252e73", 4),
        Path(star(x + 3, y - 4, 9, 4), "#252e73"),
        Oval(x - 10, y - 8, 3, 5, "#b9c3f7", tilt=30),
    ]


FOODS = {
    "1": Food("sunflower seed", "#8a7f76", "#ebe5df", [
        Path("M 26 -44 C 44 -4 26 40 -10 42 C -44 40 -44 -8 26 -44 Z", "#3f3a38", INK, 4),
        Path("M 19 -32 Q -24 0 -21 28 M 21 -28 Q 6 6 -7 34 M 25 -24 Q 27 12 9 31",
             "", "#f3ead8", 4),
    ]),
    "2": Food("peas", "#7cb82f", "#e4f3c8", [
        Path("M -46 34 C -46 -22 0 -46 44 -38 C 46 10 8 46 -46 34 Z", "#3c8a2e", _DARK_LEAF, 4),
        *(circle(d * 21, -d * 17 - 2, 14, "#b4e45c", _DARK_LEAF, 3) for d in (-1, 0, 1)),
    ]),
    "3": Food("carrot", "#f28a1e", "#ffe3c2", [
        Oval(20, -33, 7, 17, _LEAF, _DARK_LEAF, 3, 5),
        Oval(35, -20, 7, 16, _LEAF, _DARK_LEAF, 3, 80),
        Oval(31, -32, 7, 18, _LEAF, _DARK_LEAF, 3, 42),
        Path("M -44 42 Q -26 -6 0 -26 C 16 -34 34 -14 26 2 Q 2 28 -44 42 Z",
             "#f7871b", "#a84d00", 4),
        Path("M -11 -13 L -1 -4 M -25 10 L -16 17 M 10 13 L 3 6", "", "#a84d00", 4),
    ]),
    "4": Food("blueberries", "#4d6fe0", "#d9e1fd", [
        *_berry(2, -22), *_berry(-23, 14), *_berry(20, 15),
    ]),
    "5": Food("cheese", "#e8bb16", "#fff3b8", [
        Path("M -44 -2 L 16 -38 Q 38 -30 44 -12 Z", "#ffe680", "#a87400", 4),
        Path("M -44 -2 L 44 -12 L 44 26 L -44 36 Z", "#ffc928", "#a87400", 4),
        circle(-24, 17, 8, "#d99400"), circle(3, 6, 6, "#d99400"), circle(25, 13, 8, "#d99400"),
        Oval(13, -21, 8, 4, "#e8b320"),
    ]),
    "6": Food("broccoli", "#159a83", "#c9eee5", [
        Path("M -18 0 Q -8 20 -13 43 L 13 43 Q 8 20 18 0 Z", "#b5dd7c", _DARK_LEAF, 4),
        *(circle(x, y, r, "#2f9147", "#17552a", 4) for x, y, r in (
            (-14, -26, 18), (14, -26, 18), (-28, -5, 17), (28, -5, 17), (0, -6, 19))),
        *(circle(x, y, 3, "#8fd48b") for x, y in (
            (-18, -32), (16, -32), (-32, -6), (0, -10), (31, -7))),
    ]),
    "7": Food("strawberry", "#e23b3b", "#ffd9d6", [
        Path("M 0 -28 C 56 -44 42 24 0 45 C -42 24 -56 -44 0 -28 Z", "#e8323c", "#8f1420", 4),
        Path("M 0 -45 L 7 -34 L 26 -36 L 16 -25 L 17 -14 L 0 -22 L -17 -14 L -16 -25 L -26 -36 "
             "L -7 -34 Z", _LEAF, _DARK_LEAF, 3),
        *(Oval(x, y, 2.5, 4, "#ffe9a0") for x, y in (
            (-24, -6), (0, -6), (24, -6), (-12, 10), (12, 10), (0, 27))),
    ]),
    "8": Food("watermelon", "#e0589f", "#ffdcee", [
        Path("M -47 -22 L 47 -22 C 47 52 -47 52 -47 -22 Z", "#3c9a3f", "#1d5a24", 4),
        Path("M -37 -22 L 37 -22 C 37 38 -37 38 -37 -22 Z", "#ff5f7e", "#eefadd", 4),
        *(Oval(x, y, 3, 5, INK) for x, y in ((-20, -9), (0, -9), (20, -9), (-10, 6), (10, 6))),
    ]),
}  # fmt: skip


def plate_name(plate: str) -> str:
    special = {WILD: "wild", STAR: "extra push", BROKEN: "broken"}
    return special.get(plate) or FOODS[plate].name


@cache
def plate_art(plate: str, *, stands_for: int = 0) -> Art:
    """A wild may show the number that it stands for. A small plate shows no food."""
    if plate == WILD and stands_for:
        sign = circle(29, -29, 19, GOLD, INK, 2.5), Text("?", 29, -29, 32)
        return Art([*_dish("#a887e0", PURPLE), Text(str(stands_for), -2, 2, 66, WHITE), *sign])
    if plate == WILD:
        sparks = [Path(star(x, y, 8, 2.5, 4), GOLD) for x, y in ((-25, -13), (25, 12))]
        return Art([*_dish("#a887e0", PURPLE), *sparks, Text("?", 0, -1, 66, WHITE)])
    if plate == STAR:
        return Art([*_dish("#79b8ec", "#174a86"), Path(star(0, 0, 35, 16), GOLD, "#fff3b8", 2)])
    if plate == BROKEN:
        return Art(_broken())
    food = FOODS[plate]
    picture = Group(food.shapes, -14, -14, 0.54)
    number, rim = Text(plate, 14, 9, 57), circle(0, -1, 43, "", food.rim, 6.5)
    return Art(
        [*_dish(food.rim, _CHINA), picture, number._replace(halo=_CHINA), rim, number],
        plain=Art([*_dish(food.rim, food.tint), Text(plate, 0, -1, 70)]),
    )


@cache
def arrow_art(dx: int, dy: int, fill: str, plate: str | None = None) -> Art:
    """A lit arrow bears the sign of the plate that would fall; with no fill it is a chevron."""

    def turned(*points: tuple[float, float]) -> str:
        return polyline((on * dx - across * dy, on * dy + across * dx) for on, across in points)

    if not fill:
        return Art([Path(turned((8, -12), (20, 0), (8, 12)), "", "#46656f", 6)])
    outline = turned((-46, -24), (0, -24), (0, -45), (46, 0), (0, 45), (0, 24), (-46, 24))
    sign = Group(_sign(plate) if plate else [], -8 * dx, -8 * dy)
    return Art([Path(f"{outline} Z", fill, fill, 6), sign])


def _sign(plate: str) -> list[Shape]:
    """What is on a plate, without the plate."""
    if plate == STAR:
        return [Path(star(0, 1, 25, 11), "#174a86")]
    if plate == BROKEN:
        return [Path("M -13 -13 L 13 13 M 13 -13 L -13 13", "", RED, 10)]
    return [Text(plate, 0, 0, 54, PURPLE if plate == WILD else INK)]


def _dish(rim: str, well: str) -> list[Shape]:
    return [circle(0, 3, 46, SHADOW), circle(0, -1, 46, rim), circle(0, -1, 39.5, well)]


def _broken() -> list[Shape]:
    left = "M -8 -46 C -60 -40 -62 42 -4 45 L -11 26 L 3 10 L -10 -8 L 1 -26 Z"
    right = "M 2 -46 Q 16 -46 26 -39 L 25 -25 L 41 -22 C 56 8 38 46 5 45 L -2 27 L 12 10 L -1 -8 "
    cross = "M -17 -17 L 17 17 M 17 -17 L -17 17"
    halves = [Path(half, "#d9d6d2", "#55504b", 3) for half in (left, right + "L 10 -26 Z")]
    return [*halves, Path(cross, "", WHITE, 18), Path(cross, "", RED, 11)]


@cache
def ring_art(colour: str) -> Art:
    return Art([circle(0, 0, 45, "", INK, 9), circle(0, 0, 45, "", colour, 5.5)])

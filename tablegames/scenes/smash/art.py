"""The pictures of the cards. A rank shows as dice pips, and each other card has its own sign."""

from collections.abc import Iterable
from functools import cache

from tablegames.drawing import palette
from tablegames.drawing.palette import INK, SHADOW, WHITE
from tablegames.drawing.shapes import Art, Group, Path, Rect, Shape, Sprite, Text, circle, star
from tablegames.smash.cards import JOKER, RANK_OF, STAR

ASPECT = 1.4
_RANK_COLOURS = ("#1b559c", "#1d6b3a", "#a34a00", "#b3261e")  # three ranks to each
_CORNERS, _SLANT = [(-1, -1), (1, 1), (-1, 1), (1, -1)], [(-1, 1), (1, -1)]
_PIPS = (
    [(0, 0)],
    _SLANT,
    [*_SLANT, (0, 0)],
    _CORNERS,
    [*_CORNERS, (0, 0)],
    [*_CORNERS, (-1, 0), (1, 0)],
)
_SIGNS = {
    "reverse": "M -24 -14 L 24 -14 M 11 -27 L 24 -14 L 11 -1 "
               "M 24 16 L -24 16 M -11 3 L -24 16 L -11 29",
    "skip": "M -26 -20 L -6 0 L -26 20 M -3 -20 L 17 0 L -3 20 M 27 -20 L 27 20",
    "low": "M 0 -26 L 0 24 M -20 4 L 0 24 L 20 4",
    "free": "M 0 -27 L 0 27 M -16 -11 L 0 -27 L 16 -11 M -16 11 L 0 27 L 16 11",
}  # fmt: skip


def _blank(fill: str, edge: str = INK) -> list[Shape]:
    return [
        Rect(-45, -63, 94, 132, SHADOW, radius=11),
        Rect(-47, -67, 93, 132, fill, edge, 2.5, 11),
    ]


def _die(face: int, x: float, colour: str) -> Group:
    pips = [circle(9 * dx, 9 * dy, 3.7, WHITE) for dx, dy in _PIPS[face - 1]]
    return Group([Rect(-18, -18, 36, 36, colour, radius=7), *pips], x, 35)


@cache
def card_art(card: str) -> Art:
    if rank := RANK_OF.get(card):
        colour = _RANK_COLOURS[(rank - 1) // 3]
        dice = (
            [_die(rank, 0, colour)]
            if rank <= 6
            else [_die(6, -20, colour), _die(rank - 6, 20, colour)]
        )
        shapes = [*_blank("#fffdf8"), Text(card, 0, -24, 68, colour), *dice]
    elif card == STAR:
        sign = Path(star(0, -14, 39, 17), "#fffbe0", "#7a5600", 3.5)
        shapes = [*_blank(palette.GOLD), sign, Text(card, 0, 44, 28)]
    elif card == JOKER:
        hat = "M -25 12 Q -22 -12 -33 -26 Q -14 -26 -9 -10 Q -8 -30 0 -44 Q 8 -30 9 -10 "
        shapes = [
            *_blank(palette.PURPLE),
            Path(hat + "Q 14 -26 33 -26 Q 22 -12 25 12 Z", "#ff8ac2", WHITE, 3),
            Rect(-27, 8, 54, 11, WHITE, radius=4),
            *(circle(x, y, 6.5, palette.GOLD) for x, y in ((-33, -27), (0, -47), (33, -27))),
            Text(card, 0, 44, 28, WHITE),
        ]
    else:
        sign_of = Group([Path(_SIGNS[card], "", WHITE, 9)], 0, -17)
        shapes = [*_blank("#0e6a70"), sign_of, Text(card, 0, 44, 28, WHITE, room=82)]
    return Art(shapes, 100 * ASPECT)


def card_sprites(cards: Iterable[str]) -> list[Sprite]:
    return [Sprite(card_art(card), key=card) for card in cards]


CARD_BACK = Art(
    [
        *_blank("#a8323e", WHITE),
        Rect(-36, -56, 71, 110, "", "#f0b9a8", 3, 6),
        Path(star(0, -1, 30, 16, 8), "#f0b9a8"),
    ],
    100 * ASPECT,
)


@cache
def halo(colour: str) -> Art:
    edge = Rect(-45, -65, 90, 130, "", colour, 10, 11)
    return Art([edge, Rect(-40, -60, 80, 120, "", INK, 2, 7)], 100 * ASPECT)

"""The strip of players across the top of every play area."""

from collections.abc import Sequence

from tablegames.core.words import counted, distinct_names, listed, signed
from tablegames.drawing import palette
from tablegames.drawing.shapes import Path, Pose, Rect, Shape, Sprite, Target, Text
from tablegames.scenes.cast import CAST
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.sizes import PLAY_HEIGHT, PLAY_WIDTH
from tablegames.scenes.wishes import Watch

_MARGIN, _HEIGHT = 6, 56
BELOW_SCOREBOARD = _MARGIN + _HEIGHT + 8


def portrait(seat: int, players: int) -> Pose:
    """Where a seat's hamster is in the strip."""
    card = _card(seat, players)
    if players > 4:
        return Pose(card.x + 20, card.y + 37, 34)
    return Pose(card.x + 28, card.y + _HEIGHT / 2, 48)


def _card(seat: int, players: int) -> Rect:
    pitch = (PLAY_WIDTH - _MARGIN) / players
    return Rect(_MARGIN + seat * pitch, _MARGIN, pitch - _MARGIN, _HEIGHT, radius=10)


def scoreboard(
    context: SceneContext,
    scores: Sequence[int | None],
    lit: Sequence[int],
    asides: Sequence[str] = (),
) -> list[Shape]:
    """The surround, and a card for each seat. A lit card has a pointer as well as its colour."""
    shapes: list[Shape] = [Rect(0, 0, PLAY_WIDTH, PLAY_HEIGHT, palette.NIGHT, radius=12)]
    players = len(scores)
    names = distinct_names(context.names, {2: 16, 3: 15, 4: 10}.get(players, 11))
    for seat, (name, score) in enumerate(zip(names, scores, strict=True)):
        card, face, is_lit = _card(seat, players), portrait(seat, players), seat in lit
        fill, ink = (palette.GOLD, palette.INK) if is_lit else (palette.DUSK, palette.WHITE)
        left, right = face.x + face.size / 2 + 3, card.x + card.width - 6
        name_left = card.x + 7 if players > 4 else left
        room, figure = right - name_left, "?" if score is None else signed(score)
        shapes += [
            card._replace(fill=fill),
            Sprite(CAST[context.looks[seat]], face),
            Text(name, name_left, 18, 15, ink, "left", room=room),
            Text(figure, left, 44, 26, ink, "left", room=32 if players > 4 else 46),
        ]
        if asides and asides[seat]:
            room = right - left - (30 if players > 4 else 46)
            shapes.append(Text(asides[seat], right + 2, 46, 16, ink, "right", room=room))
        if is_lit:
            middle, bottom = card.x + card.width / 2, card.y + _HEIGHT - 1
            pointer = f"M {middle - 10} {bottom} L {middle + 10} {bottom} L {middle} {bottom + 9} Z"
            shapes.append(Path(pointer, fill))
    return shapes


def watch_target(context: SceneContext, seat: int, card: Rect | None = None) -> Target:
    """A tap on a player shows their breakdown. The keyboard has the menu instead."""
    x, y, width, height = (card or _card(seat, len(context.names)))[:4]
    middle = (x + width / 2, y + height / 2)
    return Target(*middle, width, height, context.names[seat], Watch(seat), is_open=False)


def badge(
    words: str, x: float, y: float, fill: str = palette.WHITE, ink: str = palette.INK
) -> list[Shape]:
    """A figure or a word, readable on any background."""
    width = 9 + 9 * len(words)
    return [
        Rect(x - width / 2, y - 10, width, 20, fill, palette.INK, 1.5, 10),
        Text(words, x, y, 16, ink),
    ]


def review_badge(context: SceneContext, move: object, x: float, y: float) -> list[Shape]:
    """In a review, which move was played and which was better."""
    if context.regretted is None or move not in (context.regretted, context.hinted):
        return []
    x = min(max(x, 34), PLAY_WIDTH - 34)
    return badge("better", x, y, palette.HINT) if move == context.hinted else badge("played", x, y)


def scores_in_words(names: Sequence[str], scores: Sequence[int | None]) -> str:
    said = ["hidden" if score is None else signed(score) for score in scores]
    return f"Scores: {', '.join(map(' '.join, zip(names, said, strict=True)))}."


def verdict(names: Sequence[str], scores: Sequence[int]) -> str:
    """Who has won."""
    best = [name for name, score in zip(names, scores, strict=True) if score == max(scores)]
    points = counted(max(scores), "point")
    if len(best) == 1:
        return f"{best[0]} wins with {points}!"
    return f"A draw at {points}." if len(names) == 2 else f"{listed(best)} share the win: {points}."

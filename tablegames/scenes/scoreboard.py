"""What all play areas have: the strip of players at the top, badges, and at last the ranking."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from tablegames.core.words import counted, distinct_names, listed, signed
from tablegames.drawing import palette
from tablegames.drawing.shapes import Group, Path, Pose, Rect, Scene, Shape, Sprite, Target, Text
from tablegames.drawing.trays import Tray, drawn, flow
from tablegames.scenes.cast import CAST
from tablegames.scenes.heading import headed
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.sizes import PLAY_HEIGHT, PLAY_WIDTH
from tablegames.scenes.wishes import Watch

BELOW_SCOREBOARD = 70
_SURROUND = Rect(0, 0, PLAY_WIDTH, PLAY_HEIGHT, palette.NIGHT, radius=12)


def portrait(seat: int, players: int, width: float = PLAY_WIDTH) -> Pose:
    return Pose(seat * (width - 4) / players + 26, 45, 36)


def scoreboard(
    context: SceneContext,
    scores: Sequence[int | None],
    lit: Sequence[int],
    asides: Sequence[str] = (),
    width: float = PLAY_WIDTH,
) -> tuple[list[Shape], list[Target]]:
    """The surround, and a card for each seat. A lit card has a pointer as well as its colour."""
    shapes: list[Shape] = [_SURROUND]
    targets, pitch = [], (width - 4) / len(scores)
    names = distinct_names(context.names, int(pitch / 11))
    for seat, (name, score) in enumerate(zip(names, scores, strict=True)):
        fill, ink = (palette.GOLD, palette.INK) if seat in lit else (palette.DUSK, palette.WHITE)
        card = Rect(4 + seat * pitch, 4, pitch - 4, 60, fill, radius=10)
        figure, aside = "?" if score is None else signed(score), asides[seat] if asides else ""
        room = max(20, card.width - 50 - 16 * len(figure)) if aside else 0
        shapes += [
            card,
            Text(name, card.x + 7, 17, 21, ink, "left", room=card.width - 12),
            Sprite(CAST[context.looks[seat]], portrait(seat, len(scores), width)),
            Text(figure, card.x + 43, 46, 28, ink, "left", room=card.width - 48 - room),
            Text(aside, card.right - 4, 47, 19, ink, "right", room=room),
        ]
        if seat in lit:
            x, y = card.centre[0], card.bottom - 1
            shapes.append(Path(f"M {x - 10:g} {y} L {x + 10:g} {y} L {x:g} {y + 8} Z", fill))
        targets.append(_watch_target(context, seat, card))
    return shapes, targets


def _watch_target(context: SceneContext, seat: int, card: Rect) -> Target:
    """A tap on a player shows their breakdown. The keyboard has the menu instead."""
    return Target(*card.centre, *card[2:4], context.names[seat], Watch(seat), is_open=False)


class Standing(NamedTuple):
    score: int
    note: str = ""
    trays: Sequence[Tray] = ()  # that show how it was scored


def ranking(
    context: SceneContext, standings: Sequence[Standing], area: Rect, columns: int
) -> tuple[list[Shape], list[Target]]:
    width, height = area.width / columns, area.height / ceil(len(standings) / columns)
    shapes, targets, zoom = [], [], 1 if columns == 1 else 0.7
    in_order = sorted(enumerate(standings), key=lambda each: -each[1].score)
    for place, (seat, (score, note, trays)) in enumerate(in_order):
        x, y = area.x + place % columns * width, area.y + place // columns * height
        rank = 1 + sum(other.score > score for other in standings)
        edge = palette.GOLD if rank == 1 else ""
        card = Rect(x + 4, y + 4, width - 8, height - 8, palette.PAPER, edge, 6, 10)
        title = f"{rank}. {context.names[seat]}: {signed(score, plus=context.is_closing)}"
        placed = flow(trays, Rect(0, 0, (width - 24) / zoom, (height - 64) / zoom), 60)
        shapes += headed(card, title, note, palette.SOFT_INK, 26, CAST[context.looks[seat]])
        shapes.append(Group(drawn(placed), x + 12, y + 54, zoom))
        targets.append(_watch_target(context, seat, card))
    return shapes, targets


def result_scene(
    context: SceneContext, game: str, standings: Sequence[Standing], columns: int, height: float
) -> Scene:
    scores = [standing.score for standing in standings]
    headline = verdict(context.names, scores)
    title = Text(headline, PLAY_WIDTH / 2, 30, 28, palette.GOLD, room=PLAY_WIDTH - 20)
    shapes, targets = ranking(context, standings, Rect(4, 52, PLAY_WIDTH - 8, height), columns)
    words = f"{game} is over. {headline} {scores_in_words(context.names, scores)}"
    return Scene(PLAY_WIDTH, PLAY_HEIGHT, [_SURROUND, title, *shapes], words, targets)


def badge(
    words: str, x: float, y: float, fill: str = palette.WHITE, ink: str = palette.INK
) -> list[Shape]:
    width = 10 + 10.5 * len(words)
    return [
        Rect(x - width / 2, y - 11, width, 22, fill, palette.INK, 1.5, 11),
        Text(words, x, y, 19, ink),
    ]


def review_badge(context: SceneContext, move: object, x: float, y: float) -> list[Shape]:
    if context.regretted is None or move not in (context.regretted, context.hinted):
        return []
    x = min(max(x, 38), PLAY_WIDTH - 38)
    return badge("better", x, y, palette.HINT) if move == context.hinted else badge("played", x, y)


def scores_in_words(names: Sequence[str], scores: Sequence[int | None]) -> str:
    said = ["hidden" if score is None else signed(score) for score in scores]
    return f"Scores: {', '.join(map(' '.join, zip(names, said, strict=True)))}."


def verdict(names: Sequence[str], scores: Sequence[int]) -> str:
    best = [name for name, score in zip(names, scores, strict=True) if score == max(scores)]
    points = counted(max(scores), "point")
    if len(best) == 1:
        return f"{best[0]} wins with {points}!"
    return f"A draw at {points}." if len(names) == 2 else f"{listed(best)} share the win: {points}."

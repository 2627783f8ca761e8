"""Hamster Table's other pictures: the result, and the galleries."""

from math import ceil

from tablegames.core.names import HAMSTER_NAMES
from tablegames.core.words import signed
from tablegames.drawing import palette
from tablegames.drawing.shapes import Group, Pose, Rect, Scene, Shape, Sprite, Text
from tablegames.drawing.trays import gallery
from tablegames.hamsters.rules import View
from tablegames.scenes.cast import CAST
from tablegames.scenes.plates.art import plate_art, plate_name
from tablegames.scenes.plates.layouts import layout_shapes
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.scoreboard import scores_in_words, verdict, watch_target
from tablegames.scenes.sizes import PLAY_HEIGHT, PLAY_WIDTH
from tablegames.scoring import arrange
from tablegames.scoring.rules import PLATES


def result_scene(view: View, context: SceneContext) -> Scene:
    """Every player's layout, the winner first."""
    layouts = [arrange(catch) for catch in view.catches]
    scores = [layout.score for layout in layouts]
    headline = verdict(context.names, scores)
    shapes: list[Shape] = [
        Rect(0, 0, PLAY_WIDTH, PLAY_HEIGHT, palette.NIGHT, radius=12),
        Text(headline, PLAY_WIDTH / 2, 30, 28, palette.GOLD, room=PLAY_WIDTH - 20),
    ]
    columns, zoom = (1, 1.0) if len(scores) <= 2 else (1, 0.8) if len(scores) == 3 else (2, 0.7)
    width, height = (PLAY_WIDTH - 8) / columns, (PLAY_HEIGHT - 56) / ceil(len(scores) / columns)
    targets = []
    for place, seat in enumerate(sorted(range(len(scores)), key=lambda seat: -scores[seat])):
        x, y = 8 + place % columns * width, 56 + place // columns * height
        rank = 1 + sum(score > scores[seat] for score in scores)
        edge = palette.GOLD if rank == 1 else ""
        area = Rect(0, 0, (width - 20) / zoom, (height - 52) / zoom)
        targets.append(watch_target(context, seat, Rect(x, y, width - 8, height - 8)))
        own = context.layouts.get(seat)
        title = f"{rank}. {context.names[seat]}{f' (laid out {signed(own.score)})' if own else ''}"
        shapes += [
            Rect(x, y, width - 8, height - 8, palette.PAPER, edge, 5, 10),
            Sprite(CAST[context.looks[seat]], Pose(x + 24, y + 21, 34)),
            Text(title, x + 46, y + 21, 18, align="left", room=width - 120),
            Text(signed(scores[seat]), x + width - 18, y + 21, 26, align="right"),
            Group(layout_shapes(layouts[seat], area, largest=60)[0], x + 6, y + 40, zoom),
        ]
    words = f"Hamster Table is over. {headline} {scores_in_words(context.names, scores)}"
    return Scene(PLAY_WIDTH, PLAY_HEIGHT, shapes, words, targets)


def plate_gallery() -> Scene:
    return gallery([(plate_name(plate), plate_art(plate, 72)) for plate in PLATES])


def hamster_gallery() -> Scene:
    return gallery(list(zip(HAMSTER_NAMES, CAST, strict=True)))

from collections.abc import Iterable, Sequence

from tablegames.core.words import signed
from tablegames.drawing import palette
from tablegames.drawing.shapes import Pose, Rect, Scene, Shape, Sprite
from tablegames.drawing.trays import Tray, drawn, flow
from tablegames.scenes.heading import headed
from tablegames.scenes.plates.art import plate_art
from tablegames.scenes.sizes import paper
from tablegames.scoring.layout import Layout, plates_in
from tablegames.scoring.rules import BROKEN, BROKEN_COST

_FILLS = {"set": palette.PALE_BLUE, "run": palette.PALE_GREEN}


def trays_of(layout: Layout, route: tuple[Pose, ...] = ()) -> list[Tray]:
    def pieces(plates: Iterable[tuple[str, int]]) -> list[Sprite]:
        return [Sprite(plate_art(p, stands_for=n), key=p, route=route) for p, n in plates]

    trays = [
        Tray(pieces(plates_in(meld)), f"{meld.kind} +{meld.points}", _FILLS[meld.kind])
        for meld in layout.melds
    ]
    idle = pieces((plate, 0) for plate in layout.leftover if plate != BROKEN)
    broken = pieces((plate, 0) for plate in layout.leftover if plate == BROKEN)
    trays.append(Tray(idle, "left over"))
    trays.append(Tray(broken, f"broken −{BROKEN_COST * len(broken)}", palette.PALE_RED))
    return [tray for tray in trays if tray.pieces]


def layout_picture(layout: Layout, title: str = "Score", width: int = 600) -> Scene:
    placed = flow(trays_of(layout), Rect(10, 40, width - 20, 2000))
    height = placed[-1].frame.bottom + 10 if placed else 42
    shapes = [*headed(paper(width, height), f"{title}: {signed(layout.score)}"), *drawn(placed)]
    return Scene(width, height, shapes, f"{title}: {layout.summary()}")


def side_by_side(layouts: Sequence[tuple[str, Layout]], width: int = 840) -> Scene:
    """Layouts in columns. The last is the best, and the others say how far they fall short."""
    pitch, best = width / len(layouts), layouts[-1][1].score
    columns = [
        flow(trays_of(layout), Rect(pitch * place + 16, 52, pitch - 32, 2000), 52)
        for place, (_, layout) in enumerate(layouts)
    ]
    height = max((tray.frame.bottom for trays in columns for tray in trays), default=52) + 18
    shapes: list[Shape] = [paper(width, height)]
    for place, (name, layout) in enumerate(layouts):
        short, title = best - layout.score, f"{name}: {signed(layout.score)}"
        edge, line = (palette.LINE, 1.5) if short else (palette.GREEN, 4)
        card = Rect(pitch * place + 7, 8, pitch - 14, height - 16, palette.WHITE, edge, line, 10)
        shapes += headed(card, title, f"{short} short" if short else "", palette.RED, 22)
        shapes += drawn(columns[place])
    words = "\n".join(f"{name}: {layout.summary()}" for name, layout in layouts)
    return Scene(width, height, shapes, words)

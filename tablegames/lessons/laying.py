"""A student's own layout, made by tapping: what is chosen, what is laid, and its picture."""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import ceil

from tablegames.core.errors import IllegalMoveError
from tablegames.core.words import spelt
from tablegames.drawing import palette
from tablegames.drawing.shapes import Pose, Rect, Scene, Shape, Sprite, Target, Text
from tablegames.drawing.trays import flow
from tablegames.scenes.plates.art import plate_art, plate_name, ring_art
from tablegames.scenes.sizes import paper
from tablegames.scoring.layout import Layout, Meld, lay_out
from tablegames.scoring.rules import FOOD_NUMBERS, NUMBERS, SHORTEST_RUN, SMALLEST_SET, WILD

WIDTH, HEIGHT = 600, 380
MOST_PLATES = 48

Chosen = tuple[tuple[int, int], ...]  # each plate's place in the hand, and its number (0: unnamed)


@dataclass(frozen=True)
class Laying:
    plates: str
    laid: tuple[Chosen, ...] = ()
    chosen: Chosen = ()

    @property
    def needs_a_number(self) -> bool:
        return any(number == 0 for _, number in self.chosen)

    def toggled(self, place: int) -> Laying:
        named = tuple(pair for pair in self.chosen if pair[1] and pair[0] != place)
        if place in dict(self.chosen):
            return replace(self, chosen=named)
        plate = self.plates[place]
        return replace(self, chosen=(*named, (place, 0 if plate == WILD else int(plate))))

    def with_wild_as(self, number: int) -> Laying:
        return replace(self, chosen=tuple((place, n or number) for place, n in self.chosen))

    def with_meld_laid(self) -> Laying:
        if self.needs_a_number:
            raise IllegalMoveError("First choose the number that the wild stands for.")
        chosen = tuple(sorted(self.chosen, key=lambda pair: (pair[1], pair[0])))
        numbers = [number for _, number in chosen]
        if len(numbers) < SMALLEST_SET:
            raise IllegalMoveError(f"Tap at least {spelt(SMALLEST_SET)} plates first.")
        if len(set(numbers)) > 1:
            if numbers != list(range(numbers[0], numbers[0] + len(numbers))):
                raise IllegalMoveError(
                    f"{' '.join(map(str, numbers))} is neither one number nor numbers in a row."
                )
            if len(numbers) < SHORTEST_RUN:
                raise IllegalMoveError(f"A run needs at least {spelt(SHORTEST_RUN)} plates.")
        return Laying(self.plates, (*self.laid, chosen))

    def layout(self) -> Layout:
        melds = [
            Meld(
                "set" if pairs[0][1] == pairs[-1][1] else "run",
                tuple(number for _, number in pairs),
                tuple(number for place, number in pairs if self.plates[place] == WILD),
            )
            for pairs in self.laid
        ]
        return lay_out(self.plates, melds)

    def scene(self) -> Scene:
        shapes: list[Shape] = [
            paper(WIDTH, HEIGHT),
            Rect(8, 8, WIDTH - 16, 150, palette.SAND, radius=10),
        ]
        targets: list[Target] = []
        if self.needs_a_number:
            self._add_numbers(shapes, targets)
        else:
            self._add_melds(shapes, targets)
        self._add_shelf(shapes, targets)
        return Scene(WIDTH, HEIGHT, shapes, f"Your {self.layout().summary().lower()}", targets)

    def _add_shelf(self, shapes: list[Shape], targets: list[Target]) -> None:
        count, chosen = len(self.plates), dict(self.chosen)
        rows = 1 if count <= 8 else 2 if count <= 24 else 3
        per_row = max(1, ceil(count / rows))
        size = min(84, 144 / rows, (WIDTH - 24) / per_row)
        in_melds = {place for pairs in self.laid for place, _ in pairs}
        for place, plate in enumerate(self.plates):
            if place in in_melds:
                continue
            row, column = divmod(place, per_row)
            x = WIDTH / 2 + (column - (per_row - 1) / 2) * size
            pose = Pose(x, 83 + (row - (rows - 1) / 2) * size, size * 0.92)
            shapes.append(
                Sprite(plate_art(plate, pose.size, chosen.get(place, 0)), pose, ("plate", place))
            )
            if place in chosen:
                shapes.append(Sprite(ring_art(palette.GOLD), pose._replace(size=size * 1.04)))
            if plate in NUMBERS + WILD:
                label = f"{plate} ({plate_name(plate)}){', chosen' if place in chosen else ''}"
                targets.append(Target(*pose[:2], size, size, label, wish=self.toggled(place)))

    def _add_numbers(self, shapes: list[Shape], targets: list[Target]) -> None:
        shapes.append(Text("What does the wild stand for?", WIDTH / 2, 210, 24))
        for number in FOOD_NUMBERS:
            pose = Pose(WIDTH / 2 + (number - 4.5) * 70, 280, 64)
            shapes.append(Sprite(plate_art(WILD, 64, number), pose))
            targets.append(
                Target(*pose[:2], 70, 70, f"as {number}", wish=self.with_wild_as(number))
            )

    def _add_melds(self, shapes: list[Shape], targets: list[Target]) -> None:
        if not self.laid:
            words = "Your sets and runs go here. Tap one to take it back."
            shapes.append(Text(words, WIDTH / 2, 265, 18, palette.SOFT_INK, bold=False))
        trays = flow(
            [len(pairs) for pairs in self.laid], Rect(8, 168, WIDTH - 16, HEIGHT - 176), 68
        )
        for pairs, meld, tray in zip(self.laid, self.layout().melds, trays, strict=True):
            fill = palette.PALE_BLUE if meld.kind == "set" else palette.PALE_GREEN
            shapes += tray.shapes(f"{meld.kind} +{meld.points}", fill)
            for (place, number), pose in zip(pairs, tray.poses, strict=True):
                shapes.append(
                    Sprite(plate_art(self.plates[place], pose.size, number), pose, ("plate", place))
                )
            x, y, width, height = tray.frame[:4]
            taken_back = replace(self, laid=tuple(each for each in self.laid if each != pairs))
            targets.append(
                Target(
                    x + width / 2,
                    y + height / 2,
                    width,
                    height,
                    f"take back {meld}",
                    wish=taken_back,
                )
            )

"""A catch being laid out one meld at a time; then why that is best, and what would help."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from tablegames.core.words import counted, listed, signed
from tablegames.drawing import palette
from tablegames.drawing.shapes import Art, Pose, Rect, Scene, Shape, Sprite, Text
from tablegames.drawing.trays import PlacedTray, Tray, drawn, stacked
from tablegames.scenes.breakdown import BAND, Breakdown, Reckoning, being_laid
from tablegames.scenes.cast import CAST
from tablegames.scenes.heading import HEADING_HEIGHT, headed
from tablegames.scenes.plates.art import plate_art, ring_art
from tablegames.scenes.plates.layouts import trays_of
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.sizes import BREAKDOWN_HEIGHT, BREAKDOWN_WIDTH, paper
from tablegames.scoring import arrange, explain, score
from tablegames.scoring.explanation import plate_words
from tablegames.scoring.gains import gain_from, meld_words, new_melds
from tablegames.scoring.layout import Layout
from tablegames.scoring.reasons import Rival, as_a_rival, rival_of
from tablegames.scoring.rules import NUMBERS, PLATES, WILD

_HAMSTER = Pose(30, 26, 16, 0)  # in the heading, where a new plate comes from
_ABOVE_THE_BAND = Rect(12, HEADING_HEIGHT + 2, BREAKDOWN_WIDTH - 24, BAND.y - HEADING_HEIGHT - 10)
_ALL_THE_ROOM = _ABOVE_THE_BAND._replace(height=_ABOVE_THE_BAND.height + BAND.height + 4)
_TITLE_HEIGHT = 34  # of the layout that is shown under the best
_READABLE = 28  # beside a rival, the gains give up their room before plates get smaller than this


def laying_steps(plates: str, own: Layout | None = None) -> list[Reckoning]:
    return Catch(plates, aside=_points(plates) if own else "", own=own, shows_gains=not own).steps()


def catch_breakdown(
    won: Sequence[str], context: SceneContext, seat: int, is_over: bool = False
) -> Breakdown:
    """At the end, a person who laid out their own plates sees that layout under the best."""
    plates, title, face = "".join(won), f"{context.names[seat]}’s catch", CAST[context.looks[seat]]
    if not (plates or is_over):
        example = partial(Catch("3?5771x", "An example", "how plates score").scene, laid=9)
        return Breakdown([Reckoning(f"{title} has no plates yet, so it scores 0.", 0, example)])
    if is_over and seat in context.layouts:
        catch = Catch(plates, title, f"at best {_points(plates)}", face, context.layouts[seat])
    else:
        latest, shows_gains = plates[-1:], context.shows_gains and not is_over
        aside = f"latest: {plate_words(latest)}" if latest else ""
        if gain := gain_from(plates[:-1], latest):
            aside += f", {signed(gain, plus=True)}"
        catch = Catch(plates, title, aside, face, None, shows_gains, is_in_order=True)
    return Breakdown(catch.steps(), subject=seat, plates=plates)


def _points(plates: str) -> str:
    return counted(score(list(plates)), "point")


@dataclass(frozen=True)
class Catch:
    plates: str
    title: str = "The best layout"
    aside: str = ""
    face: Art | None = None
    own: Layout | None = None  # what a person made of them
    shows_gains: bool = False
    is_in_order: bool = False  # whether the last plate is the newest

    @cached_property
    def best(self) -> Layout:
        return arrange(list(self.plates))

    def steps(self) -> list[Reckoning]:
        plates, own, best = self.plates, self.own, self.best
        rival = as_a_rival("Your layout", own, best) if own else rival_of(plates, self.is_in_order)
        steps = [
            Reckoning(each.text, each.total, partial(self.scene, laid))
            for laid, each in enumerate(explain(list(plates)))
        ]
        if own and (missed := arrange(own.leftover).melds):  # that is plainer than any clash
            richest = meld_words(max(missed, key=lambda meld: meld.points))
            words = f"Your layout scores {best.score - own.score} less. To begin with, its loose"
            steps[-1] = replace(steps[-1], text=f"{words} plates still make {richest}.")
        elif rival:
            steps.append(
                Reckoning(rival.reason, best.score, partial(self.scene, len(steps), rival))
            )
        elif own and best.melds:
            steps[-1] = replace(steps[-1], text="Well done: no layout scores more than yours.")
        return steps

    def scene(self, laid: int, rival: Rival | None = None) -> Scene:
        """The first trays filled. Below are the plates that wait, or else what would help."""
        shapes = headed(paper(), self.title, self.aside, palette.SOFT_INK, 26, self.face)
        words = [f"{self.title}; {self.aside}." if self.aside else f"{self.title}."]
        layout = self.best
        other = self.own or (rival and _difference(rival.layout, layout))
        trays = trays_of(layout, route=(_HAMSTER,))
        groups, is_done = [trays, trays_of(other) if other else []], laid >= len(trays)
        best, others = stacked(groups, _ABOVE_THE_BAND, largest=64, gap=_TITLE_HEIGHT)
        is_crowded = rival and best[0].pieces[0].pose.size < _READABLE
        wished = NUMBERS + WILD if self.shows_gains and is_done and not is_crowded else ""
        gains = {plate: gain for plate in wished if (gain := gain_from(self.plates, plate))}
        if is_done and not gains:
            best, others = stacked(groups, _ALL_THE_ROOM, largest=64, gap=_TITLE_HEIGHT)
        so_far = [f"{tray.caption}: {' '.join(_plates(tray))}" for tray in trays[:laid]]
        words.append(f"Laid so far: {'; '.join(so_far) or 'nothing'}.")
        if gains:
            shapes += _what_would_help(gains)
            added = listed(f"{plate} {signed(gain, plus=True)}" for plate, gain in gains.items())
            words.append(f"One more plate would add: {added}.")
        if other and self.plates:
            name = rival.name if rival else "Your layout"
            shapes += _other_layout(name, other, layout.score - other.score, others, bool(self.own))
            words.append(f"{name}: {(rival.layout if rival else other).summary()}.")
        shapes += being_laid(best, laid, {p: plate_art(p) for p in PLATES if p in self.plates})
        if rival and other:
            taker = other.melds.index(rival.taker) if rival.taker else len(other.melds)
            for tray in (best[layout.melds.index(rival.needers[0])], others[taker]):
                shapes += _ring(tray, rival.plate)
        return Scene(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, shapes, " ".join(words))


def _plates(tray: Tray) -> list[str]:
    return [str(piece.key) for piece in tray.pieces]


def _ring(tray: PlacedTray, plate: str) -> list[Shape]:
    """Round the last such plate in a tray, unless it is among those not shown."""
    poses = [piece.pose for piece in tray.pieces if piece.key == plate][-1:]
    rings = [pose._replace(size=pose.size * 1.12) for pose in poses]
    return [Sprite(ring_art(palette.HINT), pose, None, (pose._replace(alpha=0),)) for pose in rings]


def _difference(tempting: Layout, best: Layout) -> Layout:
    """What it does otherwise: the melds and the loose plates that both have are left out."""
    wasted = Counter(tempting.leftover) - Counter(best.leftover)
    melds = new_melds(best.melds, tempting.melds)
    return Layout(tempting.score, tuple(melds), tuple(wasted.elements()))


def _other_layout(
    name: str, other: Layout, short: int, trays: Sequence[PlacedTray], is_own: bool
) -> list[Shape]:
    top, fill = trays[0].frame.y - _TITLE_HEIGHT, palette.PALE_RED if short else palette.WHITE
    card = Rect(6, top + 3, BREAKDOWN_WIDTH - 12, trays[-1].frame.bottom - top + 2, fill, radius=10)
    loss = f"{counted(short, 'point')} {'left on the table' if is_own else 'less'}"
    ink, aside = (palette.RED, loss) if short else (palette.GREEN, "just as good")
    return headed(card, f"{name}: {signed(other.score)}", aside, ink, 18) + drawn(trays)


def _what_would_help(gains: dict[str, int]) -> list[Shape]:
    shapes: list[Shape] = [BAND]
    for row, line in enumerate(("One more", "would add")):
        shapes.append(Text(line, 14, BAND.y + 21 + 18 * row, 16, palette.SOFT_INK, "left"))
    for place, (plate, gain) in enumerate(gains.items()):
        x = 118 + 41.5 * place
        if gain == max(gains.values()):
            shapes.append(Rect(x - 20, BAND.y + 1, 40, 58, palette.GOLD, radius=8))
        shapes.append(Sprite(plate_art(plate), Pose(x, BAND.y + 21, 34)))
        shapes.append(Text(signed(gain, plus=True), x, BAND.y + 49, 17, room=38))
    return shapes

"""Beside Hamster Table without a coach: a player's plates, for them to lay out."""

from collections.abc import Callable
from dataclasses import replace

from tablegames.core.words import counted, signed
from tablegames.scenes.heading import HEADING_HEIGHT, headed_paper
from tablegames.scenes.plates.laying import own_layout_scene
from tablegames.scenes.wishes import Lay
from tablegames.scoring.laying import Laying
from tablegames.table.pad import Pad
from tablegames.table.phases import Phase
from tablegames.widgets.controls import box, show
from tablegames.widgets.page import Page


class OwnPlates:
    def __init__(self, page: Page, submit: Callable[[Lay], None]) -> None:
        self._submit, self._seat = submit, 0
        self.pad = pad = Pad(page, self._change)
        row = box("tg-row", pad.messages.widget, pad.button)
        self.widget = box("tg-side tg-own", row, pad.surface.widget)

    def follow(self, phase: Phase, seat: int) -> None:
        show(self.widget, phase.match.is_laying)
        if not (phase.match.is_laying and (laying := phase.match.laying(seat, phase.state))):
            return
        is_the_same = seat == self._seat and laying == replace(self.pad.laying, chosen=())
        self._phase, self._seat = phase, seat
        self._show(self.pad.laying if is_the_same else laying)

    def _change(self, laying: Laying) -> None:
        if laying.melds == self.pad.laying.melds:
            self._show(laying)
        else:
            self._submit(Lay(self._seat, laying.melds))

    def _show(self, laying: Laying) -> None:
        phase, seat, name = self._phase, self._seat, self._phase.context.names[self._seat]
        laid, score = sum(meld.points for meld in laying.melds), laying.layout.score
        aside, words = f"laid out: {laid}", ""
        if laid != score:
            aside = f"{laid} − {laid - score} broken = {signed(score)}"
        if seat not in phase.match.people:
            aside = counted(len(laying.plates), "plate")
            words = f"{name} lays out at the end. Tap a player to see their plates."
        elif not phase.grants(Lay(seat, ())):
            words = phase.refusal()
        elif not laying.plates:
            words = "Your plates will come here. Lay them out whenever you like."
        back = headed_paper(phase.context, seat, "plates", aside)
        scene = own_layout_scene(laying, back, HEADING_HEIGHT)
        spoken = scene.description if seat in phase.match.people else " ".join(laying.plates)
        scene = replace(scene, description=f"{name}’s plates. {spoken}")
        self.pad.show(laying, replace(scene, targets=()) if words else scene, words)
        show(self.pad.button, not words)

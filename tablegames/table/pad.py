"""Where a person lays out their own plates by tapping: beside a game, or in a lesson."""

from collections.abc import Callable

from tablegames.drawing.shapes import Scene
from tablegames.scenes.sizes import BREAKDOWN_HEIGHT, BREAKDOWN_WIDTH
from tablegames.scoring.laying import Laying
from tablegames.widgets.controls import Messages, set_class
from tablegames.widgets.page import Page
from tablegames.widgets.tappable import TappableSurface


class Pad:
    def __init__(self, page: Page, on_change: Callable[[Laying], object]) -> None:
        self.laying, self._words, self.messages = Laying(""), "", Messages()
        change = self.messages.guard(lambda next_laying: on_change(next_laying()))
        size = BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT
        self.surface = TappableSurface(size, self.messages, page, change)
        self.button = self.messages.button(
            "Lay these as a meld", lambda: on_change(self.laying.with_meld_laid()), "tg-lay"
        )

    def show(self, laying: Laying, scene: Scene, words: str = "") -> None:
        if (laying, words) != (self.laying, self._words):  # or a bot's move would wipe a refusal
            self.messages.say(words or _what_to_do(laying))
        self.laying, self._words = laying, words
        set_class(self.button, "tg-primary", bool(laying.chosen))
        self.surface.show(scene)


def _what_to_do(laying: Laying) -> str:
    if laying.melds and laying.chosen:
        return "Lay them as a new meld, or tap a meld to add them to it."
    if laying.melds:
        return "Tap more plates, or tap a meld to take it back."
    return "Tap the plates of one set or run, then lay them."

"""The row where a hand is typed, or drawn at random."""

from collections.abc import Callable

import ipywidgets

from tablegames.hamsters.dealing import random_hand
from tablegames.scoring.reading import read_plates
from tablegames.widgets.controls import Messages, box


class HandPicker:
    def __init__(self, messages: Messages, on_pick: Callable[[str], None]) -> None:
        self._messages, self._on_pick = messages, on_pick
        self._text = ipywidgets.Text(description="Hand", continuous_update=False)
        self._text.add_class("tg-grow")
        messages.watch(self._text, lambda: self.pick(self._text.value))
        use = messages.button("Use it", lambda: self.pick(self._text.value))
        draw = messages.button("Random", lambda: self.pick(random_hand()))
        self.widget = box("tg-row tg-wrap", self._text, use, draw)

    def pick(self, hand: str) -> None:
        plates = read_plates(hand)
        self._messages.say("")
        self._on_pick(plates)
        self.write(plates)

    def write(self, plates: str) -> None:
        with self._messages.muted():
            self._text.value = " ".join(plates)

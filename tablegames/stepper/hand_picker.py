"""The row where a hand is typed, drawn at random, or taken from a game in progress."""

from collections.abc import Callable

import ipywidgets

from tablegames import hamsters
from tablegames.core.errors import UnreadableError
from tablegames.hamsters.random_hands import random_hand
from tablegames.matches.autosave import Autosave
from tablegames.scoring.reading import read_plates
from tablegames.widgets.controls import Messages, Widget, box


class HandPicker:
    def __init__(self, messages: Messages, on_pick: Callable[[str], None]) -> None:
        self._messages, self._on_pick, self._presses = messages, on_pick, 0
        self._text = ipywidgets.Text(description="Hand", continuous_update=False)
        self._text.add_class("tg-grow")
        messages.watch(self._text, lambda: self.pick(self._text.value))
        self._controls = [
            self._text,
            messages.button("Use it", lambda: self.pick(self._text.value)),
            messages.button("Random", lambda: self.pick(random_hand())),
            messages.button("From my game", self._next_catch),
        ]

    def row(self, *others: Widget) -> Widget:
        return box("tg-row tg-wrap", *self._controls, *others)

    def pick(self, hand: str) -> None:
        plates = read_plates(hand)
        self._messages.say("")
        self._on_pick(plates)
        self.write(plates)

    def write(self, plates: str) -> None:
        with self._messages.muted():
            self._text.value = " ".join(plates)

    def _next_catch(self) -> None:
        """The game is in another notebook, so it is read from its saved file."""
        kept = next(Autosave(hamsters.GAME).kept(), None)
        if not kept:
            raise UnreadableError("No game is saved in this folder yet. Play Hamster Table first.")
        match = kept.match
        assert isinstance(match.state, hamsters.State)
        seat, self._presses = self._presses % len(match.seats), self._presses + 1
        self.pick(" ".join(match.state.view(None).catches[seat]))
        self._messages.say(f"{match.names[seat]}’s catch. Press again for the next player’s.")

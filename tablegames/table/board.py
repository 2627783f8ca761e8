"""The half of a table that is played on: the picture, the prompt under it, and the buttons."""

from collections.abc import Callable, Sequence
from functools import partial

import ipywidgets

from tablegames.drawing.shapes import Target
from tablegames.scenes.sizes import PLAY_HEIGHT, PLAY_WIDTH
from tablegames.scenes.wishes import Action, Command, Make
from tablegames.widgets.controls import Messages, box, offer, set_class, show
from tablegames.widgets.surface import Surface

_MOST_ACTIONS = 3
_ASIDES = (Command.HIDE_CARDS, Command.OTHER_GAME)  # their buttons are plain


class Board:
    def __init__(self, messages: Messages, on_choice: Callable[[Target | Action], None]) -> None:
        self._on_choice = on_choice
        self._actions: Sequence[Action | None] = ()
        self.surface = Surface(PLAY_WIDTH, PLAY_HEIGHT, messages, on_choice, self._mark)
        self._buttons = [
            messages.button("", partial(self._click, place), "tg-primary")
            for place in range(_MOST_ACTIONS)
        ]
        self._moves = ipywidgets.Dropdown(description="Every legal move")
        make = messages.button(
            "Make this move", lambda: on_choice(Action("", Make(self._moves.value)))
        )
        self.widget = box(
            "tg-board",
            self.surface.widget,
            box("tg-row tg-moves", self._moves, make),
            box("tg-row tg-actions", messages.widget, *self._buttons),
        )

    def offer(self, actions: Sequence[Action], moves: Sequence[tuple[str, str]]) -> None:
        """The last action keeps the last button, so that it is always in the same place."""
        self._actions = [*[None] * (_MOST_ACTIONS - len(actions)), *actions]
        for button, action in zip(self._buttons, self._actions, strict=True):
            show(button, action is not None)
            is_aside = action is not None and action.wish in _ASIDES
            with button.hold_sync():
                button.description = action.label if action else ""
                button.disabled = not (action and action.is_enabled)
                set_class(button, "tg-primary", not is_aside)
        self.surface.buttons = [
            Target(_stop_at(place), PLAY_HEIGHT + 50, 0, 0, action.label, action.wish)
            for place, action in enumerate(self._actions)
            if action and action.is_enabled
        ]
        offer(self._moves, moves)

    def _click(self, place: int) -> None:
        if (action := self._actions[place]) and action.is_enabled:
            self._on_choice(action)

    def _mark(self, cursor: Target | None) -> None:
        """The arrow keys reach the buttons too."""
        for place, button in enumerate(self._buttons):
            is_at = cursor is not None and cursor.y > PLAY_HEIGHT and cursor.x == _stop_at(place)
            set_class(button, "tg-cursor", is_at)


def _stop_at(place: int) -> float:
    return PLAY_WIDTH - 90 * (_MOST_ACTIONS - place)

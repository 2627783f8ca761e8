"""The half of a table that is played on: the picture, the prompt under it, and the buttons."""

from collections.abc import Callable, Sequence
from functools import partial

import ipywidgets

from tablegames.drawing.shapes import Target
from tablegames.scenes.sizes import PLAY_HEIGHT, PLAY_WIDTH
from tablegames.scenes.wishes import Action, Command, Make, Wish
from tablegames.table.in_play import Turn
from tablegames.table.phase import Phase
from tablegames.widgets.controls import Messages, box, offer, set_class, show
from tablegames.widgets.page import Page
from tablegames.widgets.tappable import TappableSurface

_MOST_ACTIONS = 3
_ASIDES = (Command.HIDE_CARDS, Command.START_AFRESH, Command.ANOTHER_GAME, Command.SHOW_BEST)


class Board:
    def __init__(self, messages: Messages, page: Page, submit: Callable[[Wish], None]) -> None:
        self._messages, self._submit = messages, submit
        self._actions: Sequence[Action | None] = [None] * _MOST_ACTIONS
        self.surface = TappableSurface((PLAY_WIDTH, PLAY_HEIGHT), messages, page, submit)
        self.surface.on_cursor = self._mark
        self._buttons = [
            messages.button("", partial(self._click, place)) for place in range(_MOST_ACTIONS)
        ]
        self._moves = ipywidgets.Dropdown(description="Every legal move")
        make = messages.button("Make this move", lambda: submit(Make(self._moves.value)))
        self.widget = box(
            "tg-board",
            self.surface.widget,
            box("tg-row tg-moves", self._moves, make),
            box("tg-row tg-actions", messages.widget, box("tg-row", *self._buttons)),
        )

    def follow(self, phase: Phase) -> None:
        self._messages.say("", phase.prompt())
        self._offer(phase.buttons())
        view, label = phase.view, phase.presenter.move_label
        moves = view.legal_moves() if isinstance(phase, Turn) else ()
        offer(self._moves, [(label(view, move), str(move)) for move in moves])

    def _offer(self, actions: Sequence[Action]) -> None:
        """The last action keeps the last button, so that it is always in the same place."""
        self._actions = [*[None] * (_MOST_ACTIONS - len(actions)), *actions]
        for button, action in zip(self._buttons, self._actions, strict=True):
            show(button, action is not None)
            with button.hold_sync():
                button.description = action.label if action else ""
                button.disabled = not (action and action.is_enabled)
                set_class(button, "tg-primary", action is not None and action.wish not in _ASIDES)
        self.surface.buttons = [
            Target(_stop_at(place), PLAY_HEIGHT + 50, 0, 0, action.label, action.wish)
            for place, action in enumerate(self._actions)
            if action and action.is_enabled
        ]

    def _click(self, place: int) -> None:
        if (action := self._actions[place]) and action.is_enabled:
            self._submit(action.wish)

    def _mark(self, cursor: Target | None) -> None:
        """The arrow keys reach the buttons too."""
        for place, button in enumerate(self._buttons):
            is_at = cursor is not None and cursor.y > PLAY_HEIGHT and cursor.x == _stop_at(place)
            set_class(button, "tg-cursor", is_at)


def _stop_at(place: int) -> float:
    return PLAY_WIDTH - 90 * (_MOST_ACTIONS - place)

"""What is played on: the picture, the prompt and the buttons under it, and the story beside it."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

import ipywidgets

from tablegames.drawing.shapes import Target
from tablegames.scenes.sizes import PLAY_HEIGHT, PLAY_WIDTH
from tablegames.scenes.wishes import Action, Command, Make, Wish
from tablegames.table.live import LiveGame
from tablegames.table.phases import Story, Turn
from tablegames.widgets.controls import Messages, box, html, offer, set_class, show
from tablegames.widgets.page import Page
from tablegames.widgets.tappable import TappableSurface

_MOST_ACTIONS = 3
_ASIDES = (Command.HIDE_CARDS, Command.START_AFRESH, Command.ANOTHER_GAME, Command.SHOW_BEST)
_NOT_SAVED = (
    '<div role="alert" class="tg-refusal">This game is not being saved. '
    "See Menu, Saved games.</div>"
)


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
        self._warning, self._printed = html("tg-message"), html("tg-printed")
        self._lines = html("tg-story")
        self.story = box("tg-lately mathjax_ignore", self._warning, self._lines, self._printed)

    def follow(self, live: LiveGame) -> None:
        phase, (name, printed) = live.phase, map(escape, live.printed)
        self._messages.say("", phase.prompt())
        self._offer(phase.buttons())
        labels = {target.wish: target.label for target in self.surface.scene.targets}
        moves = phase.view.legal_moves() if isinstance(phase, Turn) else ()
        offer(self._moves, [(labels.get(Make(move), str(move)), str(move)) for move in moves])
        self._warning.value = _NOT_SAVED if live.autosave.fault else ""
        self._lines.value = _as_html(phase.story())
        self._printed.value = printed and f"{name}’s bot printed:<pre>{printed}</pre>"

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
            Target(PLAY_WIDTH - 90 * place, PLAY_HEIGHT + 50, 0, 0, action.label, action.wish)
            for place, action in enumerate(reversed(actions), start=1)
            if action.is_enabled
        ]

    def _click(self, place: int) -> None:
        if (action := self._actions[place]) and action.is_enabled:
            self._submit(action.wish)

    def _mark(self, cursor: Target | None) -> None:
        """The arrow keys reach the buttons too."""
        wish = cursor.wish if cursor and cursor.y > PLAY_HEIGHT else None
        for button, action in zip(self._buttons, self._actions, strict=True):
            set_class(button, "tg-cursor", action is not None and action.wish == wish)


def _as_html(story: Story) -> str:
    """The news is spoken and stands out: it is the last line, or all under a heading."""
    lines = [escape(line) for line in story.lines]
    if not lines:
        return ""
    if story.heading:
        return f'<div tabindex="0" role="alert"><b>{story.heading}</b> {" ".join(lines)}</div>'
    earlier = "".join(f"<p>{line}</p>" for line in lines[:-1])
    news = f'<p role="alert"><b>{lines[-1]}</b></p>'
    return f'<div tabindex="0" class="tg-from-the-end"><div>{earlier}{news}</div></div>'

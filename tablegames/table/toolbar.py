"""The row above the board: Undo, Hint, Rules and a menu of the rest, or a replay's timeline."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import ipywidgets

from tablegames.scenes.wishes import Command, Watch, Wish
from tablegames.table.phases import Phase, Replay
from tablegames.widgets.controls import Messages, Widget, box, is_shown, offer, show
from tablegames.widgets.transport import Transport

_TOOLS = (Command.UNDO, Command.HINT, Command.BACK, Command.REDO, Command.REPLAY, Command.REVIEW)


class Toolbar:
    def __init__(
        self,
        messages: Messages,
        submit: Callable[[Wish], None],
        go_to: Callable[[int], None],
        pages: Mapping[str, Callable[[], object]],
        switches: Sequence[Widget],
    ) -> None:
        """`pages` has the way to open "Rules", "New game" and "Saved games"."""
        self._messages, self._submit = messages, submit
        self._tools = {each: messages.button(each.value, partial(submit, each)) for each in _TOOLS}
        undo, hint, back, *in_the_menu = self._tools.values()
        rules, *other_pages = (messages.button(words, open_) for words, open_ in pages.items())
        self.timeline: Transport = Transport(
            messages, lambda _: go_to(self.timeline.position), "Move", is_compact=True
        )
        self._whose = messages.watch(ipywidgets.Dropdown(description="Show"), self._watch)
        self._menu = box("tg-menu", *other_pages, *in_the_menu, *switches, self._whose)
        menu = messages.button("Menu", lambda: show(self._menu, not is_shown(self._menu)))
        self.close_menu()
        self.widget = box(
            "tg-row tg-toolbar",
            *(undo, hint, back, self.timeline.widget),
            box("tg-gap"),
            *(rules, menu, self._menu),
        )

    def close_menu(self) -> None:
        show(self._menu, False)

    def follow(self, phase: Phase, watched: int | None) -> None:
        tools = phase.tools()
        for command, button in self._tools.items():
            button.disabled = command not in tools
        show(self._tools[Command.UNDO], not phase.is_in_the_past)
        show(self._tools[Command.HINT], not phase.is_in_the_past and phase.match.is_coached)
        show(self._tools[Command.BACK], Command.BACK in tools)
        show(self.timeline.widget, isinstance(phase, Replay))
        wanted = len(phase.match.moves), phase.position
        if not isinstance(phase, Replay):
            self.timeline.pause()
        elif (self.timeline.last, self.timeline.position) != wanted:
            self.timeline.reset(*wanted)
        with self._messages.muted():  # the keyboard's way to what a tap on a player does
            offer(self._whose, ["Follow the game", *phase.match.names])
            self._whose.index = 0 if watched is None else watched + 1
        has_a_side = phase.match.is_coached or phase.match.is_laying
        show(self._whose, has_a_side and not phase.presenter.has_secrets)

    def _watch(self) -> None:
        place = self._whose.index
        self._submit(Watch(place - 1 if place else None))

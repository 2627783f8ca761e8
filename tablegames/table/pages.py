"""Pages that take the game's place for a while: set-up, rules, saved games, a closer look."""

from collections.abc import Callable, Sequence

from tablegames.widgets.component import Component
from tablegames.widgets.controls import Messages, Widget, box, is_shown, show


class Pages:
    def __init__(
        self, messages: Messages, on_return: Callable[[], object], on_leave: Callable[[], object]
    ) -> None:
        self._messages, self._on_return, self._on_leave = messages, on_return, on_leave
        self._component: Component | None = None
        self._slot = box("tg-column")
        self._back = messages.button("Back to the game", self.go_back)

    def tools(self, *for_the_game: Widget) -> list[Widget]:
        """Buttons for the toolbar. On a page, the way back takes the place of the game's own."""
        self._game_tools = box("tg-row", *for_the_game)
        return [self._game_tools, self._back]

    def build(self, game: Widget, pages: Sequence[Widget]) -> Widget:
        self._game, self._all = game, [game, *pages, self._slot]
        return box("tg-column", self._messages.widget, *self._all)

    @property
    def is_at_game(self) -> bool:
        return is_shown(self._game)

    def open(self, page: Widget, prepare: Callable[[], object]) -> None:
        """Show a page; if it is showing already, go back."""
        if is_shown(page):
            self.go_back()
            return
        self.drop_component()
        prepare()
        self._on_leave()
        self._show_only(page)

    def open_component(self, component: Component) -> None:
        def prepare() -> None:
            self._component, self._slot.children = component, (component.widget,)

        self.open(self._slot, prepare)
        self._back.focus()  # the button that opened this page has just gone

    def go_back(self) -> None:
        self.drop_component()
        self._show_only(self._game)
        self._on_return()

    def drop_component(self) -> None:
        self._slot.children = ()
        if self._component:
            self._component.close()
        self._component = None

    def _show_only(self, page: Widget) -> None:
        self._messages.say("")
        show(page, True)  # first, so that the focus has somewhere to go
        show(self._game_tools, page is self._game)
        show(self._back, page is not self._game)
        for each in self._all:
            show(each, each is page)

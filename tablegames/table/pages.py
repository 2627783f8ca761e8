"""Pages that take the game's place for a while: set-up, rules, saved games, a closer look."""

from collections.abc import Callable, Sequence

from tablegames.widgets.component import Component
from tablegames.widgets.controls import Messages, Widget, box, show


class Pages:
    def __init__(self, on_return: Callable[[], object], on_leave: Callable[[], object]) -> None:
        self.messages = Messages()
        self._on_return, self._on_leave = on_return, on_leave
        self._component: Component | None = None
        self._slot = box("tg-column")
        self._back = self.messages.button("Back to the game", self.go_back)

    def build(self, game: Widget, pages: Sequence[Widget]) -> Sequence[Widget]:
        self._game, self._pages = game, [*pages, self._slot]
        self._frame = box(
            "tg-column", box("tg-row", self._back, self.messages.widget), *self._pages
        )
        return game, self._frame

    def open(self, page: Widget) -> None:
        self._on_leave()
        self.messages.say("")
        for each in self._pages:
            show(each, each is page)
        show(self._frame, True)  # first, so that the focus has somewhere to go
        show(self._game, False)

    def open_component(self, component: Component) -> None:
        self.drop_component()
        self._component, self._slot.children = component, (component.widget,)
        self.open(self._slot)

    def go_back(self) -> None:
        self.drop_component()
        self._on_return()
        show(self._game, True)
        show(self._frame, False)

    def drop_component(self) -> None:
        self._slot.children = ()
        if self._component:
            self._component.close()
        self._component = None

"""Uses a table without a browser, as a person would: by its buttons, lists and picture."""

import re
from html import unescape

import ipywidgets

from tablegames.execution import call_now
from tests.browser.harness import wait_until


def shown(widget):
    if "tg-hidden" not in widget._dom_classes:
        yield widget
        for child in getattr(widget, "children", ()):
            yield from shown(child)


class Person:
    def __init__(self, table):
        self.table = table

    @property
    def state(self):
        return call_now(lambda: self.table.state)

    def _parts(self):
        return call_now(lambda: list(shown(self.table.widget)))

    def find(self, words, kind=ipywidgets.Widget):
        parts = self._parts()
        return next(
            (w for w in parts if isinstance(w, kind) and getattr(w, "description", None) == words),
            None,
        )

    def click(self, *buttons):
        for words in buttons:
            button = self.find(words, ipywidgets.Button)
            assert button and not button.disabled, words
            button.click()

    def choose_from_the_menu(self, words):
        self.click("Menu", words)

    def switch(self, words, value):
        self.click("Menu")
        self.find(words).value = value
        self.click("Menu")

    def move(self, *moves):
        for move in moves:
            self.find("Every legal move").value = str(move)
            self.click("Make this move")

    def tap(self, label, is_second=False, picture=0):
        scene = self.plates if picture else self.board
        x, y = next(each for each in scene.targets if each.label.startswith(label))[:2]
        where = {"across": x / scene.width, "down": y / scene.height}
        self.send(picture, type="tap", is_second=is_second, **where)

    def choose(self, *labels):
        for label in labels:
            self.tap(label, picture=1)

    @property
    def plates(self):
        return call_now(lambda: self.table._plates.pad.surface.scene)

    def send(self, picture=0, **message):
        """As the page's script does."""
        self.table._page.script._handle_custom_msg({"picture": picture, **message}, [])

    def wait_for(self, words):
        wait_until(lambda: words in self.words)

    @property
    def html(self):
        parts = self._parts()
        left_out = {"tg-style", "tg-notice", "tg-unwired"}
        return " ".join(
            w.value
            for w in parts
            if isinstance(w, ipywidgets.HTML) and not left_out & set(w._dom_classes)
        )

    @property
    def words(self):
        return " ".join(unescape(re.sub("<[^>]*>", "", self.html)).split())

    @property
    def board(self):
        return call_now(lambda: self.table._board.surface.scene)

    @property
    def panel(self):
        return call_now(lambda: self.table._panel.display.surface.scene)

    def wait_for_the_panel(self, words):
        wait_until(lambda: words in self.panel.description)

    @property
    def controls(self):
        """The words of those in view. The list of moves shows only while it has the focus."""
        kinds = (ipywidgets.Button, ipywidgets.ValueWidget)
        parts = [w for w in self._parts() if isinstance(w, kinds) and w.description]
        named = [w.description for w in parts]
        return [words for words in named if words not in ("Every legal move", "Make this move")]

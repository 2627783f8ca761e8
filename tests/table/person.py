"""Uses a table without a browser, as a person would: by its buttons, lists and picture."""

import re
from html import unescape

import ipywidgets

from tablegames.execution import call_now
from tests.browser.harness import wait_until


def shown(widget):
    if widget.layout.display != "none":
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
        wait_until(lambda: not self.table._words.is_running)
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

    def move(self, *moves):
        for move in moves:
            self.find("Every legal move").value = str(move)
            self.click("Make this move")

    def tap(self, label):
        surface = self.table._board.surface
        target = next(each for each in surface.scene.targets if each.label.startswith(label))
        self.table._messages.guard(surface._press)(2 * target.x, 2 * target.y)

    def rest(self):
        """Wait for the coach."""
        table = self.table
        wait_until(lambda: call_now(lambda: not (table._coach.is_busy or table._words.is_running)))

    def wait_for(self, words):
        wait_until(lambda: words in self.words)

    @property
    def html(self):
        parts = self._parts()
        left_out = {"tg-style", "tg-notice"}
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
        self.rest()
        return self.table._sidebar.stepper.surface.scene

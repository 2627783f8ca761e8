"""Small parts that every widget is built from."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from html import escape
from importlib.resources import files
from typing import Any

import ipywidgets
import traitlets

from tablegames.core.errors import IllegalMoveError, UnreadableError
from tablegames.execution import call_now

Widget = Any  # ipywidgets ships no types


class _PageFacts:
    animate = True  # unless the system asks for less motion
    is_late = False  # what it sends now was held up, and so is no longer meant


PAGE = _PageFacts()  # shared by every widget in the notebook


@lru_cache
def _bare(kind: type) -> Any:
    """Without widgets for its layout and style: each costs a message, and CSS does their work."""
    traits = {name: traitlets.Any().tag(sync=True) for name in ("layout", "style")}
    return type(kind.__name__, (kind,), traits)


def box(classes: str, *children: Widget) -> Widget:
    return _bare(ipywidgets.Box)(children, _dom_classes=classes.split())


def html(classes: str, value: str = "") -> Widget:
    return _bare(ipywidgets.HTML)(value, _dom_classes=classes.split())


def style_sheet(package: str, name: str) -> Widget:
    return html("tg-style", f"<style>{files(package).joinpath(name).read_text('utf-8')}</style>")


def show(widget: Widget, is_shown: bool) -> None:
    """A hidden widget is out of the page for the keyboard and screen readers too."""
    set_class(widget, "tg-hidden", not is_shown)


def set_class(widget: Widget, name: str, is_on: bool) -> None:
    if is_on:
        widget.add_class(name)
    else:
        widget.remove_class(name)


def is_shown(widget: Widget) -> bool:
    return "tg-hidden" not in widget._dom_classes  # noqa: SLF001


def offer(dropdown: Widget, options: Iterable[Any]) -> None:
    """Change what a list offers, without disturbing it if that is what it offers already."""
    if dropdown.options != (options := tuple(options)):
        dropdown.options = options
        dropdown.index = 0 if options else None


def close_all(widget: Widget) -> None:
    """Widgets are never collected unless each is closed."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in (*getattr(widget, "children", ()), *filter(None, parts)):
        close_all(part)
    widget.close()


class Messages:
    """The line where a widget speaks, and the maker of controls whose errors are shown there."""

    def __init__(self) -> None:
        self.widget = html("tg-message mathjax_ignore")
        self._is_muted = False

    def say(self, text: str, more: str = "", tone: str = "plain") -> None:
        # A screen reader announces an alert when it is inserted, as each new value is.
        self.widget.value = (
            f'<div role="alert" class="tg-{tone}">{escape(text)} <b>{escape(more)}</b></div>'
            if text or more
            else ""
        )

    def guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        """The callback, with its errors shown here. Once the widget is closed it does nothing."""

        def guarded(*arguments: object) -> None:
            try:
                if self.widget.comm:
                    callback(*arguments)
            except (IllegalMoveError, UnreadableError) as refusal:
                self.say(str(refusal), tone="refusal")
            except Exception as error:
                logging.getLogger("tablegames").exception("A widget's callback failed")
                self.say(f"Something went wrong: {error!r}", tone="refusal")

        return lambda *arguments: call_now(lambda: guarded(*arguments))

    def button(self, words: str, on_click: Callable[[], object], classes: str = "") -> Widget:
        button = _bare(ipywidgets.Button)(description=words, _dom_classes=classes.split())
        button.on_click(self.guard(lambda _: PAGE.is_late or on_click()))
        return button

    def watch(self, control: Widget, on_change: Callable[[], object]) -> Widget:
        """Call back when the user changes a control."""
        control.observe(self.guard(lambda _: self._is_muted or on_change()), "value")
        return control

    @contextmanager
    def muted(self) -> Iterator[None]:
        """Changes that code makes to watched controls call nothing back."""
        was_muted, self._is_muted = self._is_muted, True
        try:
            yield
        finally:
            self._is_muted = was_muted


def checkbox(words: str, value: bool = False) -> Widget:
    return _bare(ipywidgets.Checkbox)(value, description=words, indent=False)

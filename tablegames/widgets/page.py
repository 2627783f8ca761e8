"""What only the page can know: taps, keys, the wish for less motion, and whether we answer."""

import time
from collections.abc import Callable
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from tablegames.widgets.controls import PAGE, Messages, Widget, box, html

_SCRIPTS = ("page.js", "connection.js", "taps.js", "keys.js", "late.js")
_SECONDS_TOO_LATE = 5
_NOT_ANSWERING = (
    '<div role="alert"><b>This is not answering.</b> <span class="tg-in-a-notebook">The kernel is '
    "busy, has stopped, or cannot be reached. Wait for it, or run the cell again; if that fails, "
    'reload the page.</span><span class="tg-on-a-tablet">The connection is lost. Reload the page, '
    "or open the new link if the game was started again.</span> Taps are ignored meanwhile, and no "
    "saved move is lost.</div>"
)
# The style sheet shows this after a while, unless the script has come.
_NOT_LOADED = (
    "<b>A part of this page has not loaded, so the picture takes no taps.</b> Reload the page. "
    "If that fails, install <code>anywidget</code> where JupyterLab runs, and start it again."
)


class _Script(anywidget.AnyWidget):
    _esm = "\n".join(files(__package__).joinpath(name).read_text("utf-8") for name in _SCRIPTS)
    whole = traitlets.Unicode().tag(sync=True)  # the id of the widget that it is a part of


class Page:
    def __init__(self, messages: Messages, whole: Widget) -> None:
        # One for each picture that takes taps, in the order of the page.
        self.on_tap: list[Callable[[float, float, bool], object]] = []
        self.on_key: list[Callable[[str], object]] = []
        self.on_away: Callable[[], object] = lambda: None  # Escape, or a tap beside an open menu
        self._delays: dict[str, float] = {}  # for each browser tab, how far behind its clock seemed
        self.script = _Script(whole=whole.model_id)
        self.script.on_msg(messages.guard(lambda _, message, __: self.hear(message)))
        notices = html("tg-notice", _NOT_ANSWERING), html("tg-unwired", _NOT_LOADED)
        self.widget = box("tg-page", self.script, *notices)

    def hear(self, message: dict[str, Any]) -> None:
        match message:
            case {"type": "ping", "page": page, "seconds": seconds}:
                self._echo(page, time.time() - seconds)
            case {"type": "motion", "is_reduced": is_reduced}:
                PAGE.animate = not is_reduced
            case {"type": "away"}:
                self.on_away()
            case {"type": "key", "picture": picture, "key": key} if not PAGE.is_late:
                self.on_key[picture](key)
            case {"type": "tap", "picture": picture} if not PAGE.is_late:
                self.on_tap[picture](message["across"], message["down"], message["is_second"])

    def _echo(self, page: str, delay: float) -> None:
        """A page that has lost the kernel keeps its messages, and sends them when it is back."""
        PAGE.is_late = delay > self._delays.get(page, delay) + _SECONDS_TOO_LATE
        self._delays[page] = delay
        self.script.send({"type": "echo", "page": page, "is_late": PAGE.is_late})

"""Tells the page that the kernel is there, and the kernel that a tap has come too late.

The page sends its time before each tap, and shows a notice if no echo comes: see connection.js.
A page that has lost the kernel keeps its messages, and sends them all when it is back.
"""

import time

import ipywidgets

from tablegames.widgets.controls import PAGE, box, html

_SECONDS_TOO_LATE = 5
_NOTICE = (
    '<div role="alert"><b>This is not answering.</b> <span class="tg-in-a-notebook">The kernel is '
    "busy, has stopped, or cannot be reached. Wait for it, or run the cell again; if that fails, "
    'reload the page.</span><span class="tg-on-a-tablet">The connection is lost. Reload the page.'
    "</span> Taps are ignored meanwhile, and no saved move is lost.</div>"
)


class Connection:
    def __init__(self) -> None:
        self._delays: dict[str, float] = {}  # for each page, how far its clock seemed behind
        stamp = ipywidgets.Text(_dom_classes=["tg-stamp"])
        self._echo = ipywidgets.Label(_dom_classes=["tg-echo"])
        stamp.observe(lambda change: self._stamped(change["new"]), "value")
        self.widget = box("tg-connection", stamp, self._echo, html("tg-notice", _NOTICE))

    def _stamped(self, stamp: str) -> None:
        page, _, milliseconds = stamp.partition(" ")
        delay = time.time() - int(milliseconds) / 1000
        PAGE.is_late = delay > self._delays.get(page, delay) + _SECONDS_TOO_LATE
        self._delays[page] = delay
        self._echo.value = stamp

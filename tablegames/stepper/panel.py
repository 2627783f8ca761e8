"""A table in a frame that follows the step, with a sentence beside it or below it."""

from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from tablegames.core.words import with_code
from tablegames.widgets.controls import Widget, box, html, style_sheet


class _Frame(anywidget.AnyWidget):
    _esm = files(__package__).joinpath("frame.js").read_text(encoding="utf-8")
    value = traitlets.Unicode().tag(sync=True)


class Panel:
    def __init__(self, shape: str, *beside_the_sentence: Widget) -> None:
        """With "tg-flat" in its `shape`, the words lie below the table."""
        self.frame, self.caption = _Frame(_dom_classes=["tg-grid"]), html("tg-caption")
        words = box("tg-telling", self.caption, *beside_the_sentence)
        styles = style_sheet(__package__, "stepper.css")
        self.widget = box(f"tg-pair {shape}", styles, self.frame, words)

    def show(self, table: str, sentence: str) -> None:
        self.frame.value = table
        self.caption.value = f'<div class="tg-step" role="alert">{with_code(sentence)}</div>'


def around(keys: list[Any], focus: object, most: int) -> list[Any]:
    """The part of a long axis that is drawn. It moves on by halves, and not at every step."""
    if len(keys) <= most:
        return keys
    at = keys.index(focus) if focus in keys else 0
    first = max(0, min(len(keys) - most, (at - most // 4) // (most // 2) * (most // 2)))
    return keys[first : first + most]

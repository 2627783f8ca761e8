"""The lines under the table: the moves since my last turn, a hint, or what a bot printed."""

from collections.abc import Sequence
from html import escape

from tablegames.widgets.controls import box, html


class Story:
    def __init__(self) -> None:
        self._words, self._printed = html("tg-story mathjax_ignore"), html("tg-printed")
        self.widget = box("tg-column tg-lately", self._words, self._printed)

    def tell(self, sentences: Sequence[str], heading: str = "") -> None:
        """The news is spoken and stands out: it is the last sentence, or all under a heading."""
        *earlier, latest = [escape(sentence) for sentence in sentences] or [""]
        words = f'{" ".join(earlier)} <b role="alert">{latest}</b>'
        if heading:
            words = f'<span role="alert"><b>{heading}</b> {" ".join(earlier)} {latest}</span>'
        self._words.value = f'<div tabindex="0">{words}</div>' if latest else ""

    def show_printed(self, name: str, printed: str) -> None:
        self._printed.value = (
            f"{escape(name)}’s bot printed:<pre>{escape(printed)}</pre>" if printed else ""
        )

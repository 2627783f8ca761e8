"""The lines beside the board: the moves since my last turn, a hint, or what a bot printed."""

from html import escape

from tablegames.table.live import LiveGame
from tablegames.table.phase import Story
from tablegames.widgets.controls import box, html


class StoryLines:
    def __init__(self) -> None:
        self._warning, self._printed = html("tg-message"), html("tg-printed")
        self._lines = html("tg-story")
        self.widget = box("tg-lately mathjax_ignore", self._warning, self._lines, self._printed)

    def follow(self, live: LiveGame) -> None:
        warning, (name, printed) = escape(live.keeping.warning), map(escape, live.printed)
        self._warning.value = warning and f'<div role="alert" class="tg-refusal">{warning}</div>'
        self._lines.value = _as_html(live.phase.story())
        self._printed.value = printed and f"{name}’s bot printed:<pre>{printed}</pre>"


def _as_html(story: Story) -> str:
    """The news is spoken and stands out: it is the last line, or all under a heading."""
    lines = [escape(line) for line in story.lines]
    if not lines:
        return ""
    if story.heading:
        return f'<div tabindex="0" role="alert"><b>{story.heading}</b> {" ".join(lines)}</div>'
    earlier = "".join(f"<p>{line}</p>" for line in lines[:-1])
    news = f'<p role="alert"><b>{lines[-1]}</b></p>'
    return f'<div tabindex="0" class="tg-from-the-end"><div>{earlier}{news}</div></div>'

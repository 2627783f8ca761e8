"""What a check says."""

from dataclasses import dataclass
from html import escape

from tablegames.drawing.shapes import Scene
from tablegames.drawing.svg import to_svg

_GREEN, _RED, _AMBER = "#1d8b47", "#d03a30", "#c9a227"


@dataclass(frozen=True, repr=False)
class Verdict:
    """Whether the answer `passed`, and the `hand` (or other input) on which it did not."""

    passed: bool
    _text: str
    hand: str | None = None
    _scene: Scene | None = None
    _printed: str = ""
    _call: str = ""  # with which the student can see the fault for themselves

    def __bool__(self) -> bool:
        """Otherwise `assert check(...)` would hold for every answer."""
        return self.passed

    def __repr__(self) -> str:
        return "\n".join([self._text, *(f"{title}\n{code}" for title, code in self._extras())])

    def _repr_html_(self) -> str:
        colour = _GREEN if self.passed else _AMBER if self.hand is None else _RED
        picture = to_svg(self._scene) if self._scene else ""
        lines = "".join(f"<p>{_with_code(line)}</p>" for line in self._text.splitlines())
        extras = "".join(
            f'<p style="margin:8px 0 0">{title}</p><pre style="margin:0 1em">{escape(code)}</pre>'
            for title, code in self._extras()
        )
        return (
            f'<div class="mathjax_ignore" style="border-left:6px solid {colour};padding:4px 12px">'
            f"{lines}{picture}{extras}</div>"
        )

    def _extras(self) -> list[tuple[str, str]]:
        extras = [("It printed:", self._printed.rstrip()), ("Try it in a new cell:", self._call)]
        return [(title, code) for title, code in extras if code]


def _with_code(line: str) -> str:
    """Text as HTML, with what stands between two backticks set as code."""
    parts = escape(line).split("`")
    return "".join(f"<code>{part}</code>" if n % 2 else part for n, part in enumerate(parts))

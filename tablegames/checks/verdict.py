"""What a check says."""

from dataclasses import dataclass
from enum import Enum, auto
from html import escape

from tablegames.core.words import with_code
from tablegames.drawing.shapes import Scene
from tablegames.drawing.svg import to_svg

_GREEN, _RED, _AMBER = "#1d8b47", "#d03a30", "#c9a227"
_AS_TYPED = 'style="white-space:pre-wrap"'  # an input's spaces may matter


class Kind(Enum):
    RIGHT = auto()
    RIGHT_SO_FAR = auto()  # on the inputs that there was time for
    NOT_ATTEMPTED = auto()
    WRONG = auto()
    WRONG_FORM = auto()  # of another type than is asked for, or against a rule
    RETURNED_NONE = auto()
    RETURNED_BLANK = auto()  # the `...` of the starter
    RAISED = auto()
    WRONG_METHOD = auto()
    TOO_MUCH_WORK = auto()  # as counted, and right on every input that was tried
    TOO_DEEP = auto()  # for this Python's stack, on the heavy input
    TOO_SLOW = auto()  # by the clock
    STOPPED = auto()  # for any other cause


@dataclass(frozen=True, repr=False)
class Verdict:
    """Whether the answer `passed`, and the `hand` (or other input) on which it did not.

    The other fields are internal.
    """

    kind: Kind
    text: str
    hand: str | None = None
    picture: Scene | str | None = None  # a text is HTML
    printed: str = ""
    call: str = ""  # with which the student can see the fault for themselves
    error: str = ""  # the name of the exception that was raised

    @property
    def passed(self) -> bool:
        return self.kind in (Kind.RIGHT, Kind.RIGHT_SO_FAR)

    def __bool__(self) -> bool:
        """Otherwise `assert check(...)` would hold for every answer."""
        return self.passed

    def __repr__(self) -> str:
        return "\n".join([self.text, *(f"{title}\n{code}" for title, code in self._extras())])

    def _repr_html_(self) -> str:
        colour = _GREEN if self.passed else _AMBER if self.hand is None else _RED
        picture = to_svg(self.picture) if isinstance(self.picture, Scene) else self.picture or ""
        lines = "".join(f"<p {_AS_TYPED}>{with_code(line)}</p>" for line in self.text.splitlines())
        extras = "".join(
            f'<p style="margin:8px 0 0">{title}</p><pre style="margin:0 1em">{escape(code)}</pre>'
            for title, code in self._extras()
        )
        return (
            f'<div class="mathjax_ignore" style="border-left:6px solid {colour};padding:4px 12px">'
            f"{lines}{picture}{extras}</div>"
        )

    def _extras(self) -> list[tuple[str, str]]:
        extras = [("It printed:", self.printed.rstrip()), ("Try it in a new cell:", self.call)]
        return [(title, code) for title, code in extras if code]


NOT_ATTEMPTED = Verdict(
    Kind.NOT_ATTEMPTED,
    "Not attempted yet, and no hurry. Replace the ... with your answer, and run this again.",
)

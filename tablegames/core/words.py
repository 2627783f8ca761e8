"""Small pieces of English that messages share."""

import re
from collections.abc import Iterable, Sequence
from html import escape

_NUMBER_WORDS = (
    *("no", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)


def counted(count: int, noun: str, plural: str = "") -> str:
    """`counted(2, "plate")` is "2 plates"."""
    return f"{signed(count)} {noun if abs(count) == 1 else plural or noun + 's'}"


def listed(items: Iterable[object]) -> str:
    """`listed("abc")` is "a, b and c"."""
    *first, last = [str(item) for item in items] or [""]
    return f"{', '.join(first)} and {last}" if first else last


def signed(number: int, plus: bool = False) -> str:
    """A number with a real minus sign, which a screen reader speaks and a projector shows."""
    return format(number, "+" if plus else "").replace("-", "−")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def with_code(text: str) -> str:
    """A sentence as HTML, with what stands between backticks set as code."""
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))


def spelt(number: int) -> str:
    """`spelt(3)` is "three"."""
    return _NUMBER_WORDS[number] if number < len(_NUMBER_WORDS) else str(number)


def distinct_names(names: Sequence[str], longest: int) -> list[str]:
    """Names cut to fit. Two that would look alike get a letter each."""
    shown = [shortened(name, longest) for name in names]
    while len(set(shown)) < len(shown):
        shown = [
            f"{shortened(name, longest - 4)} ({'ABCDEF'[seat]})" if shown.count(name) > 1 else name
            for seat, name in enumerate(shown)
        ]
    return shown

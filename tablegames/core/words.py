"""Small pieces of English that messages share."""

from collections.abc import Iterable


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


def spelt(number: int) -> str:
    """`spelt(3)` is "three"."""
    return ("no", "one", "two", "three", "four")[number] if number <= 4 else str(number)

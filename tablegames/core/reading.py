"""The checks that every reader of typed input shares."""

import operator
import reprlib
import unicodedata
from typing import Any

from tablegames.core.errors import UnreadableError
from tablegames.core.words import shortened

LONGEST_MOVE = 200
_LONGEST_DRAWING = 10_000


def quoted(value: object) -> str:
    """A value as an error message shows it: short, however large it is."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    return repr(shortened(value, 41)) if type(value) is str else reprlib.repr(value)


def tidy(text: object, what: str, longest: int) -> str:
    """Typed or pasted text, without the invisible and full-width characters that come with it."""
    if not isinstance(text, str):
        raise UnreadableError(f"{what} must be text, not {quoted(text)}.")
    if len(text) > longest:
        raise UnreadableError(f"{what} is too long: at most {longest:,} characters can be read.")
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
        text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return text.strip()


def whole_number(value: object, what: str, lowest: int, highest: int) -> int:
    number = as_int(value)
    if number is None or not lowest <= number <= highest:
        raise UnreadableError(
            f"{what} must be a whole number from {lowest} to {highest}, not {quoted(value)}."
        )
    return number


def as_int(value: object) -> int | None:
    """Any kind of whole number, NumPy's too, as an int. True and False are not numbers here."""
    try:
        return None if isinstance(value, bool) else operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        return None


def plain(value: Any) -> Any:
    """NumPy's numbers and arrays as Python's numbers and lists."""
    is_numpys = type(value).__module__ == "numpy" and hasattr(value, "tolist")
    return value.tolist() if is_numpys else value


def switch(value: object, what: str) -> bool:
    """`value`, if it is True or False. The text "false" would otherwise count as true."""
    if not isinstance(value, bool):
        raise UnreadableError(f"{what} must be True or False, not {quoted(value)}.")
    return value


def numbered_lines(text: object, what: str) -> list[tuple[int, str]]:
    """The lines that are not blank, numbered from the first of them."""
    lines = enumerate(tidy(text, what, _LONGEST_DRAWING).splitlines(), start=1)
    return [(number, line) for number, line in lines if line.strip()]

"""Reads plates as people type and paste them."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice

from tablegames.core.errors import UnreadableError
from tablegames.core.reading import as_int, quoted, tidy
from tablegames.scoring.rules import BROKEN, FOOD_NUMBERS, PLATES, STAR, WILD

Hand = str | Iterable[int | str]

MOST_PLATES = 1000
LONGEST_TEXT = 100 * MOST_PLATES

_SPELLINGS = {plate: plate for plate in PLATES} | {
    **dict.fromkeys(("w", "wild", "joker"), WILD),
    **dict.fromkeys(("star", "extra", "★", "☆"), STAR),
    **dict.fromkeys(("broken", "×", "✕", "✗"), BROKEN),
}
_WORD = re.compile(r"""[^\s,;\[\](){}'"\u2018\u2019\u201c\u201d\u3001]+""")
# "3x4" might mean three 4s, so it is not read as three plates.
_PACKED = re.compile(r"(?![0-9][x×*][0-9]$)[0-9?*x×]+", re.IGNORECASE)


def read_plates(hand: Hand) -> str:
    """The plates of a hand, one character each, in the order given."""
    if isinstance(hand, str):
        words = _WORD.findall(tidy(hand, "A hand", LONGEST_TEXT))
        # In "7 8 12" the 12 is a mistake, but "34556?" alone can only mean six plates.
        if len(words) == 1 and _PACKED.fullmatch(words[0]):
            words = list(words[0])
    elif isinstance(hand, Iterable) and not isinstance(hand, bytes | bytearray | Mapping):
        words = list(islice(hand, MOST_PLATES + 1))
    else:
        raise UnreadableError(f"A hand is a text or a list of plates, not {quoted(hand)}.")
    if len(words) > MOST_PLATES:
        raise UnreadableError(f"That is too many plates: a hand holds at most {MOST_PLATES:,}.")
    return "".join([(type(word) is str and _SPELLINGS.get(word)) or _plate(word) for word in words])


def _plate(word: object) -> str:
    if isinstance(word, str):
        plate = _SPELLINGS.get(tidy(word, "A plate", LONGEST_TEXT).lower())
        if plate:
            return plate
    elif as_int(word) in FOOD_NUMBERS:
        return str(as_int(word))
    raise UnreadableError(
        f"{quoted(word)} is not a plate. Plates are 1 to 8, ? (wild), * (extra push) and "
        "x (broken), with spaces between them."
    )

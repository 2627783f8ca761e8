"""All that a person can ask of a table, by a tap, a key or a button."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from tablegames.scoring import Meld


@dataclass(frozen=True)
class Make:
    move: object


@dataclass(frozen=True)
class Select:
    """Pick up cards or try a stick, without making the move yet."""

    draft: Hashable


@dataclass(frozen=True)
class Watch:
    """Show this seat's breakdown. With None, or if it is showing already, follow the game."""

    seat: int | None


@dataclass(frozen=True)
class Lay:
    """Keep these melds as a person's own layout."""

    seat: int
    melds: tuple[Meld, ...]


class Command(Enum):
    """The other wishes, with the words on their buttons."""

    UNDO = "Undo"
    REDO = "Redo"
    HINT = "Hint"
    SHOW_CARDS = "Show my cards"
    HIDE_CARDS = "Hide cards"
    CONTINUE = "Continue"
    SHOW_BEST = "Show the best layout"
    PLAY_ON = "Play on"
    RESUME = "Resume"
    START_AFRESH = "Start afresh"
    REPLAY = "Replay"
    REVIEW = "Review the game"
    NEXT_FINDING = "Next one"
    TRY_AGAIN = "Try it again"
    BACK = "Back to the game"
    ANOTHER_GAME = "Another game"


Wish = Make | Select | Watch | Lay | Command


class Action(NamedTuple):
    label: str
    wish: Wish
    is_enabled: bool = True

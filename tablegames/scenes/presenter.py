"""How a game shows itself at the table. Each game has a subclass of `Presenter`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Generic, NamedTuple, TypeVar

from tablegames.core.chance import Seed
from tablegames.core.game import Settings
from tablegames.core.state import State
from tablegames.drawing.shapes import Scene
from tablegames.matches.games import find_game
from tablegames.scenes.breakdown import Breakdown

ViewT = TypeVar("ViewT")


class Command(Enum):
    """What a button or a target may ask of the table, other than a move."""

    SHOW_CARDS = "Show my cards"
    HIDE_CARDS = "Hide cards"
    CONTINUE = "Continue"
    PLAY_ON = "Play on"
    OTHER_GAME = "Full game"
    REVIEW = "Review the game"
    NEXT = "Next one"
    TRY_AGAIN = "Try again from here"


@dataclass(frozen=True)
class Watch:
    """The draft of a tap on a player: show their breakdown."""

    seat: int


class Played(NamedTuple):
    """A move, between the views before and after it."""

    before: Any
    move: Any
    after: Any


@dataclass(frozen=True)
class Stage:
    """All that a scene needs besides the view."""

    names: Sequence[str]
    looks: Sequence[int]  # for each seat, which of the cast it is
    is_live: bool = True  # whether a person may move now
    draft: Hashable = None  # what they have chosen but not confirmed
    hinted: object = None  # the move that Hint or Review recommends
    regretted: object = None  # in a review, the move that was made instead
    recent: Sequence[Played] = ()  # the moves since the focus last began a turn
    focus: int = 0  # the seat that the screen follows
    is_closing: bool = False  # whether the view is of a round, deal or game that has just ended
    shows_gains: bool = False
    gains: Mapping[Any, int] = field(default_factory=dict)  # by move, once they are worked out


class Action(NamedTuple):
    """A button under the play area. Like a target, it plays a move or changes the draft."""

    label: str
    move: object = None
    draft: Hashable = None
    is_enabled: bool = True


class Option(NamedTuple):
    """A line of the set-up form: a choice, or else lines of text with a legend."""

    key: str
    label: str
    choices: Mapping[str, object] | None = None  # words to value; the first is the default
    legend: str = ""


class Presenter(ABC, Generic[ViewT]):
    options: Sequence[Option]
    has_chance = True  # whether a seed matters
    has_gains = True  # whether moves are marked with figures
    measure: str  # the figure that a review goes by, in words
    has_secrets = False  # whether a curtain is needed between people

    @abstractmethod
    def start(self, players: int, seed: Seed, options: Settings) -> State:
        """A new game from the set-up form."""

    @abstractmethod
    def scene(self, view: ViewT, stage: Stage) -> Scene:
        """The play area, with the position in words as its description."""

    @abstractmethod
    def actions(self, view: ViewT, stage: Stage) -> Sequence[Action]:
        """The buttons for the person to move."""

    @abstractmethod
    def prompt(self, view: ViewT, stage: Stage) -> str:
        """What the person to move can do now."""

    @abstractmethod
    def narrate(self, turn: Sequence[Played], stage: Stage) -> str:
        """One player's moves in a row, in words that tell no more than the views hold."""

    @abstractmethod
    def closing_view(self, played: Played) -> ViewT | None:
        """If a move clears the play area, the view just before it is cleared."""

    @abstractmethod
    def breakdowns(self, view: ViewT, stage: Stage) -> Mapping[str, Callable[[], Breakdown]]:
        """What can be shown beside the play area, by title: the default, then one for each seat.

        The titles stay the same all through a game.
        """

    @abstractmethod
    def rules(self, view: ViewT) -> Sequence[str | Scene]:
        """The rules in short, as this game is played: paragraphs and pictures."""

    def gains(self, view: ViewT, stage: Stage) -> Iterator[tuple[Any, int]]:
        """The coach's figure for each move that shows one. They may be slow to come."""
        return iter(())

    def other_game(self, start: Any) -> State | None:
        """A game to offer in place of this one, before its first move."""
        return None

    def settings(self, start: Any) -> Settings:
        """The form's values for a game like this one."""
        options, dealt = find_game(start).write_start(start)
        return options | dealt

    def draft_of(self, view: ViewT, move: Any) -> Hashable:
        """The draft that leaves a hinted move ready to confirm."""
        return None

    def move_label(self, view: ViewT, move: Any) -> str:
        """A move as the list of moves offers it."""
        return str(move)

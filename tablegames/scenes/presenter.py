"""How a game shows itself at the table. Each game has a subclass of `Presenter`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from tablegames.core.chance import Seed
from tablegames.core.game import Settings
from tablegames.core.state import State
from tablegames.drawing.shapes import Scene
from tablegames.scenes.breakdown import Breakdown

ViewT = TypeVar("ViewT")

LIFT_CURTAIN = "lift the curtain"  # the draft that shows the player to move their own secrets


@dataclass(frozen=True)
class Stage:
    """All that a scene needs besides the view."""

    names: Sequence[str]
    looks: Sequence[int]  # for each seat, which of the cast it is
    is_live: bool = True  # whether a person may move now
    draft: Hashable = None  # what they have chosen but not confirmed
    hinted: object = None  # the move that Hint marks
    last: tuple[Any, Any] | None = None  # the view before the last move, and that move


class Action(NamedTuple):
    """A button under the play area. Like a target, it plays a move or changes the draft."""

    label: str
    move: object = None
    draft: Hashable = None
    is_enabled: bool = True


class Option(NamedTuple):
    """A line of the set-up form: a choice, or else lines of text."""

    key: str
    label: str
    choices: Mapping[str, object] | None = None  # words to value; the first is the default


class Presenter(ABC, Generic[ViewT]):
    options: Sequence[Option]
    has_chance = True  # whether a seed matters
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
    def narrate(self, before: ViewT, move: Any, after: ViewT, names: Sequence[str]) -> str:
        """A move in words, telling no more than the views hold."""

    @abstractmethod
    def breakdowns(self, view: ViewT, stage: Stage) -> Mapping[str, Callable[[], Breakdown]]:
        """What can be shown beside the play area, by title. The first is the default."""

    @abstractmethod
    def rules(self) -> Sequence[str | Scene]:
        """The rules in short: paragraphs and pictures."""

    def draft_of(self, view: ViewT, move: Any) -> Hashable:
        """The draft that leaves a hinted move ready to confirm."""
        return None

    def move_label(self, view: ViewT, move: Any) -> str:
        """A move as the list of moves offers it."""
        return str(move)

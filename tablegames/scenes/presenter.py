"""How a game shows itself at the table. Each game has a subclass of `Presenter`."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from tablegames.core.bots import Work
from tablegames.core.state import Played
from tablegames.drawing.shapes import Scene
from tablegames.scenes.breakdown import Breakdown
from tablegames.scenes.wishes import Action
from tablegames.scoring import Layout

ViewT = TypeVar("ViewT")


@dataclass(frozen=True)
class SceneContext:
    names: Sequence[str]
    looks: Sequence[int]  # for each seat, which of the cast it is
    is_live: bool = True  # whether a person may move now
    draft: Hashable = None  # what they have chosen but not confirmed
    hinted: object = None  # the move that Hint or Review recommends
    regretted: object = None  # in a review, the move that was made instead
    recent: Sequence[Played] = ()  # the moves since the focus last began a turn
    focus: int = 0  # the seat that the screen follows
    is_closing: bool = False  # whether the view is of a round, deal or game that has just ended
    coaches: bool = True  # whether anything may advise: a figure, a warning or a best move
    layouts: Mapping[int, Layout] = field(default_factory=dict)  # that people made, by seat
    shows_gains: bool = False
    gains: Mapping[Any, Any] = field(default_factory=dict)  # by move, once they are worked out


class Presenter(ABC, Generic[ViewT]):
    has_gains = True  # whether moves are marked with figures
    has_secrets = False  # whether a curtain is needed between people

    @abstractmethod
    def scene(self, view: ViewT, context: SceneContext) -> Scene:
        """The play area, with the position in words as its description."""

    @abstractmethod
    def actions(self, view: ViewT, context: SceneContext) -> Sequence[Action]:
        """The buttons for the person to move."""

    @abstractmethod
    def prompt(self, view: ViewT, context: SceneContext) -> str:
        """What the person to move can do now."""

    @abstractmethod
    def narrate(self, turn: Sequence[Played], context: SceneContext) -> str:
        """One player's moves in a row, as one short line."""

    @abstractmethod
    def breakdown(self, view: ViewT, context: SceneContext, watched: int | None) -> Breakdown:
        """What is shown beside the play area: of a seat that was asked for, or else the usual."""

    @abstractmethod
    def rules(self, view: ViewT) -> Sequence[str | Scene]:
        """The rules in short, as this game is played: paragraphs and pictures."""

    def gains(self, view: ViewT) -> Work[Mapping[Any, Any]]:
        """What the coach marks each move with."""
        yield
        return {}

    def advised(self, view: ViewT) -> Work[object]:
        """A move that the marks call best, if the breakdown has to go by one."""
        yield
        return None

    def draft_of(self, view: ViewT, move: Any) -> Hashable:
        """The draft that leaves a hinted move ready to confirm."""
        return None

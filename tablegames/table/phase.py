"""What the screen is doing. Each phase knows its own picture, prompt, buttons and refusal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice
from typing import Any, ClassVar, NamedTuple

from tablegames.core.state import Played, State, View
from tablegames.drawing.shapes import Scene
from tablegames.matches.match import Match
from tablegames.scenes.presenter import Presenter, SceneContext
from tablegames.scenes.presenters import PRESENTERS
from tablegames.scenes.wishes import Action, Command, Lay, Wish

_MOST_RECENT = 60  # moves


class Story(NamedTuple):
    """The lines beside the board: the latest moves, or else something under a heading."""

    lines: Sequence[str]
    heading: str = ""


@dataclass(frozen=True)
class Phase:
    """A phase is made anew whenever its match changes, so it may remember what it works out."""

    match: Match
    is_in_the_past: ClassVar = False
    says: ClassVar = ""  # what happens next; {} is the player to move
    refuses: ClassVar = ""  # why a wish is not granted now
    commands: ClassVar[Sequence[Command]] = ()  # under the board; the last is the one that goes on

    def prompt(self) -> str:
        return self.says.format(self.mover)

    def refusal(self) -> str:
        return self.refuses.format(self.mover)

    def buttons(self) -> Sequence[Action]:
        return buttons_for(*self.commands)

    def tools(self) -> set[Command]:
        """What the toolbar and the menu can do now."""
        match = self.match
        is_possible = {
            Command.UNDO: match.can_undo and not self.is_in_the_past,
            Command.REDO: match.can_redo and not self.is_in_the_past,
            Command.REPLAY: bool(match.moves),
            Command.REVIEW: bool(match.moves and match.people) and match.is_coached,
        }
        return {command for command, can in is_possible.items() if can}

    def grants(self, wish: Wish) -> bool:
        if isinstance(wish, Lay):
            is_theirs = self.match.is_laying and wish.seat in self.match.people
            return is_theirs and not self.is_in_the_past
        return wish in (*self.tools(), *(each.wish for each in self.buttons()))

    def scene(self, context: SceneContext) -> Scene:
        """The board. The keyboard stops only where a tap would be granted."""
        scene = self.presenter.scene(self.view, context)
        targets = [
            target._replace(is_open=target.is_open and self.grants(target.wish))
            for target in scene.targets
        ]
        return replace(scene, targets=targets)

    def on_return(self) -> Phase:
        """The phase that a replay or a review comes back to."""
        return self

    @property
    def presenter(self) -> Presenter[Any]:
        return PRESENTERS[self.match.game.name]

    @property
    def position(self) -> int:
        """How many moves had been made."""
        return len(self.match.moves)

    @property
    def state(self) -> State:
        return self.match.states[self.position]

    @property
    def mover(self) -> str:
        return self.match.names[self.state.to_move]

    @property
    def viewer(self) -> int | None:
        """The seat whose secrets are on the screen."""
        people, has_secrets = self.match.people, self.presenter.has_secrets
        if has_secrets and len(people) == 1:
            return people[0]
        return None if has_secrets and not self.match.state.is_over else self.state.to_move

    @property
    def closing(self) -> View | None:
        """The round that has just ended, if this phase shows it."""
        return None

    @cached_property
    def view(self) -> View:
        return self.closing or self.state.view(self.viewer)

    @cached_property
    def context(self) -> SceneContext:
        return SceneContext(
            names=self.match.names,
            looks=[seat.look for seat in self.match.seats],
            is_live=False,
            recent=self._recent(),
            focus=self._focus(),
            is_closing=self.closing is not None,
            coaches=self.match.is_coached,
            layouts=self.match.own_layouts(self.state),
        )

    def story(self) -> Story:
        turns = groupby(self.context.recent, key=lambda played: played.before.to_move)
        return Story([self.presenter.narrate(list(turn), self.context) for _, turn in turns])

    def _just_closed(self) -> View | None:
        closing: View | None = self.played(self.position - 1).closing if self.position else None
        return closing

    def played(self, number: int) -> Played:
        before, after = self.match.states[number : number + 2]
        return before.report(self.match.moves[number], after, self.viewer)

    def _focus(self) -> int:
        """The person whose turn it is or last was; or the winner, if nobody has laid out."""
        people = self.match.people
        if self.state.is_over and not self.match.own_layouts(self.state):
            return self.state.winners()[0]
        if not people:
            return self.state.to_move
        movers = (state.to_move for state in self.match.states[self.position :: -1])
        return next((seat for seat in movers if seat in people), people[0])

    def _recent(self) -> list[Played]:
        """From the last turn of the person who moves next; with bots alone, a turn for each."""
        state, people = self.state, self.match.people
        waiting = [state.to_move] if state.to_move in people else people
        backwards = map(self.played, reversed(range(self.position)[-_MOST_RECENT:]))
        turns = groupby(backwards, key=lambda played: played.before.to_move)
        recent: list[Played] = []
        for seat, turn in islice(turns, None if people else state.players):
            recent += turn
            # Once a round is left behind, only the turn that ended it is still news.
            if seat in waiting or (not self.closing and any(each.closing for each in recent)):
                break
        return recent[::-1]


def buttons_for(*commands: Command) -> list[Action]:
    return [Action(command.value, command) for command in commands]

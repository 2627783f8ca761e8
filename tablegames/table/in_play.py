"""The phases of a game as it stands now."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

from tablegames.core.bots import Hint
from tablegames.core.state import GAME_OVER, View
from tablegames.matches.autosave import Saved
from tablegames.matches.match import Match
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.presenters import PRESENTERS
from tablegames.scenes.scoreboard import verdict
from tablegames.scenes.wishes import Action, Command, Lay, Make, Select, Wish
from tablegames.table.phase import Phase, Story, buttons_for


def phase_after_a_move(match: Match) -> Phase:
    ended = RoundEnd(match)
    return ended if ended.closing and not match.is_laying else next_phase(match)


def phase_on_opening(match: Match, *, bots_wait: bool) -> Phase:
    """A finished game opens on its result, and bots that are to wait do not leave a round's end."""
    phase = next_phase(match) if match.state.is_over else phase_after_a_move(match)
    is_up_to_bots = isinstance(phase, BotTurn) or (isinstance(phase, RoundEnd) and not match.people)
    return BotWaits(match) if bots_wait and is_up_to_bots else phase


def next_phase(match: Match) -> Phase:
    """What comes once any round's end has been looked at."""
    if match.state.is_over:
        return LastLaying(match) if match.is_laying else Result(match)
    if not match.waits_for_a_person(match.state):
        return BotTurn(match)
    return Curtain(match) if _needs_a_curtain(match) else Turn(match)


def _needs_a_curtain(match: Match) -> bool:
    return PRESENTERS[match.game.name].has_secrets and len(match.people) > 1


@dataclass(frozen=True)
class Turn(Phase):
    """A person may move."""

    draft: Hashable = None
    hint: Hint | None = None
    awaits_a_hint: bool = False
    refuses = "It is {}’s turn."

    @property
    def viewer(self) -> int:
        return self.state.to_move

    @cached_property
    def context(self) -> SceneContext:
        hinted = self.hint.move if self.hint else None
        return replace(super().context, is_live=True, draft=self.draft, hinted=hinted)

    def prompt(self) -> str:
        if self.awaits_a_hint:
            return "Looking for a good move…"
        return f"{self.mover}: {self.presenter.prompt(self.view, self.context)}"

    def buttons(self) -> Sequence[Action]:
        hiding = buttons_for(Command.HIDE_CARDS) if _needs_a_curtain(self.match) else []
        return [*hiding, *self.presenter.actions(self.view, self.context)]

    def tools(self) -> set[Command]:
        return super().tools() | {Command.HINT} if self.match.is_coached else super().tools()

    def grants(self, wish: Wish) -> bool:
        return isinstance(wish, Make | Select) or super().grants(wish)

    def story(self) -> Story:
        return Story([self.hint.reason], "Hint.") if self.hint else super().story()

    def on_return(self) -> Phase:
        return next_phase(self.match)


class Curtain(Phase):
    """The screen is being handed to the next person."""

    says, refuses = "Hand over to {}.", "Show {}’s cards first."

    def buttons(self) -> Sequence[Action]:
        # The usual buttons keep their places, so that a late click cannot lift the curtain.
        usual = self.presenter.actions(self.view, self.context)
        dead = [action._replace(is_enabled=False) for action in usual]
        return [*buttons_for(Command.SHOW_CARDS), *dead]


class BotTurn(Phase):
    says, refuses = "{} is thinking…", "Wait for {} to move."


@dataclass(frozen=True)
class BotWaits(Phase):
    """The game has just been opened, or has stopped for a `reason`."""

    reason: str = ""
    says, refuses = "The game waits. Press Play on when you are ready.", "Press Play on first."
    commands = (Command.PLAY_ON,)

    def prompt(self) -> str:
        return "The game has stopped." if self.reason else self.says

    def story(self) -> Story:
        return Story([self.reason], "Stopped.") if self.reason else super().story()


class RoundEnd(Phase):
    """The last move of a round, a deal or a game stays drawn until someone continues."""

    refuses = "Press Continue first."
    commands: ClassVar[Sequence[Command]] = (Command.CONTINUE,)

    @cached_property
    def closing(self) -> View | None:
        return self._just_closed()

    def prompt(self) -> str:
        return GAME_OVER if self.state.is_over else "Look it over, then continue."


class LastLaying(RoundEnd):
    """The best layout is held back until people have finished their own."""

    refuses, commands = GAME_OVER, (Command.SHOW_BEST,)

    def prompt(self) -> str:
        if len(self.match.people) > 1:
            return f"{GAME_OVER} Tap each player, and finish their layout."
        return f"{GAME_OVER} Finish your own layout first."


class Result(Phase):
    refuses = GAME_OVER

    def prompt(self) -> str:
        return verdict(self.match.names, self.state.scores())

    def buttons(self) -> Sequence[Action]:
        return buttons_for(Command.ANOTHER_GAME, Command.REVIEW) if self.match.people else []


@dataclass(frozen=True)
class Offer(Phase):
    """An unfinished game was found. The new one waits, so that no stray tap begins it."""

    saved: Saved
    says, refuses = "Go on with your unfinished game?", "First press Resume, or Start afresh."
    commands = (Command.START_AFRESH, Command.RESUME)

    def tools(self) -> set[Command]:
        return set()

    def grants(self, wish: Wish) -> bool:
        return not isinstance(wish, Lay) and super().grants(wish)

    def story(self) -> Story:
        return Story([f"{self.saved}."], "Unfinished:")

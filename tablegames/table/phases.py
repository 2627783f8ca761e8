"""What the screen is doing. Each phase knows its own picture, prompt, buttons and refusal."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice
from typing import Any, ClassVar, NamedTuple

from tablegames.core.bots import Hint
from tablegames.core.state import GAME_OVER, Played, State, View
from tablegames.drawing.shapes import Scene
from tablegames.matches.autosave import Saved
from tablegames.matches.match import Match
from tablegames.matches.review import Finding
from tablegames.scenes.presenter import Presenter, SceneContext
from tablegames.scenes.presenters import PRESENTERS
from tablegames.scenes.scoreboard import verdict
from tablegames.scenes.wishes import Action, Command, Lay, Make, Select, Wish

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
    is_live: ClassVar = False  # whether the screen is that of the player to move
    shows_an_end: ClassVar = False  # of a round, before that is cleared away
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
        return wish in (*self.tools(), *(each.wish for each in self.buttons() if each.is_enabled))

    def scene(self, context: SceneContext) -> Scene:
        """The board. The keyboard stops only where a tap would be granted."""
        scene = self.presenter.scene(self.view, context)
        targets = [
            target._replace(is_open=target.is_open and self.grants(target.wish))
            for target in scene.targets
        ]
        return replace(scene, targets=targets)

    @property
    def presenter(self) -> Presenter[Any]:
        return PRESENTERS[self.match.game.name]

    @property
    def position(self) -> int:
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
        if self.is_live:
            return self.state.to_move
        if has_secrets and len(people) == 1:
            return people[0]
        return None if has_secrets and not self.match.state.is_over else self.state.to_move

    @cached_property
    def closing(self) -> View | None:
        """The round that has just ended, if this phase shows it."""
        is_shown = self.position and self.shows_an_end
        return self.played(self.position - 1).closing if is_shown else None

    @cached_property
    def view(self) -> View:
        return self.closing or self.state.view(self.viewer)

    @cached_property
    def context(self) -> SceneContext:
        return SceneContext(
            names=self.match.names,
            looks=[seat.look for seat in self.match.seats],
            is_live=self.is_live,
            recent=self._recent(),
            focus=self._focus(),
            is_closing=self.closing is not None,
            coaches=self.match.is_coached,
            layouts=self.match.own_layouts(self.state),
        )

    def story(self) -> Story:
        turns = groupby(self.context.recent, key=lambda played: played.before.to_move)
        return Story([self.presenter.narrate(list(turn), self.context) for _, turn in turns])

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
    is_live = True
    refuses = "It is {}’s turn."

    @cached_property
    def context(self) -> SceneContext:
        hinted = self.hint.move if self.hint else None
        return replace(super().context, draft=self.draft, hinted=hinted)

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

    def story(self) -> Story:
        return Story([self.reason], "Stopped.") if self.reason else super().story()


class RoundEnd(Phase):
    """The last move of a round, a deal or a game stays drawn until someone continues."""

    refuses, shows_an_end = "Press Continue first.", True
    commands: ClassVar[Sequence[Command]] = (Command.CONTINUE,)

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


class LookingBack(Phase):
    is_in_the_past = True
    refuses, commands = "Press Back to the game first.", (Command.BACK,)


@dataclass(frozen=True)
class Replay(LookingBack):
    moves_shown: int
    ending: str = ""  # why the game stopped, if the rules do not say
    shows_an_end = True

    @property
    def position(self) -> int:
        return self.moves_shown

    @cached_property
    def closing(self) -> View | None:
        return None if self.state.is_over else super().closing

    def prompt(self) -> str:
        return f"Replay: move {self.position} of {len(self.match.moves)}."

    def story(self) -> Story:
        lines = super().story().lines
        is_at_the_end = self.position == len(self.match.moves)
        return Story([*lines, self.ending] if self.ending and is_at_the_end else lines)


class Reviewing(LookingBack):
    says = "Going through the game…"

    def moves_to_review(self) -> int:
        """All of them, unless that would show a hand that is still in play to someone else."""
        if self.viewer is not None:
            return self.position
        ends = (n + 1 for n in reversed(range(self.position)) if self.played(n).closing)
        return next(ends, 0)

    def outcome(self, findings: Sequence[Finding]) -> Phase:
        if findings:
            return Review(self.match, findings)
        return NothingToReview(self.match, self.moves_to_review() < self.position)


@dataclass(frozen=True)
class NothingToReview(LookingBack):
    leaves_out_a_deal: bool
    says = "The review has no move to show."

    def story(self) -> Story:
        lines = ["It found no move to improve. It goes by the coach’s figures alone."]
        if self.leaves_out_a_deal:
            lines.append("This deal is left out until it ends, since it would show the hands.")
        return Story(lines, "Review.")


@dataclass(frozen=True)
class Review(LookingBack):
    findings: Sequence[Finding]
    number: int = 0
    is_live = True
    refuses = "To play from here, press Try it again."

    @property
    def finding(self) -> Finding:
        return self.findings[self.number % len(self.findings)]

    @property
    def position(self) -> int:
        return self.finding.position

    @cached_property
    def context(self) -> SceneContext:
        better, played = self.finding.lapse.better, self.match.moves[self.position]
        draft = self.presenter.draft_of(self.view, better)
        return replace(super().context, draft=draft, hinted=better, regretted=played, recent=())

    def prompt(self) -> str:
        theirs = [each for each in self.findings if each.seat == self.finding.seat]
        return f"{self.mover}, {theirs.index(self.finding) + 1} of {len(theirs)}"

    def buttons(self) -> Sequence[Action]:
        browsing = [Command.NEXT_FINDING] if len(self.findings) > 1 else []
        return buttons_for(Command.TRY_AGAIN, *browsing)

    def tools(self) -> set[Command]:
        return super().tools() | {Command.BACK}

    def story(self) -> Story:
        return Story([self.finding.lapse.reason], f"Move {self.position + 1}.")

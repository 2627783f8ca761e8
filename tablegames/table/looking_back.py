"""The phases that show an earlier position: a replay and a review."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

from tablegames.core.state import View
from tablegames.core.words import listed
from tablegames.matches.review import Finding
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.scoreboard import verdict
from tablegames.scenes.wishes import Action, Command
from tablegames.table.phase import Phase, Story, buttons_for


@dataclass(frozen=True)
class LookingBack(Phase):
    behind: Phase
    is_in_the_past: ClassVar = True
    refuses, commands = "Press Back to the game first.", (Command.BACK,)

    def on_return(self) -> Phase:
        return self.behind


@dataclass(frozen=True)
class Replay(LookingBack):
    moves_shown: int
    ending: str = ""  # why the game stopped, if the rules do not say

    @property
    def position(self) -> int:
        return self.moves_shown

    @cached_property
    def closing(self) -> View | None:
        return None if self.state.is_over else self._just_closed()

    def prompt(self) -> str:
        if self.state.is_over and self.match.is_finished:
            return verdict(self.match.names, self.state.scores())
        return f"Replay: move {self.position} of {len(self.match.moves)}."

    def story(self) -> Story:
        lines = super().story().lines
        is_at_the_end = self.position == len(self.match.moves)
        return Story([*lines, self.ending] if self.ending and is_at_the_end else lines)


class Reviewing(LookingBack):
    """The coach is going through the moves."""

    says = "Going through the game…"

    def moves_to_review(self) -> int:
        """All of them, unless that would show a hand that is still in play to someone else."""
        if self.viewer is not None:
            return self.position
        ends = (n + 1 for n in reversed(range(self.position)) if self.played(n).closing)
        return next(ends, 0)

    def outcome(self, findings: Sequence[Finding]) -> Phase:
        if findings:
            return Review(self.match, self.behind, findings)
        return NothingToReview(self.match, self.behind, self.moves_to_review() < self.position)


@dataclass(frozen=True)
class NothingToReview(LookingBack):
    leaves_out_a_deal: bool
    says = "The review has no move to show."

    def story(self) -> Story:
        lines = [self.presenter.nothing_to_review]
        if self.leaves_out_a_deal:
            lines.append("This deal is left out until it ends, since it would show the hands.")
        return Story(lines, "Review.")


@dataclass(frozen=True)
class Review(LookingBack):
    findings: Sequence[Finding]
    number: int = 0
    refuses = "To play from here, press Try it again."

    @property
    def finding(self) -> Finding:
        return self.findings[self.number % len(self.findings)]

    @property
    def position(self) -> int:
        return self.finding.position

    @property
    def viewer(self) -> int:
        return self.finding.seat

    @cached_property
    def context(self) -> SceneContext:
        better, played = self.finding.lapse.better, self.match.moves[self.position]
        draft = self.presenter.draft_of(self.view, better)
        marked = replace(super().context, draft=draft, hinted=better, regretted=played)
        return replace(marked, is_live=True, recent=())

    def prompt(self) -> str:
        theirs = [each for each in self.findings if each.seat == self.finding.seat]
        return f"{self.mover}, {theirs.index(self.finding) + 1} of {len(theirs)}"

    def buttons(self) -> Sequence[Action]:
        browsing = [Command.NEXT_FINDING] if len(self.findings) > 1 else []
        return buttons_for(Command.TRY_AGAIN, *browsing)

    def tools(self) -> set[Command]:
        return super().tools() | {Command.BACK}

    def story(self) -> Story:
        with_findings = {each.seat for each in self.findings}
        others = [self.match.names[seat] for seat in self.match.people if seat not in with_findings]
        lines = [self.finding.lapse.reason]
        if others:
            lines.append(f"The review has no move to show for {listed(others)}.")
        return Story(lines, f"Move {self.position + 1}.")

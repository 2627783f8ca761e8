"""What the people at one screen may see and do, moment by moment. It knows no widget."""

from collections.abc import Hashable, Sequence
from itertools import groupby

from tablegames.core.errors import IllegalMoveError
from tablegames.core.state import GAME_OVER, State, View
from tablegames.core.words import listed
from tablegames.drawing.shapes import Target
from tablegames.matches.match import Match
from tablegames.matches.played import Played, seen_by
from tablegames.matches.review import Finding
from tablegames.scenes.presenter import Stage
from tablegames.scenes.presenters import PRESENTERS
from tablegames.scenes.scoreboard import verdict
from tablegames.scenes.wishes import Action, Command, Make, Select

_MOST_RECENT = 60  # moves


class Controller:
    def __init__(self, match: Match, *, bots_wait: bool = False, ending: str = "") -> None:
        self.match, self.presenter = match, PRESENTERS[match.game.name]
        self.bots_wait = bots_wait  # until someone presses Play on
        self.other_game: State | None = None  # on offer before the first move
        self.replaying_at: int | None = None  # a number of moves
        self.findings: Sequence[Finding] = ()  # while they are being reviewed
        self.draft: Hashable = None
        self.hinted: object = None
        self.focus = (*match.people, 0)[0]  # the seat whose breakdown is shown
        self._ending, self._ending_at = ending, len(match.moves)
        self._finding = 0
        self._uncovered: int | None = None  # the seat that has lifted the curtain
        self._has_continued = match.state.is_over  # past the end of the latest round
        self.refocus()

    @property
    def finding(self) -> Finding | None:
        return self.findings[self._finding] if self.findings else None

    @property
    def is_in_the_past(self) -> bool:
        return self.replaying_at is not None or self.finding is not None

    @property
    def _position(self) -> int:
        if self.finding:
            return self.finding.position
        return len(self.match.moves) if self.replaying_at is None else self.replaying_at

    @property
    def _state(self) -> State:
        return self.match.states[self._position]

    @property
    def _viewer(self) -> int | None:
        """The seat whose secrets are on the screen."""
        people = self.match.people
        if self.presenter.has_secrets and len(people) == 1:
            return people[0]
        if not self.presenter.has_secrets or self.finding or self.match.state.is_over:
            return self._state.to_move
        return self._uncovered

    def _played(self, number: int) -> Played:
        before, after = self.match.states[number : number + 2]
        return seen_by(self._viewer, before, self.match.moves[number], after)

    def _closing_view(self) -> View | None:
        """The end of a round stays on the screen until someone continues."""
        if self.finding or not self._position:
            return None
        is_past_it = self._state.is_over if self.is_in_the_past else self._has_continued
        if is_past_it:
            return None
        view: View | None = self._played(self._position - 1).closing
        return view

    @property
    def is_closing(self) -> bool:
        return not self.is_in_the_past and self._closing_view() is not None

    @property
    def _is_in_play(self) -> bool:
        return not (self.is_in_the_past or self.is_closing or self._state.is_over)

    @property
    def _awaits_a_person(self) -> bool:
        return self._is_in_play and self.match.waits_for_a_person(self._state)

    @property
    def is_live(self) -> bool:
        """Whether a person may move now."""
        return self._awaits_a_person and self._viewer == self._state.to_move

    @property
    def awaits_a_bot(self) -> bool:
        return self._is_in_play and not self._awaits_a_person and not self.bots_wait

    def refocus(self) -> None:
        """Follow the winner, or else the person whose turn it is or last was."""
        state, people = self._state, self.match.people
        if state.is_over:
            self.focus = state.winners()[0]
        elif state.to_move in people or not people:
            self.focus = state.to_move

    def view(self) -> View:
        return self._closing_view() or self._state.view(self._viewer)

    def stage(self, shows_gains: bool = False) -> Stage:
        finding, closing = self.finding, self._closing_view()
        recent = [] if finding else [self._played(number) for number in self._recent_moves()]
        # Once a round is left behind, only the move that ended it is still news.
        ends = [n for n, played in enumerate(recent) if played.closing]
        if ends and not closing:
            recent = recent[ends[-1] :]
        hinted = finding.lapse.better if finding else self.hinted
        return Stage(
            names=self.match.names,
            looks=[seat.look for seat in self.match.seats],
            is_live=self.is_live or finding is not None,
            draft=self.presenter.draft_of(self.view(), hinted) if finding else self.draft,
            hinted=hinted,
            regretted=self.match.moves[finding.position] if finding else None,
            recent=recent,
            focus=self.focus,
            is_closing=closing is not None,
            shows_gains=shows_gains,
        )

    def _recent_moves(self) -> range:
        """From the last turn of the person who moves next, or as many turns as there are seats."""
        state, people, end = self._state, self.match.people, self._position
        turns = self.match.turns(max(0, end - _MOST_RECENT), end)
        waiting = [state.to_move] if state.to_move in people else people
        starts = [moves[0] for seat, moves in turns if seat in waiting]
        if not people:
            starts = [moves[0] for _, moves in turns[-state.players :][:1]]
        return range(starts[-1] if starts else max(0, end - _MOST_RECENT), end)

    def actions(self, view: View, stage: Stage) -> Sequence[Action]:
        """The buttons. The last is the one that goes on."""
        if self.finding:
            browsing = [_button(Command.NEXT_FINDING)] if len(self.findings) > 1 else []
            return [_button(Command.TRY_AGAIN), *browsing]
        if self.is_in_the_past:
            return []
        if self.is_closing:
            return [_button(Command.CONTINUE)]
        if view.is_over:
            return [_button(Command.REVIEW)] if self.match.people else []
        if not self._awaits_a_person:
            return [_button(Command.PLAY_ON)] if self.bots_wait else []
        usual = self.presenter.actions(view, stage)
        if not self.is_live:
            # The usual buttons keep their places, so that a late click cannot lift the curtain.
            return [
                _button(Command.SHOW_CARDS),
                *(each._replace(is_enabled=False) for each in usual),
            ]
        if self._uncovered is not None:
            return [_button(Command.HIDE_CARDS), *usual]
        if self.other_game and not self.match.moves:
            return [_button(Command.OTHER_GAME), *usual]
        return usual

    def story(self, stage: Stage) -> list[str]:
        """What has happened lately, a turn at a time."""
        if self.finding:
            with_findings = {each.seat for each in self.findings}
            spotless = [
                stage.names[seat] for seat in self.match.people if seat not in with_findings
            ]
            others = f" Nothing fell short for {listed(spotless)}." if spotless else ""
            reason = f"Move {self._position + 1}. {self.finding.lapse.reason}"
            return [f"{reason}{others}"]
        turns = groupby(stage.recent, key=lambda played: played.before.to_move)
        told = [self.presenter.narrate(list(turn), stage) for _, turn in turns]
        return [*told, self._ending] if self._ending and self._position == self._ending_at else told

    def prompt(self, view: View, stage: Stage) -> str:
        """What happens next."""
        name = stage.names[view.to_move]
        if self.finding:
            theirs = [each for each in self.findings if each.seat == self.finding.seat]
            return f"{theirs.index(self.finding) + 1} of {len(theirs)}"
        if self.is_closing:
            return "The game is over." if self._state.is_over else "Look it over, then continue."
        if view.is_over:
            return verdict(stage.names, self._state.scores())
        if self.is_in_the_past:
            latest = self.story(stage)[-1:]
            return " ".join([f"Move {self._position} of {len(self.match.moves)}.", *latest])
        if self.is_live:
            return f"{name}: {self.presenter.prompt(view, stage)}"
        if self._awaits_a_person:
            return f"Hand over to {name}."
        return f"{name} is a bot, and waits for you." if self.bots_wait else f"{name} is thinking…"

    def choose(self, choice: Target | Action) -> bool:
        """Act on a person's tap or click. Returns whether it made a move."""
        if choice.wish is Command.SHOW_CARDS and self._awaits_a_person:
            self._uncovered = self._state.to_move
        elif choice.wish is Command.HIDE_CARDS:
            self.start_afresh()
        elif choice.wish is Command.CONTINUE:
            self._has_continued, self.bots_wait = True, False
        elif choice.wish is Command.PLAY_ON:
            self.bots_wait = False
        elif choice.wish is Command.NEXT_FINDING:
            self._finding = (self._finding + 1) % len(self.findings)
        elif not self.is_live:
            raise IllegalMoveError(self._why_not_live())
        elif isinstance(choice.wish, Select):
            self.draft, self.hinted = choice.wish.draft, None
        elif isinstance(choice.wish, Make):
            self.play(choice.wish.move)
            self.bots_wait = False
        return isinstance(choice.wish, Make)

    def _why_not_live(self) -> str:
        name = self.match.names[self._state.to_move]
        if self.finding:
            return "To play from here, press Try again from here."
        if self.is_in_the_past:
            return "This is a replay. Go back to the game to play."
        if self.is_closing:
            return "Press Continue first."
        if self._state.is_over:
            return GAME_OVER
        if self._awaits_a_person:
            return f"Show {name}’s cards first."
        return "Press Play on first." if self.bots_wait else f"Wait for {name} to move."

    def play(self, move: object) -> None:
        try:
            self.match.play(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(error.with_names(self.match.names)) from None
        uncovered, self._has_continued = self._uncovered, False
        self.start_afresh()
        if uncovered == self._state.to_move and not self.is_closing:
            self._uncovered = uncovered

    def undo(self) -> None:
        self.match.undo()
        self._has_continued = True
        self.start_afresh()

    def redo(self) -> None:
        self.match.redo()
        self._has_continued = False
        self.start_afresh()

    def look_back(self, replaying_at: int | None = None, findings: Sequence[Finding] = ()) -> None:
        """Show a replay or a review; with neither, go back to the game."""
        self.replaying_at, self.findings, self._finding = replaying_at, findings, 0
        self.start_afresh()

    def moves_open_to_review(self) -> int:
        """All of them, unless that would show a hand that is still in play to someone else."""
        match = self.match
        if match.state.is_over or not self.presenter.has_secrets or len(match.people) == 1:
            return len(match.moves)
        ends = (n + 1 for n in reversed(range(len(match.moves))) if self._played(n).closing)
        return next(ends, 0)

    def nothing_to_review(self) -> str:
        words = self.presenter.nothing_to_review
        if self.moves_open_to_review() < len(self.match.moves):
            return f"{words} This deal is left out until it ends, since it would show the hands."
        return words

    def start_afresh(self) -> None:
        """Drop what was half chosen, and draw the curtain."""
        self.draft = self.hinted = self._uncovered = None


def _button(command: Command) -> Action:
    return Action(command.value, command)

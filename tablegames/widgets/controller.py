"""What the people at one screen may see and do, moment by moment. It knows no widget."""

from collections.abc import Hashable, Sequence

from tablegames.core.errors import IllegalMoveError
from tablegames.core.state import GAME_OVER, State, View
from tablegames.drawing.shapes import Target
from tablegames.matches.match import Match
from tablegames.scenes.presenter import LIFT_CURTAIN, Action, Stage
from tablegames.scenes.presenters import PRESENTERS
from tablegames.scenes.scoreboard import verdict


class Controller:
    def __init__(self, match: Match) -> None:
        self.match, self.presenter = match, PRESENTERS[match.game.name]
        self.replaying_at: int | None = None  # a number of moves
        self.draft: Hashable = None
        self.hinted: object = None
        self._uncovered: int | None = None  # the seat that has lifted the curtain

    @property
    def _position(self) -> int:
        return len(self.match.moves) if self.replaying_at is None else self.replaying_at

    @property
    def _state(self) -> State:
        return self.match.states[self._position]

    @property
    def _viewer(self) -> int | None:
        """The seat whose secrets are on the screen."""
        people, to_move = self.match.people, self._state.to_move
        if not self.presenter.has_secrets:
            return to_move
        if self.match.state.is_over:
            return to_move
        if self.replaying_at is not None:
            return None
        return people[0] if len(people) == 1 else self._uncovered

    @property
    def _awaits_a_person(self) -> bool:
        return self.replaying_at is None and self.match.waits_for_a_person(self._state)

    @property
    def is_live(self) -> bool:
        """Whether a person may move now."""
        return self._awaits_a_person and self._viewer == self._state.to_move

    @property
    def awaits_a_bot(self) -> bool:
        return self.replaying_at is None and not (self._state.is_over or self._awaits_a_person)

    def view(self) -> View:
        return self._state.view(self._viewer)

    def stage(self) -> Stage:
        match, before = self.match, self._position - 1
        last = (
            (match.states[before].view(self._viewer), match.moves[before]) if before >= 0 else None
        )
        looks = [seat.look for seat in match.seats]
        return Stage(match.names, looks, self.is_live, self.draft, self.hinted, last)

    def actions(self, view: View, stage: Stage) -> Sequence[Action]:
        if self.is_live:
            return self.presenter.actions(view, stage)
        if self._awaits_a_person:
            # The usual buttons keep their places, or a double click on one would lift the curtain.
            idle = [
                Action(each.label, is_enabled=False) for each in self.presenter.actions(view, stage)
            ]
            return [Action("Show my cards", draft=LIFT_CURTAIN), *idle]
        return []

    def words(self, view: View, stage: Stage) -> tuple[str, str]:
        """What has just happened, and what happens next."""
        name = stage.names[view.to_move]
        past = self.presenter.narrate(*stage.last, view, stage.names) if stage.last else ""
        if view.is_over:
            return past, verdict(stage.names, self._state.scores())
        if self.replaying_at is not None:
            return past, f"Replay: move {self._position} of {len(self.match.moves)}."
        if self.is_live:
            return past, f"{name}: {self.presenter.prompt(view, stage)}"
        return past, f"{name} is thinking…" if self.awaits_a_bot else f"Hand over to {name}."

    def choose(self, choice: Target | Action) -> bool:
        """Act on a person's tap or click. Returns whether it made a move."""
        if choice.draft == LIFT_CURTAIN and self._awaits_a_person:
            self._uncovered = self._state.to_move
        elif not self.is_live:
            raise IllegalMoveError(self._why_not_live())
        elif choice.move is None:
            self.draft = choice.draft
        else:
            self.play(choice.move)
        return choice.move is not None

    def _why_not_live(self) -> str:
        name = self.match.names[self._state.to_move]
        if self.replaying_at is not None:
            return "This is a replay. Go back to the game to play."
        if self._state.is_over:
            return GAME_OVER
        return f"Wait for {name} to move." if self.awaits_a_bot else f"Show {name}’s cards first."

    def play(self, move: object) -> None:
        try:
            self.match.play(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(error.with_names(self.match.names)) from None
        still_uncovered = self._uncovered if self._uncovered == self._state.to_move else None
        self.start_afresh()
        self._uncovered = still_uncovered

    def start_afresh(self) -> None:
        """Drop what was half chosen, and draw the curtain."""
        self.draft = self.hinted = self._uncovered = None

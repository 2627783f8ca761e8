"""One game being played: its match, its bots and its file. It knows no widget."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from tablegames.core.bots import Bot, Hint
from tablegames.core.errors import IllegalMoveError, UnreadableError
from tablegames.core.reading import quoted
from tablegames.execution import Outcome
from tablegames.matches.autosave import Autosave, Saved
from tablegames.matches.match import PERSON, Match
from tablegames.matches.review import review
from tablegames.matches.seating import bot_move
from tablegames.scenes.wishes import Command, Lay, Make, Select, Watch, Wish
from tablegames.table.background import Background
from tablegames.table.phases import (
    BotTurn,
    BotWaits,
    Curtain,
    Offer,
    Phase,
    Replay,
    Review,
    Reviewing,
    RoundEnd,
    Turn,
    next_phase,
    phase_after_a_move,
    phase_on_opening,
)

SECONDS_A_BOT_MOVE = 0.8
SECONDS_AFTER_A_ROUND = 4  # when there is no person to press Continue


class LiveGame:
    """Wishes go in by `submit`. `on_change` hears of each change, and reads the `phase`."""

    def __init__(self, match: Match, bots: dict[str, Bot], autosave: Autosave) -> None:
        """Nothing moves by itself before `carry_on`."""
        self.bots, self.autosave, self.background = bots, autosave, Background()
        self.on_change: Callable[[bool], object] = lambda is_a_move: None
        self.saves_what_it_opens = False  # or only once someone plays on
        self.watched: int | None = None  # the seat whose breakdown was asked for
        self.printed = ("", "")  # by a bot: its seat's name, and the text
        self.phase = phase_on_opening(self._with_known_bots(match), bots_wait=False)
        self._is_held, self._has_coach = True, match.has_coach

    @property
    def match(self) -> Match:
        return self.phase.match

    def offer_to_resume(self, *labels: str) -> None:
        if self.match.people and (saved := self.autosave.game_to_resume(*labels)):
            self.phase = Offer(self.match, saved)

    def hold(self) -> None:
        """Stop all that goes on by itself, while nobody is looking."""
        self._is_held = True
        self.background.forget()

    def carry_on(self) -> None:
        self._is_held = False
        self._enter(self.phase)

    def close(self) -> None:
        self._is_held = True
        self.background.close()
        self.autosave.catch_up(self.match)

    def start(self, match: Match) -> None:
        self._has_coach = match.has_coach
        self._seat(match, bots_wait=False, saves=True)

    def open(self, game: Saved | Match, bots_wait: bool = True) -> None:
        """Show an earlier game as it was left."""
        match = self.autosave.take_over(game) if isinstance(game, Saved) else game
        match.is_coach_held = not self._has_coach
        self._seat(match, bots_wait=bots_wait, saves=self.saves_what_it_opens)

    def go_to(self, position: int) -> None:
        if isinstance(phase := self.phase, Replay):
            is_a_move = position == phase.position + 1
            self._enter(replace(phase, moves_shown=position), is_a_move=is_a_move)

    def submit(self, wish: Wish) -> None:
        """Grant a wish, or raise an IllegalMoveError that says why not."""
        if not (isinstance(wish, Watch) or self.phase.grants(wish)):
            raise IllegalMoveError(self.phase.refusal())
        match wish:
            case Make(move):
                self._make(move)
            case Select(draft):
                self._enter(Turn(self.match, draft))
            case Watch(seat):
                self.watched = None if seat == self.watched else seat
                self.on_change(False)
            case Lay(seat, melds):  # a bot that is thinking thinks on
                self.match.own_melds[seat], self.phase = melds, replace(self.phase)
                self.autosave.save(self.match)
                self.on_change(False)
            case Command():
                self._obey(wish)

    def _obey(self, command: Command) -> None:
        match, phase = self.match, self.phase
        match command, phase:
            case Command.UNDO, _:
                match.undo()
                self._enter(next_phase(match), saves=True)
            case Command.REDO, _:
                match.redo()
                self._enter(phase_after_a_move(match), saves=True)
            case Command.HINT, Turn() as turn:
                self._enter(replace(turn, awaits_a_hint=True))
            case Command.SHOW_CARDS, _:
                self._enter(Turn(match))
            case ((Command.HIDE_CARDS | Command.CONTINUE), _):
                self._enter(next_phase(match))
            case Command.SHOW_BEST, _:
                match.is_revealed, self.watched = True, None
                self._enter(next_phase(match), saves=True)
            case Command.PLAY_ON, _:
                self._enter(next_phase(match), saves=True)
            case Command.RESUME, Offer(saved=saved):
                self.open(saved, bots_wait=False)
            case Command.START_AFRESH, _:
                self._seat(match, bots_wait=False, saves=self.saves_what_it_opens)
            case Command.ANOTHER_GAME, _:
                start = match.game.another_game(match.states[0])
                self.start(Match(start, match.seats, match.shows_coach))
            case Command.REPLAY, _:
                self._enter(Replay(match, len(match.moves)))
            case Command.REVIEW, _:
                self.watched = None
                self._enter(Reviewing(match))
            case Command.NEXT_FINDING, Review() as shown:
                self._enter(replace(shown, number=shown.number + 1))
            case Command.TRY_AGAIN, Review() as shown:
                again = Match(phase.state, match.seats, match.shows_coach)
                again.own_melds = dict(match.own_melds)
                self.start(again)
                better = shown.finding.lapse.better
                self._show_hint(Hint(better, f"The review advises {better}."))
            case Command.BACK, _:
                self._enter(phase_on_opening(match, bots_wait=True))

    def _seat(self, match: Match, *, bots_wait: bool, saves: bool) -> None:
        self.watched, self.printed = None, ("", "")
        phase = phase_on_opening(self._with_known_bots(match), bots_wait=bots_wait)
        self._enter(phase, saves=saves)

    def _with_known_bots(self, match: Match) -> Match:
        """A person takes over from any bot that this table does not have."""
        match.seats = tuple(
            seat if seat.played_by in self.bots else replace(seat, played_by=PERSON)
            for seat in match.seats
        )
        return match

    def _make(self, move: object) -> None:
        match, mover = self.match, self.match.state.to_move
        match.play(move)
        phase = phase_after_a_move(match)
        if match.is_laying and not isinstance(phase, BotTurn):
            self.watched = None  # whoever is to move gets their own plates back
        if isinstance(phase, Curtain) and match.state.to_move == mover:
            phase = Turn(match)
        self._enter(phase, is_a_move=True, saves=True)

    def _enter(self, phase: Phase, *, is_a_move: bool = False, saves: bool = False) -> None:
        """The screen comes first, so that a tap never waits for the disk."""
        self.phase, fault = phase, self.autosave.fault
        try:
            self.on_change(is_a_move)
        finally:
            self.background.forget()
            if saves:
                self.autosave.save(phase.match)
            else:
                self.autosave.catch_up(phase.match)
        if self.autosave.fault != fault:
            self.on_change(False)
        if not self._is_held:
            self._go_on_by_itself()

    def _go_on_by_itself(self) -> None:
        match, background = self.match, self.background
        match self.phase:
            case BotTurn():
                bot = self.bots[match.seats[match.state.to_move].played_by]
                # Its chance follows from the game so far, so that a seeded game repeats.
                so_far = f"{match.game.write_start(match.states[0])} {list(map(str, match.moves))}"
                call = (bot_move, bot, match.state, Random(so_far))
                background.ask(call, self._bot_answered, SECONDS_A_BOT_MOVE)
            case Turn(awaits_a_hint=True):
                background.in_slices(match.game.advise(self.phase.view), self._show_hint)
            case RoundEnd() if not match.people:
                background.later(SECONDS_AFTER_A_ROUND, lambda: self.submit(Command.CONTINUE))
            case Reviewing() as reviewing:
                work = review(match, reviewing.moves_to_review())
                background.in_slices(work, lambda found: self._enter(reviewing.outcome(found)))

    def _bot_answered(self, outcome: Outcome) -> None:
        """After a fault the game stays at that position, so that the bot's author can look."""
        name, stopped = self.phase.mover, outcome.stopped
        if printed := stopped.printed if stopped else outcome.printed:
            self.printed = (name, printed)
        if self.autosave.has_lost(self.match):
            reason = "This game’s file is gone, perhaps to another table. Play on saves a new one."
            self._enter(BotWaits(self.match, reason))
        elif stopped:
            self._enter(BotWaits(self.match, f"{name}’s bot {stopped.reason}."))
        else:
            try:
                self._make(outcome.result)
            except (IllegalMoveError, UnreadableError) as error:
                reason = f"{name}’s bot chose {quoted(outcome.result)}: {error}"
                self._enter(BotWaits(self.match, reason))

    def _show_hint(self, hint: Hint) -> None:
        if isinstance(self.phase, Turn):  # and not behind a curtain
            draft = self.phase.presenter.draft_of(self.phase.view, hint.move)
            self._enter(Turn(self.match, draft, hint))

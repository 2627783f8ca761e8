"""One game being played: its match, its bots and its file. It knows no widget."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto

from tablegames.core.bots import Bot, Hint
from tablegames.core.errors import IllegalMoveError, UnreadableError
from tablegames.core.reading import quoted
from tablegames.execution import Outcome, Timer
from tablegames.matches.match import PERSON, Match
from tablegames.matches.review import review
from tablegames.matches.seating import bot_move, chance_for
from tablegames.scenes.wishes import Command, GoTo, Lay, Make, Open, Select, Start, Watch, Wish
from tablegames.table.background import Background
from tablegames.table.in_play import (
    BotTurn,
    BotWaits,
    Curtain,
    Offer,
    RoundEnd,
    Turn,
    next_phase,
    phase_after_a_move,
    phase_on_opening,
)
from tablegames.table.keeping import Keeping
from tablegames.table.looking_back import Replay, Review, Reviewing
from tablegames.table.phase import Phase
from tablegames.table.slices import Guard, Slices

SECONDS_A_BOT_MOVE = 0.8
SECONDS_AFTER_A_ROUND = 4  # when there is no person to press Continue


class Change(Enum):
    A_MOVE = auto()  # of a person's, or the next one in a replay
    A_BOTS_MOVE = auto()
    OTHER = auto()


class LiveGame:
    """Wishes go in by `submit`. The `listeners` hear of each change, and read the `phase`."""

    def __init__(self, match: Match, bots: dict[str, Bot], keeping: Keeping) -> None:
        """Nothing moves by itself before `carry_on`."""
        self.bots, self.keeping = bots, keeping
        self.listeners: list[Callable[[Change], object]] = []
        self.guard: Guard = lambda callback: callback  # whoever shows errors may wrap later calls
        self.watched: int | None = None  # the seat whose breakdown was asked for
        self.printed = ("", "")  # by a bot: its seat's name, and the text
        self.phase = phase_on_opening(self._with_known_bots(match), bots_wait=False)
        self.background, self._pause, self._slices = Background(), Timer(), Slices()
        self._is_held, self._has_coach = True, match.has_coach

    @property
    def match(self) -> Match:
        return self.phase.match

    def offer_to_resume(self, *labels: str) -> None:
        autosave = self.keeping.autosave
        if autosave and self.match.people and (saved := autosave.game_to_resume(*labels)):
            self.phase = Offer(self.match, saved)

    def open_as_a_replay(self, ending: str) -> None:
        behind = phase_on_opening(self.match, bots_wait=True)
        self.phase = Replay(self.match, behind, moves_shown=0, ending=ending)

    def hold(self) -> None:
        """Stop all that goes on by itself, while nobody is looking."""
        self._is_held = True
        self._stop_the_clocks()

    def carry_on(self) -> None:
        self._is_held = False
        self._enter(self.phase)

    def close(self) -> None:
        self.hold()
        self.keeping.catch_up(self.match)
        self.background.close()

    def submit(self, wish: Wish) -> None:
        """Grant a wish, or raise an IllegalMoveError that says why not."""
        phase = self.phase
        match wish:
            case Make(move) if isinstance(phase, Turn):
                self._make(move, Change.A_MOVE)
            case Select(draft) if isinstance(phase, Turn):
                self._enter(Turn(self.match, draft))
            case Watch(seat):
                self.watched = None if seat == self.watched else seat
                self._tell(Change.OTHER)
            case Lay(seat, melds) if phase.grants(wish):  # a bot that is thinking thinks on
                self.match.own_melds[seat], self.phase = melds, replace(phase)
                self.keeping.save(self.match)
                self._tell(Change.OTHER)
            case GoTo(position) if isinstance(phase, Replay):
                change = Change.A_MOVE if position == phase.position + 1 else Change.OTHER
                self._enter(replace(phase, moves_shown=position), change)
            case Start(match):
                self._has_coach = match.has_coach
                self._seat(match, bots_wait=False, saves=True)
            case Open(game):
                match = self.keeping.open(game)
                match.is_coach_held = not self._has_coach
                is_resumed = isinstance(phase, Offer) and game is phase.saved
                self._seat(match, bots_wait=not is_resumed, saves=self.keeping.saves_what_it_opens)
            case Command() if phase.grants(wish):
                self._obey(wish)
            case _:
                raise IllegalMoveError(phase.refusal())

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
                self.submit(Open(saved))
            case Command.START_AFRESH, _:
                self._seat(match, bots_wait=False, saves=self.keeping.saves_what_it_opens)
            case Command.ANOTHER_GAME, _:
                start = match.game.another_game(match.states[0])
                self.submit(Start(Match(start, match.seats, match.shows_coach)))
            case Command.REPLAY, _:
                self._enter(Replay(match, phase.on_return(), len(match.moves)))
            case Command.REVIEW, _:
                self.watched = None
                self._enter(Reviewing(match, phase.on_return()))
            case Command.NEXT_FINDING, Review() as shown:
                self._enter(replace(shown, number=shown.number + 1))
            case Command.TRY_AGAIN, Review() as shown:
                again = Match(phase.state, match.seats, match.shows_coach)
                again.own_melds = dict(match.own_melds)
                self.submit(Start(again))
                better = shown.finding.lapse.better
                self._show_hint(Hint(better, f"The review advises {better}."))
            case Command.BACK, _:
                self._enter(phase.on_return())

    def _seat(self, match: Match, *, bots_wait: bool, saves: bool) -> None:
        """Show another game."""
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

    def _make(self, move: object, change: Change) -> None:
        match, mover = self.match, self.match.state.to_move
        try:
            match.play(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(error.with_names(match.names)) from None
        phase = phase_after_a_move(match)
        if match.is_laying and not isinstance(phase, BotTurn):
            self.watched = None  # whoever is to move gets their own plates back
        if isinstance(phase, Curtain) and match.state.to_move == mover:
            phase = Turn(match)
        self._enter(phase, change, saves=True)

    def _enter(self, phase: Phase, change: Change = Change.OTHER, *, saves: bool = False) -> None:
        """The screen comes first, so that a tap never waits for the disk."""
        self.phase, warning = phase, self.keeping.warning
        try:
            self._tell(change)
        finally:
            self._stop_the_clocks()
            if saves:
                self.keeping.save(phase.match)
            else:
                self.keeping.catch_up(phase.match)
        if self.keeping.warning != warning:
            self._tell(Change.OTHER)
        if not self._is_held:
            self._start_the_clocks()

    def _tell(self, change: Change) -> None:
        for listener in self.listeners:
            listener(change)

    def _start_the_clocks(self) -> None:
        match, guard = self.match, self.guard
        match self.phase:
            case BotTurn():
                bot = self.bots[match.seats[match.state.to_move].played_by]
                rng = chance_for(match.game, match.states[0], match.moves)
                call = (bot_move, bot, match.state, rng)
                self.background.ask(call, guard(self._bot_answered), SECONDS_A_BOT_MOVE)
            case Turn(awaits_a_hint=True):
                self.background.ask((match.game.hint, self.phase.view), guard(self._hint_arrived))
            case RoundEnd() if not match.people:
                go_on = guard(lambda: self.submit(Command.CONTINUE))
                self._pause.start(SECONDS_AFTER_A_ROUND, go_on)
            case Reviewing() as reviewing:
                work = review(match, reviewing.moves_to_review())
                self._slices.start(work, lambda found: self._enter(reviewing.outcome(found)), guard)

    def _stop_the_clocks(self) -> None:
        self.background.forget()
        self._pause.stop()
        self._slices.stop()

    def _bot_answered(self, outcome: Outcome) -> None:
        """After a fault the game stays at that position, so that the bot's author can look."""
        name, stopped = self.phase.mover, outcome.stopped
        if printed := stopped.printed if stopped else outcome.printed:
            self.printed = (name, printed)
        if self.keeping.has_lost(self.match):
            reason = "This game’s file is gone, perhaps to another table. Play on saves a new one."
            self._enter(BotWaits(self.match, reason))
        elif stopped:
            self._enter(BotWaits(self.match, f"{name}’s bot {stopped.reason}."))
        else:
            try:
                self._make(outcome.result, Change.A_BOTS_MOVE)
            except (IllegalMoveError, UnreadableError) as error:
                reason = f"{name}’s bot chose {quoted(outcome.result)}: {error}"
                self._enter(BotWaits(self.match, reason))

    def _hint_arrived(self, outcome: Outcome) -> None:
        if outcome.stopped:
            self._enter(Turn(self.match))
            raise IllegalMoveError(f"There is no hint: the search {outcome.stopped.reason}.")
        self._show_hint(outcome.result)

    def _show_hint(self, hint: Hint) -> None:
        if isinstance(self.phase, Turn):  # and not behind a curtain
            draft = self.phase.presenter.draft_of(self.phase.view, hint.move)
            self._enter(Turn(self.match, draft, hint))

"""The table: a game's play area and its breakdown side by side, under one toolbar."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape

from tablegames.core.bots import Bot
from tablegames.core.errors import IllegalMoveError, UnreadableError
from tablegames.core.reading import quoted
from tablegames.core.state import State
from tablegames.drawing.shapes import Scene, Target
from tablegames.drawing.svg import to_svg
from tablegames.execution import Outcome, call_now
from tablegames.matches.autosave import Autosave
from tablegames.matches.match import PERSON, Match
from tablegames.matches.seating import bot_move, chance_for
from tablegames.scenes.presenter import Action
from tablegames.widgets.background import Background
from tablegames.widgets.board import Board
from tablegames.widgets.component import Component
from tablegames.widgets.controller import Controller
from tablegames.widgets.controls import Messages, Widget, box, html, is_shown, show
from tablegames.widgets.pages import Pages
from tablegames.widgets.saved_games import SavedGames
from tablegames.widgets.setup import SetupForm
from tablegames.widgets.sidebar import Sidebar
from tablegames.widgets.transport import Transport

SECONDS_A_BOT_MOVE = 0.9


class Table(Component):
    """A game being played. `state` is its position now, and `close()` puts it away."""

    def __init__(
        self,
        match: Match,
        bots: dict[str, Bot],
        autosave: Autosave | None,
        offers_to_resume: bool = True,
    ) -> None:
        super().__init__()
        self._title, self._bots = match.game.title, bots
        self._controller, self._background = Controller(match), Background()
        messages, on_page = self._messages, Messages()
        self._board = Board(messages, self._choose)
        self._timeline = Transport(messages, self._replay_moved, "Move")
        self._pages = Pages(on_page, on_return=self._refresh, on_leave=self._background.forget)
        self._sidebar = Sidebar(messages, self._pages.open_component)
        self._setup = SetupForm(match.game, bots, on_page, self._switch_to)
        self._saved_games = SavedGames(
            match.game, autosave, on_page, lambda: self._match, self._switch_to
        )
        self._rules = html("tg-rules")
        self._undo = messages.button("Undo", lambda: self._travel(self._match.undo))
        self._redo = messages.button("Redo", lambda: self._travel(self._match.redo))
        self._hint = messages.button("Hint", self._ask_for_hint)
        self._replay = messages.button("Replay", self._toggle_replay)
        self._fold = messages.button("Hide breakdown", self._toggle_sidebar)
        halves = box("tg-halves", self._board.widget, self._sidebar.widget)
        self._build(
            box("tg-row tg-wrap tg-toolbar", *self._toolbar()),
            self._saved_games.banner,
            self._pages.build(
                box("tg-column tg-game", self._timeline.widget, halves),
                [self._setup.widget, self._rules, self._saved_games.widget],
            ),
        )
        call_now(lambda: self._begin(offers_to_resume, is_a_replay=autosave is None))

    def _begin(self, offers_to_resume: bool, is_a_replay: bool) -> None:
        self._seat(self._match)
        if is_a_replay:
            self._toggle_replay(from_start=True)
        elif offers_to_resume:
            self._saved_games.offer_to_resume()

    @property
    def state(self) -> State:
        """The position now."""
        return self._match.state

    @property
    def _match(self) -> Match:
        return self._controller.match

    def _toolbar(self) -> list[Widget]:
        def opens(words: str, page: Widget, prepare: Callable[[], None]) -> Widget:
            return self._messages.button(words, partial(self._pages.open, page, prepare))

        return [
            *self._pages.tools(self._undo, self._redo, self._hint, self._replay),
            box("tg-gap"),
            opens("New game", self._setup.widget, lambda: self._setup.fill_from(self._match)),
            opens("Saved games", self._saved_games.widget, self._saved_games.look_again),
            opens("Rules", self._rules, self._write_rules),
            *(self._fold, self._animation),
        ]

    def _write_rules(self) -> None:
        self._rules.value = self._rules.value or "".join(
            f"<p>{to_svg(part) if isinstance(part, Scene) else escape(part)}</p>"
            for part in self._controller.presenter.rules()
        )

    def _seat(self, match: Match) -> None:
        """Show another game. A person takes over from any bot that this table does not have."""
        match.seats = tuple(
            seat if seat.played_by in self._bots else replace(seat, played_by=PERSON)
            for seat in match.seats
        )
        self._controller = Controller(match)
        self._pages.go_back()

    def _switch_to(self, match: Match) -> None:
        self._seat(match)
        self._saved_games.save(match)

    def _choose(self, choice: Target | Action) -> None:
        has_moved = self._controller.choose(choice)
        self._refresh(animate=has_moved)
        if has_moved:
            self._saved_games.save(self._match)

    def _travel(self, undo_or_redo: Callable[[], None]) -> None:
        undo_or_redo()
        self._controller.start_afresh()
        self._refresh()
        self._saved_games.save(self._match)

    def _refresh(self, *, animate: bool = False) -> None:
        controller = self._controller
        self._background.forget()
        presenter, view, stage = controller.presenter, controller.view(), controller.stage()
        self._board.surface.show(presenter.scene(view, stage), animate=animate)
        past, to_come = controller.words(view, stage)
        self._messages.say(past, to_come)
        moves = view.legal_moves() if controller.is_live else ()
        labelled = [(presenter.move_label(view, move), str(move)) for move in moves]
        self._board.offer(controller.actions(view, stage), labelled)
        is_replay = controller.replaying_at is not None
        self._undo.disabled = is_replay or not self._match.can_undo
        self._redo.disabled = is_replay or not self._match.can_redo
        self._hint.disabled = not controller.is_live
        self._replay.description = "End replay" if is_replay else "Replay"
        show(self._timeline.widget, is_replay)
        if not is_replay:
            self._timeline.pause()
        if controller.awaits_a_bot and self._pages.is_at_game:
            self._ask_bot(past)
        self._sidebar.follow(presenter.breakdowns(view, stage))

    def _ask_bot(self, last_words: str) -> None:
        match = self._match
        bot = self._bots[match.seats[match.state.to_move].played_by]
        call = (bot_move, bot, match.state, chance_for(match.game, match.states[0], match.moves))
        # The more there is to read about the last move, the longer it stays.
        pace = SECONDS_A_BOT_MOVE * max(0.7, (len(last_words) - 10) / 28)
        self._background.ask(call, self._messages.guard(self._bot_answered), pace)

    def _bot_answered(self, outcome: Outcome) -> None:
        answer, stopped = outcome
        if stopped:
            return self._report_failed_bot(stopped.reason)
        try:
            self._controller.play(answer)
        except (IllegalMoveError, UnreadableError) as error:
            return self._report_failed_bot(f"chose {quoted(answer)}: {error}".rstrip("."))
        self._refresh(animate=True)
        return self._saved_games.save(self._match, by_a_bot=True)

    def _report_failed_bot(self, reason: str) -> None:
        """A bot has failed: stop at that position, so that its author can look at it."""
        name = self._match.names[self.state.to_move]
        self._messages.say(f"{name}’s bot {reason}.", "Undo, or start a new game.", "refusal")

    def _ask_for_hint(self) -> None:
        if self._controller.is_live:
            self._messages.say("Looking for a good move…")
            call = (self._match.game.hint, self._controller.view())
            self._background.ask(call, self._messages.guard(self._hint_arrived))

    def _hint_arrived(self, outcome: Outcome) -> None:
        hint, stopped = outcome
        if stopped:
            raise stopped
        controller = self._controller
        controller.hinted = hint.move
        controller.draft = controller.presenter.draft_of(controller.view(), hint.move)
        self._refresh()
        self._messages.say("", f"Hint. {hint.reason}")

    def _toggle_replay(self, *, from_start: bool = False) -> None:
        controller, moves = self._controller, len(self._match.moves)
        controller.replaying_at = (
            (0 if from_start else moves) if controller.replaying_at is None else None
        )
        controller.start_afresh()
        self._timeline.reset(moves, controller.replaying_at or 0)
        self._refresh()

    def _replay_moved(self, left: int) -> None:
        self._controller.replaying_at = self._timeline.position
        self._refresh(animate=self._timeline.position == left + 1)

    def _toggle_sidebar(self) -> None:
        was_shown = is_shown(self._sidebar.widget)
        show(self._sidebar.widget, not was_shown)
        self._fold.description = "Show breakdown" if was_shown else "Hide breakdown"

    def _stop(self) -> None:
        self._background.close()
        self._timeline.pause()
        self._board.surface.stop()
        self._sidebar.stepper.stop()
        self._pages.drop_component()

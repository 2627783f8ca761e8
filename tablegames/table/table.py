"""The table: a game's play area and its breakdown side by side, under one toolbar."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from zlib import crc32

from tablegames.core.bots import Bot
from tablegames.core.errors import IllegalMoveError, UnreadableError
from tablegames.core.reading import quoted
from tablegames.core.state import State, View
from tablegames.drawing.shapes import Scene, Target
from tablegames.drawing.svg import to_svg
from tablegames.execution import Outcome, Timer, call_now
from tablegames.matches.autosave import Autosave
from tablegames.matches.match import PERSON, Match
from tablegames.matches.review import Finding
from tablegames.matches.seating import bot_move, chance_for
from tablegames.scenes.presenter import Stage
from tablegames.scenes.wishes import Action, Command, Watch
from tablegames.table.background import Background
from tablegames.table.board import Board
from tablegames.table.coach import Coach
from tablegames.table.controller import Controller
from tablegames.table.pages import Pages
from tablegames.table.saved_games import SavedGames
from tablegames.table.saving import Saving
from tablegames.table.setup import SetupForm
from tablegames.table.sidebar import Sidebar
from tablegames.table.story import Story
from tablegames.widgets.cells import running_cell
from tablegames.widgets.component import Component
from tablegames.widgets.controls import (
    Messages,
    Widget,
    box,
    checkbox,
    html,
    is_shown,
    set_class,
    show,
)
from tablegames.widgets.transport import Transport

SECONDS_A_BOT_MOVE = 0.8
SECONDS_AFTER_A_ROUND = 4  # when there is no person to press Continue
_SECONDS_A_FIRST_FRAME = 0.035


class Table(Component):
    """A game being played. `state` is its position now, and `close()` puts it away."""

    def __init__(
        self,
        match: Match,
        bots: dict[str, Bot],
        autosave: Autosave | None,
        *,
        offers_to_resume: bool = True,
        ending: str = "",
    ) -> None:
        """A table that does not save is a replay, of a game that may have an unusual `ending`."""
        super().__init__()
        self._title, self._bots = match.game.title, bots
        self._controller = Controller(
            self._with_known_bots(match), bots_wait=autosave is None, ending=ending
        )
        messages, on_page = self._messages, Messages()
        self._background, self._pause, self._words = Background(), Timer(), Timer()
        self._board, self._story = Board(messages, self._choose), Story()
        self._timeline = Transport(messages, self._replay_moved, "Move")
        self._pages = Pages(on_page, on_return=self._refresh, on_leave=self._stop_the_clocks)
        self._gains = messages.watch(checkbox("Gains", value=True), self._refresh)
        show(self._gains, self._controller.presenter.has_gains)
        self._sidebar = Sidebar(messages, self._gains, self._pages.open_component)
        self._coach = Coach(messages, self._sidebar, self._board.surface)
        self._setup = SetupForm(match.game, bots, on_page, self._start)
        self._saving = Saving(autosave, messages, self._seat)
        opener = partial(self._seat, bots_wait=True)
        self._saved_games = SavedGames(match.game, self._saving, on_page, opener)
        self._rules = html("tg-rules")
        self._undo = messages.button("Undo", lambda: self._travel(self._controller.undo))
        self._redo = messages.button("Redo", lambda: self._travel(self._controller.redo))
        self._hint = messages.button("Hint", self._ask_for_hint)
        self._replay = messages.button("Replay", self._toggle_replay)
        self._review = messages.button("Review", self._toggle_review)
        self._fold = messages.button("Hide breakdown", self._toggle_sidebar)
        self._halves = box(
            "tg-halves", self._board.widget, self._story.widget, self._sidebar.widget
        )
        self.widget.add_class("tg-table")
        self._build(
            box("tg-row tg-wrap tg-toolbar", *self._toolbar()),
            self._pages.build(
                box("tg-column tg-game", self._saving.banner, self._timeline.widget, self._halves),
                [self._setup.widget, self._rules, self._saved_games.widget],
            ),
        )
        call_now(lambda: self._begin(autosave, offers_to_resume))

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
            *self._pages.tools(self._undo, self._redo, self._hint, self._replay, self._review),
            box("tg-gap"),
            opens("New game", self._setup.widget, lambda: self._setup.fill_from(self._match)),
            opens(
                "Saved games",
                self._saved_games.widget,
                lambda: self._saved_games.look_again(self._match),
            ),
            opens("Rules", self._rules, self._write_rules),
            *(self._fold, self._animation),
        ]

    def _write_rules(self) -> None:
        self._rules.value = "".join(
            f"<p>{to_svg(part) if isinstance(part, Scene) else escape(part)}</p>"
            for part in self._controller.presenter.rules(self.state.view(None))
        )

    def _begin(self, autosave: Autosave | None, offers_to_resume: bool) -> None:
        controller = self._controller
        if autosave is None:
            controller.look_back(replaying_at=0)
            self._timeline.reset(len(self._match.moves), 0)
        else:
            if not autosave.labels and running_cell():
                autosave.labels = (f"{crc32(running_cell().encode()):08x}",)
            autosave.clear_litter()
            if offers_to_resume:
                self._saving.offer_to_resume()
        self._pages.go_back()

    def _with_known_bots(self, match: Match) -> Match:
        """A person takes over from any bot that this table does not have."""
        match.seats = tuple(
            seat if seat.played_by in self._bots else replace(seat, played_by=PERSON)
            for seat in match.seats
        )
        return match

    def _seat(self, match: Match, bots_wait: bool = False) -> None:
        """Show another game."""
        self._controller = Controller(self._with_known_bots(match), bots_wait=bots_wait)
        self._saving.withdraw()
        self._story.show_printed("", "")
        self._pages.go_back()

    def _start(self, match: Match) -> None:
        self._seat(match)
        self._saving.save(match)

    def _choose(self, choice: Target | Action) -> None:
        controller, wish = self._controller, choice.wish
        if self._words.is_running:  # or the last move's words would wipe the answer to this one
            self._refresh()
        if isinstance(wish, Watch):
            self._sidebar.watch(wish.seat)
        elif wish is Command.REVIEW:
            self._toggle_review()
        elif wish is Command.OTHER_GAME and controller.other_game:
            self._start(Match(controller.other_game, self._match.seats))
        elif wish is Command.TRY_AGAIN and controller.finding:
            self._start(Match(self._match.states[controller.finding.position], self._match.seats))
        else:
            has_moved = controller.choose(choice)
            self._refresh(animate=has_moved)
            if has_moved or wish is Command.PLAY_ON:
                self._saving.save(self._match)

    def _travel(self, undo_or_redo: Callable[[], None]) -> None:
        undo_or_redo()
        self._refresh()
        self._saving.save(self._match)

    def _refresh(self, *, animate: bool = False, by_a_bot: bool = False) -> None:
        """Show the present position: first the picture, then the controls, and the coach last."""
        controller = self._controller
        if not (by_a_bot and self._sidebar.is_stepping):
            controller.refocus()
        view, stage = controller.view(), controller.stage(self._gains.value)
        self._board.surface.show(controller.presenter.scene(view, stage), animate=animate)
        self._stop_the_clocks()
        if animate:  # whatever else is sent now holds up the move's first frame
            self._words.start(
                _SECONDS_A_FIRST_FRAME,
                self._messages.guard(partial(self._offer_controls, view, stage)),
            )
        else:
            self._words.stop()
            self._offer_controls(view, stage)
        self._coach.follow(controller.presenter, view, stage, by_a_bot)
        if self._pages.is_at_game and controller.awaits_a_bot:
            self._ask_bot()
        elif self._pages.is_at_game and controller.is_closing and not self._match.people:
            go_on = partial(self._choose, Action("", Command.CONTINUE))
            self._pause.start(SECONDS_AFTER_A_ROUND, self._messages.guard(go_on))

    def _offer_controls(self, view: View, stage: Stage) -> None:
        controller = self._controller
        self._messages.say("", controller.prompt(view, stage))
        heading = f"{stage.names[view.to_move]}’s review." if controller.finding else ""
        self._story.tell(controller.story(stage), heading)
        moves = view.legal_moves() if controller.is_live else ()
        labelled = [(controller.presenter.move_label(view, move), str(move)) for move in moves]
        self._board.offer(controller.actions(view, stage), labelled)
        is_replay = controller.replaying_at is not None
        self._undo.disabled = controller.is_in_the_past or not self._match.can_undo
        self._redo.disabled = controller.is_in_the_past or not self._match.can_redo
        self._hint.disabled = not controller.is_live
        self._replay.description = "End replay" if is_replay else "Replay"
        self._review.description = "End review" if controller.finding else "Review"
        self._review.disabled = not (self._match.moves and self._match.people)
        show(self._timeline.widget, is_replay)
        if not is_replay:
            self._timeline.pause()

    def _ask_bot(self) -> None:
        match = self._match
        name = match.seats[match.state.to_move].played_by
        call = (
            bot_move,
            self._bots[name],
            match.state,
            chance_for(match.game, match.states[0], match.moves),
        )
        self._background.ask(call, self._messages.guard(self._bot_answered), SECONDS_A_BOT_MOVE)

    def _bot_answered(self, outcome: Outcome) -> None:
        name, stopped = self._match.names[self.state.to_move], outcome.stopped
        if printed := stopped.printed if stopped else outcome.printed:
            self._story.show_printed(name, printed)
        if self._saving.has_lost(self._match):
            self._controller.bots_wait = True
            self._refresh()
            self._story.tell(["This game was resumed at another table. Play on makes a copy here."])
            return
        fault = stopped.reason if stopped else self._fault_in(outcome.result)
        if fault:  # the game stops at that position, so that the bot's author can look at it
            self._messages.say(f"{name}’s bot {fault}.", "Undo, or start a new game.", "refusal")
        else:
            self._saving.save(self._match, by_a_bot=True)
            self._refresh(animate=True, by_a_bot=True)

    def _fault_in(self, move: str) -> str:
        """Play a bot's move, or say what is wrong with it."""
        try:
            self._controller.play(move)
        except (IllegalMoveError, UnreadableError) as error:
            return f"chose {quoted(move)}: {error}".rstrip(".")
        return ""

    def _ask_for_hint(self) -> None:
        if self._controller.is_live:
            self._messages.say("Looking for a good move…")
            call = (self._match.game.hint, self._controller.view())
            self._background.ask(call, self._messages.guard(self._hint_arrived))

    def _hint_arrived(self, outcome: Outcome) -> None:
        if outcome.stopped:
            raise outcome.stopped
        controller, hint = self._controller, outcome.result
        controller.hinted = hint.move
        controller.draft = controller.presenter.draft_of(controller.view(), hint.move)
        self._refresh()
        self._story.tell([hint.reason], heading="Hint.")

    def _toggle_replay(self) -> None:
        moves = len(self._match.moves)
        self._controller.look_back(moves if self._controller.replaying_at is None else None)
        self._timeline.reset(moves, moves)
        self._refresh()

    def _replay_moved(self, left: int) -> None:
        self._controller.replaying_at = self._timeline.position
        self._refresh(animate=self._timeline.position == left + 1)

    def _toggle_review(self) -> None:
        controller = self._controller
        if controller.finding:
            controller.look_back()
            self._refresh()
            return
        self._stop_the_clocks()
        self._timeline.pause()
        self._messages.say("Going through the game…")
        self._coach.review(self._match, controller.moves_open_to_review(), self._reviewed)

    def _reviewed(self, findings: list[Finding]) -> None:
        controller = self._controller
        if findings:
            controller.look_back(findings=findings)
            self._sidebar.watch(None)
        self._refresh()
        if not findings:
            self._story.tell([controller.nothing_to_review()], heading="Review.")

    def _toggle_sidebar(self) -> None:
        was_shown = is_shown(self._sidebar.widget)
        show(self._sidebar.widget, not was_shown)
        set_class(self._halves, "tg-folded", was_shown)
        self._fold.description = "Show breakdown" if was_shown else "Hide breakdown"

    def _stop_the_clocks(self) -> None:
        self._background.forget()
        self._pause.stop()

    def _stop(self) -> None:
        self._stop_the_clocks()
        self._background.close()
        self._coach.stop()
        self._words.stop()
        self._timeline.pause()
        self._board.surface.stop()
        self._sidebar.stepper.stop()
        self._pages.drop_component()

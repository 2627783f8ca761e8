"""The table: the arrangement of widgets that shows a live game."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any
from zlib import crc32

from tablegames.core.bots import Bot, Work
from tablegames.core.state import State
from tablegames.execution import call_now
from tablegames.matches.autosave import Autosave
from tablegames.matches.match import Match
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.wishes import Watch, Wish
from tablegames.table.background import Background
from tablegames.table.board import Board
from tablegames.table.live import LiveGame
from tablegames.table.own_plates import OwnPlates
from tablegames.table.pages import rules_page, saved_games_page, setup_page
from tablegames.table.panel import Panel
from tablegames.table.phases import Replay
from tablegames.table.toolbar import Toolbar
from tablegames.widgets.component import Component, running_cell
from tablegames.widgets.controls import (
    Messages,
    Widget,
    box,
    checkbox,
    close_all,
    set_class,
    show,
    style_sheet,
)


def table_to_play_at(match: Match, bots: dict[str, Bot]) -> "GameTable":
    """Its files are labelled with its cell, so that it is offered its own game and no other."""
    labels = [f"{crc32(cell.encode()):08x}"] if (cell := running_cell()) else []
    live = LiveGame(match, bots, Autosave(match.game, *labels))
    live.offer_to_resume(*labels)
    return GameTable(live)


def table_to_replay_at(match: Match, ending: str) -> "GameTable":
    live = LiveGame(match, dict(match.game.bots), Autosave(match.game))
    live.phase = Replay(match, 0, ending)
    return GameTable(live)


class GameTable(Component):
    """A game being played. `state` is its position now, and `close()` puts it away."""

    def __init__(self, live: LiveGame) -> None:
        super().__init__()
        self._live, self._title, messages = live, live.match.game.title, self._messages
        self._coaching, self._focus = Background(), 0
        self._board = Board(messages, self._page, self._submit)
        self._panel = Panel(messages, lambda solver: self._open(solver.widget, solver.close))
        self._breakdown = messages.watch(checkbox("Breakdown", True), self._follow)
        self._gains = messages.watch(checkbox("Gains", True), self._follow)
        says = self._messages_of_a_page = Messages()
        pages = {
            "Rules": lambda: self._open(rules_page(live.phase)),
            "New game": lambda: self._open(setup_page(live, says, self._go_back)),
            "Saved games": lambda: self._open(saved_games_page(live, says, self._go_back)),
        }
        switches = [self._breakdown, self._gains]
        self._toolbar = Toolbar(messages, self._submit, live.go_to, pages, switches)
        self._page.on_away = self._toolbar.close_menu
        self._plates: OwnPlates | None = None  # most tables never need them
        parts = (self._toolbar.widget, self._board.widget, self._board.story, self._panel.widget)
        self._game = box("tg-game", *parts)
        back = says.button("Back to the game", self._go_back)
        self._frame = box("tg-column", box("tg-row", back, says.widget))
        self._close_the_page: Callable[[], None] = lambda: None
        self.widget.add_class("tg-table")
        self._build(style_sheet(__package__, "table.css"), self._game, self._frame)
        live.background.guard = self._coaching.guard = messages.guard
        live.on_change = self._follow
        call_now(self._go_back)

    @property
    def state(self) -> State:
        """The position now."""
        return self._live.match.state

    def _submit(self, wish: Wish) -> None:
        self._board.surface.catch_up()  # or the last move's prompt would wipe a refusal
        if not isinstance(wish, Watch):
            self._toolbar.close_menu()
        self._live.submit(wish)

    def _follow(self, is_a_move: bool = False) -> None:
        """Show the present phase: first the picture, then the words, and the coach last."""
        phase = self._live.phase
        # A bot's move does not take the panel from someone who is stepping through it.
        is_a_bots = is_a_move and not phase.match.waits_for_a_person(phase.match.states[-2])
        keeps_place = is_a_bots and not phase.is_in_the_past and self._panel.is_stepping
        if not keeps_place:
            self._focus = phase.context.focus
        shows_gains = self._gains.value and phase.context.coaches
        context = replace(phase.context, focus=self._focus, shows_gains=shows_gains)
        scene = phase.scene(context)
        self._board.surface.show(scene, animate=is_a_move, afterwards=self._write)

        def mark(gains: Mapping[Any, Any]) -> None:
            if gains:
                self._board.surface.amend(phase.scene(replace(context, gains=gains)))

        self._coaching.in_slices(self._coach(context, keeps_place), mark)

    def _write(self) -> None:
        phase = self._live.phase
        self._board.follow(self._live)
        self._toolbar.follow(phase, self._live.watched)
        has_panel = phase.context.coaches and self._breakdown.value
        show(self._panel.widget, has_panel)
        is_laying, watched = phase.match.is_laying, self._live.watched
        if is_laying and not self._plates:
            self._plates = OwnPlates(self._page, self._submit)
            self._game.children += (self._plates.widget,)
        if self._plates:
            self._plates.follow(phase, phase.context.focus if watched is None else watched)
        set_class(self._game, "tg-laying", is_laying)
        set_class(self._game, "tg-no-panel", not (has_panel or is_laying))
        show(self._breakdown, phase.context.coaches)
        show(self._gains, phase.context.coaches and phase.presenter.has_gains)

    def _coach(self, context: SceneContext, keeps_place: bool) -> Work[Mapping[Any, Any]]:
        phase, watched = self._live.phase, self._live.watched
        if context.coaches and context.hinted is None and not context.is_closing:
            context = replace(context, hinted=(yield from phase.presenter.advised(phase.view)))
        if context.coaches:
            self._panel.load(phase.presenter.breakdown(phase.view, context, watched), keeps_place)
        yield
        has_marks = context.shows_gains and context.is_live
        return (yield from phase.presenter.gains(phase.view)) if has_marks else {}

    def _open(self, page: Widget, close: Callable[[], None] | None = None) -> None:
        """A page takes the game's place for a while. It is made when opened, and closed after."""
        self._live.hold()
        self._toolbar.close_menu()
        self._toolbar.timeline.pause()
        self._messages_of_a_page.say("")
        self._frame.children = (self._frame.children[0], page)
        self._close_the_page()  # a double click opens two
        self._close_the_page = close or partial(close_all, page)
        show(self._frame, True)  # first, so that the focus has somewhere to go
        show(self._game, False)

    def _go_back(self) -> None:
        self._live.carry_on()
        show(self._game, True)
        show(self._frame, False)
        self._frame.children = self._frame.children[:1]
        self._close_the_page()

    def _stop(self) -> None:
        self._live.close()
        self._close_the_page()

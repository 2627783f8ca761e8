"""The table: the arrangement of widgets that shows a live game."""

from collections.abc import Mapping
from dataclasses import replace
from html import escape
from typing import Any
from zlib import crc32

from tablegames.core.bots import Bot
from tablegames.core.budget import Work
from tablegames.core.state import State
from tablegames.drawing.shapes import Scene
from tablegames.drawing.svg import to_svg
from tablegames.execution import call_now
from tablegames.matches.autosave import Autosave
from tablegames.matches.match import Match
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.wishes import Watch, Wish
from tablegames.table.board import Board
from tablegames.table.keeping import Keeping
from tablegames.table.live import Change, LiveGame
from tablegames.table.own_plates import OwnPlates
from tablegames.table.pages import Pages
from tablegames.table.panel import Panel
from tablegames.table.saved_games import SavedGames
from tablegames.table.setup import SetupForm
from tablegames.table.slices import Slices
from tablegames.table.story import StoryLines
from tablegames.table.toolbar import Toolbar
from tablegames.widgets.cells import running_cell
from tablegames.widgets.component import Component
from tablegames.widgets.controls import box, checkbox, html, set_class, show, style_sheet


def table_to_play_at(match: Match, bots: dict[str, Bot]) -> "GameTable":
    """Its files are labelled with its cell, so that it is offered its own game and no other."""
    labels = [f"{crc32(cell.encode()):08x}"] if (cell := running_cell()) else []
    live = LiveGame(match, bots, Keeping(Autosave(match.game, *labels)))
    live.offer_to_resume(*labels)
    return GameTable(live)


def table_to_replay_at(match: Match, ending: str) -> "GameTable":
    live = LiveGame(match, dict(match.game.bots), Keeping(None))
    live.open_as_a_replay(ending)
    return GameTable(live)


class GameTable(Component):
    """A game being played. `state` is its position now, and `close()` puts it away."""

    def __init__(self, live: LiveGame) -> None:
        super().__init__()
        messages, game = self._messages, live.match.game
        self._live, self._title = live, game.title
        self._coaching, self._focus = Slices(), 0
        self._pages = Pages(on_return=live.carry_on, on_leave=self._leave)
        self._setup = SetupForm(game, live.bots, self._pages.messages, self._submit_from_a_page)
        self._saved_games = SavedGames(live, self._pages.messages, self._submit_from_a_page)
        self._rules = html("tg-rules")
        self._board, self._story = Board(messages, self._page, self._submit), StoryLines()
        self._panel = Panel(messages, self._pages.open_component)
        self._breakdown = messages.watch(checkbox("Breakdown", True), self._follow)
        self._gains = messages.watch(checkbox("Gains", True), self._follow)
        pages = {
            "Rules": self._open_rules,
            "New game": self._open_setup,
            "Saved games": self._open_saved_games,
        }
        switches = [self._breakdown, self._gains, self._animation]
        self._toolbar = Toolbar(messages, self._submit, pages, switches)
        self._page.on_away = self._toolbar.close_menu
        self._plates: OwnPlates | None = None  # most tables never need them
        parts = (self._toolbar, self._board, self._story, self._panel)
        self._game = box("tg-game", *(part.widget for part in parts))
        self.widget.add_class("tg-table")
        self._build(
            style_sheet(__package__, "table.css"),
            *self._pages.build(
                self._game, [self._setup.widget, self._rules, self._saved_games.widget]
            ),
        )
        live.guard = messages.guard
        live.listeners.append(self._follow)
        call_now(self._pages.go_back)

    @property
    def state(self) -> State:
        """The position now."""
        return self._live.match.state

    def _submit(self, wish: Wish) -> None:
        self._board.surface.catch_up()  # or the last move's prompt would wipe a refusal
        if not isinstance(wish, Watch):
            self._toolbar.close_menu()
        self._live.submit(wish)

    def _submit_from_a_page(self, wish: Wish) -> None:
        self._live.submit(wish)
        self._pages.go_back()

    def _follow(self, change: Change = Change.OTHER) -> None:
        """Show the present phase: first the picture, then the words, and the coach last."""
        phase = self._live.phase
        # A bot's move does not take the panel from someone who is stepping through it.
        keeps_place = change is Change.A_BOTS_MOVE and self._panel.is_stepping
        if not keeps_place:
            self._focus = phase.context.focus
        shows_gains = self._gains.value and phase.context.coaches
        context = replace(phase.context, focus=self._focus, shows_gains=shows_gains)
        scene = phase.scene(context)
        self._board.surface.show(scene, animate=change is not Change.OTHER, afterwards=self._write)

        def mark(gains: Mapping[Any, Any]) -> None:
            if gains:
                self._board.surface.amend(phase.scene(replace(context, gains=gains)))

        self._coaching.start(self._coach(context, keeps_place), mark, self._messages.guard)

    def _write(self) -> None:
        phase = self._live.phase
        self._board.follow(phase)
        self._story.follow(self._live)
        self._toolbar.follow(phase)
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
        """Fill the panel, and then find the gains."""
        phase, watched = self._live.phase, self._live.watched
        if context.coaches and context.hinted is None and not context.is_closing:
            context = replace(context, hinted=(yield from phase.presenter.advised(phase.view)))
        offered = phase.presenter.breakdowns(phase.view, context)
        chosen = watched + 1 if watched is not None and len(offered) > 1 else 0
        has_a_side = context.coaches or phase.match.is_laying
        self._toolbar.offer_breakdowns(list(offered) if has_a_side else [], chosen)
        if context.coaches:
            self._panel.load(list(offered.values())[chosen](), keeps_place)
        yield
        has_marks = context.shows_gains and context.is_live
        return (yield from phase.presenter.gains(phase.view, context.draft)) if has_marks else {}

    def _open_rules(self) -> None:
        self._rules.value = "".join(
            f"<p>{to_svg(part) if isinstance(part, Scene) else escape(part)}</p>"
            for part in self._live.phase.presenter.rules(self.state.view(None))
        )
        self._pages.open(self._rules)

    def _open_setup(self) -> None:
        self._setup.fill_from(self._live.match)
        self._pages.open(self._setup.widget)

    def _open_saved_games(self) -> None:
        self._saved_games.look_again()
        self._pages.open(self._saved_games.widget)

    def _leave(self) -> None:
        self._live.hold()
        self._toolbar.close_menu()
        self._toolbar.timeline.pause()

    def _stop(self) -> None:
        self._leave()
        self._live.close()
        self._coaching.stop()
        self._board.surface.stop()
        self._panel.display.surface.stop()
        if self._plates:
            self._plates.pad.surface.stop()
        self._pages.drop_component()

"""Works out the panel, the gains and the review after the move is drawn, so that no tap waits."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from tablegames.core.state import View
from tablegames.matches.match import Match
from tablegames.matches.review import Finding, review
from tablegames.scenes.presenter import Presenter, Stage
from tablegames.table.sidebar import Sidebar
from tablegames.table.slices import Slices
from tablegames.widgets.controls import Messages
from tablegames.widgets.surface import Surface


class Coach:
    def __init__(self, messages: Messages, sidebar: Sidebar, play_area: Surface) -> None:
        self._sidebar, self._play_area = sidebar, play_area
        self._following, self._reviewing = Slices(messages), Slices(messages)

    @property
    def is_busy(self) -> bool:
        return self._following.is_running or self._reviewing.is_running

    def follow(self, presenter: Presenter[Any], view: View, stage: Stage, by_a_bot: bool) -> None:
        def work() -> Iterator[tuple[Any, int]]:
            self._sidebar.follow(presenter.breakdowns(view, stage), keeps_place=by_a_bot)
            if stage.shows_gains and stage.is_live:
                yield from presenter.gains(view, stage)

        def mark(gains: list[tuple[Any, int]]) -> None:
            if gains:
                self._play_area.amend(presenter.scene(view, replace(stage, gains=dict(gains))))

        self._reviewing.stop()
        self._following.start(work(), mark)

    def review(self, match: Match, before: int, on_done: Callable[[list[Finding]], object]) -> None:
        self._reviewing.start(
            review(match, before), lambda found: on_done(list(filter(None, found)))
        )

    def stop(self) -> None:
        self._following.stop()
        self._reviewing.stop()

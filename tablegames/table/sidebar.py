"""The half of a table that shows a breakdown, and lets the player choose which."""

from collections.abc import Callable, Mapping

import ipywidgets

from tablegames.scenes.breakdown import Breakdown
from tablegames.stepper.view import SolverView
from tablegames.widgets.breakdown_steps import Stepper
from tablegames.widgets.component import Component
from tablegames.widgets.controls import Messages, Widget, box, offer, show


class Sidebar:
    def __init__(
        self, messages: Messages, gains_switch: Widget, look_closer: Callable[[Component], object]
    ) -> None:
        self._messages, self._look_closer = messages, look_closer
        self._offered: Mapping[str, Callable[[], Breakdown]] = {}
        self.stepper = Stepper(messages)
        self._choice = messages.watch(ipywidgets.Dropdown(description="Show"), self._load)
        self._closer = messages.button("Open the solver", self._open_solver)
        row = box("tg-row", self._choice, gains_switch, self._closer)
        self.widget = box("tg-side", row, self.stepper.widget)

    @property
    def is_stepping(self) -> bool:
        return self.stepper.transport.position < self.stepper.transport.last

    def follow(self, offered: Mapping[str, Callable[[], Breakdown]], keeps_place: bool) -> None:
        """Show the same choice for a new position."""
        self._offered, chosen = offered, self._choice.index or 0
        with self._messages.muted():
            offer(self._choice, offered)
            self._choice.index = chosen if chosen < len(offered) else 0
        self._load(keeps_place)

    def watch(self, seat: int | None) -> None:
        """Show a seat's breakdown; with None, or if it is showing already, follow the game."""
        index = 0 if seat is None else seat + 1
        if self._offered:
            self._choice.index = 0 if index == self._choice.index else index

    def _load(self, keeps_place: bool = False) -> None:
        breakdown = self._offered[self._choice.value]()
        is_same = breakdown.subject == self.stepper.breakdown.subject
        if keeps_place and is_same and self.is_stepping:
            self.stepper.swap(breakdown)
        else:
            self.stepper.load(breakdown, at_end=True, animate=is_same)
        show(self._closer, breakdown.plates is not None)

    def _open_solver(self) -> None:
        plates = self.stepper.breakdown.plates or ""
        self._look_closer(SolverView(plates, predict=False, coarse=False))

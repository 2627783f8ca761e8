"""The half of a table that shows a breakdown, and lets the player choose which."""

from collections.abc import Callable, Mapping

import ipywidgets

from tablegames.scenes.breakdown import Breakdown
from tablegames.widgets.component import Component
from tablegames.widgets.controls import Messages, box, offer, show
from tablegames.widgets.solver import SolverView
from tablegames.widgets.stepper import Stepper


class Sidebar:
    def __init__(self, messages: Messages, look_closer: Callable[[Component], object]) -> None:
        self._messages, self._look_closer = messages, look_closer
        self._offered: Mapping[str, Callable[[], Breakdown]] = {}
        self.stepper = Stepper(messages)
        self._choice = messages.watch(ipywidgets.Dropdown(description="Show"), self._load)
        self._closer = messages.button("Open the solver", self._open_solver)
        self.widget = box("tg-side", box("tg-row", self._choice, self._closer), self.stepper.widget)

    def follow(self, offered: Mapping[str, Callable[[], Breakdown]]) -> None:
        """Show the same choice for a new position."""
        self._offered, chosen = offered, self._choice.index or 0
        with self._messages.muted():
            offer(self._choice, offered)
            self._choice.index = chosen if chosen < len(offered) else 0
        self._load()

    def _load(self) -> None:
        breakdown, shown = self._offered[self._choice.value](), self.stepper.breakdown
        # Someone who is stepping through keeps their place while their subject stays the same.
        if breakdown != shown:
            self.stepper.load(breakdown, at_end=True, animate=breakdown.subject == shown.subject)
        self.stepper.breakdown = breakdown
        show(self._closer, breakdown.plates is not None)

    def _open_solver(self) -> None:
        plates = self.stepper.breakdown.plates or ""
        self._look_closer(SolverView(plates, predict=False, coarse=False))

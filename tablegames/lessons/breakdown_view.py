"""The game's breakdown on its own, for any hand."""

from tablegames.scenes.breakdown import Breakdown
from tablegames.scenes.plates.breakdown import laying_steps
from tablegames.scoring.reading import Hand, read_plates
from tablegames.stepper.hand_picker import HandPicker
from tablegames.widgets.breakdown_steps import Stepper
from tablegames.widgets.component import Component


def breakdown(hand: Hand) -> Component:
    """A widget that lays out a hand step by step."""
    return _BreakdownView(read_plates(hand))


class _BreakdownView(Component):
    _title = "The best layout, step by step"

    def __init__(self, plates: str) -> None:
        super().__init__()
        self._stepper = Stepper(self._messages)
        self._stepper.widget.add_class("tg-wide")
        picker = HandPicker(self._messages, self._load)
        self._build(picker.row(self._animation), self._messages.widget, self._stepper.widget)
        picker.pick(" ".join(plates))

    def _load(self, plates: str) -> None:
        self._stepper.load(Breakdown(laying_steps(plates)), at_end=False)

    def _stop(self) -> None:
        self._stepper.stop()

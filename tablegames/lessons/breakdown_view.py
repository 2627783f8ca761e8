"""The game's breakdown on its own, for any hand."""

from tablegames.scenes.breakdown import Breakdown
from tablegames.scenes.plates.breakdown import laying_steps
from tablegames.scoring.reading import Hand, read_plates
from tablegames.stepper.hand_picker import HandPicker
from tablegames.widgets.breakdown_steps import StepDisplay
from tablegames.widgets.component import Component
from tablegames.widgets.controls import box
from tablegames.widgets.transport import Transport


def breakdown(hand: Hand) -> Component:
    """A widget that lays out a hand step by step."""
    return _BreakdownView(read_plates(hand))


class _BreakdownView(Component):
    _title = "The best layout, step by step"

    def __init__(self, plates: str) -> None:
        super().__init__()
        self._display = StepDisplay(self._messages)
        self._transport = Transport(self._messages, self._moved)
        words = box("tg-words", self._display.sentence, self._transport.widget)
        steps = box("tg-stepper tg-wide", self._display.surface.widget, words)
        picker = HandPicker(self._messages, self._load)
        self._build(picker.row(self._animation), self._messages.widget, steps)
        picker.pick(" ".join(plates))

    def _load(self, plates: str) -> None:
        self._breakdown = Breakdown(laying_steps(plates))
        self._transport.reset(len(self._breakdown.steps) - 1, 0)
        self._display.show(self._breakdown, 0, animate=False, is_asked_for=False)

    def _moved(self, left: int) -> None:
        position = self._transport.position
        self._display.show(self._breakdown, position, animate=position != left, is_asked_for=True)

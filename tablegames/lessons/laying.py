"""Any hand laid out as in the game: by the student on its pad, or step by step."""

from dataclasses import replace

from tablegames.core.errors import UnreadableError
from tablegames.core.words import signed
from tablegames.drawing.shapes import Target
from tablegames.scenes.breakdown import Breakdown
from tablegames.scenes.plates.breakdown import laying_steps
from tablegames.scenes.plates.laying import own_layout_scene
from tablegames.scoring import arrange
from tablegames.scoring.laying import Laying
from tablegames.scoring.reading import Hand, read_plates
from tablegames.stepper.hand_picker import HandPicker
from tablegames.table.pad import Pad
from tablegames.widgets.breakdown_steps import StepDisplay
from tablegames.widgets.component import Component
from tablegames.widgets.controls import box, html, show
from tablegames.widgets.transport import Transport

MOST_PLATES = 48


def lay_it_out(hand: Hand) -> Component:
    """A widget in which the student taps up to 48 plates into sets and runs."""
    return _LayingView(read_plates(hand))


class _LayingView(Component):
    _title = "Lay it out yourself"

    def __init__(self, plates: str) -> None:
        super().__init__()
        self._pad = pad = Pad(self._page, self._show)
        self._total = html("tg-total")
        self._reveal = pad.messages.button("Show me the best", self._show_best)
        judge = pad.messages.button("Is there a better layout?", self._judge)
        again = pad.messages.button("Start again", lambda: self._load(pad.laying.plates))
        controls = box(
            "tg-words", pad.button, pad.messages.widget, self._total, judge, again, self._reveal
        )
        picker = HandPicker(self._messages, self._load)
        halves = box("tg-stepper tg-wide", pad.surface.widget, controls)
        self._build(picker.widget, self._messages.widget, halves)
        picker.pick(" ".join(plates))

    def _load(self, plates: str) -> None:
        if len(plates) > MOST_PLATES:
            raise UnreadableError(f"At most {MOST_PLATES} plates can be laid out by tapping.")
        self._show(Laying(plates))

    def _show(self, laying: Laying) -> None:
        self._pad.show(laying, own_layout_scene(laying))
        self._total.value = f"<small>Your total</small> {signed(laying.layout.score)}"
        show(self._reveal, False)

    def _judge(self) -> None:
        laying, say = self._pad.laying, self._pad.messages.say
        if laying.layout.score == arrange(list(laying.plates)).score:
            say("No: nothing beats your layout.", tone="praise")
        else:
            say("Yes, a better layout exists. Keep trying, or have it shown.")
            show(self._reveal, True)

    def _show_best(self) -> None:
        laying = self._pad.laying
        last = laying_steps(laying.plates, laying.layout)[-1]
        scene = last.draw()
        width, height = scene.width, scene.height
        back = Target(width / 2, height / 2, width, height, "back to yours", lambda: laying)
        words = f"{last.text} Tap the picture to go back."
        self._pad.show(laying, replace(scene, targets=[back]), words)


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
        self._build(picker.widget, self._messages.widget, steps)
        picker.pick(" ".join(plates))

    def _load(self, plates: str) -> None:
        self._breakdown = Breakdown(laying_steps(plates))
        self._transport.reset(len(self._breakdown.steps) - 1, 0)
        self._display.show(self._breakdown, 0, animate=False, is_asked_for=False)

    def _moved(self, left: int) -> None:
        position = self._transport.position
        self._display.show(self._breakdown, position, animate=position != left, is_asked_for=True)

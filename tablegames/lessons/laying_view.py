"""Lay it out yourself: the widget."""

from tablegames.core.errors import UnreadableError
from tablegames.core.words import signed
from tablegames.drawing.shapes import Rect, Scene, Target, Text
from tablegames.lessons.laying import HEIGHT, MOST_PLATES, WIDTH, Laying
from tablegames.scenes.plates.layouts import layout_shapes
from tablegames.scenes.sizes import paper
from tablegames.scoring import arrange
from tablegames.scoring.reading import Hand, read_plates
from tablegames.scoring.rules import PLATES
from tablegames.stepper.hand_picker import HandPicker
from tablegames.widgets.component import Component
from tablegames.widgets.controls import box, html, show
from tablegames.widgets.tappable import TappableSurface


def lay_it_out(hand: Hand) -> Component:
    """A widget in which the student taps up to 48 plates into sets and runs."""
    return _LayingView(read_plates(hand))


class _LayingView(Component):
    _title = "Lay it out yourself"

    def __init__(self, plates: str) -> None:
        super().__init__()
        messages = self._messages
        self._surface = TappableSurface((WIDTH, HEIGHT), messages, self._page, self._show)
        self._total = html("tg-total")
        self._reveal = messages.button("Show me the best", self._show_best)
        controls = box(
            "tg-column",
            self._total,
            messages.button(
                "Lay these as a meld",
                lambda: self._show(self._laying.with_meld_laid()),
                "tg-primary",
            ),
            messages.button("Is there a better layout?", self._judge),
            messages.button("Start again", lambda: self._show(Laying(self._laying.plates))),
            self._reveal,
            messages.widget,
        )
        self._surface.widget.layout.flex = "1.9 1 0"
        picker = HandPicker(messages, self._load)
        self._build(picker.row(self._animation), box("tg-below", self._surface.widget, controls))
        picker.pick(" ".join(plates))

    def _load(self, plates: str) -> None:
        if len(plates) > MOST_PLATES:
            raise UnreadableError(f"At most {MOST_PLATES} plates can be laid out by tapping.")
        self._show(Laying("".join(sorted(plates, key=PLATES.index))))

    def _show(self, laying: Laying) -> None:
        self._laying = laying
        self._surface.show(laying.scene())
        self._total.value = f"<small>Your total</small> {signed(laying.layout().score)}"
        self._messages.say("Tap the plates of one set or run, then lay them.")
        show(self._reveal, False)

    def _judge(self) -> None:
        if self._laying.layout().score == arrange(list(self._laying.plates)).score:
            self._messages.say("No: nothing beats your layout.", tone="praise")
        else:
            self._messages.say("Yes, a better layout exists. Keep trying, or have it shown.")
            show(self._reveal, True)

    def _show_best(self) -> None:
        best = arrange(list(self._laying.plates))
        title = Text(f"The best layout scores {signed(best.score)}", 16, 32, 24, align="left")
        plates, _ = layout_shapes(best, Rect(12, 60, WIDTH - 24, HEIGHT - 70), 76)
        back = Target(WIDTH / 2, HEIGHT / 2, WIDTH, HEIGHT, "back to yours", wish=self._laying)
        shapes = [paper(WIDTH, HEIGHT), title, *plates]
        self._surface.show(Scene(WIDTH, HEIGHT, shapes, best.summary(), [back]))
        self._messages.say("Tap the picture to go back to your own layout.")

    def _stop(self) -> None:
        self._surface.stop()

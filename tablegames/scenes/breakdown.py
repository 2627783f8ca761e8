"""A breakdown: steps that each have a sentence, a picture and a running total."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tablegames.drawing.shapes import Scene


@dataclass(frozen=True)
class Reckoning:
    """One step: its sentence as `text`, and the running `total` after it."""

    text: str
    total: int
    draw: Callable[[], Scene] = field(repr=False, compare=False)  # drawn only when shown


@dataclass(frozen=True)
class Breakdown:
    steps: Sequence[Reckoning]
    total_name: str = "Total"
    subject: object = None  # pieces glide from one breakdown to the next of the same subject
    plates: str | None = None  # a catch that the solver can be opened on

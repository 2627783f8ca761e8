"""A breakdown: steps that each have a sentence, a picture and a running total."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from tablegames.drawing.shapes import Scene
from tablegames.drawing.svg import to_svg


@dataclass(frozen=True)
class Step:
    """One step: its sentence as `text`, and the running `total` after it."""

    text: str
    total: int
    _draw: Callable[[], Scene] = field(repr=False, compare=False)  # drawn only when shown

    def _repr_svg_(self) -> str:
        return to_svg(self._draw())


@dataclass(frozen=True)
class Breakdown:
    steps: Sequence[Step]
    note: str = ""  # stays in view at every step
    total_name: str = "Total"
    subject: object = None  # pieces glide from one breakdown to the next of the same subject
    # A button's words, and the wider widget that it opens.
    closer_look: tuple[str, Callable[[], Any]] | None = field(default=None, compare=False)

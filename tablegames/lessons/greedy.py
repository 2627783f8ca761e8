"""Greedy rules beside the best layout, and how often they are wrong."""

from dataclasses import replace
from random import Random

from tablegames.drawing import palette
from tablegames.drawing.shapes import Rect, Scene, Shape, Text
from tablegames.drawing.svg import Picture
from tablegames.hamsters.dealing import numbered_hand
from tablegames.scenes.plates.layouts import side_by_side
from tablegames.scenes.sizes import paper
from tablegames.scoring import Meld, arrange, score
from tablegames.scoring.greedy import points, runs_first, sets_first
from tablegames.scoring.layout import lay_out
from tablegames.scoring.reading import Hand, read_plates
from tablegames.scoring.rules import WILD

_RULES = {"Sets first": sets_first, "Runs first": runs_first}
_SIZES, _CATCHES = (6, 12, 18, 36), 1000


def compare_greedy(hand: Hand) -> Picture:
    """Sets first, runs first and the best layout, side by side. Greedy takes a wild for an 8."""
    plates = read_plates(hand)
    numbers = tuple(sorted(int(plate) for plate in plates.replace(WILD, "8") if plate.isdigit()))
    layouts = {
        name: lay_out(plates, _marked(rule(numbers), plates)) for name, rule in _RULES.items()
    }
    return Picture(side_by_side([*layouts.items(), ("The best", arrange(list(plates)))]))


def _marked(melds: list[Meld], plates: str) -> list[Meld]:
    """The melds, with wilds where the real 8s have run out."""
    marked, eights = [], plates.count("8")
    for meld in melds:
        needed = meld.numbers.count(8)
        marked.append(replace(meld, wilds=(8,) * max(0, needed - eights)))
        eights = max(0, eights - needed)
    return marked


def greedy_mistakes() -> Picture:
    """How often each greedy rule misses the best score, measured now on seeded random catches."""
    rng, lines = Random(0), [f"Wrong answers in {_CATCHES:,} random catches of each size:"]
    shapes: list[Shape] = [paper(680, 300), Text(lines[0], 340, 24, 18)]
    for size in _SIZES:
        hands = [numbered_hand(size, rng) for _ in range(_CATCHES)]
        for (name, rule), fill in zip(_RULES.items(), ("#7db4e8", "#8cc561"), strict=True):
            share = sum(points(rule(hand)) < score(hand) for hand in hands) / _CATCHES
            y = 30 + 31 * len(lines)
            lines.append(f"{size} plates, {name.lower()}: {share:.0%}")
            shapes.append(Text(lines[-1], 250, y, 18, align="right"))
            shapes.append(Rect(264, y - 12, 400 * share, 24, fill, palette.INK, 1))
    return Picture(Scene(680, 300, shapes, "\n".join(lines)))

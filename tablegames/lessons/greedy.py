"""Greedy rules beside the best layout, and how often they are wrong."""

from collections import Counter
from dataclasses import replace
from random import Random

from tablegames.drawing import palette
from tablegames.drawing.shapes import Rect, Scene, Shape, Text
from tablegames.drawing.svg import Picture
from tablegames.hamsters.random_hands import numbered_hand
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
    rng, wrong = Random(0), Counter[tuple[str, int]]()
    for size in _SIZES:
        for hand in (numbered_hand(size, rng) for _ in range(_CATCHES)):
            best = score(hand)
            wrong.update((name, size) for name, rule in _RULES.items() if points(rule(hand)) < best)
    title = f"Wrong answers in {_CATCHES:,} random catches of each size"
    shapes: list[Shape] = [paper(680, 300), Text(title, 340, 24, 18)]
    lines = [f"{title}:"]
    for place, size in enumerate(_SIZES):
        x, shares = 100 + 160 * place, [wrong[name, size] / _CATCHES for name in _RULES]
        shapes.append(Text(f"{size} plates", x, 280, 18))
        for side, name, share, fill in zip(
            (-1, 1), _RULES, shares, ("#7db4e8", "#8cc561"), strict=True
        ):
            middle, top = x + 36 * side, 240 - 180 * share
            shapes.append(Rect(middle - 30, top, 60, 240 - top, fill, palette.INK, 1))
            shapes.append(Text(f"{share:.0%}", middle, top - 13, 19))
            shapes.append(Text(name.lower(), middle, 254, 14, bold=False))
        lines.append(f"{size} plates: sets first {shares[0]:.0%}, runs first {shares[1]:.0%}")
    return Picture(Scene(680, 300, shapes, "\n".join(lines)))

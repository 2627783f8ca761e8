"""Hands to try: drawn from the game's own mix of plates."""

from random import Random

from tablegames.core.chance import Seed, seeded, shuffled
from tablegames.core.reading import whole_number
from tablegames.hamsters.dealing import MIX
from tablegames.scoring import score
from tablegames.scoring.greedy import Numbers, points, sets_first


def numbered_hand(size: int, rng: Random) -> Numbers:
    return tuple(sorted(shuffled([int(plate) for plate in MIX if plate.isdigit()], rng)[:size]))


def random_hand(size: int = 7, *, seed: Seed = None) -> str:
    """A hand of 4 to 30 numbered plates in which runs matter: sets first would lose points."""
    size = whole_number(size, "The size", 4, 30)
    rng = seeded(seed)
    while True:
        hand = numbered_hand(size, rng)
        if points(sets_first(hand)) < score(hand):
            return " ".join(map(str, hand))

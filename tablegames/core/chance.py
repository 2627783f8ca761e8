"""Shuffles and picks that repeat on every Python version.

Python promises a stable sequence only for `Random.random`, not for `shuffle` or `choice`.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from tablegames.core.errors import UnreadableError
from tablegames.core.reading import as_int, quoted

T = TypeVar("T")
Seed = int | str | None


def seeded(seed: Seed) -> Random:
    """A source of chance for a seed; None gives a fresh one."""
    if seed is None or isinstance(seed, int | str):
        return Random(seed)
    if as_int(seed) is None:
        raise UnreadableError(f"A seed is a whole number or a text, not {quoted(seed)}.")
    return Random(as_int(seed))


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    return sorted(items, key=lambda _: rng.random())


def pick(items: Sequence[T], rng: Random) -> T:
    return items[int(rng.random() * len(items))]

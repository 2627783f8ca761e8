"""Who meets whom, on which deal, and in which seats."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, cycle, islice
from math import ceil, comb, gcd
from random import Random
from typing import NamedTuple

from tablegames.core.chance import shuffled

_FEW_GROUPS = 15  # so few that all of them can play each deal
Group = tuple[int, ...]  # places in the list of bots


class Fixture(NamedTuple):
    deal: str  # its seed
    seats: tuple[str, ...]


def plan(bots: Sequence[str], players: int, games: int, seed: object) -> list[Fixture]:
    """About `games` games. A group plays its deal once in each rotation of the seats."""
    wanted = ceil(games / players)
    if comb(len(bots), players) <= _FEW_GROUPS:
        groups = _all_groups(len(bots), players)
        deals = range(ceil(wanted / len(groups)))
        meetings = [(deal, group) for deal in deals for group in groups]
    else:
        meetings = list(enumerate(_balanced_groups(len(bots), players, wanted, Random(f"{seed}"))))
    return [
        Fixture(f"{seed} {deal}", tuple(bots[place] for place in group[turn:] + group[:turn]))
        for deal, group in meetings
        for turn in range(players)
    ]


def _all_groups(bots: int, players: int) -> list[Group]:
    if bots >= players:
        return list(combinations(range(bots), players))
    # With seats to spare, the bots take turns to fill them.
    return [tuple(islice(cycle(range(bots)), first, first + players)) for first in range(bots)]


def _balanced_groups(bots: int, players: int, wanted: int, rng: Random) -> Iterator[Group]:
    """Every group as often as there is room for, and then drawn ones."""
    even = bots // gcd(bots, players)  # in so many groups, all can play equally often
    rounded_up = ceil(wanted / even) * even
    if rounded_up <= 1.25 * wanted:
        wanted = rounded_up
    times, rest = divmod(max(wanted, ceil(bots / players)), comb(bots, players))
    in_full = (group for _ in range(times) for group in _all_groups(bots, players))
    return chain(in_full, islice(_drawn_groups(bots, players, rng), rest))


def _drawn_groups(bots: int, players: int, rng: Random) -> Iterator[Group]:
    """Each seat goes to a bot that has played least, and of those, has met the others least."""
    met: list[Counter[int]] = [Counter() for _ in range(bots)]
    waiting: list[int] = []
    while True:
        group: list[int] = []
        while len(group) < players:
            waiting = waiting or shuffled(range(bots), rng)
            free = [bot for bot in waiting if bot not in group]
            chosen = min(free, key=lambda bot: sum(met[bot][other] for other in group))
            waiting.remove(chosen)
            group.append(chosen)
        for bot in group:
            met[bot].update(group)
        yield tuple(group)

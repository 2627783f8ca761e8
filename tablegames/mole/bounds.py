"""The most that a mole could still win. It is never too low, so a search may trust it.

stop  a bed of flowers, or the centre, since the tunnel can be used only once
tour  some stops in some order, with the shortest way between each and the next
"""

from collections.abc import Iterator

from tablegames.core.table import fill_table
from tablegames.mole.lawn import LIGHT_MARKERS, MARKERS, Lawn, bits, numbers_in

_MOST_STOPS = 10  # the table of tours doubles with each
_FAR = MARKERS + 1
_WORK_OF_A_CALL = 20


class Bounds:
    """For the trails that go on from one position. Sets of fields are bits, as in `Lawn`."""

    def __init__(self, lawn: Lawn, trail: tuple[int, ...], sticks: int) -> None:
        self._lawn, self._centre, visited = lawn, 1 << lawn.centre, bits(trail)
        self.ways = [lawn.ways(field, 0, sticks) for field in range(len(lawn.fields))]
        self._way_bits = [bits(ways) for ways in self.ways]
        stops = [
            field
            for field, points in enumerate(lawn.flowers)
            if (points or field == lawn.centre) and field not in trail
        ]
        self._stops, self._stop_bits = stops, bits(stops)
        self._white, self._red = (bits(s for s in stops if lawn.flowers[s] == n) for n in (1, 2))
        self._tours = None
        if len(stops) <= _MOST_STOPS:
            self._tours = self._shortest_tours(trail[-1] if trail else None, visited)

    def most_to_come(self, field: int, visited: int) -> tuple[int, int, int]:
        """The most points after `field`, the fewest steps to its flowers, and the work done."""
        markers = visited.bit_count()
        left = MARKERS - markers
        rings = self._rings(field, visited, left)
        reached = sum(rings)
        unvisited = len(self._lawn.fields) - markers
        room = min(left, unvisited if reached & self._centre else reached.bit_count())
        dark = max(0, markers + room - max(markers, LIGHT_MARKERS))
        work = reached.bit_count() + _WORK_OF_A_CALL  # fields and tours looked at
        if self._tours is None:
            in_reach = ~visited if reached & self._centre else reached
            red = min(room, (self._red & in_reach).bit_count())
            white = min(room - red, (self._white & in_reach).bit_count())
            nearest = (step for step, ring in enumerate(rings, start=1) if ring & self._stop_bits)
            return dark + 2 * red + white, next(nearest, 0), work
        away, most, fewest = self._distances(rings), 0, 0
        for points, stops, firsts in self._tours:
            if points < most:
                break
            if not stops & visited:
                work += len(firsts)
                steps = min([away.get(first, _FAR) + onward for first, onward in firsts])
                if steps <= room and (points > most or steps < fewest):
                    most, fewest = points, steps
        return dark + most, fewest, work

    def _shortest_tours(
        self, mole: int | None, visited: int
    ) -> list[tuple[int, int, list[tuple[int, int]]]]:
        """Each set of stops, richest first: its points, and its steps from each first stop."""
        left = MARKERS - visited.bit_count()
        apart = {}
        for stop in self._stops:
            behind = visited | 1 << stop | self._gates(mole, stop, visited)
            apart[stop] = self._distances(self._rings(stop, behind, left))

        def one_stop_earlier(tour: tuple[int, int], _: object) -> Iterator[tuple[object, int]]:
            stops, first = tour
            for stop, away in apart.items():
                if not stops:
                    yield (1 << stop, stop), 0
                elif first in away and not stops >> stop & 1:
                    yield (stops | 1 << stop, stop), -away[first]  # the fewest steps is the best

        tours: dict[int, list[tuple[int, int]]] = {}
        for column in fill_table(one_stop_earlier, (0, 0), self._stops)[1:]:
            for (stops, first), (total, _, _) in column.items():
                if -total < left:
                    tours.setdefault(stops, []).append((first, -total))
        flowers = self._lawn.flowers
        worth = [
            (sum([flowers[stop] for stop in self._stops if stops >> stop & 1]), stops, firsts)
            for stops, firsts in tours.items()
        ]
        return sorted(worth, reverse=True)

    def _gates(self, mole: int | None, stop: int, visited: int) -> int:
        """The fields that every trail to a stop must use, and so cannot use on its way out."""
        if mole is None:
            return 0
        rings = self._rings(mole, visited, _FAR, may_tunnel=True)
        gates, target = 0, 1 << stop
        to_stop = next((n for n, ring in enumerate(rings) if ring & target), 0)
        for ring in reversed(rings[:to_stop]):  # a gate lies on every way, so on this one too
            target = 1 << next(f for f in numbers_in(ring) if self._way_bits[f] & target)
            if not sum(self._rings(mole, visited | target, _FAR, may_tunnel=True)) >> stop & 1:
                gates |= target
        return gates

    def _rings(self, origin: int, barred: int, most: int, may_tunnel: bool = False) -> list[int]:
        rings: list[int] = []
        beyond = self._way_bits[origin]
        while len(rings) < most and (ring := beyond & ~barred):
            rings.append(ring)
            barred |= ring
            for field in numbers_in(ring if may_tunnel else ring & ~self._centre):
                beyond |= self._way_bits[field]
        return rings

    def _distances(self, rings: list[int]) -> dict[int, int]:
        steps = enumerate(rings, start=1)
        return {stop: step for step, ring in steps for stop in numbers_in(ring & self._stop_bits)}

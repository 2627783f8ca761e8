"""The rules of Mole and Gardener.

trail   the fields that the mole has visited in this round, in order; each holds a marker
way     a field that the mole could move to now
round   seat 0 is the mole in the first, and seat 1 in the second
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random
from typing import Literal, NamedTuple, final

from tablegames.core import state as core
from tablegames.core.errors import IllegalMoveError, UnreadableError
from tablegames.core.reading import quoted
from tablegames.mole.lawn import DIAGONALS, MARKERS, STANDARD, Lawn, bits, lawn_of, read_lawn
from tablegames.mole.moves import Field, Move, Stick, distance, read_move

Numbers = tuple[int, ...]


class Effects(NamedTuple):
    """What a move did."""

    kind: Literal["start", "dig", "tunnel", "stick"]
    ending: Literal["shut in", "last marker"] | None = None  # why the round is over, if it is


@final
@dataclass(frozen=True, slots=True, repr=False)
class State(core.State):
    """A position on the lawn. Make one with `new_game`, and read it only through `view`."""

    lawn: Lawn
    finished: tuple[tuple[Numbers, Numbers], ...]  # each ended round's trail and sticks
    free_edges: tuple[Stick, ...]
    ways: Numbers
    to_move: int
    trail: Numbers = ()
    sticks: Numbers = ()
    # The trail and the sticks again, as bits, for speed.
    visited: int = 0
    blocked: int = 0

    @property
    def players(self) -> int:
        return 2

    @property
    def is_over(self) -> bool:
        return len(self.finished) == 2

    def legal_moves(self) -> tuple[Move, ...]:
        if len(self.trail) > len(self.sticks):
            return self.free_edges
        fields = self.lawn.fields
        return tuple([fields[way] for way in self.ways])

    def _after(self, move: object) -> State:
        if len(self.trail) > len(self.sticks):
            return self._lay(read_move(move))
        return self._dig(read_move(move))

    def report(self, move: Move, after: State, seat: int | None) -> core.Played:
        effects, closing = Effects(self._kind_of(move)), None
        if len(after.finished) > len(self.finished):
            trail, sticks = after.finished[-1]
            effects = Effects(effects.kind, "last marker" if len(trail) == MARKERS else "shut in")
            if not after.is_over:  # the second round is never cleared away
                closing = replace(self, trail=trail, sticks=sticks).view(seat)
        return core.Played(self.view(seat), move, after.view(seat), effects, closing)

    def _kind_of(self, move: Move) -> Literal["start", "dig", "tunnel", "stick"]:
        if isinstance(move, Stick):
            return "stick"
        if not self.trail:
            return "start"
        here, sticks = self.lawn.fields[self.trail[-1]], [self.lawn.sticks[n] for n in self.sticks]
        return "tunnel" if self.lawn.is_tunnel(here, move, sticks) else "dig"

    def scores(self) -> tuple[int, ...]:
        trails = [*(trail for trail, _ in self.finished), self.trail, ()]
        return tuple(map(self.lawn.points, trails[:2]))

    def view(self, seat: int | None) -> View:
        seat = self._read_seat(seat)
        lawn = self.lawn
        rounds = [
            Round(tuple(lawn.fields[n] for n in trail), tuple(lawn.sticks[n] for n in sticks))
            for trail, sticks in (*self.finished, (self.trail, self.sticks))[:2]
        ]
        return View(
            seat=seat,
            to_move=self.to_move,
            is_over=self.is_over,
            lawn=lawn.rows,
            diagonal=lawn.diagonal,
            mole=len(rounds) - 1,
            trail=rounds[-1].trail,
            sticks=rounds[-1].sticks,
            first_round=rounds[0] if len(rounds) == 2 else None,
            scores=self.scores(),
        )

    def _dig(self, move: Move) -> State:
        if isinstance(move, Stick):
            raise IllegalMoveError("It is the mole's move: choose a field, not a stick.")
        field = self.lawn.field_numbers.get(move)
        if field not in self.ways:
            raise IllegalMoveError(self._why_barred(move))
        assert field is not None
        visited = self.visited | 1 << field
        return self._next((*self.trail, field), self.sticks, visited, self.blocked)

    def _lay(self, move: Move) -> State:
        if isinstance(move, Field):
            raise IllegalMoveError("It is the gardener's move: lay a stick between two fields.")
        edge = self.lawn.stick_numbers.get(move)
        if edge is None:
            if {move.first, move.second} <= self.lawn.field_numbers.keys():
                raise IllegalMoveError(f"{move.first} and {move.second} do not share an edge.")
            raise IllegalMoveError(f"{move} is off the lawn. The outer border takes no stick.")
        bit = 1 << edge
        if self.blocked & bit:
            raise IllegalMoveError(f"There is already a stick on {move}.")
        place = edge - (self.blocked & (bit - 1)).bit_count()
        free = self.free_edges[:place] + self.free_edges[place + 1 :]
        blocked = self.blocked | bit
        return self._next(self.trail, (*self.sticks, edge), self.visited, blocked, free)

    def _next(
        self,
        trail: Numbers,
        sticks: Numbers,
        visited: int,
        blocked: int,
        free: tuple[Stick, ...] = (),
    ) -> State:
        lawn, finished = self.lawn, self.finished
        ways = tuple(lawn.ways(trail[-1], visited, blocked))
        if not ways or len(trail) == MARKERS:
            return _fresh_round(lawn, (*finished, (trail, sticks)))
        return State(
            lawn=lawn,
            finished=finished,
            free_edges=free or self.free_edges,
            ways=ways,
            to_move=1 - self.to_move,
            trail=trail,
            sticks=sticks,
            visited=visited,
            blocked=blocked,
        )

    def _why_barred(self, move: Field) -> str:
        lawn, field = self.lawn, self.lawn.field_numbers.get(move)
        if field is None:
            return f"There is no field {move} on this lawn."
        if not self.trail:
            return "The mole may not start in a corner or on the centre."
        if field in self.trail:
            return f"The mole has already been on {move}."
        here = lawn.fields[self.trail[-1]]
        if distance(here, move) > 1:
            if self.trail[-1] == lawn.centre:
                return f"A tunnel cannot come up among the flowers on {move}."
            return f"{move} is not next to the mole on {here}."
        if here.row == move.row or here.column == move.column:
            return f"A stick lies between {here} and {move}."
        if lawn.diagonal == "one_side":
            return f"Sticks bar both ways round the corner between {here} and {move}."
        return f"A stick touches the corner between {here} and {move}."


def _fresh_round(lawn: Lawn, finished: tuple[tuple[Numbers, Numbers], ...]) -> State:
    starts = tuple(lawn.starts) if len(finished) < 2 else ()
    return State(lawn, finished, free_edges=lawn.sticks, ways=starts, to_move=min(len(finished), 1))


def new_game(*, diagonal: str = "all_clear", lawn: str | None = None) -> State:
    """A game of Mole and Gardener.

    `diagonal` is "all_clear" (any stick at the corner bars a diagonal move) or "one_side" (one
    free way round is enough). `lawn` is rows of `.`, `R`, `W` and one `O`, on separate lines.
    """
    if diagonal not in DIAGONALS:
        raise UnreadableError(f"diagonal is 'all_clear' or 'one_side', not {quoted(diagonal)}.")
    return _fresh_round(lawn_of(read_lawn(STANDARD if lawn is None else lawn), diagonal), ())


@dataclass(frozen=True, slots=True)
class Round:
    """A round's `trail` and `sticks`, each in the order they were laid."""

    trail: tuple[Field, ...]
    sticks: tuple[Stick, ...]


@dataclass(frozen=True, slots=True)
class View(core.View):
    """The whole position: this game hides nothing.

    seat         whose view this is; None for a spectator
    to_move      the seat to move
    is_over      whether the game has ended
    lawn         rows of text, one character to a field: `lawn[field.row][field.column]`
    diagonal     "all_clear" or "one_side"
    mole         the seat that is the mole in this round
    trail        the mole's fields in this round; it stands on the last
    sticks       the sticks laid in this round
    first_round  its `trail` and `sticks` once it has ended, else None
    scores       one for each seat
    """

    lawn: tuple[str, ...]
    diagonal: str
    mole: int
    trail: tuple[Field, ...]
    sticks: tuple[Stick, ...]
    first_round: Round | None
    scores: tuple[int, ...]

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves of the seat to move."""
        return state_of(self).legal_moves()

    def ways(self, after: Move | str | None = None) -> tuple[Field, ...]:
        """The fields that the mole could move to, now or `after` a stick or a move of its own."""
        lawn = lawn_in(self)
        trail, sticks = numbered(lawn, self)
        move = None if after is None else read_move(after)
        try:
            if isinstance(move, Stick):
                sticks = tuple({*sticks, lawn.stick_numbers[move]})
            elif move is not None:
                trail = (*trail, lawn.field_numbers[move])
        except KeyError:
            raise IllegalMoveError(f"{move} is no field or edge of this lawn.") from None
        ways = lawn.ways(trail[-1], bits(trail), bits(sticks)) if trail else lawn.starts
        return tuple(lawn.fields[way] for way in ways)

    def sample(self, rng: Random) -> State:
        """The state itself, since nothing is hidden."""
        return state_of(self)


def lawn_in(view: View) -> Lawn:
    return lawn_of(view.lawn, view.diagonal)


def numbered(lawn: Lawn, played: Round | View) -> tuple[Numbers, Numbers]:
    """A round's trail and sticks, as the lawn numbers them."""
    return (
        tuple(lawn.field_numbers[field] for field in played.trail),
        tuple(lawn.stick_numbers[stick] for stick in played.sticks),
    )


def state_of(view: View) -> State:
    lawn = lawn_in(view)
    state = _fresh_round(lawn, (numbered(lawn, view.first_round),) if view.first_round else ())
    for turn, field in enumerate(view.trail):
        state = state.play(field)
        if turn < len(view.sticks):
            state = state.play(view.sticks[turn])
    return state

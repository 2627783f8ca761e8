"""The rules of Mole and Gardener.

trail   the fields that the mole has visited in this round, in order; each holds a marker
way     a field that the mole could move to now
round   seat 0 is the mole in the first, and seat 1 in the second
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal, NamedTuple, final

from tablegames.core import state as core
from tablegames.core.errors import IllegalMoveError, UnreadableError
from tablegames.core.reading import quoted
from tablegames.mole.lawn import DIAGONALS, MARKERS, STANDARD, Lawn, lawn_of, read_lawn
from tablegames.mole.moves import Field, Move, Stick, distance, read_move

Fields = tuple[Field, ...]
Sticks = tuple[Stick, ...]


class Effects(NamedTuple):
    kind: Literal["start", "dig", "tunnel", "stick"]
    ending: Literal["shut in", "last marker"] | None = None  # why the round is over, if it is


@final
@dataclass(frozen=True, slots=True, repr=False)
class State(core.State):
    """A position on the lawn. Make one with `new_game`, and read it only through `view`."""

    lawn: Lawn
    first_round: Round | None  # once it has ended
    to_move: int
    trail: Fields
    sticks: Sticks
    # What follows from those, kept for speed. Fields are numbered, and sets are bits, as in `Lawn`.
    free_edges: Sticks
    ways: tuple[int, ...]
    visited: int
    blocked: int

    @property
    def players(self) -> int:
        return 2

    @property
    def is_over(self) -> bool:
        return not self.ways

    def legal_moves(self) -> tuple[Move, ...]:
        if self.ways and len(self.trail) > len(self.sticks):
            return self.free_edges
        fields = self.lawn.fields
        return tuple([fields[way] for way in self.ways])

    def _after(self, move: object) -> State:
        lawn, trail, sticks, free = self.lawn, self.trail, self.sticks, self.free_edges
        move, visited, blocked = read_move(move), self.visited, self.blocked
        if isinstance(move, Field):
            if len(trail) > len(sticks):
                raise IllegalMoveError("It is the gardener's move: lay a stick between two fields.")
            mole = lawn.field_numbers.get(move, -1)
            if mole not in self.ways:
                raise IllegalMoveError(self._why_barred(move))
            trail, visited = (*trail, move), visited | 1 << mole
        else:
            edge, mole = self._edge_for(move), lawn.field_numbers[trail[-1]]
            place = edge - (blocked & ((1 << edge) - 1)).bit_count()
            free = free[:place] + free[place + 1 :]
            sticks, blocked = (*sticks, move), blocked | 1 << edge
        ways = tuple(lawn.ways(mole, visited, blocked)) if len(trail) < MARKERS else ()
        if not (ways or self.first_round):
            return _fresh_round(lawn, Round(trail, sticks))
        to_move = 1 - self.to_move if ways else 1
        # Not by keyword, since a bot may make many thousands of these for each of its moves.
        return State(lawn, self.first_round, to_move, trail, sticks, free, ways, visited, blocked)

    def report(self, move: Move, after: State, seat: int | None) -> core.Played:
        # The first round is cleared away when it ends, and the second is not.
        first = None if self.first_round else after.first_round
        closing = first and replace(self, trail=first.trail, sticks=first.sticks).view(seat)
        effects, is_full = Effects(self._kind_of(move)), len((first or after).trail) == MARKERS
        if first or after.is_over:
            effects = Effects(effects.kind, "last marker" if is_full else "shut in")
        return core.Played(self.view(seat), move, after.view(seat), effects, closing)

    def _kind_of(self, move: Move) -> Literal["start", "dig", "tunnel", "stick"]:
        if isinstance(move, Stick):
            return "stick"
        if not self.trail:
            return "start"
        return "tunnel" if self.lawn.is_tunnel(self.trail[-1], move, self.sticks) else "dig"

    def scores(self) -> tuple[int, ...]:
        points, first = self.lawn.points(self.trail), self.first_round
        return (self.lawn.points(first.trail), points) if first else (points, 0)

    def view(self, seat: int | None) -> View:
        return View(
            seat=self._read_seat(seat),
            to_move=self.to_move,
            is_over=self.is_over,
            lawn=self.lawn.rows,
            diagonal=self.lawn.diagonal,
            mole=1 if self.first_round else 0,
            trail=self.trail,
            sticks=self.sticks,
            first_round=self.first_round,
            scores=self.scores(),
            position=self,
        )

    def _edge_for(self, stick: Stick) -> int:
        """Its number. A stick that cannot be laid raises, with the rule that bars it."""
        if len(self.trail) == len(self.sticks):
            raise IllegalMoveError("It is the mole's move: choose a field, not a stick.")
        edge = self.lawn.stick_numbers.get(stick)
        if edge is None:
            if {stick.first, stick.second} <= self.lawn.field_numbers.keys():
                raise IllegalMoveError(f"{stick.first} and {stick.second} do not share an edge.")
            raise IllegalMoveError(f"{stick} is off the lawn. The outer border takes no stick.")
        if self.blocked >> edge & 1:
            raise IllegalMoveError(f"There is already a stick on {stick}.")
        return edge

    def _why_barred(self, move: Field) -> str:
        lawn = self.lawn
        if move not in lawn.field_numbers:
            return f"There is no field {move} on this lawn."
        if not self.trail:
            return "The mole may not start in a corner or on the centre."
        if move in self.trail:
            return f"The mole has already been on {move}."
        here = self.trail[-1]
        if distance(here, move) > 1:
            if here == lawn.fields[lawn.centre]:
                return f"A tunnel cannot come up among the flowers on {move}."
            return f"{move} is not next to the mole on {here}."
        if here.row == move.row or here.column == move.column:
            return f"A stick lies between {here} and {move}."
        if lawn.diagonal == "one_side":
            return f"Sticks bar both ways round the corner between {here} and {move}."
        return f"A stick touches the corner between {here} and {move}."


def _fresh_round(lawn: Lawn, first_round: Round | None) -> State:
    to_move, starts = 1 if first_round else 0, tuple(lawn.starts)
    return State(lawn, first_round, to_move, (), (), lawn.sticks, starts, visited=0, blocked=0)


def new_game(*, diagonal: str = "all_clear", lawn: str | None = None) -> State:
    """A game of Mole and Gardener.

    `diagonal` is "all_clear" (any stick at the corner bars a diagonal move) or "one_side" (one
    free way round is enough). `lawn` is rows of `.`, `R`, `W` and one `O`, on separate lines.
    """
    if diagonal not in DIAGONALS:
        raise UnreadableError(f"diagonal is 'all_clear' or 'one_side', not {quoted(diagonal)}.")
    return _fresh_round(lawn_of(read_lawn(STANDARD if lawn is None else lawn), diagonal), None)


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
    position: State = field(repr=False, compare=False)

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves of the seat to move."""
        return self.position.legal_moves()

    def ways(self, after: Move | str | None = None) -> tuple[Field, ...]:
        """The fields that the mole could move to, now or `after` a stick or a move of its own."""
        lawn, move = self.position.lawn, None if after is None else read_move(after)
        if move and move not in lawn.field_numbers and move not in lawn.stick_numbers:
            raise IllegalMoveError(f"{move} is no field or edge of this lawn.")
        trail = (*self.trail, move) if isinstance(move, Field) else self.trail
        blocked = lawn.blocked({*self.sticks, move} if isinstance(move, Stick) else self.sticks)
        ways = lawn.starts
        if trail:
            ways = lawn.ways(lawn.field_numbers[trail[-1]], lawn.visited(trail), blocked)
        return tuple(lawn.fields[way] for way in ways)

    def sample(self, rng: Random) -> State:
        """The state itself, since nothing is hidden."""
        return self.position

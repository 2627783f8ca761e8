"""The rules of Mole and Gardener.

trail   the fields that the mole has visited in this round, in order; each holds a marker
way     a field that the mole could move to now
round   seat 0 is the mole in the first, and seat 1 in the second
"""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import final

from tablegames import game
from tablegames.errors import IllegalMoveError, UnreadableError, quoted
from tablegames.mole.lawn import DIAGONALS, MARKERS, STANDARD, Lawn, bits, lawn_of, read_lawn
from tablegames.mole.moves import Field, Move, Stick, distance, read_move

_Numbers = tuple[int, ...]


@final
@dataclass(frozen=True, slots=True, repr=False)
class State(game.State):
    """A position in Mole and Gardener. Make one with `new_game`, and look at it through `view`."""

    _lawn: Lawn
    _finished: tuple[tuple[_Numbers, _Numbers], ...]  # each ended round's trail and sticks
    _trail: _Numbers
    _sticks: _Numbers
    # The rest follows from the above, and is carried along for speed.
    _visited: int
    _blocked: int
    _free_edges: tuple[Stick, ...]
    _ways: _Numbers
    to_move: int

    @property
    def players(self) -> int:
        return 2

    @property
    def is_over(self) -> bool:
        return len(self._finished) == 2

    def legal_moves(self) -> tuple[Move, ...]:
        if len(self._trail) > len(self._sticks):
            return self._free_edges
        fields = self._lawn.fields
        return tuple([fields[way] for way in self._ways])

    def _read(self, move: object) -> Move:
        return read_move(move)

    def _after(self, move: Move) -> State:
        if len(self._trail) > len(self._sticks):
            return self._lay(move)
        return self._dig(move)

    def scores(self) -> tuple[int, ...]:
        trails = [*(trail for trail, _ in self._finished), self._trail, ()]
        return tuple(map(self._lawn.points, trails[:2]))

    def view(self, seat: int | None) -> View:
        self._check_seat(seat)
        lawn = self._lawn
        rounds = [
            Round(tuple(lawn.fields[n] for n in trail), tuple(lawn.sticks[n] for n in sticks))
            for trail, sticks in (*self._finished, (self._trail, self._sticks))[:2]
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
        field = self._lawn.field_numbers.get(move)
        if field not in self._ways:
            raise IllegalMoveError(self._why_barred(move))
        assert field is not None
        visited = self._visited | 1 << field
        return self._next((*self._trail, field), self._sticks, visited, self._blocked)

    def _lay(self, move: Move) -> State:
        if isinstance(move, Field):
            raise IllegalMoveError("It is the gardener's move: lay a stick between two fields.")
        edge = self._lawn.stick_numbers.get(move)
        if edge is None:
            if {move.first, move.second} <= self._lawn.field_numbers.keys():
                raise IllegalMoveError(f"{move.first} and {move.second} do not share an edge.")
            raise IllegalMoveError(f"{move} is off the lawn. The outer border takes no stick.")
        bit = 1 << edge
        if self._blocked & bit:
            raise IllegalMoveError(f"There is already a stick on {move}.")
        place = edge - (self._blocked & (bit - 1)).bit_count()
        free = self._free_edges[:place] + self._free_edges[place + 1 :]
        blocked = self._blocked | bit
        return self._next(self._trail, (*self._sticks, edge), self._visited, blocked, free)

    def _next(
        self,
        trail: _Numbers,
        sticks: _Numbers,
        visited: int,
        blocked: int,
        free: tuple[Stick, ...] = (),
    ) -> State:
        lawn, finished = self._lawn, self._finished
        ways = tuple(lawn.ways(trail[-1], visited, blocked))
        if not ways or len(trail) == MARKERS:
            return _fresh_round(lawn, (*finished, (trail, sticks)))
        free = free or self._free_edges
        return State(lawn, finished, trail, sticks, visited, blocked, free, ways, 1 - self.to_move)

    def _why_barred(self, move: Field) -> str:
        lawn, field = self._lawn, self._lawn.field_numbers.get(move)
        if field is None:
            return f"There is no field {move} on this lawn."
        if not self._trail:
            return "The mole may not start in a corner or on the centre."
        if field in self._trail:
            return f"The mole has already been on {move}."
        here = lawn.fields[self._trail[-1]]
        if distance(here, move) > 1:
            if self._trail[-1] == lawn.centre:
                return f"A tunnel cannot come up among the flowers on {move}."
            return f"{move} is not next to the mole on {here}."
        if here.row == move.row or here.column == move.column:
            return f"A stick lies between {here} and {move}."
        if lawn.diagonal == "one_side":
            return f"Sticks bar both ways round the corner between {here} and {move}."
        return f"A stick touches the corner between {here} and {move}."


def _fresh_round(lawn: Lawn, finished: tuple[tuple[_Numbers, _Numbers], ...]) -> State:
    starts = tuple(lawn.starts) if len(finished) < 2 else ()
    return State(lawn, finished, (), (), 0, 0, lawn.sticks, starts, min(len(finished), 1))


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
class View:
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

    seat: int | None
    to_move: int
    is_over: bool
    lawn: tuple[str, ...]
    diagonal: str
    mole: int
    trail: tuple[Field, ...]
    sticks: tuple[Stick, ...]
    first_round: Round | None
    scores: tuple[int, ...]

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves of the seat to move."""
        return self._state().legal_moves()

    def ways(self, after: Move | str | None = None) -> tuple[Field, ...]:
        """The fields that the mole could move to, now or `after` a stick or a move of its own."""
        lawn = self._lawn
        trail, sticks = self._numbered(Round(self.trail, self.sticks))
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
        return self._state()

    @property
    def _lawn(self) -> Lawn:
        return lawn_of(self.lawn, self.diagonal)

    def _numbered(self, played: Round) -> tuple[_Numbers, _Numbers]:
        lawn = self._lawn
        return (
            tuple(lawn.field_numbers[field] for field in played.trail),
            tuple(lawn.stick_numbers[stick] for stick in played.sticks),
        )

    def _state(self) -> State:
        finished = (self._numbered(self.first_round),) if self.first_round else ()
        state = _fresh_round(self._lawn, finished)
        for turn, field in enumerate(self.trail):
            state = state.play(field)
            if turn < len(self.sticks):
                state = state.play(self.sticks[turn])
        return state

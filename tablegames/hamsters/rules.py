"""The rules of Hamster Table.

cell    a square of the table; cells are counted from 0, row by row
hole    a cell with neither plate nor hamster
catch   the plates that a hamster has won, oldest first
stack   the plates that fill the holes; it is the game's clock
"""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import final

from tablegames import game
from tablegames.chance import shuffled
from tablegames.drawing.cast import CAST
from tablegames.errors import IllegalMoveError
from tablegames.hamsters.moves import (
    END,
    HOP,
    OPPOSITE,
    SPEND,
    Move,
    line_name,
    lines,
    reach,
    read_move,
)
from tablegames.scoring import score
from tablegames.scoring.reading import STAR
from tablegames.words import counted

PUSHES_IN_A_TURN = 2
HOLE, HAMSTER = ".", "H"


@final
@dataclass(frozen=True, slots=True, repr=False)
class State(game.State):
    """A position in Hamster Table. Make one with `new_game`, and look at it through `view`."""

    _size: int
    _cells: str
    _stack: str
    _places: tuple[int | None, ...]
    _catches: tuple[str, ...]
    _must_turn: bool
    to_move: int = 0
    _pushes_left: int = PUSHES_IN_A_TURN
    _last_direction: str = ""
    is_over: bool = False

    @property
    def players(self) -> int:
        return len(self._places)

    def legal_moves(self) -> tuple[Move, ...]:
        if self.is_over:
            return ()
        if not self._pushes_left:
            return (SPEND, END) if STAR in self._catches[self.to_move] else (END,)
        cells, last = self._cells, self._last_direction
        back, straight = OPPOSITE.get(last), last if self._must_turn else None
        pushes = [
            move
            for move, _, ahead in reach(self._size, self._places[self.to_move]).values()
            if HAMSTER not in cells[ahead] and back != move.direction != straight
        ]
        return tuple(pushes) or (HOP,)

    def _read(self, move: object) -> Move:
        return move if isinstance(move, Move) else read_move(move)

    def _after(self, move: Move) -> State:
        match move.kind:
            case "push":
                return self._push(move)
            case "end":
                return self._end_turn()
            case "spend":
                return self._spend()
            case "hop":
                return self._hop()
        return self._after(read_move(move))

    def scores(self) -> tuple[int, ...]:
        return tuple(score(list(catch)) for catch in self._catches)

    def view(self, seat: int | None) -> View:
        self._check_seat(seat)
        size, cells = self._size, [None if c in (HOLE, HAMSTER) else c for c in self._cells]
        return View(
            seat=seat,
            to_move=self.to_move,
            is_over=self.is_over,
            table=tuple(tuple(cells[row * size : (row + 1) * size]) for row in range(size)),
            hamsters=tuple(None if cell is None else divmod(cell, size) for cell in self._places),
            catches=tuple(tuple(catch) for catch in self._catches),
            stack=tuple(sorted(self._stack)),
            pushes_left=self._pushes_left,
            last_direction=self._last_direction or None,
            must_turn=self._must_turn,
        )

    def _push(self, move: Move) -> State:
        ahead = self._cells_ahead(move)
        cells, carried = list(self._cells), HAMSTER
        for cell in ahead:
            cells[cell], carried = carried, cells[cell]
        return self._after_stepping(cells, ahead[0], carried, move.direction)

    def _cells_ahead(self, move: Move) -> range:
        """The cells that a push slides. A barred push raises, with the rule that bars it."""
        self._need_a_push()
        key, place = (move.direction, move.line), self._places[self.to_move]
        push = reach(self._size, place).get(key)
        if push is None:
            if key not in lines(self._size):
                raise IllegalMoveError(f"The table has no {line_name(read_move(move))}.")
            if place in lines(self._size)[key]:
                raise self._refusal("would walk off the table.")
            raise self._refusal(f"is not in {line_name(move)}, and can push only where it stands.")
        _, ahead, as_slice = push
        if HAMSTER in self._cells[as_slice]:
            blocker = self._places.index(ahead[self._cells[as_slice].index(HAMSTER)])
            raise self._refusal(f"is in the way in {line_name(move)}.", blocker)
        if OPPOSITE[move.direction] == self._last_direction:
            raise self._refusal(f"just pushed {self._last_direction}, and may not push back.")
        if self._must_turn and move.direction == self._last_direction:
            raise self._refusal(f"just pushed {self._last_direction}, and must turn.")
        return ahead

    def _hop(self) -> State:
        self._need_a_push()
        if self.legal_moves() != (HOP,):
            raise self._refusal("can still push, and may hop off only when stuck.")
        return self._after_stepping(list(self._cells), None, HOLE, "")

    def _after_stepping(self, cells: list[str], to: int | None, fell: str, direction: str) -> State:
        seat, places, catches = self.to_move, list(self._places), list(self._catches)
        if (left_behind := places[seat]) is not None:
            cells[left_behind] = HOLE
        places[seat] = to
        if fell != HOLE:
            catches[seat] += fell
        table, stack = "".join(cells), self._stack
        return State(
            self._size, table, stack, tuple(places), tuple(catches), self._must_turn,
            seat, self._pushes_left - 1, direction, table.count(HOLE) > len(stack),
        )  # fmt: skip

    def _spend(self) -> State:
        seat, catches = self.to_move, list(self._catches)
        if STAR not in catches[seat]:
            raise self._refusal("has no extra push to spend.")
        if self._pushes_left:
            raise self._refusal("can spend an extra push only when no push is left.")
        catches[seat] = catches[seat].replace(STAR, "", 1)
        return State(
            self._size, self._cells, self._stack, self._places, tuple(catches), self._must_turn,
            seat, 1, self._last_direction,
        )  # fmt: skip

    def _end_turn(self) -> State:
        if self._pushes_left:
            raise self._refusal(f"still has {counted(self._pushes_left, 'push', 'pushes')} left.")
        cells, holes = self._cells, self._cells.count(HOLE)
        for plate in self._stack[:holes]:
            cells = cells.replace(HOLE, plate, 1)
        return State(
            self._size, cells, self._stack[holes:], self._places, self._catches, self._must_turn,
            (self.to_move + 1) % len(self._places),
        )  # fmt: skip

    def _need_a_push(self) -> None:
        if not self._pushes_left:
            way_out = ", or spend an extra push" if STAR in self._catches[self.to_move] else ""
            raise self._refusal(f"has no push left. End the turn{way_out}.")

    def _refusal(self, reason: str, seat: int | None = None) -> IllegalMoveError:
        seat = self.to_move if seat is None else seat
        name = CAST[seat].name
        return IllegalMoveError(f"{name} {reason}", (seat, name))


@dataclass(frozen=True, slots=True)
class View:
    """All but the order of the stack.

    seat            whose view this is; None for a spectator
    to_move         the seat to move
    is_over         whether the game has ended
    table           rows of plates; None is a hole, or the cell of a hamster
    hamsters        for each seat, its (row, column) as indexes into `table`; None beside it
    catches         for each seat, its plates, oldest first
    stack           the plates still to come, sorted
    pushes_left     in this turn
    last_direction  the push that may not be reversed, or None
    must_turn       whether going straight on is barred too
    """

    seat: int | None
    to_move: int
    is_over: bool
    table: tuple[tuple[str | None, ...], ...]
    hamsters: tuple[tuple[int, int] | None, ...]
    catches: tuple[tuple[str, ...], ...]
    stack: tuple[str, ...]
    pushes_left: int
    last_direction: str | None
    must_turn: bool

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves of the seat to move."""
        return self._state().legal_moves()

    def falls(self, move: Move | str) -> str | None:
        """The plate that a legal move would win, or None."""
        before = len(self.catches[self.to_move])
        return self._state().play(move)._catches[self.to_move][before:] or None

    def sample(self, rng: Random) -> State:
        """A full state like this one, with the stack shuffled anew."""
        return self._state("".join(shuffled(self.stack, rng)))

    def _state(self, stack: str = "") -> State:
        size = len(self.table)
        places = tuple(None if at is None else at[0] * size + at[1] for at in self.hamsters)
        plates = enumerate(plate for row in self.table for plate in row)
        cells = "".join(plate or (HAMSTER if cell in places else HOLE) for cell, plate in plates)
        catches = tuple("".join(catch) for catch in self.catches)
        return State(
            size, cells, stack or "".join(self.stack), places, catches, self.must_turn,
            self.to_move, self.pushes_left, self.last_direction or "", self.is_over,
        )  # fmt: skip

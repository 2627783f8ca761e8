"""The rules of Hamster Table.

cell    a square of the table; cells are counted from 0, row by row
hole    a cell with neither plate nor hamster
catch   the plates that a hamster has won, oldest first
stack   the plates that fill the holes; it is the game's clock
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cache
from random import Random
from typing import NamedTuple, final

from tablegames.core import state as core
from tablegames.core.chance import shuffled
from tablegames.core.errors import IllegalMoveError
from tablegames.core.names import HAMSTER_NAMES
from tablegames.core.words import counted
from tablegames.hamsters.moves import END, HOP, SPEND, Move, line_name, lines, read_move
from tablegames.scoring import score
from tablegames.scoring.rules import STAR

PUSHES_IN_A_TURN = 2
HOLE, HAMSTER = ".", "H"
OPPOSITE = {"right": "left", "left": "right", "down": "up", "up": "down"}


class Effects(NamedTuple):
    won: str | None  # the plate that fell
    slid: tuple[int, ...]  # the cells of a push, from the one that the hamster stepped onto
    filled: tuple[int, ...]  # the holes that got a plate from the stack


@final
@dataclass(frozen=True, slots=True, repr=False)
class State(core.State):
    """A position in Hamster Table. Make one with `new_game`, and read it only through `view`."""

    size: int
    cells: str
    stack: str
    places: tuple[int | None, ...]
    catches: tuple[str, ...]
    must_turn: bool
    to_move: int = 0
    pushes_left: int = PUSHES_IN_A_TURN
    last_direction: str = ""
    is_over: bool = False

    @property
    def players(self) -> int:
        return len(self.places)

    def legal_moves(self) -> tuple[Move, ...]:
        if self.is_over:
            return ()
        if not self.pushes_left:
            return (SPEND, END) if STAR in self.catches[self.to_move] else (END,)
        barred = {OPPOSITE.get(self.last_direction)}
        if self.must_turn:
            barred.add(self.last_direction)
        pushes = [
            move
            for move, _, ahead in reach(self.size, self.places[self.to_move]).values()
            if move.direction not in barred and HAMSTER not in self.cells[ahead]
        ]
        return tuple(pushes) or (HOP,)

    def _after(self, move: object) -> State:
        match move:
            case Move(kind="push"):
                return self._push(move)
            case Move(kind="end"):
                return self._end_turn()
            case Move(kind="spend"):
                return self._spend()
            case Move(kind="hop"):
                return self._hop()
        return self._after(read_move(move))

    def report(self, move: Move, after: State, seat: int | None) -> core.Played:
        won = after.catches[self.to_move][len(self.catches[self.to_move]) :]
        holes = tuple(cell for cell, plate in enumerate(self.cells) if plate == HOLE)
        effects = Effects(
            won=won or None,
            slid=tuple(self._cells_ahead(move)) if move.kind == "push" else (),
            filled=holes if move == END else (),
        )
        view = after.view(seat)
        return core.Played(self.view(seat), move, view, effects, view if after.is_over else None)

    def scores(self) -> tuple[int, ...]:
        return tuple(score(list(catch)) for catch in self.catches)

    def view(self, seat: int | None) -> View:
        seat = self._read_seat(seat)
        size, cells = self.size, [None if c in (HOLE, HAMSTER) else c for c in self.cells]
        return View(
            seat=seat,
            to_move=self.to_move,
            is_over=self.is_over,
            table=tuple(tuple(cells[row * size : (row + 1) * size]) for row in range(size)),
            hamsters=tuple(None if cell is None else divmod(cell, size) for cell in self.places),
            catches=tuple(tuple(catch) for catch in self.catches),
            stack=tuple(sorted(self.stack)),
            pushes_left=self.pushes_left,
            last_direction=self.last_direction or None,
            must_turn=self.must_turn,
            position=replace(self, stack="".join(sorted(self.stack))),
        )

    def _push(self, move: Move) -> State:
        ahead = self._cells_ahead(move)
        cells, carried = list(self.cells), HAMSTER
        for cell in ahead:
            cells[cell], carried = carried, cells[cell]
        return self._after_stepping(cells, ahead[0], carried, move.direction)

    def _cells_ahead(self, move: Move) -> range:
        """The cells that a push slides. A barred push raises, with the rule that bars it."""
        self._need_a_push()
        key, place = (move.direction, move.line), self.places[self.to_move]
        push = reach(self.size, place).get(key)
        if push is None:
            if key not in lines(self.size):
                raise IllegalMoveError(f"The table has no {line_name(read_move(move))}.")
            if place in lines(self.size)[key]:
                raise self._refusal("would walk off the table.")
            raise self._refusal(f"is not in {line_name(move)}, and can push only where it stands.")
        _, ahead, as_slice = push
        if HAMSTER in self.cells[as_slice]:
            blocker = self.places.index(ahead[self.cells[as_slice].index(HAMSTER)])
            raise self._refusal(f"is in the way in {line_name(move)}.", blocker)
        if OPPOSITE[move.direction] == self.last_direction:
            raise self._refusal(f"just pushed {self.last_direction}, and may not push back.")
        if self.must_turn and move.direction == self.last_direction:
            raise self._refusal(f"just pushed {self.last_direction}, and must turn.")
        return ahead

    def _hop(self) -> State:
        self._need_a_push()
        if self.legal_moves() != (HOP,):
            raise self._refusal("can still push, and may hop off only when stuck.")
        return self._after_stepping(list(self.cells), None, HOLE, "")

    def _after_stepping(self, cells: list[str], to: int | None, fell: str, direction: str) -> State:
        seat, places, catches = self.to_move, list(self.places), list(self.catches)
        if (left_behind := places[seat]) is not None:
            cells[left_behind] = HOLE
        places[seat] = to
        if fell != HOLE:
            catches[seat] += fell
        return replace(
            self,
            cells="".join(cells),
            places=tuple(places),
            catches=tuple(catches),
            pushes_left=self.pushes_left - 1,
            last_direction=direction,
            is_over=cells.count(HOLE) > len(self.stack),
        )

    def _spend(self) -> State:
        seat, catches = self.to_move, list(self.catches)
        if STAR not in catches[seat]:
            raise self._refusal("has no extra push to spend.")
        if self.pushes_left:
            raise self._refusal("can spend an extra push only when no push is left.")
        catches[seat] = catches[seat].replace(STAR, "", 1)
        return replace(self, catches=tuple(catches), pushes_left=1)

    def _end_turn(self) -> State:
        if self.pushes_left:
            raise self._refusal(f"still has {counted(self.pushes_left, 'push', 'pushes')} left.")
        cells, holes = self.cells, self.cells.count(HOLE)
        for plate in self.stack[:holes]:
            cells = cells.replace(HOLE, plate, 1)
        return replace(
            self,
            cells=cells,
            stack=self.stack[holes:],
            to_move=(self.to_move + 1) % self.players,
            pushes_left=PUSHES_IN_A_TURN,
            last_direction="",
        )

    def _need_a_push(self) -> None:
        if not self.pushes_left:
            way_out = ", or spend an extra push" if STAR in self.catches[self.to_move] else ""
            raise self._refusal(f"has no push left. End the turn{way_out}.")

    def _refusal(self, reason: str, seat: int | None = None) -> IllegalMoveError:
        seat = self.to_move if seat is None else seat
        name = HAMSTER_NAMES[seat]
        return IllegalMoveError(f"{name} {reason}", (seat, name))


@cache
def reach(size: int, place: int | None) -> dict[tuple[str, int], tuple[Move, range, slice]]:
    """The pushes from a cell, or from beside the table, each with the cells ahead of the pusher."""
    pushes = {}
    for key, cells in lines(size).items():
        if place is not None:
            cells = cells[cells.index(place) + 1 :] if place in cells else range(0)
        if cells:
            as_slice = slice(cells.start, cells.stop if cells.stop >= 0 else None, cells.step)
            pushes[key] = Move("push", *key), cells, as_slice
    return pushes


@dataclass(frozen=True, slots=True)
class View(core.View):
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

    table: tuple[tuple[str | None, ...], ...]
    hamsters: tuple[tuple[int, int] | None, ...]
    catches: tuple[tuple[str, ...], ...]
    stack: tuple[str, ...]
    pushes_left: int
    last_direction: str | None
    must_turn: bool
    position: State = field(repr=False)  # as if the stack were sorted

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves of the seat to move."""
        return self.position.legal_moves()

    def falls(self, move: Move | str) -> str | None:
        """The plate that a legal move would win, or None."""
        before = len(self.catches[self.to_move])
        return self.position.play(move).catches[self.to_move][before:] or None

    def sample(self, rng: Random) -> State:
        """A full state like this one, with the stack shuffled anew."""
        return replace(self.position, stack="".join(shuffled(self.stack, rng)))

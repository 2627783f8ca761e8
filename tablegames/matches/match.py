"""A game in progress: who sits where, the moves so far, undo and redo."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from tablegames import hamsters
from tablegames.core.errors import IllegalMoveError, UnreadableError
from tablegames.core.reading import quoted
from tablegames.core.state import State, past_of
from tablegames.core.words import counted, distinct_names, listed, signed
from tablegames.matches.games import find_game
from tablegames.scoring import Layout, Meld
from tablegames.scoring.laying import Laying, melds_held

PERSON = "person"
LONGEST_NAME = 500
LONGEST_SHOWN = 16


@dataclass(frozen=True)
class Seat:
    name: str
    played_by: str = PERSON  # or the name of a bot
    look: int = 0  # which of the cast


def read_name(name: object) -> str:
    """A name on one line, without characters that XML or a file cannot hold."""
    if not isinstance(name, str) or len(name) > LONGEST_NAME:
        raise UnreadableError(
            f"A name is a text of at most {LONGEST_NAME} characters, and {quoted(name)} is not."
        )
    unsafe = {c for c in name if unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff"}
    return " ".join(name.translate(dict.fromkeys(map(ord, unsafe), " ")).split())


class Match:
    def __init__(self, position: State, seats: Sequence[Seat], has_coach: bool = True) -> None:
        """A position in the middle of a game brings the moves that led to it."""
        start, moves = past_of(position)
        self.game, self.seats = find_game(start), tuple(seats)
        self.has_coach = has_coach
        self.is_coach_held = False  # by a table that has none; this is not saved
        self.own_melds: dict[int, tuple[Meld, ...]] = {}  # that people have laid, by seat
        self.is_revealed = False  # whether they have asked for the best layout, at the end
        self.states: list[State] = [start]
        self.moves: list[object] = []
        self._undone: list[tuple[object, State]] = []
        for move in moves:
            self.play(move)

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def shows_coach(self) -> bool:
        return self.has_coach and not self.is_coach_held

    @property
    def is_laying(self) -> bool:
        """Whether people lay out their own plates. They may go on after the last push."""
        has_plates = isinstance(self.state, hamsters.State)
        return has_plates and bool(self.people) and not (self.shows_coach or self.is_revealed)

    @property
    def is_finished(self) -> bool:
        return self.state.is_over and not self.is_laying

    @property
    def is_coached(self) -> bool:
        """A game without a coach gets one when it is finished."""
        return self.shows_coach or self.is_finished

    def laying(self, seat: int, state: State) -> Laying | None:
        """A seat's catch in one of the positions, with its own melds; None in another game."""
        if not isinstance(state, hamsters.State):
            return None
        catch = state.catches[seat]
        return Laying(catch, melds_held(self.own_melds.get(seat, ()), catch))

    def own_layouts(self, state: State) -> dict[int, Layout]:
        seats = self.own_melds if self.shows_coach else self.people
        return {seat: laying.layout for seat in seats if (laying := self.laying(seat, state))}

    @property
    def names(self) -> list[str]:
        return distinct_names([seat.name for seat in self.seats], LONGEST_SHOWN)

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.played_by == PERSON]

    def __str__(self) -> str:
        """For instance "12 moves: Ada 10, Bo 8"."""
        pairs = zip(self.names, self.state.scores(), strict=True)
        scores = ", ".join(f"{name} {signed(score)}" for name, score in pairs)
        progress = "finished" if self.is_finished else counted(len(self.moves), "move")
        return f"{progress}: {listed(self.names) if self.is_laying else scores}"

    def waits_for_a_person(self, state: State) -> bool:
        return not state.is_over and self.seats[state.to_move].played_by == PERSON

    def play(self, move: object) -> None:
        """Play a move or its text. A refused move changes nothing."""
        try:
            before, after = self.state, self.state.play(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(error.with_names(self.names)) from None
        legal = before.legal_moves()
        same = (each for each in legal if move in (each, str(each)))
        self.moves.append(next(same, None) or next(m for m in legal if before.play(m) == after))
        self.states.append(after)
        self._undone.clear()

    @property
    def can_undo(self) -> bool:
        return any(map(self.waits_for_a_person, self.states[:-1]))

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        """Take back a person's last move, and the bots' moves after it."""
        self.is_revealed = False
        while self.can_undo:
            self._undone.append((self.moves.pop(), self.states.pop()))
            if self.waits_for_a_person(self.state):
                return

    def redo(self) -> None:
        while self._undone:
            move, state = self._undone.pop()
            self.moves.append(move)
            self.states.append(state)
            if self.waits_for_a_person(state):
                return

"""The pile on the table: what may be laid on it, and why other cards may not."""

from __future__ import annotations

from typing import NamedTuple

from tablegames.core.errors import IllegalMoveError
from tablegames.core.words import counted
from tablegames.smash.cards import (
    CLEARING,
    JOKER,
    PASS,
    PLAY_STAR,
    RANK_OF,
    RANKS,
    STAR,
    Cards,
    Move,
    plays_of_rank,
    plays_of_stand_ins,
    ranks_and_stand_ins,
)


class Pile(NamedTuple):
    """The cards on the table. An empty one has size 0."""

    rank: int = 1
    size: int = 0  # cards in the last play
    streak: int = 0  # cards of this rank in a row
    effect: str | None = None  # "low" or "free"
    laid_by: int | None = None

    def ranks(self) -> range:
        """The ranks that may be laid next."""
        if self.effect == "free":
            return RANKS
        return range(1, self.rank + 1) if self.effect == "low" else range(self.rank, RANKS.stop)

    def moves(self, hand: Cards) -> tuple[Move, ...]:
        (counts, stand_ins), ranks, size = ranks_and_stand_ins(hand), self.ranks(), self.size
        moves: list[Move] = []
        for rank, count in counts:
            if rank in ranks:
                moves += plays_of_rank(rank, count, stand_ins, size)
        if stand_ins:
            moves += plays_of_stand_ins(stand_ins, size, ranks, self.rank)
        if STAR in hand:
            moves.append(PLAY_STAR)
        if size:
            moves.append(PASS)
        return tuple(moves)

    def rank_for(self, cards: Cards, named: int | None) -> int | None:
        """The rank that cards count as here, or None for a star. Raises if they do not fit."""
        if STAR in cards:
            if len(cards) > 1 or named is not None:
                raise IllegalMoveError("A star is laid alone, and has no rank.")
            return None
        standard = {RANK_OF[card] for card in cards if card in RANK_OF}
        if len(standard) > 1:
            raise IllegalMoveError("Cards laid together must be of one rank.")
        if self.size and len(cards) != self.size:
            raise IllegalMoveError(f"Lay {counted(self.size, 'card')}, as the last player did.")
        if not 1 <= len(cards) <= CLEARING:
            raise IllegalMoveError("A lead is one to four cards.")
        rank = standard.pop() if standard else named if JOKER in cards else self.rank
        if rank is None:
            raise IllegalMoveError("Name the rank that the joker stands for.")
        if named is not None and named != rank:
            raise IllegalMoveError(f"These cards count as {rank}, not as {named}.")
        if rank not in self.ranks():
            raise IllegalMoveError(f"The rank must be {self.wanted()}, and {rank} is not.")
        return rank

    def wanted(self) -> str:
        """The ranks that may be laid next, in words."""
        if self.effect == "free" or not self.size:
            return "any rank"
        if len(self.ranks()) == 1:
            return str(self.rank)
        return f"{self.rank} or {'lower' if self.effect == 'low' else 'higher'}"


EMPTY = Pile()

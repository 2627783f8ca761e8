"""Smash Dice's cards and moves, their notation, and which of them may be laid on a pile."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Literal, NamedTuple

from tablegames.core.errors import IllegalMoveError, UnreadableError
from tablegames.core.reading import LONGEST_MOVE, quoted, tidy
from tablegames.core.words import counted, listed, spelt

RANKS = range(1, 13)
JOKER, STAR = "joker", "star"
TACTICAL = ("reverse", "skip", "low", "free")
RANK_OF = {str(rank): rank for rank in RANKS}
CARDS = (*RANK_OF, JOKER, STAR, *TACTICAL)
DECK = tuple(card for card in CARDS for _ in range(1 if card in TACTICAL else 4))
CLEARING = 4  # this many cards of one rank in a row clear the table

Cards = tuple[str, ...]
_ORDER = {card: place for place, card in enumerate(CARDS)}
_WORD = re.compile(r"""[^\s,;\[\]()'"]+""")
_LONGEST_HAND = 1000  # characters


def in_order(cards: Iterable[str]) -> Cards:
    return tuple(sorted(cards, key=_ORDER.__getitem__))


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A move.

    kind   "play", "pass" or "give"
    cards  the cards laid or given, as text: ("7", "7", "joker")
    rank   the rank that a play counts as; None for a star, a pass or a gift
    """

    kind: Literal["play", "pass", "give"]
    cards: Cards = ()
    rank: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "cards", _cards([str(card) for card in self.cards]))

    def __str__(self) -> str:
        words = [*(() if self.kind == "play" else (self.kind,)), *self.cards]
        if self.rank is not None and names_its_rank(self.cards):
            words.append(f"as {self.rank}")
        return " ".join(words)

    def __repr__(self) -> str:
        return f"<Move {self}>"


def names_its_rank(cards: Sequence[str]) -> bool:
    """Whether these cards, laid together, leave the rank to the player."""
    return JOKER in cards and not any(card in RANK_OF or card == STAR for card in cards)


def cards_in_words(cards: Cards) -> str:
    """For instance "two 7s and a joker"."""
    groups = []
    for card, count in Counter(cards).items():
        if count > 1:
            groups.append(f"{spelt(count)} {card}s")
        elif card in TACTICAL:
            groups.append(f"the {card} card")
        else:
            groups.append(f"an {card}" if card in ("8", "11") else f"a {card}")
    return listed(groups)


def play_in_words(move: Move) -> str:
    """For instance "a joker as 9"."""
    words = cards_in_words(move.cards)
    return f"{words} as {move.rank}" if move.rank and names_its_rank(move.cards) else words


def read_cards(hand: object) -> Cards:
    if isinstance(hand, list | tuple) and len(hand) <= len(DECK):
        hand = " ".join(card if isinstance(card, str) else quoted(card) for card in hand)
    return _cards(_WORD.findall(tidy(hand, "A hand", _LONGEST_HAND).lower()))


def _cards(words: Sequence[str]) -> Cards:
    for word in words:
        if word not in _ORDER:
            raise UnreadableError(
                f"{quoted(word)} is not a card. The cards are 1 to 12, joker, star, reverse, "
                "skip, low and free."
            )
    return in_order(words)


PASS, PLAY_STAR = Move("pass"), Move("play", (STAR,))


def read_move(move: object) -> Move:
    """A move as written. Its rank is None unless the text names one."""
    match _WORD.findall(tidy(move, "A move", LONGEST_MOVE).lower()):
        case ["pass"]:
            return PASS
        case ["give", card]:
            return Move("give", (card,))
        case [first, *others, "as", rank] if rank in RANK_OF:
            return Move("play", (first, *others), RANK_OF[rank])
        case [*words] if words and not {"pass", "give", "as"} & set(words):
            return Move("play", tuple(words))
    raise UnreadableError(
        f"{quoted(move)} is not a move. Write the cards, as in '7 7 joker' or 'joker as 9' "
        "(ranks are 1 to 12), or 'pass', or 'give 3'."
    )


@lru_cache(maxsize=8192)
def plays_of_rank(rank: int, count: int, stand_ins: Cards, size: int) -> tuple[Move, ...]:
    """The plays of `size` cards with at least one of `count` standard cards; 0 is any size."""
    return tuple(
        Move("play", (str(rank),) * standard + helpers, rank)
        for cards in ([size] if size else range(1, CLEARING + 1))
        for standard in range(min(count, cards), 0, -1)
        for helpers in dict.fromkeys(combinations(stand_ins, cards - standard))
    )


@lru_cache(maxsize=2048)
def plays_of_stand_ins(stand_ins: Cards, size: int, ranks: range, rank: int) -> tuple[Move, ...]:
    """The plays with no standard card: a joker names one of `ranks`, others take `rank`."""
    return tuple(
        Move("play", cards, named)
        for count in ([size] if size else range(1, CLEARING + 1))
        for cards in dict.fromkeys(combinations(stand_ins, count))
        for named in (ranks if JOKER in cards else [rank])
    )


@lru_cache(maxsize=4096)
def ranks_and_stand_ins(hand: Cards) -> tuple[tuple[tuple[int, int], ...], Cards]:
    counts: dict[int, int] = {}
    stand_ins = []
    for card in hand:
        if rank := RANK_OF.get(card):
            counts[rank] = counts.get(rank, 0) + 1
        elif card != STAR:
            stand_ins.append(card)
    return tuple(counts.items()), tuple(stand_ins)


class Pile(NamedTuple):
    """The cards on the table. An empty one has size 0."""

    rank: int = 1
    size: int = 0  # cards in the last play
    streak: int = 0  # cards of this rank in a row
    effect: str | None = None  # "low" or "free"
    laid_by: int | None = None

    def ranks(self) -> range:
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

    def after(self, rank: int | None, size: int, tactics: Cards = (), seat: int = 0) -> "Pile":
        """With a play on it. A star, which has no rank, or a fourth in a row leaves it empty."""
        streak = size + (self.streak if rank == self.rank else 0)
        if rank is None or streak >= CLEARING:
            return EMPTY
        effect = "free" if "free" in tactics else "low" if "low" in tactics else None
        return Pile(rank, size, streak, effect, seat)

    def wanted(self) -> str:
        if self.effect == "free" or not self.size:
            return "any rank"
        if len(self.ranks()) == 1:
            return str(self.rank)
        return f"{self.rank} or {'lower' if self.effect == 'low' else 'higher'}"


EMPTY = Pile()

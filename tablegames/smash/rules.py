"""The rules of Smash Dice.

stand-in  a joker or a tactical card, which counts as the rank it is laid with
lead      the first play on an empty table
clear     the pile leaves the game, and whoever played last leads
exchange  before a later deal: the loser's highest card for one of the winner's choice
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal, NamedTuple, final

from tablegames.core import state as core
from tablegames.core.chance import shuffled
from tablegames.core.errors import IllegalMoveError
from tablegames.smash.cards import (
    CARDS,
    DECK,
    EMPTY,
    TACTICAL,
    Cards,
    Move,
    Pile,
    in_order,
    read_move,
)

Hands = tuple[Cards, ...]
Clearing = Literal["star", "four", "no reply"]


class Effects(NamedTuple):
    skipped: int | None = None  # the seat that misses its turn
    is_reversed: bool = False
    cleared_by: Clearing | None = None
    place: int | None = None  # from 0, if the mover went out
    order: tuple[int, ...] = ()  # if the deal is over, the seats from its winner down


@dataclass(frozen=True, slots=True)
class Exchange:
    """The exchange before a later deal. Only the two who take part see the cards.

    winner, loser  their seats
    taken          the loser's highest card, which went to the winner
    given          the card that came back; None until then
    """

    winner: int
    loser: int
    taken: str | None = None
    given: str | None = None


@dataclass(frozen=True, slots=True)
class _Match:
    """What changes only between deals."""

    tactics: bool
    deals: int
    to_come: tuple[Hands, ...]
    places: tuple[tuple[int, ...], ...] = ()
    exchange: Exchange | None = None
    is_giving: bool = False


@final
@dataclass(frozen=True, slots=True, repr=False)
class State(core.State):
    """A position in Smash Dice. Make one with `new_game`, and read it only through `view`."""

    match: _Match
    hands: Hands
    to_move: int = 0
    pile: Pile = EMPTY
    direction: int = 1
    passed: tuple[int, ...] = ()
    out: tuple[int, ...] = ()
    history: tuple[tuple[int, Move], ...] = ()  # this deal's plays
    is_over: bool = False

    @property
    def players(self) -> int:
        return len(self.hands)

    def legal_moves(self) -> tuple[Move, ...]:
        if self.is_over:
            return ()
        hand = self.hands[self.to_move]
        if self.match.is_giving:
            return tuple(Move("give", (c,)) for c in dict.fromkeys(hand) if c not in TACTICAL)
        return self.pile.moves(hand)

    def _after(self, move: object) -> State:
        move = move if isinstance(move, Move) else read_move(move)
        if self.match.is_giving:
            return self._give(move)
        state, _ = self._lay_or_pass(move)
        return _end_deal(state) if len(state.out) == len(state.hands) - 1 else state

    def report(self, move: Move, after: State, seat: int | None) -> core.Played:
        old, new = self.view(seat), after.view(seat)
        if self.match.is_giving:
            takes_part = seat in (self.to_move, after.to_move)
            return core.Played(old, move if takes_part else Move("give"), new, Effects())
        state, effects = self._lay_or_pass(move)
        if new.places == old.places:
            return core.Played(old, move, new, effects)
        order, match = new.places[-1], replace(self.match, places=new.places)
        closing = replace(state, match=match, to_move=self.to_move, passed=(), out=order).view(seat)
        return core.Played(old, move, new, Effects(place=effects.place, order=order), closing)

    def scores(self) -> tuple[int, ...]:
        return tuple(
            sum(self.players - 1 - order.index(seat) for order in self.match.places)
            for seat in range(self.players)
        )

    def view(self, seat: int | None) -> View:
        seat = self._read_seat(seat)
        match, pile, exchange = self.match, self.pile, self.match.exchange
        if exchange and seat not in (exchange.winner, exchange.loser):
            exchange = Exchange(exchange.winner, exchange.loser)
        hands = tuple(hand if each == seat else () for each, hand in enumerate(self.hands))
        known = replace(self, hands=hands, match=replace(match, to_come=(), exchange=exchange))
        return View(
            seat=seat,
            to_move=self.to_move,
            is_over=self.is_over,
            hand=() if seat is None else self.hands[seat],
            hand_sizes=tuple(map(len, self.hands)),
            rank=pile.rank if pile.size else None,
            count=pile.size,
            streak=pile.streak,
            effect=pile.effect,
            direction=self.direction,
            passed=self.passed,
            out=self.out,
            played=self.history,
            exchange=exchange,
            is_giving=match.is_giving,
            places=match.places,
            scores=self.scores(),
            deals=match.deals,
            tactics=match.tactics,
            position=known,
        )

    def _without(self, cards: Cards) -> list[Cards]:
        hands, hand = list(self.hands), list(self.hands[self.to_move])
        for card in cards:
            if card not in hand:
                held = self.hands[self.to_move].count(card)
                raise IllegalMoveError(f"You hold {f'only {held} ×' if held else 'no'} {card}.")
            hand.remove(card)
        hands[self.to_move] = tuple(hand)
        return hands

    def _lay_or_pass(self, move: Move) -> tuple[State, Effects]:
        """The state within the deal, and what the move did there."""
        seat, hands, pile, direction = self.to_move, self.hands, self.pile, self.direction
        passed, out, history, players = self.passed, self.out, self.history, len(hands)
        tactics = move.cards if self.match.tactics else ()
        skip, skipped = "skip" in tactics, None
        cleared_by: Clearing | None = None
        if move.kind == "play":
            hands, rank = tuple(self._without(move.cards)), pile.rank_for(move.cards, move.rank)
            history = (*history, (seat, move if rank == move.rank else replace(move, rank=rank)))
            direction = -direction if "reverse" in tactics else direction
            out = out if hands[seat] else (*out, seat)
            pile = pile.after(rank, len(move.cards), tactics, seat)
            if not pile.size:
                passed, cleared_by = (), "star" if rank is None else "four"
        elif move.kind != "pass":
            raise IllegalMoveError("A card is given only in the exchange before a deal.")
        elif not pile.size:
            raise IllegalMoveError("The leader cannot pass.")
        else:
            passed, skip = (*passed, seat), False
        while pile.size:
            seat = (seat + direction) % players
            if seat == pile.laid_by:
                pile, passed, cleared_by = EMPTY, (), "no reply"
            elif hands[seat] and seat not in passed:
                if not skip:
                    break
                skip, skipped = False, seat
        while not hands[seat]:
            seat = (seat + direction) % players
        # Not by keyword, since the strong bot makes 10,000 of these for each of its moves.
        state = State(self.match, hands, seat, pile, direction, passed, out, history)
        place = None if out == self.out else len(self.out)
        return state, Effects(skipped, direction != self.direction, cleared_by, place)

    def _give(self, move: Move) -> State:
        exchange = self.match.exchange
        assert exchange
        if move.kind != "give" or len(move.cards) != 1:
            raise IllegalMoveError("First give one card to the loser of the last deal.")
        if move.cards[0] in TACTICAL:
            raise IllegalMoveError("Tactical cards are never handed over.")
        hands = self._without(move.cards)
        hands[exchange.loser] = in_order(hands[exchange.loser] + move.cards)
        exchange = replace(exchange, given=move.cards[0])
        match = replace(self.match, exchange=exchange, is_giving=False)
        return State(match, tuple(hands), to_move=exchange.loser)


def _end_deal(state: State) -> State:
    match = state.match
    winner, loser = state.out[0], next(seat for seat, hand in enumerate(state.hands) if hand)
    places = (*match.places, (*state.out, loser))
    if not match.to_come:
        return replace(state, match=replace(match, places=places), is_over=True)
    hands = list(match.to_come[0])
    taken = [card for card in hands[loser] if card not in TACTICAL][-1]
    hands[loser] = in_order((Counter(hands[loser]) - Counter([taken])).elements())
    hands[winner] = in_order((*hands[winner], taken))
    exchange = Exchange(winner, loser, taken)
    match = replace(
        match, to_come=match.to_come[1:], places=places, exchange=exchange, is_giving=True
    )
    return State(match, tuple(hands), to_move=winner)


def deal_out(players: int, rng: Random) -> Hands:
    deck = shuffled(DECK, rng)
    return tuple(in_order(deck[seat::players]) for seat in range(players))


def first_deal(deals: tuple[Hands, ...], tactics: bool) -> State:
    return State(_Match(tactics, len(deals), deals[1:]), deals[0])


@dataclass(frozen=True, slots=True)
class View(core.View):
    """One seat's own hand, and what everyone has seen.

    seat        whose view this is; None for a spectator
    to_move     the seat to move
    is_over     whether the match has ended
    hand        this seat's cards, as text, lowest first
    hand_sizes  how many cards each seat holds
    rank        the rank on the table; None before a lead
    count       how many cards a follower must lay; 0 before a lead
    streak      cards of that rank in a row
    effect      "low" or "free" while one is in force, else None
    direction   1 for clockwise, else -1
    passed      the seats that have passed since the lead
    out         the seats with no cards left, in the order they went out
    played      this deal's plays, each as (seat, move)
    exchange    this deal's `winner`, `loser`, `taken` and `given`; None in the first deal
    is_giving   whether the winner has still to give a card
    places      for each finished deal, the seats from its winner down
    scores      one for each seat
    deals       how many the match has
    tactics     whether tactical cards have their effects
    """

    hand: Cards
    hand_sizes: tuple[int, ...]
    rank: int | None
    count: int
    streak: int
    effect: str | None
    direction: int
    passed: tuple[int, ...]
    out: tuple[int, ...]
    played: tuple[tuple[int, Move], ...]
    exchange: Exchange | None
    is_giving: bool
    places: tuple[tuple[int, ...], ...]
    scores: tuple[int, ...]
    deals: int
    tactics: bool
    position: State = field(repr=False)  # without the other hands and the later deals

    def legal_moves(self) -> tuple[Move, ...]:
        """This seat's moves; none when it is another's turn, since they would show that hand."""
        return self.position.legal_moves() if self.seat == self.to_move else ()

    def sample(self, rng: Random) -> State:
        """A full state like this one, with the other hands and the later deals drawn anew."""
        players = len(self.hand_sizes)
        to_come = tuple(deal_out(players, rng) for _ in range(self.deals - len(self.places) - 1))
        match = replace(self.position.match, to_come=to_come)
        return replace(self.position, match=match, hands=self._guess_hands(rng))

    def _guess_hands(self, rng: Random) -> Hands:
        hands = [list(self.hand) if seat == self.seat else [] for seat in range(len(self.scores))]
        unseen = Counter(DECK)
        unseen.subtract([*self.hand, *(card for _, move in self.played for card in move.cards)])
        partner, handed, too_high = self._known_from_the_exchange()
        if handed and all(seat != partner or handed not in m.cards for seat, m in self.played):
            hands[partner].append(handed)
            unseen[handed] -= 1
        deck = shuffled(unseen.elements(), rng)
        while len(hands[partner]) < self.hand_sizes[partner]:
            hands[partner].append(next(card for card in deck if card not in too_high))
            deck.remove(hands[partner][-1])
        deck = shuffled(deck, rng) if too_high else deck
        for hand, size in zip(hands, self.hand_sizes, strict=True):
            hand += [deck.pop() for _ in range(size - len(hand))]
        return tuple(map(in_order, hands))

    def _known_from_the_exchange(self) -> tuple[int, str | None, Cards]:
        """The other party, the card they got from this seat, and cards they cannot hold."""
        exchange = self.exchange
        if not exchange or not exchange.taken:
            return 0, None, ()
        if self.seat == exchange.loser:
            return exchange.winner, exchange.taken if exchange.taken != exchange.given else None, ()
        higher = CARDS[CARDS.index(exchange.taken) + 1 : -len(TACTICAL)]
        return exchange.loser, exchange.given, higher

"""Deals a match: at random, as a teacher wrote it, or from a saved game."""

from collections import Counter
from collections.abc import Sequence

from tablegames.core.chance import Seed, seeded
from tablegames.core.errors import UnreadableError
from tablegames.core.game import Option, Settings
from tablegames.core.reading import switch, whole_number
from tablegames.smash.cards import DECK, read_cards
from tablegames.smash.rules import Hands, State, deal_out, first_deal

SEAT_COUNTS = range(3, 7)
_MOST_DEALS = 50
_LARGEST_HAND = 20


def new_game(
    players: int = 4,
    *,
    seed: Seed = None,
    deals: int = 3,
    tactics: bool = True,
    hands: Sequence[str] | None = None,
) -> State:
    """A match of Smash Dice for 3 to 6 players, of 1 to 50 deals.

    The same `seed` gives the same deals. `tactics=False` removes the tactical cards' effects.
    `hands` sets the first deal: one text of cards for each seat.
    """
    players = whole_number(players, "The number of players", SEAT_COUNTS[0], SEAT_COUNTS[-1])
    deals = whole_number(deals, "The number of deals", 1, _MOST_DEALS)
    rng = seeded(seed)
    dealt = [deal_out(players, rng) for _ in range(deals)]
    if hands is not None:
        dealt[0] = _read_hands(hands, players)
    return first_deal(tuple(dealt), switch(tactics, "tactics"))


def _read_hands(hands: object, players: int) -> Hands:
    if not isinstance(hands, list | tuple):
        raise UnreadableError("hands must be a list, with one text of cards for each seat.")
    if len(hands) != players:
        raise UnreadableError(f"There are {players} players but {len(hands)} hands.")
    read = tuple(map(read_cards, hands))
    for seat, hand in enumerate(read):
        if not 1 <= len(hand) <= _LARGEST_HAND:
            raise UnreadableError(f"Seat {seat} needs 1 to 20 cards, and has {len(hand)}.")
    for card, count in Counter(card for hand in read for card in hand).items():
        if count > DECK.count(card):
            raise UnreadableError(
                f"The hands hold {count} × {card}, but the deck has only {DECK.count(card)}."
            )
    return read


def write_start(state: State) -> tuple[Settings, Settings]:
    deals = [[" ".join(hand) for hand in hands] for hands in (state.hands, *state.match.to_come)]
    return {"deals": len(deals), "tactics": state.match.tactics}, {"hands": deals}


def read_start(players: int, options: Settings, dealt: Settings) -> State:
    count = whole_number(options["deals"], "The number of deals", 1, _MOST_DEALS)
    if len(dealt["hands"]) != count:
        raise UnreadableError(f"The match has {count} deals, but hands for {len(dealt['hands'])}.")
    deals = tuple(_read_hands(hands, players) for hands in dealt["hands"])
    for number, hands in enumerate(deals[1:], start=2):
        if any(len(hand) != len(DECK) // players for hand in hands):
            raise UnreadableError(f"Deal {number} does not share out the whole deck evenly.")
    return first_deal(deals, switch(options["tactics"], "tactics"))


OPTIONS = (
    Option("deals", "Deals", {"3": 3, "1": 1, "2": 2, "5": 5}),
    Option("tactics", "Tactical cards", {"have their effects": True, "only stand in": False}),
)

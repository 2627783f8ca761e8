"""Smash Dice: a race to an empty hand, with sets, jokers and tactical cards."""

from tablegames.core.game import Game
from tablegames.smash import bots, dealing
from tablegames.smash.advice import advise, review_move
from tablegames.smash.cards import Move
from tablegames.smash.dealing import new_game
from tablegames.smash.rules import State, View

__all__ = ["BOTS", "Move", "State", "View", "hint", "new_game", "strong_bot"]

GAME = Game(
    name="smash",
    title="Smash Dice",
    seat_counts=dealing.SEAT_COUNTS,
    state_type=State,
    new_game=new_game,
    options=dealing.OPTIONS,
    write_start=dealing.write_start,
    read_start=dealing.read_start,
    greedy_bot=bots.greedy_bot,
    search=bots.best_move,
    budget=bots.BUDGET,
    advise=advise,
    review_move=review_move,
    in_a_tournament={"deals": 1},
)
BOTS, strong_bot, hint = GAME.bots, GAME.strong_bot, GAME.hint

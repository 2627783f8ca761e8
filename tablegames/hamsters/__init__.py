"""Hamster Table: shove plates off a kitchen table, and score them in sets and runs."""

from tablegames.core.game import Game
from tablegames.hamsters import bots, dealing
from tablegames.hamsters.advice import advise, best_turn, review_move
from tablegames.hamsters.dealing import new_game
from tablegames.hamsters.moves import Move
from tablegames.hamsters.rules import State, View

__all__ = ["BOTS", "Move", "State", "View", "best_turn", "hint", "new_game", "strong_bot"]

GAME = Game(
    name="hamsters",
    title="Hamster Table",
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
)
BOTS, strong_bot, hint = GAME.bots, GAME.strong_bot, GAME.hint

"""Hamster Table: shove plates off a kitchen table, and score them in sets and runs."""

from tablegames.core.game import Game
from tablegames.hamsters import dealing
from tablegames.hamsters.advice import best_turn, hint, hinted_move, review_move
from tablegames.hamsters.bots import BOTS, strong_bot
from tablegames.hamsters.dealing import new_game
from tablegames.hamsters.moves import Move
from tablegames.hamsters.rules import State, View

__all__ = ["BOTS", "Move", "State", "View", "best_turn", "hint", "new_game", "strong_bot"]

GAME = Game(
    name="hamsters",
    title="Hamster Table",
    seat_counts=dealing.SEAT_COUNTS,
    state_type=State,
    set_up=dealing.SET_UP,
    bots=BOTS,
    strong_bot=strong_bot,
    hint=hint,
    hinted_move=hinted_move,
    review_move=review_move,
    write_start=dealing.write_start,
    read_start=dealing.read_start,
)

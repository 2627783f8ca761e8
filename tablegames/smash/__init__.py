"""Smash Dice: a race to an empty hand, with sets, jokers and tactical cards."""

from tablegames.core.game import Game
from tablegames.smash import dealing
from tablegames.smash.advice import hint, hinted_move, review_move
from tablegames.smash.bots import BOTS, strong_bot
from tablegames.smash.cards import Move
from tablegames.smash.dealing import new_game
from tablegames.smash.rules import State, View

__all__ = ["BOTS", "Move", "State", "View", "hint", "new_game", "strong_bot"]

GAME = Game(
    name="smash",
    title="Smash Dice",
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

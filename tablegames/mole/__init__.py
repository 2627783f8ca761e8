"""Mole and Gardener: dig a long trail through the flowers, then fence in your opponent's."""

from tablegames.core.game import Game
from tablegames.mole import dealing
from tablegames.mole.advice import hint, hinted_move
from tablegames.mole.bots import BOTS, strong_bot
from tablegames.mole.moves import Field, Stick
from tablegames.mole.review import review_move
from tablegames.mole.rules import State, View, new_game
from tablegames.mole.trail import best_trail

__all__ = [
    "BOTS",
    "Field",
    "State",
    "Stick",
    "View",
    "best_trail",
    "hint",
    "new_game",
    "strong_bot",
]


GAME = Game(
    name="mole",
    title="Mole and Gardener",
    seat_counts=range(2, 3),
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

"""Mole and Gardener: dig a long trail through the flowers, then fence in your opponent's."""

from tablegames.core.game import Game
from tablegames.mole import bots, dealing
from tablegames.mole.advice import advise, review_move
from tablegames.mole.moves import Field, Stick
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
    new_game=dealing.start,
    options=dealing.OPTIONS,
    write_start=dealing.write_start,
    read_start=dealing.read_start,
    greedy_bot=bots.greedy_bot,
    search=bots.best_move,
    budget=bots.BUDGET,
    advise=advise,
    review_move=review_move,
    has_chance=False,
    usual_bot="greedy",  # the strong gardener shuts a newcomer in before any dark marker
)
BOTS, strong_bot, hint = GAME.bots, GAME.strong_bot, GAME.hint

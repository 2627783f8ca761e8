"""Mole and Gardener: dig a long trail through the flowers, then fence in your opponent's."""

from tablegames.core.game import Game, Settings
from tablegames.mole.advice import hint, second_guess
from tablegames.mole.bots import BOTS, strong_bot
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


def _write_start(state: State) -> tuple[Settings, Settings]:
    view = state.view(None)
    return {"diagonal": view.diagonal}, {"lawn": [" ".join(row) for row in view.lawn]}


GAME = Game(
    name="mole",
    title="Mole and Gardener",
    seat_counts=range(2, 3),
    state_type=State,
    new_game=new_game,
    deal=lambda players, seed: new_game(),
    bots=BOTS,
    strong_bot=strong_bot,
    hint=hint,
    second_guess=second_guess,
    write_start=_write_start,
    read_start=lambda players, options, dealt: new_game(
        diagonal=options["diagonal"], lawn="\n".join(dealt["lawn"])
    ),
)

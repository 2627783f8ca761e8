"""Lays the lawn: from New game's form, or from a saved game."""

from tablegames.core.chance import Seed
from tablegames.core.game import Option, Settings
from tablegames.mole.rules import State, new_game


def start(players: int, seed: Seed, diagonal: str = "all_clear", lawn: str = "") -> State:
    return new_game(diagonal=diagonal, lawn=lawn if lawn.strip() else None)


def write_start(state: State) -> tuple[Settings, Settings]:
    return {"diagonal": state.lawn.diagonal}, {"lawn": [" ".join(row) for row in state.lawn.rows]}


def read_start(players: int, options: Settings, dealt: Settings) -> State:
    return new_game(diagonal=options["diagonal"], lawn="\n".join(dealt["lawn"]))


_BARRED_BY = {"any stick at the corner": "all_clear", "sticks on both ways round": "one_side"}
_LEGEND = "A dot is grass, R red flowers, W white, and one O the centre. 3 to 15 each way."
OPTIONS = (
    Option("diagonal", "A diagonal is barred by", _BARRED_BY),
    Option("lawn", "Lawn", {}, lambda view: "\n".join(map(" ".join, view.lawn)), _LEGEND),
)

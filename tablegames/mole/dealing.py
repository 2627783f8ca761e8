"""Lays the lawn: from New game's form, or from a saved game."""

from tablegames.core.chance import Seed
from tablegames.core.game import Option, Settings, SetUp
from tablegames.mole.rules import State, new_game


def write_start(state: State) -> tuple[Settings, Settings]:
    return {"diagonal": state.view(None).diagonal}, {"lawn": _rows(state)}


def read_start(players: int, options: Settings, dealt: Settings) -> State:
    return new_game(diagonal=options["diagonal"], lawn="\n".join(dealt["lawn"]))


def _rows(state: State) -> list[str]:
    return [" ".join(row) for row in state.view(None).lawn]


def _new_game(players: int, seed: Seed, diagonal: str = "all_clear", lawn: str = "") -> State:
    return new_game(diagonal=diagonal, lawn=lawn if lawn.strip() else None)


SET_UP = SetUp(
    _new_game,
    usual_players=2,
    has_chance=False,
    usual_bot="greedy",  # the strong gardener shuts a newcomer in before any dark marker
    options=(
        Option(
            "diagonal",
            "A diagonal is barred by",
            lambda start: start.view(None).diagonal,
            {"any stick at the corner": "all_clear", "sticks on both ways round": "one_side"},
        ),
        Option(
            "lawn",
            "Lawn",
            lambda start: "\n".join(_rows(start)),
            legend=". is grass, R red flowers, W white flowers, and one O the centre. "
            "3 to 15 each way.",
        ),
    ),
)

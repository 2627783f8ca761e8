"""Finds the games. A game is a subpackage with a `rules` module and a `GAME`."""

from functools import cache
from importlib import import_module
from pathlib import Path

from tablegames.errors import UnreadableError, quoted
from tablegames.game import Game, State


@cache
def game_names() -> tuple[str, ...]:
    return tuple(sorted(rules.parent.name for rules in Path(__file__).parent.glob("*/rules.py")))


def find_game(game: object) -> Game:
    """The game for a name, a game's module or one of its states."""
    module = type(game).__module__ if isinstance(game, State) else getattr(game, "__name__", "")
    name = game if isinstance(game, str) else module.removeprefix("tablegames.").split(".")[0]
    if name not in game_names():
        raise UnreadableError(
            f"There is no game called {quoted(game)}. The games are {', '.join(game_names())}."
        )
    found: Game = import_module(f"tablegames.{name}").GAME
    return found

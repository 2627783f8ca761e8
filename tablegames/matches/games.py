from tablegames import hamsters, mole, smash
from tablegames.core.errors import UnreadableError
from tablegames.core.game import Game
from tablegames.core.reading import quoted

GAMES = {game.name: game for game in (hamsters.GAME, mole.GAME, smash.GAME)}


def find_game(wanted: object) -> Game:
    for name, game in GAMES.items():
        is_named = isinstance(wanted, str) and wanted == name
        if is_named or getattr(wanted, "GAME", None) is game or isinstance(wanted, game.state_type):
            return game
    raise UnreadableError(
        f"There is no game called {quoted(wanted)}. The games are {', '.join(GAMES)}."
    )

"""One bot's seat at a game. This is the part of a class's tournament that a guest runs."""

import inspect
import sys
from contextlib import ExitStack
from pathlib import Path
from random import Random
from types import ModuleType
from unittest.mock import patch

from tablegames.core.bots import Bot
from tablegames.core.state import View
from tablegames.execution import give_up
from tablegames.execution.repeating import repeatable
from tablegames.execution.sharing import SharedModules
from tablegames.matches.seating import move_as_text

FILE = "handed_in_bot.py"  # not the file's own name, which may be random.py
_game = ExitStack()
_seat: tuple[SharedModules, Bot, Random]


def sit_down(bot: Bot | None, game: str, seed: str) -> list[str]:
    """Begin a game, with FILE unless a `bot` is given. Gives the functions that could be it."""
    global _seat
    _game.close()
    _game.enter_context(repeatable(seed))
    shared = SharedModules("tablegames.scoring", f"tablegames.{game}")
    possible = {"": bot} if bot else shared.call(0, _possible_bots)
    _seat = shared, [*possible.values()][-1], Random(seed)
    return list(possible)


def move(view: View) -> str:
    shared, bot, rng = _seat
    return shared.call(0, lambda: move_as_text(bot(view, rng)))


def _possible_bots() -> dict[str, Bot]:
    """Runs the file. The last of these functions plays."""
    path = Path(FILE).absolute()
    module = sys.modules[path.stem] = ModuleType(path.stem)
    module.__file__ = str(path)
    names = vars(module)
    # A `play(...)` that is left in the file would go on playing.
    with patch("tablegames.play"):
        exec(compile(path.read_bytes(), path, "exec"), names)
    if callable(names.get("bot")):
        return {"bot": names["bot"]}
    own = {
        name: list(inspect.signature(value).parameters)
        for name, value in names.items()
        if inspect.isfunction(value) and value.__module__ == module.__name__
    }
    usual = [name for name, parameters in own.items() if parameters[:2] == ["view", "rng"]]
    possible = usual or [name for name, parameters in own.items() if len(parameters) == 2]
    if not possible:
        give_up("has no function that takes (view, rng)")
    return {name: names[name] for name in possible}

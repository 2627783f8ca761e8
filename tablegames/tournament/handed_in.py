"""The bots that a class has handed in, one in each .py file."""

import inspect
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from tablegames.core.bots import Bot
from tablegames.core.errors import UnreadableError
from tablegames.core.game import Game
from tablegames.execution import give_up
from tablegames.matches.match import read_name
from tablegames.tournament.planning import Fixture
from tablegames.tournament.playing import play_all
from tablegames.tournament.running import MOST_BOTS, SECONDS_PER_MOVE, read_players, read_workers


class FileBot:
    """A file's bot. The file is run at the bot's first move: in a runner, under its time limit."""

    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self._bot: Bot | None = None

    def __call__(self, view: Any, rng: Random) -> Any:
        self._bot = self._bot or _load(self._path)
        return self._bot(view, rng)


def bots_in(folder: Path, taken: Iterable[str] = ()) -> dict[str, Bot]:
    """A bot for each .py file, named by its path in `folder`. No file is run or changed here."""
    if not folder.is_dir():
        raise UnreadableError(f"There is no folder {folder}.")
    bots: dict[str, Bot] = {}
    for path in sorted(folder.rglob("*.[pP][yY]")):
        place = path.relative_to(folder)
        if not path.is_file() or any(part.startswith((".", "__")) for part in place.parts):
            continue
        name = read_name(place.with_suffix("").as_posix())
        while not name or name in bots or name in taken:
            name += ".py"
        bots[name] = FileBot(path)
        if len(bots) > MOST_BOTS:
            raise UnreadableError(f"{folder} has more than {MOST_BOTS} .py files.")
    if not bots:
        raise UnreadableError(f"{folder} has no .py file.")
    return bots


def try_out(
    game: Game, bots: Mapping[str, Bot], players: int | None, workers: int | None
) -> dict[str, str]:
    """Give each bot one game against random ones. Returns why those that forfeited it did so."""
    others = [""] * (read_players(game, players) - 1)  # "" is no bot's name
    trials = [Fixture("trial", (name, *others)) for name in bots]
    everyone = {**bots, "": game.bots["random"]}
    games = play_all(game, trials, everyone, read_workers(workers), SECONDS_PER_MOVE)
    if len(games) < len(trials):
        raise KeyboardInterrupt
    return {played.seats[0]: played.forfeit for played in games if played.forfeit}


def _load(path: Path) -> Bot:
    # Not under the file's own name, which may be random.py.
    module = sys.modules["handed_in_bot"] = ModuleType("handed_in_bot")
    module.__file__ = str(path)
    names = vars(module)
    exec(compile(path.read_bytes(), path, "exec"), names)
    if callable(names.get("bot")):
        bot: Bot = names["bot"]
        return bot
    own = [
        value
        for value in names.values()
        if inspect.isfunction(value) and value.__module__ == module.__name__
    ]
    usual = [function for function in own if _parameters(function)[:2] == ["view", "rng"]]
    possible = usual or [function for function in own if len(_parameters(function)) == 2]
    if not possible:
        give_up("has no function that takes (view, rng)")
    return possible[-1]


def _parameters(function: Bot) -> list[str]:
    return list(inspect.signature(function).parameters)

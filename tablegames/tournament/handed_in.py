"""The bots that a class has handed in, one in each .py file."""

import inspect
import sys
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any
from unittest.mock import patch

from tablegames.core.bots import Bot
from tablegames.core.game import Game
from tablegames.execution import SharedModules, StoppedError, give_up, new_runner
from tablegames.matches.match import LONGEST_NAME, read_name
from tablegames.tournament.planning import Fixture
from tablegames.tournament.playing import play_all
from tablegames.tournament.running import SECONDS_PER_MOVE, read_players, read_workers


class FileBot:
    """A file's bot. The file is run at the bot's first move: in a runner, under its time limit."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._bot: Bot | None = None

    def __call__(self, view: Any, rng: Random) -> Any:
        self._bot = self._bot or [*_possible_bots(self.path).values()][-1]
        return self._bot(view, rng)


def bots_in(files: Mapping[str, Path], taken: Iterable[str] = ()) -> dict[str, FileBot]:
    """A bot for each file, named by its key. No file is run or changed here."""
    bots: dict[str, FileBot] = {}
    for place, path in files.items():
        stem = name = read_name(place[:-3][-LONGEST_NAME + 10 :])
        if not name or name in taken:
            stem = name = f"{name}.py"
        copies = 1
        while name in bots:
            copies += 1
            name = f"{stem} ({copies})"
        bots[name] = FileBot(path)
    return bots


def functions_chosen(bots: Mapping[str, FileBot]) -> dict[str, list[str]]:
    """For each file that has several functions which could be its bot, their names."""
    choices = {}
    with closing(new_runner()) as runner:
        for name, bot in bots.items():
            with suppress(StoppedError):  # the tournament will say why
                choices[name] = runner.call(_possible_names, bot.path, seconds=SECONDS_PER_MOVE)
    return {name: functions for name, functions in choices.items() if len(functions) > 1}


def _possible_names(path: Path) -> list[str]:
    return list(SharedModules().call(path, _possible_bots, path))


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


def _possible_bots(path: Path) -> dict[str, Bot]:
    """Runs the file. The last of these functions plays."""
    # Not under the file's own name, which may be random.py.
    module = sys.modules["handed_in_bot"] = ModuleType("handed_in_bot")
    module.__file__ = str(path)
    names = vars(module)
    # A `play(...)` that is left in the file would go on playing, and save its game.
    with patch("tablegames.play"):
        exec(compile(path.read_bytes(), path, "exec"), names)
    if callable(names.get("bot")):
        return {"bot": names["bot"]}
    own = {
        name: value
        for name, value in names.items()
        if inspect.isfunction(value) and value.__module__ == module.__name__
    }
    usual = {name: each for name, each in own.items() if _parameters(each)[:2] == ["view", "rng"]}
    possible: dict[str, Bot] = {**usual} or {
        name: each for name, each in own.items() if len(_parameters(each)) == 2
    }
    if not possible:
        give_up("has no function that takes (view, rng)")
    return possible


def _parameters(function: Bot) -> list[str]:
    return list(inspect.signature(function).parameters)

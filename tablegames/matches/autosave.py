"""Keeps each game in a file of its own, and finds the games that were kept."""

import os
import re
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tablegames.core.errors import UnreadableError
from tablegames.core.game import Game
from tablegames.matches.match import Match
from tablegames.matches.records import open_record, write_record

_MOST_LISTED = 40


def saves_folder() -> Path:
    return Path(os.environ.get("TABLEGAMES_SAVES") or "saved_games").absolute()


def file_name(game: Game, label: str = "") -> str:
    """A name that no other game has. It holds no player's name, so it is safe on any system."""
    return f"{_prefix(game, label)}{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.json"


def _prefix(game: Game, label: str) -> str:
    safe_label = re.sub(r"[^a-z0-9]", lambda odd: f"_{ord(odd[0]):x}", label[:30])
    return f"{game.name}-{safe_label}-" if label else f"{game.name}-"


def write_atomically(path: Path, content: bytes) -> None:
    """After a crash at any moment, `path` holds either the old content or all of the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError:
        with suppress(OSError):
            partial.unlink()
        raise


class Saved(NamedTuple):
    match: Match
    when: datetime


class Autosave:
    """A table's saving. It writes only to files that it has named, so it overwrites no one's."""

    def __init__(self, game: Game, label: str = "") -> None:
        self._game, self._label, self.folder = game, label, saves_folder()
        self._match: Match | None = None

    def save(self, match: Match) -> None:
        if match is not self._match:
            self._match, self._path = match, self.folder / file_name(self._game, self._label)
        write_atomically(self._path, write_record(match).encode())

    def kept(self, *, with_my_label: bool = False) -> list[Saved]:
        """The readable games, newest first, without those that a newer file carries on."""
        pattern = _prefix(self._game, self._label if with_my_label else "") + "*.json"
        dated = []
        with suppress(OSError):
            for path in self.folder.glob(pattern):
                with suppress(OSError):
                    dated.append((path.stat().st_mtime, path))
        found: list[Saved] = []
        for seconds, path in sorted(dated, reverse=True)[:_MOST_LISTED]:
            with suppress(UnreadableError):
                match = open_record(path)
                if match.game is self._game and not any(_goes_on(match, n) for n, _ in found):
                    found.append(Saved(match, datetime.fromtimestamp(seconds)))
        return found


def _goes_on(older: Match, newer: Match) -> bool:
    return (
        (older.states[0], older.seats) == (newer.states[0], newer.seats)
        and newer.moves[: len(older.moves)] == older.moves
    )  # fmt: skip

"""Keeps each game in one file, which belongs to one table, and finds the games that were kept."""

import os
import re
import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tablegames.core.errors import UnreadableError
from tablegames.core.game import Game
from tablegames.matches.match import Match
from tablegames.matches.records import open_record, write_record

_MOST_LISTED, _MOST_UNSAVED = 40, 10
_TRIES = 6


def saves_folder() -> Path:
    return Path(os.environ.get("TABLEGAMES_SAVES") or "saved_games").expanduser().absolute()


def write_atomically(path: Path, content: bytes) -> None:
    """After a crash at any moment, `path` holds either the old content or all of the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _move(partial, path)
    except OSError:
        with suppress(OSError):
            partial.unlink()
        raise


def _move(source: Path, target: Path) -> None:
    """Windows refuses while a virus scanner or a search has the file open, so try again."""
    for _ in range(_TRIES - 1):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.03)
    source.replace(target)


class Saved(NamedTuple):
    path: Path
    when: datetime
    match: Match

    def __str__(self) -> str:
        return f"{self.when:%d %b %H:%M}, {self.match}"


class Autosave:
    """A table's saving. It writes only to files that it has named, so it overwrites no one's."""

    def __init__(self, game: Game, *labels: str) -> None:
        """The `labels` go into the files' names, so that a table can find its own again."""
        self._game, self._labels, self.folder = game, labels, saves_folder()
        self._match: Match | None = None
        self.path: Path | None = None  # where the game in hand was last written
        self.unsaved: list[Match] = []  # so that New game loses nothing on a full disk either
        self.fault = ""  # why the game at the table is not saved

    def save(self, match: Match) -> None:
        others = [each for each in self.unsaved if each is not match and each.moves]
        self.unsaved = [match, *others][:_MOST_UNSAVED]
        self.catch_up(match)

    def catch_up(self, at_the_table: Match) -> None:
        """Write the games that are not saved. The oldest goes first, so that the newest resumes."""
        self.fault = ""
        for match in self.unsaved[::-1]:
            path = self.path if self.path and match is self._match else self._new_path()
            try:
                write_atomically(path, write_record(match).encode())
            except OSError as error:
                self.fault = (
                    f"The folder {self.folder} cannot be written ({error.strerror or error}). "
                    "To keep a game, choose it and save it as a file."
                )
                return
            except UnreadableError as error:
                self.fault = str(error) if match is at_the_table else self.fault
            else:
                self.unsaved.remove(match)
                if match is at_the_table:
                    self._own(match, path)

    def _own(self, match: Match, path: Path) -> None:
        """A finished game's file is nobody's, so it is never written again."""
        self._match, self.path = None if match.is_finished else match, path

    def has_lost(self, match: Match) -> bool:
        """Whether its file is gone: another table took the game over, or someone moved it.

        Never while saving fails: no new file can be made then, so bots would wait for ever.
        """
        is_ours = match is self._match and not self.fault
        return is_ours and not os.path.exists(self.path or "")  # noqa: PTH110

    def take_over(self, saved: Saved) -> Match:
        """Carry a game on. Its file gets a new name, by which the table that had it can tell."""
        match, path = saved.match, self._new_path()
        if match.is_finished:
            return match
        with suppress(OSError):  # if it is gone or read-only, the first move makes a copy
            _move(saved.path, path)
            match = open_record(path)  # the other table may have played on since it was read
            self._own(match, path)
            path.touch()
        return match

    def kept(self, *labels: str | None) -> Iterator[Saved]:
        """The readable games, newest first, without those that a newer file carries on.

        With `labels`, only files that have them. A label of None stands for any.
        """
        newer: list[Match] = []
        files = sorted(self._dated(f"{self._prefix(labels)}*.json"), reverse=True)
        for seconds, path in files[:_MOST_LISTED]:
            with suppress(UnreadableError):
                match = open_record(path)
                if match.game is self._game and not any(_goes_on(match, each) for each in newer):
                    newer.append(match)
                    yield Saved(path, datetime.fromtimestamp(seconds), match)

    def game_to_resume(self, *labels: str) -> Saved | None:
        """The newest game with these labels that a person has begun, if it is unfinished."""
        begun = (saved for saved in self.kept(*labels) if saved.match.moves and saved.match.people)
        newest = next(begun, None)
        return newest if newest and not newest.match.is_finished else None

    def _dated(self, pattern: str) -> Iterator[tuple[float, Path]]:
        with suppress(OSError):
            for path in self.folder.glob(pattern):
                with suppress(OSError):
                    yield path.stat().st_mtime, path

    def _new_path(self) -> Path:
        """A name that no other game has. It holds no player's name, so it is safe anywhere."""
        unique = f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
        return self.folder / f"{self._prefix(self._labels)}{unique}.json"

    def _prefix(self, labels: Sequence[str | None]) -> str:
        safe = ["*" if label is None else _safe(label) for label in labels]
        return "-".join([self._game.name, *safe, ""])


def _safe(label: str) -> str:
    return re.sub(r"[^a-z0-9]", lambda odd: f"_{ord(odd[0]):x}", label[:20])


def _goes_on(older: Match, newer: Match) -> bool:
    return older.seats == newer.seats and newer.states[: len(older.states)] == older.states

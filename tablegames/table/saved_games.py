"""The page of saved games: the list, and Save and Open."""

import re
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from html import escape

import ipywidgets

from tablegames.core.errors import UnreadableError
from tablegames.core.game import Game
from tablegames.core.words import shortened
from tablegames.matches.autosave import Saved
from tablegames.matches.match import Match
from tablegames.matches.records import read_record, write_record
from tablegames.table.saving import Saving, game_words, saved_words
from tablegames.widgets.controls import Messages, box, html, offer


class SavedGames:
    def __init__(
        self, game: Game, saving: Saving, messages: Messages, on_open: Callable[[Match], None]
    ) -> None:
        self._game, self._saving, self._messages, self._on_open = game, saving, messages, on_open
        self._listed: list[Saved | Match] = []
        self._link = html("tg-link mathjax_ignore")
        self._list = messages.watch(ipywidgets.Dropdown(description="Game"), self._drop_link)
        self._upload = ipywidgets.FileUpload(description="Open a file", icon="", accept=".json")
        messages.watch(self._upload, self._open_upload)
        about = (
            "Every move is saved as it is made. To hand a game in, choose it and save it as a file."
        )
        self.widget = box(
            "tg-column tg-form",
            html("", about if saving.autosave else "This table does not save by itself."),
            box("tg-row", self._list),
            box(
                "tg-row",
                messages.button("Open this game", self._open_chosen),
                messages.button("Save as a file", self._make_link),
                self._link,
            ),
            box("tg-row", self._upload),
        )

    def look_again(self, current: Match) -> None:
        """The game at the table comes first, unless it has not begun."""
        autosave, games = self._saving.autosave, list[tuple[str, Saved | Match]]()
        for match in self._saving.unsaved:
            if match is not current and match.moves:
                games.append((f"Not saved: {_match_words(match)}", match))
        for saved in autosave.kept() if autosave else ():
            with suppress(UnreadableError):
                if saved.record.moves and not _is_the_same(saved, current):
                    games.append((saved_words(saved), saved))
        at_the_table = (f"At the table: {_match_words(current)}", current)
        games.insert(0 if current.moves else len(games), at_the_table)
        self._listed = [game for _, game in games]
        offer(self._list, [(words, place) for place, (words, _) in enumerate(games)])
        self._list.index = 0
        self._drop_link()

    def _open_chosen(self) -> None:
        chosen, autosave = self._listed[self._list.value], self._saving.autosave
        if isinstance(chosen, Match):
            self._on_open(chosen)
        elif chosen.is_over or not autosave:  # a finished game's file stays as it is
            self._on_open(chosen.match)
        else:
            self._on_open(autosave.take_over(chosen))

    def _drop_link(self) -> None:
        self._link.value = ""

    def _make_link(self) -> None:
        # Made only on request, since a record holds every hand.
        chosen = self._listed[self._list.value]
        match = chosen.match if isinstance(chosen, Saved) else chosen
        content = b64encode(write_record(match).encode()).decode()
        words = _match_words(match)
        name = "-".join([self._game.name, *re.findall(r"[^\W_]+", words.replace(" and ", " "))])
        self._link.value = (
            f'<a download="{name}.json" href="data:application/json;base64,{content}">'
            f"Download {escape(words)}</a>"
        )

    def _open_upload(self) -> None:
        upload = self._upload.value[0]
        with self._messages.muted():
            self._upload.value = ()
        try:
            match = read_record(bytes(upload["content"]))
            if match.game is not self._game:
                raise UnreadableError(f"It is a game of {match.game.title}: use that notebook.")
        except UnreadableError as error:
            name = shortened(upload["name"], 40)
            raise UnreadableError(f"{name} was not opened. {error}") from None
        self._on_open(match)


def _match_words(match: Match) -> str:
    return game_words(match.seats, len(match.moves), match.state.is_over)


def _is_the_same(saved: Saved, match: Match) -> bool:
    options, dealt = match.game.write_start(match.states[0])
    moves, record = [str(move) for move in match.moves], saved.record
    return (record.options, record.dealt, record.moves, tuple(record.seats)) == (
        options,
        dealt,
        moves,
        match.seats,
    )

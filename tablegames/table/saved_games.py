"""The page of saved games: the list, and Save and Open."""

import re
from base64 import b64encode
from collections.abc import Callable
from html import escape

import ipywidgets

from tablegames.core.errors import UnreadableError
from tablegames.core.words import shortened
from tablegames.matches.autosave import Saved
from tablegames.matches.match import Match
from tablegames.matches.records import read_record, write_record
from tablegames.scenes.wishes import Open
from tablegames.table.keeping import match_words, saved_words
from tablegames.table.live import LiveGame
from tablegames.widgets.controls import Messages, box, html, offer


class SavedGames:
    def __init__(self, live: LiveGame, messages: Messages, submit: Callable[[Open], None]) -> None:
        self._live, self._messages, self._submit = live, messages, submit
        self._listed: list[Saved | Match] = []
        self._about, self._link = html("mathjax_ignore"), html("tg-link mathjax_ignore")
        self._list = ipywidgets.RadioButtons(description="Game").add_class("mathjax_ignore")
        messages.watch(self._list, self._drop_link)
        self._upload = ipywidgets.FileUpload(
            description="Open a file", tooltip="Open a file", icon="", accept=".json"
        )
        messages.watch(self._upload, self._open_upload)
        self.widget = box(
            "tg-column tg-form",
            self._about,
            self._list,
            box(
                "tg-row",
                messages.button("Open this game", self._open_chosen),
                messages.button("Save as a file", self._make_link),
                self._link,
            ),
            box("tg-row", self._upload),
        )

    def look_again(self) -> None:
        """The game at the table comes first, unless it has not begun."""
        current, autosave = self._live.match, self._live.keeping.autosave
        self._live.keeping.catch_up(current)
        self._about.value = escape(self._live.keeping.about)
        games: list[tuple[str, Saved | Match]] = []
        for match in self._live.keeping.unsaved:
            if match is not current and match.moves:
                games.append((f"Not saved, {match_words(match)}", match))
        for saved in autosave.kept() if autosave else ():
            is_here = (saved.match.states, saved.match.seats) == (current.states, current.seats)
            if saved.match.moves and not is_here:
                games.append((saved_words(saved), saved))
        at_the_table = (f"At the table, {match_words(current)}", current)
        games.insert(0 if current.moves else len(games), at_the_table)
        self._listed = [game for _, game in games]
        offer(self._list, [(words, place) for place, (words, _) in enumerate(games)])
        self._list.index = 0
        self._drop_link()

    def _open_chosen(self) -> None:
        self._submit(Open(self._listed[self._list.value]))

    def _drop_link(self) -> None:
        self._link.value = ""

    def _make_link(self) -> None:
        # Made only on request, since a record holds every hand.
        chosen = self._listed[self._list.value]
        match = chosen.match if isinstance(chosen, Saved) else chosen
        content = b64encode(write_record(match).encode()).decode()
        words = match_words(match)
        name = "-".join([match.game.name, *re.findall(r"[^\W_]+", " ".join(match.names))])
        self._link.value = (
            f'<a download="{name}.json" href="data:application/json;base64,{content}">'
            f"Download ({escape(words)})</a>"
        )

    def _open_upload(self) -> None:
        upload = self._upload.value[0]
        with self._messages.muted():
            self._upload.value = ()
        try:
            match = read_record(bytes(upload["content"]))
            if match.game is not self._live.match.game:
                raise UnreadableError(f"It is a game of {match.game.title}: use that notebook.")
        except UnreadableError as error:
            name = shortened(upload["name"], 40)
            raise UnreadableError(f"{name} was not opened. {error}") from None
        self._submit(Open(match))

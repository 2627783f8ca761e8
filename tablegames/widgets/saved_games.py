"""Saved games: the offer to resume, the list of earlier games, and Save and Open."""

from base64 import b64encode
from collections.abc import Callable
from datetime import datetime

import ipywidgets

from tablegames.core.errors import UnreadableError
from tablegames.core.game import Game
from tablegames.core.words import counted, listed, shortened
from tablegames.matches.autosave import Autosave, Saved, file_name
from tablegames.matches.match import Match
from tablegames.matches.records import read_record, write_record
from tablegames.widgets.controls import Messages, box, html, offer, show

_MOST_UNSAVED = 10


class SavedGames:
    def __init__(
        self,
        game: Game,
        autosave: Autosave | None,
        messages: Messages,
        current: Callable[[], Match],
        on_open: Callable[[Match], None],
    ) -> None:
        self._game, self._autosave, self._messages = game, autosave, messages
        self._current, self._on_open = current, on_open
        self._kept: list[Saved] = []
        self._listed: list[Saved] = []
        self._unsaved: list[Saved] = []  # so that New game loses nothing on a full disk either
        self._offer = Messages()
        self._resume = messages.button("Resume", lambda: on_open(self._kept[0].match), "tg-primary")
        dismiss = messages.button("Dismiss", lambda: show(self.banner, False))
        self.banner = box("tg-row tg-banner", self._offer.widget, self._resume, dismiss)
        show(self.banner, False)
        self._has_warned = False

        self._list = ipywidgets.Dropdown(description="Games played here")
        self._open = messages.button("Open this game", self._open_chosen)
        self._link = html("tg-link")
        self._upload = ipywidgets.FileUpload(description="Open a file", icon="", accept=".json")
        messages.watch(self._upload, self._open_upload)
        about = "Every move is saved as it is made. To hand a game in, save it as a file."
        self.widget = box(
            "tg-column tg-form",
            html("", about if autosave else "This table does not save by itself."),
            box("tg-row", self._list, self._open),
            box("tg-row", messages.button("Save as a file", self._make_link), self._link),
            box("tg-row", self._upload),
        )

    def offer_to_resume(self) -> None:
        kept = self._autosave.kept() if self._autosave else []
        self._kept = [
            saved for saved in kept if saved.match.moves and not saved.match.state.is_over
        ]
        if self._kept:
            self._offer.say(f"There is an unfinished game: {_label(self._kept[0])}.")
            show(self.banner, True)

    def save(self, match: Match, *, by_a_bot: bool = False) -> None:
        """Keep the game. If that fails, say so once and let play go on."""
        self._link.value = ""
        others = [saved for saved in self._unsaved if saved.match is not match]
        try:
            if self._autosave:
                self._autosave.save(match)
        except (OSError, UnreadableError) as error:
            self._warn(error)
            self._unsaved = [Saved(match, datetime.now()), *others][:_MOST_UNSAVED]
        else:
            self._unsaved = others
            # The offer to resume waits for a person, also where a bot has the first move.
            if self._has_warned or not by_a_bot:
                show(self.banner, False)
            self._has_warned = False

    def _warn(self, error: Exception) -> None:
        if not self._has_warned:
            words = str(error)
            if isinstance(error, OSError):
                words = f"This game cannot be saved here ({error.strerror or error}). "
                words += "Use Saved games to keep it as a file."
            self._offer.say(words, "Play goes on.", "refusal")
            show(self._resume, False)
            show(self.banner, True)
        self._has_warned = True

    def look_again(self) -> None:
        self._listed = self._unsaved + (self._autosave.kept() if self._autosave else [])
        offer(self._list, [(_label(saved), place) for place, saved in enumerate(self._listed)])
        self._open.disabled = not self._listed

    def _open_chosen(self) -> None:
        self._on_open(self._listed[self._list.value].match)

    def _make_link(self) -> None:
        # Made only on request, since a record holds every hand.
        content = b64encode(write_record(self._current()).encode()).decode()
        name = file_name(self._game)
        self._link.value = (
            f'<a download="{name}" href="data:application/json;base64,{content}">'
            f"Download {name}</a>"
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


def _label(saved: Saved) -> str:
    match = saved.match
    progress = "finished" if match.state.is_over else counted(len(match.moves), "move")
    return f"{saved.when:%d %b %H:%M}, {listed(match.names)}, {progress}"

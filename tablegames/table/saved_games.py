"""The page of saved games: the list, and Save and Open."""

import re
from base64 import b64encode
from collections.abc import Callable
from html import escape

import ipywidgets

from tablegames.core.errors import UnreadableError
from tablegames.core.words import shortened
from tablegames.matches.autosave import Autosave, Saved
from tablegames.matches.match import Match
from tablegames.matches.records import read_record, write_record
from tablegames.table.live import LiveGame
from tablegames.widgets.controls import Messages, Widget, box, html

_ABOUT = "Every move is saved as it is made. To hand a game in, choose it and save it as a file."


def saved_games_page(live: LiveGame, messages: Messages, go_back: Callable[[], None]) -> Widget:
    live.autosave.catch_up(live.match)
    labels, games = zip(*_listed(live.match, live.autosave), strict=True)
    choice = ipywidgets.RadioButtons(
        options=[(words, place) for place, words in enumerate(labels)], description="Game"
    )
    link = html("tg-link")
    upload = ipywidgets.FileUpload(
        description="Open a file", tooltip="Open a file", icon="", accept=".json"
    )

    def open_game(game: Saved | Match) -> None:
        live.open(game)
        go_back()

    def make_link() -> None:
        # Made only on request, since a record holds every hand.
        chosen = games[choice.value]
        link.value = _download_link(chosen.match if isinstance(chosen, Saved) else chosen)

    def open_upload() -> None:
        file = upload.value[0]
        with messages.muted():
            upload.value = ()
        try:
            match = read_record(bytes(file["content"]))
            if match.game is not live.match.game:
                raise UnreadableError(f"It is a game of {match.game.title}: use that notebook.")
        except UnreadableError as error:
            name = shortened(file["name"], 40)
            raise UnreadableError(f"{name} was not opened. {error}") from None
        open_game(match)

    open_chosen = messages.button("Open this game", lambda: open_game(games[choice.value]))
    return box(
        "tg-column tg-form mathjax_ignore",
        html("", escape(live.autosave.fault or _ABOUT)),
        messages.watch(choice, lambda: link.set_trait("value", "")),
        box("tg-row", open_chosen, messages.button("Save as a file", make_link), link),
        box("tg-row", messages.watch(upload, open_upload)),
    )


def _listed(current: Match, autosave: Autosave) -> list[tuple[str, Saved | Match]]:
    """The game at the table comes first, unless it has not begun."""
    unsaved = [match for match in autosave.unsaved if match is not current and match.moves]
    games: list[tuple[str, Saved | Match]] = [(f"Not saved, {each}", each) for each in unsaved]
    for saved in autosave.kept():
        is_here = (saved.match.states, saved.match.seats) == (current.states, current.seats)
        if saved.match.moves and not is_here:
            games.append((str(saved), saved))
    games.insert(0 if current.moves else len(games), (f"At the table, {current}", current))
    return games


def _download_link(match: Match) -> str:
    content = b64encode(write_record(match).encode()).decode()
    name = "-".join([match.game.name, *re.findall(r"[^\W_]+", " ".join(match.names))])
    return (
        f'<a download="{name}.json" href="data:application/json;base64,{content}">'
        f"Download ({escape(str(match))})</a>"
    )

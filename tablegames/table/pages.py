"""The pages that take the game's place for a while: the rules, a new game and the saved games."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable
from html import escape

import ipywidgets

from tablegames.core.chance import Seed
from tablegames.core.errors import UnreadableError
from tablegames.core.game import Option
from tablegames.core.names import HAMSTER_NAMES
from tablegames.core.words import shortened
from tablegames.drawing.shapes import Scene
from tablegames.drawing.svg import to_svg
from tablegames.matches.autosave import Autosave, Saved
from tablegames.matches.match import PERSON, Match, Seat, read_name
from tablegames.matches.records import read_record, write_record
from tablegames.table.live import LiveGame
from tablegames.table.phases import Phase
from tablegames.widgets.controls import Messages, Widget, box, checkbox, html, show

_LEVELS = {"random": "easy bot", "greedy": "normal bot", "strong": "hard bot"}
_ABOUT = "Every move is saved as it is made. To hand a game in, choose it and save it as a file."


def rules_page(phase: Phase) -> Widget:
    parts = phase.presenter.rules(phase.view)
    drawn = (to_svg(part) if isinstance(part, Scene) else escape(part) for part in parts)
    return html("tg-rules", "".join(f"<p>{part}</p>" for part in drawn))


class _SeatRow:
    def __init__(self, number: int, seat: Seat, bots: Iterable[str]) -> None:
        self._look, self._usual = seat.look, HAMSTER_NAMES[seat.look]
        own_name = "" if seat.name == self._usual else seat.name
        self.name = ipywidgets.Text(own_name, description=f"Name {number}", placeholder=self._usual)
        players = {"a person": PERSON} | {_LEVELS.get(bot, f"your bot: {bot}"): bot for bot in bots}
        self.played_by = ipywidgets.Dropdown(
            options=players, value=seat.played_by, description="Played by"
        )
        self.widget = box("tg-row", self.name, self.played_by)

    def seat(self) -> Seat:
        return Seat(read_name(self.name.value) or self._usual, self.played_by.value, self._look)


def setup_page(live: LiveGame, messages: Messages, go_back: Callable[[], None]) -> Widget:
    """It offers the same players and options again, but not the same seed."""
    match, game = live.match, live.match.game
    count = ipywidgets.Dropdown(
        options=list(game.seat_counts), value=len(match.seats), description="Players"
    )
    spare = sorted(set(range(len(HAMSTER_NAMES))) - {seat.look for seat in match.seats})
    seats = [*match.seats, *(Seat("", game.usual_bot, look) for look in spare)]
    rows = [_SeatRow(n + 1, seats[n], live.bots) for n in range(game.seat_counts[-1])]
    options = {each.key: _control(each, each.value_in(match.states[0])) for each in game.options}
    seed = ipywidgets.Text(description="Seed", placeholder="same seed, same deal")
    coach = checkbox("Coach: breakdown, gains and hints", match.shows_coach)

    def draw() -> None:
        for number, row in enumerate(rows):
            show(row.widget, number < count.value)

    def start() -> None:
        chosen = {key: control.value for key, control in options.items()}
        state = game.new_game(count.value, seed=_read_seed(seed.value.strip()), **chosen)
        live.start(Match(state, [row.seat() for row in rows[: count.value]], coach.value))
        go_back()

    messages.watch(count, draw)
    draw()
    show(seed, game.has_chance)
    show(count, len(game.seat_counts) > 1)
    return box(
        "tg-column tg-form",
        box("tg-row", count, seed, coach),
        *(row.widget for row in rows),
        box("tg-row tg-wrap", *options.values()),
        *(html("", escape(each.legend)) for each in game.options if each.legend),
        box("tg-row", messages.button("Start the game", start, "tg-primary")),
    )


def _read_seed(text: str) -> Seed:
    """A typed 7 deals the same as seed=7 in a cell."""
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 100 else text or None


def _control(option: Option, value: object) -> Widget:
    if not option.choices:
        return ipywidgets.Textarea(value, description=option.label, rows=8)
    control = ipywidgets.Dropdown(options=option.choices, description=option.label)
    if value in option.choices.values():  # a cell may have chosen what the form does not offer
        control.value = value
    return control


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

"""The form that starts a new game."""

from collections.abc import Callable, Iterable
from functools import partial
from html import escape

import ipywidgets

from tablegames.core.chance import Seed
from tablegames.core.game import Option
from tablegames.core.names import HAMSTER_NAMES
from tablegames.drawing.shapes import Pose, Scene, Sprite
from tablegames.drawing.svg import to_svg
from tablegames.matches.match import PERSON, Match, Seat, read_name
from tablegames.scenes.cast import CAST
from tablegames.table.live import LiveGame
from tablegames.widgets.controls import Messages, Widget, box, checkbox, html, show

_LEVELS = {"random": "easy bot", "greedy": "normal bot", "strong": "hard bot"}


class _SeatRow:
    def __init__(self, number: int, seat: Seat, bots: Iterable[str]) -> None:
        self.picture = html("tg-portrait")
        self.hamster = ipywidgets.Dropdown(
            options=HAMSTER_NAMES, index=seat.look, description=f"Seat {number}"
        )
        own_name = "" if seat.name == self.hamster.value else seat.name
        self.name = ipywidgets.Text(own_name, description="Name")
        players = {"a person": PERSON} | {_LEVELS.get(bot, f"your bot: {bot}"): bot for bot in bots}
        self.played_by = ipywidgets.Dropdown(
            options=players, value=seat.played_by, description="Played by"
        )
        self.widget = box("tg-row", self.picture, self.hamster, self.name, self.played_by)

    def seat(self) -> Seat:
        name = read_name(self.name.value) or self.hamster.value
        return Seat(name, self.played_by.value, self.hamster.index)

    def draw(self) -> None:
        face = Sprite(CAST[self.hamster.index], Pose(20, 20, 40))
        self.picture.value = to_svg(Scene(40, 40, [face], self.hamster.value))
        self.name.placeholder = self.hamster.value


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
            row.draw()
            show(row.widget, number < count.value)

    def keep_hamsters_apart(changed: _SeatRow) -> None:
        taken = {row.hamster.value for row in rows}
        for row in rows:
            if row is not changed and row.hamster.value == changed.hamster.value:
                row.hamster.value = next(name for name in HAMSTER_NAMES if name not in taken)
        draw()

    def start() -> None:
        chosen = {key: control.value for key, control in options.items()}
        state = game.new_game(count.value, seed=_read_seed(seed.value.strip()), **chosen)
        live.start(Match(state, [row.seat() for row in rows[: count.value]], coach.value))
        go_back()

    messages.watch(count, draw)
    for row in rows:
        messages.watch(row.hamster, partial(keep_hamsters_apart, row))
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

"""The form that starts a new game."""

from collections.abc import Callable, Iterable
from functools import partial
from html import escape

import ipywidgets

from tablegames.core.game import Game, Option
from tablegames.core.names import HAMSTER_NAMES
from tablegames.drawing.shapes import Pose, Scene, Sprite
from tablegames.drawing.svg import to_svg
from tablegames.matches.match import PERSON, Match, Seat, read_name
from tablegames.scenes.cast import CAST
from tablegames.scenes.wishes import Start
from tablegames.widgets.controls import Messages, Widget, box, checkbox, html, show

_LEVELS = {"random": "easy", "greedy": "normal", "strong": "hard"}


class _SeatRow:
    def __init__(self, number: int, bots: Iterable[str]) -> None:
        self.picture = html("tg-portrait")
        self.hamster = ipywidgets.Dropdown(
            options=HAMSTER_NAMES, index=number, description=f"Seat {number + 1}"
        )
        self.name = ipywidgets.Text(description="Name")
        players = {"a person": PERSON} | {_bot_words(bot): bot for bot in bots}
        self.played_by = ipywidgets.Dropdown(options=players, description="Played by")
        self.widget = box("tg-row", self.picture, self.hamster, self.name, self.played_by)

    def seat(self) -> Seat:
        name = read_name(self.name.value) or self.hamster.value
        return Seat(name, self.played_by.value, self.hamster.index)

    def draw(self) -> None:
        face = Sprite(CAST[self.hamster.index], Pose(20, 20, 40))
        self.picture.value = to_svg(Scene(40, 40, [face], self.hamster.value))
        self.name.placeholder = self.hamster.value


class SetupForm:
    def __init__(
        self, game: Game, bots: Iterable[str], messages: Messages, submit: Callable[[Start], None]
    ) -> None:
        self._set_up, self._messages = game, messages
        self._count = ipywidgets.Dropdown(options=list(game.seat_counts), description="Players")
        messages.watch(self._count, self._draw)
        self._rows = [_SeatRow(number, bots) for number in range(game.seat_counts[-1])]
        for row in self._rows:
            messages.watch(row.hamster, partial(self._keep_hamsters_apart, row))
        self._options = {option.key: _control(option) for option in self._set_up.options}
        self._seed = ipywidgets.Text(description="Seed", placeholder="same seed, same deal")
        self._coach = checkbox("Coach: breakdown, gains and hints")
        show(self._seed, self._set_up.has_chance)
        show(self._count, len(game.seat_counts) > 1)
        start = messages.button(
            "Start the game", lambda: submit(Start(self._match())), "tg-primary"
        )
        self.widget = box(
            "tg-column tg-form",
            box("tg-row", self._count, self._seed, self._coach),
            *(row.widget for row in self._rows),
            box("tg-row tg-wrap", *self._options.values()),
            *(html("", escape(each.legend)) for each in self._set_up.options if each.legend),
            box("tg-row", start),
        )

    def fill_from(self, match: Match) -> None:
        """Offer the same players and options again."""
        with self._messages.muted():
            self._count.value = len(match.seats)
            taken = [seat.look for seat in match.seats]
            spare = [look for look in range(len(HAMSTER_NAMES)) if look not in taken]
            seats = [*match.seats, *(Seat("", self._set_up.usual_bot, look) for look in spare)]
            for row, seat in zip(self._rows, seats, strict=False):
                row.hamster.index, row.played_by.value = seat.look, seat.played_by
                row.name.value = "" if seat.name == row.hamster.value else seat.name
        self._coach.value = match.shows_coach
        self._seed.value = ""  # or the next game would be the same deal again
        for option in self._set_up.options:
            value = option.value_in(match.states[0])
            if not option.choices or value in option.choices.values():
                self._options[option.key].value = value
        self._draw()

    def _keep_hamsters_apart(self, changed: _SeatRow) -> None:
        taken = {row.hamster.value for row in self._rows}
        with self._messages.muted():
            for row in self._rows:
                if row is not changed and row.hamster.value == changed.hamster.value:
                    row.hamster.value = next(name for name in HAMSTER_NAMES if name not in taken)
        self._draw()

    def _draw(self) -> None:
        for number, row in enumerate(self._rows):
            row.draw()
            show(row.widget, number < self._count.value)

    def _match(self) -> Match:
        text = self._seed.value.strip()
        # A typed 7 deals the same as seed=7 in a cell.
        is_number = text.removeprefix("-").isdecimal() and len(text) < 100
        seed = int(text) if is_number else text or None
        options = {key: control.value for key, control in self._options.items()}
        start = self._set_up.new_game(self._count.value, seed=seed, **options)
        seats = [row.seat() for row in self._rows[: self._count.value]]
        return Match(start, seats, self._coach.value)


def _bot_words(bot: str) -> str:
    return f"{_LEVELS[bot]} bot" if bot in _LEVELS else f"your bot: {bot}"


def _control(option: Option) -> Widget:
    if not option.choices:
        return ipywidgets.Textarea(description=option.label, rows=8)
    return ipywidgets.Dropdown(options=option.choices, description=option.label)

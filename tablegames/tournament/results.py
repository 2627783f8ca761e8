"""What a tournament found: its games, and the standings with their uncertainty."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from math import sqrt
from typing import TYPE_CHECKING

from tablegames.core.game import Game
from tablegames.core.reading import whole_number
from tablegames.core.state import State
from tablegames.core.words import counted, shortened
from tablegames.drawing import palette
from tablegames.drawing.shapes import Path, Rect, Scene, Shape, Text, polyline
from tablegames.drawing.svg import to_svg
from tablegames.matches.match import Match, Seat
from tablegames.matches.playing import replay_table
from tablegames.scenes.sizes import paper

if TYPE_CHECKING:
    from tablegames.widgets.table import Table

_Z = 1.96  # for 95% confidence
_HEADINGS = ("bot", "games", "wins", "forfeits", "win rate", "95% interval")


@dataclass(frozen=True)
class Played:
    """One game.

    seats     the bot in each seat
    moves     in notation
    position  the state at the end, or where a bot failed
    winner    the winning seat; None after a draw, or a forfeit with more than two players
    forfeit   why the seat to move in `position` forfeited; None if nobody did
    """

    seats: tuple[str, ...]
    moves: tuple[str, ...]
    position: State
    winner: int | None
    forfeit: str | None


def after_moves(start: State, seats: tuple[str, ...], moves: Sequence[str], fault: str) -> Played:
    state = start
    for move in moves:
        state = state.play(move)
    winners = (1 - state.to_move,) if fault and len(seats) == 2 else state.winners()
    winner = winners[0] if len(winners) == 1 else None
    return Played(seats, tuple(moves), state, winner, fault or None)


@dataclass(frozen=True)
class Standing:
    """A bot's `name`, `games`, `wins` and `forfeits`. Each seat that it filled is a game."""

    name: str
    games: int
    wins: int
    forfeits: int

    @property
    def rate(self) -> float:
        """The share of its games that it won."""
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval for `rate`."""
        middle = self.wins + _Z**2 / 2
        spread = _Z * sqrt(self.wins * (1 - self.rate) + _Z**2 / 4)
        low, high = ((middle + sign * spread) / (self.games + _Z**2) for sign in (-1, 1))
        return max(0.0, low), min(1.0, high)


class Results:
    """A tournament's `games` and its `standings`, best first. `replay(n)` shows a game."""

    def __init__(self, game: Game, games: Sequence[Played], planned: int) -> None:
        self._game, self._planned, self.games = game, planned, tuple(games)
        counts: Counter[tuple[str, str]] = Counter()
        for played in games:
            for seat, name in enumerate(played.seats):
                has_failed = bool(played.forfeit) and seat == played.position.to_move
                # Another bot's forfeit, with no winner, says nothing about this one.
                counts[name, "games"] += has_failed or not played.forfeit or seat == played.winner
                counts[name, "wins"] += seat == played.winner
                counts[name, "forfeits"] += has_failed
        standings = [
            Standing(name, total, counts[name, "wins"], counts[name, "forfeits"])
            for (name, what), total in counts.items()
            if what == "games" and total
        ]
        self.standings = tuple(sorted(standings, key=lambda each: (-each.rate, each.name)))

    def replay(self, number: int) -> Table:
        """A table that replays `games[number]`."""
        played = self.games[whole_number(number, "The game's number", 0, len(self.games) - 1)]
        seats = [Seat(name, look=seat) for seat, name in enumerate(played.seats)]
        return replay_table(Match(played.position, seats))

    def _headline(self) -> str:
        played = counted(len(self.games), "game")
        if len(self.games) < self._planned:
            played = f"interrupted after {len(self.games)} of {self._planned} games"
        return f"{self._game.title}: {played}. A draw counts as no win."

    def _rows(self) -> list[tuple[str, ...]]:
        return [
            (
                shortened(each.name, 30),
                *map(str, (each.games, each.wins, each.forfeits)),
                f"{each.rate:.1%}",
                f"{each.interval[0]:.0%} to {each.interval[1]:.0%}",
            )
            for each in self.standings
        ]

    def _first_forfeits(self) -> list[tuple[str, State]]:
        first: dict[str, tuple[str, State]] = {}
        for number, played in enumerate(self.games):
            if played.forfeit:
                name, move = played.seats[played.position.to_move], len(played.moves) + 1
                words = f"{name} forfeited game {number} at move {move}: it {played.forfeit}."
                first.setdefault(name, (words, played.position))
        return list(first.values())

    def __repr__(self) -> str:
        rows = [_HEADINGS, *self._rows()]
        widths = [max(len(row[column]) for row in rows) for column in range(len(_HEADINGS))]
        lines = [
            "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
            for row in rows
        ]
        forfeits = [f"{words}\n  {position}" for words, position in self._first_forfeits()]
        return "\n".join([self._headline(), *lines, *forfeits])

    def _repr_html_(self) -> str:
        head = "".join(f"<th>{heading}</th>" for heading in _HEADINGS)
        body = "".join(
            f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>"
            for row in self._rows()
        )
        forfeits = "".join(
            f"<details><summary>{escape(words)}</summary>{position._repr_svg_()}</details>"
            for words, position in self._first_forfeits()
        )
        return (
            f'<div class="mathjax_ignore"><p>{self._headline()}</p><table><thead><tr>{head}</tr>'
            f"</thead><tbody>{body}</tbody></table>{to_svg(_chart(self.standings))}{forfeits}</div>"
        )


def _chart(standings: Sequence[Standing]) -> Scene:
    left, span, bottom = 150, 420, 16 + 38 * len(standings)
    shapes: list[Shape] = [paper(600, bottom + 56)]
    for quarter in range(5):
        x = left + span * quarter / 4
        shapes.append(Path(polyline([(x, 12), (x, bottom)]), "", palette.LINE, 1))
        shapes.append(Text(f"{25 * quarter}%", x, bottom + 14, 14, bold=False))
    for row, each in enumerate(standings):
        y, (low, high) = 33 + 38 * row, (left + span * end for end in each.interval)
        whiskers = [[(low, y), (high, y)], *([(x, y - 7), (x, y + 7)] for x in (low, high))]
        shapes += [
            Text(shortened(each.name, 18), left - 10, y, 16, align="right", room=left - 16),
            Rect(left, y - 13, span * each.rate, 26, "#7db4e8", radius=0),
            Path(" ".join(map(polyline, whiskers)), "", palette.INK, 2.5),
        ]
    caption = "Games won, with 95% confidence intervals"
    shapes.append(Text(caption, left + span / 2, bottom + 38, 14))
    return Scene(600, bottom + 56, shapes, caption)

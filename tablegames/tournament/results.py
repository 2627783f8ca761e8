"""What a tournament found: its games, and the standings with their uncertainty."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from tablegames.core.game import Game
from tablegames.core.reading import whole_number
from tablegames.core.state import State
from tablegames.core.words import counted
from tablegames.matches.match import Match, Seat
from tablegames.matches.playing import replay_table
from tablegames.tournament.playing import PlayedGame

if TYPE_CHECKING:
    from tablegames.table.table import GameTable

_Z = 1.96  # for 95% confidence
_LINES_SHOWN = 5  # of what a bot printed, where it cannot be folded away


@dataclass(frozen=True)
class Standing:
    """A bot's `name`, `games`, the `seats` that it filled in them, `wins` and `forfeits`.

    `budget` is that of a strong bot which has another than the usual one.
    """

    name: str
    games: int
    seats: int
    wins: int
    forfeits: int
    budget: int | None = None

    @property
    def rate(self) -> float:
        """The share of its seats in which it won."""
        return self.wins / self.seats

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval for `rate`."""
        middle = self.wins + _Z**2 / 2
        spread = _Z * sqrt(self.wins * (1 - self.rate) + _Z**2 / 4)
        low, high = ((middle + sign * spread) / (self.seats + _Z**2) for sign in (-1, 1))
        return max(0.0, low), min(1.0, high)


class _Remark(NamedTuple):
    words: str
    printed: str
    position: State


class Results:
    """A tournament's `games` and its `standings`, best first. `replay(n)` shows a game."""

    def __init__(
        self, game: Game, games: list[PlayedGame], planned: int, budgets: Mapping[str, int | None]
    ) -> None:
        self._game, self.games = game, tuple(games)
        self.interruption = ""
        if len(games) < planned:
            self.interruption = f"interrupted after {len(games)} of {planned} games"
        seats: dict[str, list[tuple[int, bool, bool]]] = defaultdict(list)
        for number, played in enumerate(games):
            failed = played.position.to_move if played.forfeit else None
            for seat, name in enumerate(played.seats):
                # Another bot's forfeit, with no winner, says nothing about this one.
                if failed is None or seat in (failed, played.winner):
                    seats[name].append((number, seat == played.winner, seat == failed))
        standings = []
        for name, own in seats.items():
            numbers, wins, forfeits = zip(*own, strict=True)
            counts = len(set(numbers)), len(own), sum(wins), sum(forfeits)
            standings.append(Standing(name, *counts, budgets.get(name)))
        self._has_shared_seats = any(each.seats > each.games for each in standings)
        self.standings = tuple(sorted(standings, key=lambda each: (-each.rate, each.name)))

    def replay(self, number: int) -> GameTable:
        """A table that replays `games[number]`."""
        played = self.games[whole_number(number, "The game's number", 0, len(self.games) - 1)]
        seats = [Seat(name, look=seat) for seat, name in enumerate(played.seats)]
        loser = played.seats[played.position.to_move]
        ending = f"{loser} forfeited: it {played.forfeit}." if played.forfeit else ""
        return replay_table(Match(played.position, seats), ending)

    def _headline(self) -> str:
        played = self.interruption or counted(len(self.games), "game")
        rules = "A draw counts as no win."
        if self._has_shared_seats:
            rules += " A bot may fill several seats in a game, so the win rate is for each seat."
        return f"{self._game.title}: {played}. {rules}"

    def _rows(self) -> list[list[str]]:
        """The headings come first."""
        played = ["games", "seats"] if self._has_shared_seats else ["games"]
        rows = [["bot", *played, "wins", "forfeits", "win rate", "95% interval"]]
        for each in self.standings:
            seats = [each.seats] if self._has_shared_seats else []
            counts = [each.games, *seats, each.wins, each.forfeits]
            low, high = each.interval
            rates = [f"{each.rate:.1%}", f"{low:.0%} to {high:.0%}"]
            label = f"{each.name} (budget {each.budget})" if each.budget else each.name
            rows.append([label, *map(str, counts), *rates])
        return rows

    def _remarks(self) -> list[_Remark]:
        """Each bot's first forfeit."""
        forfeits: dict[str, _Remark] = {}
        for number, played in enumerate(self.games):
            if played.forfeit:
                seat, move = played.position.to_move, len(played.moves) + 1
                name = played.seats[seat]
                words = f"{name} forfeited game {number} at move {move}: it {played.forfeit}."
                forfeits.setdefault(name, _Remark(words, played.printed[seat], played.position))
        return list(forfeits.values())

    def __repr__(self) -> str:
        rows = self._rows()
        widths = [max(len(row[column]) for row in rows) for column in range(len(rows[0]))]
        lines = [
            "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
            for row in rows
        ]
        for words, printed, position in self._remarks():
            lines.append(words)
            lines.append(f"  {position}")
            lines += [f"  | {line}" for line in printed.splitlines()[:_LINES_SHOWN]]
        return "\n".join([self._headline(), *lines])

    def _repr_html_(self) -> str:
        headings, *rows = self._rows()
        head = "".join(f"<th>{heading}</th>" for heading in headings)
        body = "".join(
            f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}<td>{_bar(each)}</td></tr>"
            for row, each in zip(rows, self.standings, strict=True)
        )
        remarks = "".join(map(_folded, self._remarks()))
        return (
            f'<div class="mathjax_ignore"><p>{self._headline()}</p><table><thead><tr>{head}'
            f"<th>from 0 to 100%</th></tr></thead><tbody>{body}</tbody></table>{remarks}</div>"
        )


def _folded(remark: _Remark) -> str:
    printed = f"<pre>{escape(remark.printed)}</pre>" if remark.printed else ""
    picture = remark.position._repr_svg_()
    return f"<details><summary>{escape(remark.words)}</summary>{printed}{picture}</details>"


def _bar(standing: Standing) -> str:
    low, high = standing.interval
    return (
        '<svg aria-hidden="true" width="240" height="22" style="display:block;background:#8882">'
        f'<rect width="{standing.rate:.1%}" height="22" fill="#7db4e8"/>'
        f'<line x1="{low:.1%}" x2="{high:.1%}" y1="11" y2="11" stroke="currentColor" '
        'stroke-width="3"/></svg>'
    )

"""After the game: each person's costliest decisions."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tablegames.core.bots import Lapse
from tablegames.matches.match import Match

_MOST_EACH = 3


class Finding(NamedTuple):
    position: int  # how many moves had been made
    seat: int
    lapse: Lapse


def findings_in(match: Match, before: int) -> Iterator[Finding | None]:
    """For each of the people's turns among the first moves, its first lapse if it had one.

    The judge gets the mover's own view, so it knows no more than they did.
    """
    for seat, turn in match.turns(0, before):
        if seat in match.people:
            for place, position in enumerate(turn):
                played = [match.moves[later] for later in turn[place:]]
                lapse = match.game.second_guess(match.states[position].view(seat), played)
                yield Finding(position, seat, lapse) if lapse else None
                if lapse:
                    break


def costliest(findings: Sequence[Finding]) -> list[Finding]:
    """The costliest of each person in turn."""
    ordered = sorted(findings, key=lambda finding: (finding.seat, -finding.lapse.cost))
    by_seat = groupby(ordered, key=lambda finding: finding.seat)
    return [finding for _, theirs in by_seat for finding in list(theirs)[:_MOST_EACH]]

"""After the game: each person's costliest decisions."""

from collections.abc import Iterator
from typing import NamedTuple

from tablegames.core.bots import Lapse
from tablegames.matches.match import Match

_MOST_EACH = 3


class Finding(NamedTuple):
    position: int  # how many moves had been made
    seat: int
    lapse: Lapse


def review(match: Match, before: int) -> Iterator[Finding | None]:
    """The findings among the first moves, person by person. It yields None while it works.

    The judge gets the mover's own view, so it knows no more than they did.
    """
    for person in match.people:
        found = []
        for seat, turn in match.turns(0, before):
            if seat == person:
                found.append(_first_lapse(match, seat, turn))
                yield None
        shown = 0
        for finding in sorted(filter(None, found), key=lambda finding: -finding.lapse.cost):
            # The strong bot looks further than the figure, so its own move is no lapse.
            hint = match.game.hint(match.states[finding.position].view(person))
            if hint.move == match.moves[finding.position]:
                yield None
                continue
            yield finding
            shown += 1
            if shown == _MOST_EACH:
                break


def _first_lapse(match: Match, seat: int, turn: list[int]) -> Finding | None:
    for place, position in enumerate(turn):
        played = [match.moves[later] for later in turn[place:]]
        if lapse := match.game.review_move(match.states[position].view(seat), played):
            return Finding(position, seat, lapse)
    return None

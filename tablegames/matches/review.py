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
        for position, state in enumerate(match.states[:before]):
            if state.to_move == person:
                moves = match.moves[position:before]
                for lapse in match.game.review_move(state.view(person), moves):
                    if lapse:
                        found.append(Finding(position, person, lapse))
                    yield None
                yield None
        found.sort(key=lambda each: (each.lapse.ends_the_round, each.lapse.cost), reverse=True)
        yield from _first_few(match, found)


def _first_few(match: Match, found: list[Finding]) -> Iterator[Finding | None]:
    shown = 0
    for finding in found:
        if shown == _MOST_EACH:
            return
        # The strong bot looks further than a figure, so its own move is no lapse, unless it failed.
        view = match.states[finding.position].view(finding.seat)
        hinted = yield from match.game.hinted_move(view)
        if finding.lapse.ends_the_round or hinted != match.moves[finding.position]:
            shown += 1
            yield finding

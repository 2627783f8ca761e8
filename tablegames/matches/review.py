"""After the game: each person's costliest decisions."""

from typing import NamedTuple

from tablegames.core.bots import Lapse, Work
from tablegames.matches.match import Match

_MOST_EACH = 3


class Finding(NamedTuple):
    position: int  # how many moves had been made
    seat: int
    lapse: Lapse


def review(match: Match, before: int) -> Work[list[Finding]]:
    """The findings among the first moves, person by person.

    The judge gets the mover's own view, so it knows no more than they did.
    """
    shown: list[Finding] = []
    for person in match.people:
        found, enough = [], len(shown) + _MOST_EACH
        for position, state in enumerate(match.states[:before]):
            if state.to_move == person:
                moves = match.moves[position:before]
                if lapse := (yield from match.game.review_move(state.view(person), moves)):
                    found.append(Finding(position, person, lapse))
        found.sort(key=lambda each: (each.lapse.ends_the_round, each.lapse.cost), reverse=True)
        while found and len(shown) < enough:
            position, _, lapse = finding = found.pop(0)
            # The strong bot looks further than a figure, so its move is no lapse, unless it failed.
            hint = yield from match.game.advise(match.states[position].view(person))
            if lapse.ends_the_round or hint.move != match.moves[position]:
                shown.append(finding)
    return shown

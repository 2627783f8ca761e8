"""The table as tablet mode shows it: filling the window, and coming back after a reload."""

from contextlib import suppress

from tablegames.core.errors import UnreadableError
from tablegames.execution import call_now
from tablegames.matches.autosave import Autosave
from tablegames.matches.games import find_game
from tablegames.matches.match import Match
from tablegames.matches.seating import take_seats
from tablegames.table.table import Table
from tablegames.widgets.controls import style_sheet


def screen(name: str, link: str, device: str) -> Table:
    """This device's game for the link. A device that is new to it gets a copy of the newest."""
    game = find_game(name)
    autosave, bots = Autosave(game, link, device), dict(game.bots)
    own, others = autosave.kept(link, device), autosave.kept(link)
    start = game.set_up.usual_game()
    match = Match(start, take_seats(start.players, None, (), bots))
    with suppress(UnreadableError):
        if own:
            match = autosave.take_over(own[0])
        elif others:
            match = others[0].match
    table = Table(match, bots, autosave, offers_to_resume=not others)
    with suppress(OSError):  # the table says so at the first move
        call_now(lambda: autosave.save(match))
    table.widget.children += (style_sheet(__package__, "tablet.css"),)
    return table

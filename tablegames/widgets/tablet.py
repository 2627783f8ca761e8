"""The table as tablet mode shows it: filling the window, with its game named by the address."""

import os
from contextlib import suppress
from urllib.parse import parse_qs

from tablegames.matches.autosave import Autosave
from tablegames.matches.games import find_game
from tablegames.matches.match import Match
from tablegames.matches.seating import take_seats
from tablegames.widgets.controls import style_sheet
from tablegames.widgets.table import Table


def screen(name: str) -> Table:
    """The table for the game that the page's address names, resumed if it has begun."""

    game = find_game(name)
    label = parse_qs(os.environ.get("QUERY_STRING", "")).get("game", ["tablet"])[0]
    autosave, bots = Autosave(game, label), dict(game.bots)
    kept = autosave.kept(with_my_label=True)
    start = game.new_game()
    match = kept[0].match if kept else Match(start, take_seats(start.players, None, (), bots))
    if not kept:
        with suppress(OSError):  # the table says so at the first move
            autosave.save(match)
    table = Table(match, bots, autosave, offers_to_resume=not kept)
    table.widget.children += (style_sheet("tablet.css"),)
    return table

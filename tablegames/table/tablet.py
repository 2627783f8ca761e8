"""The table as tablet mode shows it: filling the window, and coming back after a reload."""

from tablegames.matches.autosave import Autosave
from tablegames.matches.games import find_game
from tablegames.matches.match import PERSON, Match
from tablegames.matches.seating import take_seats
from tablegames.table.live import LiveGame
from tablegames.table.phases import Offer
from tablegames.table.table import GameTable
from tablegames.widgets.controls import style_sheet


def screen(name: str, link: str, device: str) -> GameTable:
    table = GameTable(game_of_a_device(name, link, device))
    table.widget.children += (style_sheet(__package__, "tablet.css"),)
    return table


def game_of_a_device(name: str, link: str, device: str) -> LiveGame:
    """The game that it showed last. A new device gets a copy of the link's newest, if any.

    All that a device shows is saved under its name, so that game is its newest file.
    """
    game = find_game(name)
    autosave, bots = Autosave(game, link, device), dict(game.bots)
    if own := next(autosave.kept(None, device), None):  # a server started again has another link
        live = LiveGame(autosave.take_over(own), bots, autosave)
    elif other := next(autosave.kept(link), None):
        live = LiveGame(other.match, bots, autosave)
    else:
        start = game.usual_game()
        seats = [PERSON, *[game.usual_bot] * (start.players - 1)]
        live = LiveGame(Match(start, take_seats(start.players, seats, (), bots)), bots, autosave)
        live.offer_to_resume()
    live.saves_what_it_opens = True
    if not (own or isinstance(live.phase, Offer)):
        autosave.save(live.match)
    return live

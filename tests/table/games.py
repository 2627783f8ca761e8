"""Live games with no widget, whose bots answer when a test says so."""

from functools import partial

from tablegames.execution import Outcome, call_now
from tablegames.matches.autosave import Autosave
from tablegames.matches.games import find_game
from tablegames.matches.match import Match
from tablegames.matches.seating import take_seats
from tablegames.scenes.wishes import Make
from tablegames.table.background import Background
from tablegames.table.live import LiveGame

SHUT_IN = ["e1", "d1-e1", "f1", "f1-f2", "g1", "g1-g2", "h1", "h1-h2", "i1", "i1-i2"]


class OnRequest(Background):
    """Stands in for the process in which bots think."""

    question = None

    def ask(self, call, on_answer, not_before):
        self.question = call, on_answer

    def answer(self):
        (function, *arguments), on_answer = self.question
        on_answer(Outcome(function(*arguments)))

    def forget(self):
        self.question = None
        self.close()


def begun(live):
    live.background = OnRequest()
    live.carry_on()
    return live


def live_game(start, seats=None, coach=True):
    """As a cell would make it, with the offer to resume. By default nobody is a bot."""
    game = find_game(start)
    bots = dict(game.bots)
    seats = take_seats(start.players, seats or ["person"] * start.players, (), bots)
    live = LiveGame(Match(start, seats, coach), bots, Autosave(game, "cell"))
    live.offer_to_resume()
    return begun(live)


def submit(live, *wishes):
    """A text is a move, and a number is a position in a replay."""
    for wish in wishes:
        grant = live.go_to if isinstance(wish, int) else live.submit
        call_now(partial(grant, Make(wish) if isinstance(wish, str) else wish))
    return live


def let_the_bots_move(live):
    while live.background.question:
        live.background.answer()
    return live


def scene_of(live):
    return live.phase.scene(live.phase.context)

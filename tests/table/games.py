"""Live games with no widget, whose bots answer when a test says so."""

from tablegames.execution import Outcome, call_now
from tablegames.matches.autosave import Autosave
from tablegames.matches.games import find_game
from tablegames.matches.match import Match
from tablegames.matches.seating import take_seats
from tablegames.scenes.wishes import Make
from tablegames.table.keeping import Keeping
from tablegames.table.live import LiveGame

SHUT_IN = ["e1", "d1-e1", "f1", "f1-f2", "g1", "g1-g2", "h1", "h1-h2", "i1", "i1-i2"]


class OnRequest:
    """Stands in for the process in which bots and hints think."""

    question = None

    def ask(self, call, on_answer, not_before=0):
        self.question = call, on_answer

    def answer(self):
        (function, *arguments), on_answer = self.question
        on_answer(Outcome(function(*arguments)))

    def forget(self):
        self.question = None

    close = forget


def begun(live):
    live.background = OnRequest()
    live.carry_on()
    return live


def live_game(start, seats=None, coach=True):
    """As a cell would make it, with the offer to resume. By default nobody is a bot."""
    game = find_game(start)
    bots = dict(game.bots)
    seats = take_seats(start.players, seats or ["person"] * start.players, (), bots)
    live = LiveGame(Match(start, seats, coach), bots, Keeping(Autosave(game, "cell")))
    live.offer_to_resume()
    return begun(live)


def submit(live, *wishes):
    """A text is a move."""
    for wish in wishes:
        call_now(lambda wish=wish: live.submit(Make(wish) if isinstance(wish, str) else wish))
    return live


def let_the_bots_move(live):
    while live.background.question:
        live.background.answer()
    return live


def scene_of(live):
    return live.phase.scene(live.phase.context)

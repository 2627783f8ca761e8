"""Plays on a page as a person would, while keeping a copy of the game to check the page by."""

from random import Random
from unittest.mock import Mock

from playwright.sync_api import expect

from tablegames.matches.match import Match
from tablegames.matches.seating import take_seats
from tablegames.scenes.wishes import Make, Select
from tablegames.table.live import LiveGame
from tablegames.table.phases import RoundEnd, Turn


def people_at(game, options):
    """The cell that seats people at every place."""
    return (
        f"from tablegames import play, {game}\nstart = {game}.new_game({options})\n"
        "play(start, seats=['person'] * start.players)"
    )


class Player:
    def __init__(self, screen, start):
        self.screen = screen
        seats = take_seats(start.players, ["person"] * start.players, (), {})
        self.live = LiveGame(Match(start, seats), {}, autosave=Mock(fault=""))

    @property
    def state(self):
        return self.live.match.state

    def scene(self):
        phase = self.live.phase
        return phase.presenter.scene(phase.view, phase.context)

    def expect_position(self):
        expect(self.screen.mirror).to_contain_text(self.scene().description)

    def _use(self, choice):
        if hasattr(choice, "x"):
            self.screen.tap(choice.x, choice.y)
        else:
            self.screen.click(choice.label)
        self.live.submit(choice.wish)
        self.expect_position()

    def lift_the_curtain(self):
        while not isinstance(self.live.phase, Turn):
            self._use(self.live.phase.buttons()[0])

    def make(self, move):
        """Tap and click until the move is made."""
        self.lift_the_curtain()
        wanted = self.live.phase.presenter.draft_of(self.live.phase.view, move)
        for place in sorted(getattr(wanted, "places", ())):
            self._use(self.scene().targets[place])
        if self.live.phase.draft != wanted and getattr(wanted, "places", True):
            self._use(next(each for each in self.scene().targets if each.wish == Select(wanted)))
        choices = [*self.live.phase.buttons(), *self.scene().targets]
        makers = [each for each in choices if isinstance(each.wish, Make)]
        self._use(next(each for each in makers if str(each.wish.move) == str(move)))

    def play(self, moves=10_000, bot="random"):
        rng, bot = Random(1), self.live.match.game.bots[bot]
        self.expect_position()
        while moves and not self.state.is_over:
            self.make(bot(self.state.view(self.state.to_move), rng))
            moves -= 1
        if self.state.is_over and isinstance(self.live.phase, RoundEnd):
            self._use(self.live.phase.buttons()[0])

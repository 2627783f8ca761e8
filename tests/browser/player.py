"""Plays on a page as a person would, while keeping a copy of the game to check the page by."""

from random import Random

from playwright.sync_api import expect

from tablegames.matches.match import Match
from tablegames.matches.seating import take_seats
from tablegames.table.controller import Controller


def people_at(game, options):
    """The cell that seats people at every place."""
    return (
        f"from tablegames import play, {game}\nstart = {game}.new_game({options})\n"
        "play(start, seats=['person'] * start.players)"
    )


class Player:
    def __init__(self, screen, start):
        self.screen = screen
        self.controller = Controller(
            Match(start, take_seats(start.players, ["person"] * start.players, (), {}))
        )

    @property
    def state(self):
        return self.controller.match.state

    def scene(self):
        return self.controller.presenter.scene(self.controller.view(), self.controller.stage())

    def expect_position(self):
        expect(self.screen.mirror).to_contain_text(self.scene().description)

    def _buttons(self):
        return self.controller.actions(self.controller.view(), self.controller.stage())

    def _use(self, choice):
        if hasattr(choice, "x"):
            self.screen.tap(choice.x, choice.y)
        else:
            self.screen.click(choice.label)
        self.controller.choose(choice)
        self.expect_position()

    def lift_the_curtain(self):
        while not self.controller.is_live:
            self._use(self._buttons()[0])

    def make(self, move):
        """Tap and click until the move is made."""
        self.lift_the_curtain()
        wanted = self.controller.presenter.draft_of(self.controller.view(), move)
        for place in sorted(getattr(wanted, "places", ())):
            self._use(self.scene().targets[place])
        if self.controller.draft != wanted and getattr(wanted, "places", True):
            self._use(next(target for target in self.scene().targets if target.draft == wanted))
        choices = [*self._buttons(), *self.scene().targets]
        self._use(next(choice for choice in choices if str(choice.move) == str(move)))

    def play(self, moves=10_000, bot="random"):
        rng, bot = Random(1), self.controller.match.game.bots[bot]
        self.expect_position()
        while moves and not self.state.is_over:
            self.make(bot(self.state.view(self.state.to_move), rng))
            self.expect_position()
            moves -= 1
        if self.state.is_over and self.controller.is_closing:
            self._use(self._buttons()[0])

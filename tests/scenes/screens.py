"""What a game's presenter shows for a position, with no table."""

from dataclasses import replace
from functools import cached_property

from tablegames.core.bots import finish
from tablegames.drawing.shapes import Sprite, Text
from tablegames.matches.games import find_game
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.presenters import PRESENTERS

NAMES = ["Ada", "Bo", "Cy", "Di", "Eve", "Flo"]


class Screen:
    """As the seat to move sees it, or with `is_closing` the round that the last move ended."""

    def __init__(self, state, seat=None, names=NAMES, **context):
        seat = state.to_move if seat is None else seat
        self.presenter, recent, after = PRESENTERS[find_game(state).name], [], state
        while len(recent) < 6 and hasattr(after, "_came_from"):
            before, _ = after._came_from
            move = next(each for each in before.legal_moves() if before.play(each) == after)
            recent.insert(0, before.report(move, after, seat))
            after = before
        self.view = recent[-1].closing if context.get("is_closing") else state.view(seat)
        usual = {"recent": recent, "focus": seat, "shows_gains": True}
        self.context = SceneContext(names[: state.players], range(state.players), **usual | context)

    @cached_property
    def gains(self):
        return finish(self.presenter.gains(self.view)) if self.context.coaches else {}

    @cached_property
    def board(self):
        return self.presenter.scene(self.view, replace(self.context, gains=self.gains))

    @cached_property
    def steps(self):
        hinted = self.context.hinted or finish(self.presenter.advised(self.view))
        context = replace(self.context, hinted=hinted)
        return self.presenter.breakdown(self.view, context, None).steps

    @property
    def prompt(self):
        return self.presenter.prompt(self.view, self.context)

    def story(self, moves=1):
        return self.presenter.narrate(self.context.recent[-moves:], self.context)


def texts(scene):
    return [shape.text for shape in scene.shapes if isinstance(shape, Text)]


def sprites(scene):
    return [shape for shape in scene.shapes if isinstance(shape, Sprite)]


def lapse_of(state, *moves):
    """What the review makes of the first of these moves."""
    return finish(find_game(state).review_move(state.view(state.to_move), moves))

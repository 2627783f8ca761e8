"""Each game's presenter, and the picture of a value that ends a cell."""

from typing import Any

from tablegames.core.names import HAMSTER_NAMES
from tablegames.core.state import State
from tablegames.drawing.svg import Picture
from tablegames.matches.games import find_game
from tablegames.scenes.hamsters.presenter import HamsterPresenter
from tablegames.scenes.mole.presenter import MolePresenter
from tablegames.scenes.plates.layouts import layout_picture
from tablegames.scenes.presenter import Presenter, SceneContext
from tablegames.scenes.smash.presenter import SmashPresenter
from tablegames.scoring.layout import Layout

PRESENTERS: dict[str, Presenter[Any]] = {
    "hamsters": HamsterPresenter(),
    "mole": MolePresenter(),
    "smash": SmashPresenter(),
}


def picture_of(value: object) -> Picture:
    if isinstance(value, Layout):
        return Picture(layout_picture(value))
    assert isinstance(value, State)
    seats = range(value.players)
    context = SceneContext(names=[HAMSTER_NAMES[seat] for seat in seats], looks=seats)
    return Picture(PRESENTERS[find_game(value).name].scene(value.view(None), context))

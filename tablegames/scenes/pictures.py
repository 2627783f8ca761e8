"""The pictures of the library's values, which ask for them when they end a cell."""

from tablegames.core.names import HAMSTER_NAMES
from tablegames.core.state import State
from tablegames.drawing.svg import Picture
from tablegames.matches.games import find_game
from tablegames.scenes.plates.layouts import layout_picture
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.presenters import PRESENTERS
from tablegames.scoring.layout import Layout


def picture_of(value: object) -> Picture:
    if isinstance(value, Layout):
        return Picture(layout_picture(value))
    assert isinstance(value, State)
    seats = range(value.players)
    context = SceneContext(names=[HAMSTER_NAMES[seat] for seat in seats], looks=seats)
    return Picture(PRESENTERS[find_game(value).name].scene(value.view(None), context))

"""The pictures of the library's values, which ask for them when they end a cell."""

from tablegames.core.names import HAMSTER_NAMES
from tablegames.core.state import State
from tablegames.drawing.shapes import Scene
from tablegames.drawing.svg import to_svg
from tablegames.matches.games import find_game
from tablegames.scenes.plates.breakdown import Catch
from tablegames.scenes.plates.layouts import layout_picture
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.presenters import PRESENTERS
from tablegames.scoring.explanation import LayingStep
from tablegames.scoring.layout import Layout, plates_in


def picture_of(value: State | Layout | LayingStep) -> Scene:
    if isinstance(value, Layout):
        return layout_picture(value)
    if isinstance(value, LayingStep):
        laid = [plate for meld in value.layout.melds for plate, _ in plates_in(meld)]
        return Catch("".join([*laid, *value.layout.leftover])).scene(value.groups_laid)
    seats = range(value.players)
    context = SceneContext(names=[HAMSTER_NAMES[seat] for seat in seats], looks=seats)
    return PRESENTERS[find_game(value).name].scene(value.view(None), context)


def svg_of(value: State | Layout | LayingStep) -> str:
    return to_svg(picture_of(value))

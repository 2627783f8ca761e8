import sys
from functools import cache

from tablegames import smash
from tests.games import SETUPS
from tests.test_drawing import sittings

# A cache with no limit is for pictures and geometry, of which there are only so many.
MOST_WITHOUT_A_LIMIT = 256


def caches():
    modules = [module for name, module in sys.modules.items() if name.startswith("tablegames")]
    values = [value for module in modules for value in vars(module).values()]
    return {value for value in values if isinstance(value, type(cache(print)))}


def test_no_cache_grows_with_the_games_played():
    for setup in SETUPS:
        for sitting in sittings(setup):
            view, stage, presenter = sitting.view(), sitting.stage(), sitting.presenter
            presenter.scene(view, stage)
            for breakdown in presenter.breakdowns(view, stage).values():
                breakdown().steps[-1]._draw()
    sizes = {each: each.cache_info() for each in caches()}
    # The games were varied enough to swell a cache that is keyed by hands.
    assert sizes[smash.cards.sort_out].currsize > MOST_WITHOUT_A_LIMIT
    for each, size in sizes.items():
        assert size.currsize <= (size.maxsize or MOST_WITHOUT_A_LIMIT), each

import inspect
import pkgutil
import sys
from functools import cache
from importlib import import_module
from math import inf

import tablegames
from tablegames import smash
from tablegames.checks import exercises
from tests.games import SETUPS
from tests.scenes.test_scenes import screens

# A cache with no limit is for pictures and geometry, of which there are only so many.
MOST_WITHOUT_A_LIMIT = 256


def caches():
    modules = [module for name, module in sys.modules.items() if name.startswith("tablegames")]
    values = [value for module in modules for value in vars(module).values()]
    return {value for value in values if isinstance(value, type(cache(print)))}


def test_no_cache_grows_with_the_games_played():
    for setup in SETUPS:
        for screen in screens(setup):
            view, context, presenter = screen.view, screen.context, screen.presenter
            presenter.scene(view, context)
            for watched in (None, *range(len(context.names))):
                presenter.breakdown(view, context, watched).steps[-1].draw()
    sizes = {each: each.cache_info() for each in caches()}
    # The games were varied enough to swell a cache that is keyed by hands.
    assert sizes[smash.cards.ranks_and_stand_ins].currsize > MOST_WITHOUT_A_LIMIT
    unlimited = {each: size for each, size in sizes.items() if size.maxsize is None}
    assert len(unlimited) >= 10
    for each, size in unlimited.items():
        assert size.currsize <= MOST_WITHOUT_A_LIMIT, each


def test_only_pictures_and_geometry_are_cached_without_a_limit():
    for module in pkgutil.walk_packages(tablegames.__path__, "tablegames."):
        import_module(module.name)
    may_be_unlimited = ("scenes.", "drawing.", "execution.", "hamsters.")
    for each in caches() - {exercises._read}:  # which is asked only for the files that we ship
        takes_arguments = bool(inspect.signature(each).parameters)
        if takes_arguments and not each.__module__.removeprefix("tablegames.").startswith(
            may_be_unlimited
        ):
            assert (each.cache_info().maxsize or inf) <= 20_000, each

"""Each game's presenter, by the game's name."""

from typing import Any

from tablegames.scenes.hamsters.presenter import HamsterPresenter
from tablegames.scenes.mole.presenter import MolePresenter
from tablegames.scenes.presenter import Presenter
from tablegames.scenes.smash.presenter import SmashPresenter

PRESENTERS: dict[str, Presenter[Any]] = {
    "hamsters": HamsterPresenter(),
    "mole": MolePresenter(),
    "smash": SmashPresenter(),
}

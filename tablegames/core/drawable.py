"""How a value of the library draws itself in a notebook, though the library has no pictures."""

from typing import Any


class Drawable:
    __slots__ = ()

    def _picture(self) -> Any:
        from tablegames.scenes.presenters import picture_of  # late: scenes/ is built on the library

        return picture_of(self)

    def _repr_svg_(self) -> str:
        return str(self._picture()._repr_svg_())

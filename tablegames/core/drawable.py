"""How a value of the library draws itself in a notebook, though the library has no pictures."""

from types import ModuleType


def _pictures() -> ModuleType:
    from tablegames.scenes import pictures  # late, since scenes/ is built on the library

    return pictures


class Drawable:
    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(_pictures().svg_of(self))

    def _in_words(self) -> str:
        return str(_pictures().picture_of(self).description)

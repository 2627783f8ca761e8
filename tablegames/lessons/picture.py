"""A scene that draws itself when it ends a cell."""

from dataclasses import dataclass

from tablegames.drawing.shapes import Scene
from tablegames.drawing.svg import to_svg


@dataclass(frozen=True, repr=False)
class Picture:
    _scene: Scene

    def __repr__(self) -> str:
        return self._scene.description

    def _repr_svg_(self) -> str:
        return to_svg(self._scene)

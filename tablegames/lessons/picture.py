"""A scene that draws itself when it ends a cell."""

from dataclasses import dataclass

from tablegames.drawing.shapes import Group, Scene
from tablegames.drawing.svg import to_svg

_WIDEST = 840  # JupyterLab cuts off a wider one on a projector, with the file list open


@dataclass(frozen=True, repr=False)
class Picture:
    _scene: Scene

    def __repr__(self) -> str:
        return self._scene.description

    def _repr_svg_(self) -> str:
        scene, zoom = self._scene, _WIDEST / self._scene.width
        if zoom < 1:
            shapes = [Group(scene.shapes, scale=zoom)]
            scene = Scene(_WIDEST, scene.height * zoom, shapes, scene.description)
        return to_svg(scene)

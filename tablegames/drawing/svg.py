from collections.abc import Iterable
from html import escape

from tablegames.drawing.palette import FONT
from tablegames.drawing.shapes import Group, Oval, Path, Rect, Scene, Shape, Sprite, Text

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_LETTER_WIDTH = 0.53  # of the font size, on average


_WIDEST = 840  # JupyterLab cuts off a wider one on a projector, with the file list open


class Picture:
    """A scene that draws itself when it ends a cell."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def __repr__(self) -> str:
        return self._scene.description

    def _repr_svg_(self) -> str:
        return to_svg(self._scene, zoom=min(1, _WIDEST / self._scene.width))


def to_svg(scene: Scene, zoom: float = 1) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {scene.width:g} {scene.height:g}" '
        f'width="{scene.width * zoom:g}" height="{scene.height * zoom:g}" '
        f'style="max-width:100%;height:auto" role="img" aria-label="{escape(scene.description)}" '
        f'font-family="{FONT}" stroke-linecap="round" stroke-linejoin="round">'
        f"{_elements(scene.shapes)}</svg>"
    )


def _elements(shapes: Iterable[Shape]) -> str:
    return "".join(map(_element, shapes))


def _element(shape: Shape) -> str:
    match shape:
        case Sprite(_, (x, y, size, alpha)):
            group = _element(Group(shape.shown.shapes, x, y, size / 100)) if alpha else ""
            return f'<g opacity="{alpha:g}">{group}</g>' if 0 < alpha < 1 else group
        case Group(shapes, x, y, scale):
            return f'<g transform="translate({x:g} {y:g}) scale({scale:g})">{_elements(shapes)}</g>'
        case Text():
            return _text(shape)
        case Rect(x, y, width, height):
            size_of = f'width="{width:g}" height="{height:g}" rx="{shape.radius:g}"'
            opening = f'rect x="{x:g}" y="{y:g}" {size_of}'
        case Oval(x, y, rx, ry):
            opening = f'ellipse cx="{x:g}" cy="{y:g}" rx="{rx:g}" ry="{ry:g}"'
            opening += f' transform="rotate({shape.tilt:g} {x:g} {y:g})"' if shape.tilt else ""
        case Path(data):
            opening = f'path d="{data}"'
    assert not isinstance(shape, Sprite)
    outline = f' stroke="{shape.stroke}" stroke-width="{shape.line:g}"' if shape.stroke else ""
    return f'<{opening} fill="{shape.fill or "none"}"{outline}/>'


def _text(text: Text) -> str:
    extras = ' font-weight="bold"' if text.bold else ""
    if text.halo:
        extras += f' stroke="{text.halo}" stroke-width="{text.size / 5:g}" paint-order="stroke"'
    if 0 < text.room < len(text.text) * text.size * _LETTER_WIDTH:
        extras += f' textLength="{text.room:g}" lengthAdjust="spacingAndGlyphs"'
    return (
        f'<text x="{text.x:g}" y="{text.baseline:g}" font-size="{text.size:g}" fill="{text.fill}" '
        f'text-anchor="{_ANCHORS[text.align]}"{extras}>{escape(text.text)}</text>'
    )

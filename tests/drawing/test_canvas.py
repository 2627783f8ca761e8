import pytest
from ipycanvas import Canvas

from tablegames import hamsters
from tablegames.drawing.canvas import paint, sprite_sheet
from tablegames.drawing.shapes import Path, Rect
from tablegames.scenes.presenters import picture_of


def test_a_frame_is_one_message_and_a_fault_leaves_no_canvas_buffering(monkeypatch):
    canvas, sent = Canvas(), []
    sprite_sheet()
    monkeypatch.setattr(canvas._canvas_manager, "send", lambda *a, **k: sent.append(a))
    paint(canvas, picture_of(hamsters.new_game())._scene.shapes, Rect(0, 0, 600, 540))
    assert len(sent) == 1
    with pytest.raises(KeyError):
        paint(canvas, [Rect(0, 0, 1, 1), Path("nonsense")], Rect(0, 0, 1, 1))
    assert not canvas._canvas_manager._caching

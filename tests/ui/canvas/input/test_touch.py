import pytest
from PySide6.QtCore import QEvent, QPointF, QSizeF
from PySide6.QtGui import QEventPoint

from indelible.ui.canvas.input import gestures


def finger_line(harness):
    harness.touch((0, "press", 200, 300))
    for x in range(220, 401, 20):
        harness.touch((0, "move", x, 300))


def test_one_finger_draws_and_a_tap_is_a_dot(harness):
    finger_line(harness)
    harness.touch((0, "release", 400, 300))
    harness.touch((0, "press", 500, 200))
    harness.touch((0, "release", 500, 200))
    line, dot = map(harness.path, harness.wet)
    assert (*line[-1], len(dot)) == pytest.approx((400, 300, 1), abs=0.01)
    assert len(harness.heard["stroke_began"]) == 2


def test_a_pinch_zooms_between_the_fingers_and_leaves_no_ink(harness, canvas):
    scale, between = canvas.view.scale, harness.on_map(350, 300)
    harness.touch((0, "press", 310, 300))
    harness.touch((0, "move", 300, 300))
    harness.touch((0, "stationary"), (1, "press", 400, 300))
    harness.touch((0, "move", 250, 320), (1, "move", 450, 320))
    harness.touch((0, "stationary"), (1, "release", 450, 320))
    harness.touch((0, "move", 100, 400))
    harness.touch((0, "release", 100, 400))
    assert not harness.wet and not harness.heard["stroke_began"] and canvas.state.line is None
    assert canvas.view.scale == pytest.approx(2 * scale)
    assert harness.on_screen(*between) == pytest.approx((350, 320), abs=1.5)


def test_a_touch_that_lands_late_does_not_cost_the_line(harness):
    finger_line(harness)
    harness.touch((0, "stationary"), (1, "press", 600, 450))
    harness.touch((0, "move", 420, 300), (1, "move", 610, 460))
    harness.touch((0, "release", 420, 300), (1, "stationary"))
    harness.touch((1, "move", 500, 400))
    harness.touch((1, "release", 500, 400))
    [line] = harness.wet
    assert harness.path(line)[:, 1] == pytest.approx(300, abs=0.01)


def test_a_broad_touch_is_a_palm_and_draws_nothing(harness, monkeypatch):
    # Qt offers tests no way to give a touch a size.
    monkeypatch.setattr(QEventPoint, "ellipseDiameters", lambda _: QSizeF(110, 80))
    finger_line(harness)
    harness.touch((0, "release", 400, 300))
    assert not harness.wet


def test_a_hand_that_rests_before_the_stylus_lands_draws_nothing(harness):
    harness.touch((0, "press", 600, 450))
    harness.touch((0, "move", 606, 452))
    harness.stylus_line([(200, 200), (240, 220), (280, 200)])
    harness.touch((0, "release", 606, 452))
    [line] = harness.wet
    assert harness.path(line)[0] == pytest.approx((200, 200), abs=0.01)


def test_touches_are_ignored_until_the_stylus_has_been_away_for_a_second(harness, monkeypatch):
    now = [100.0]
    monkeypatch.setattr(gestures, "monotonic", lambda: now[0])
    harness.stylus(QEvent.Type.TabletMove, (200, 200), 0)
    for now[0], strokes in ((100.9, 0), (101.1, 1)):
        finger_line(harness)
        harness.touch((0, "release", 400, 300))
        assert len(harness.wet) == strokes


def test_a_finger_points_only_while_it_touches(harness, canvas):
    canvas.tools.choose("pointer")
    harness.touch((0, "press", 300, 300))
    assert canvas.state.pointer == canvas.view.to_map(QPointF(300, 300))
    harness.touch((0, "release", 300, 300))
    assert canvas.state.pointer is None

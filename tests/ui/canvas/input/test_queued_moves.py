"""Mouse moves that pile up while the window is busy. QTest sends a widget its events with no pass of the event loop."""

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.canvas.harness import LEFT, MIDDLE, PLAIN, circle

QT_MERGES = Qt.ApplicationAttribute.AA_CompressHighFrequencyEvents


def press_and_move(canvas, button, places):
    first, *rest = (QPoint(round(x), round(y)) for x, y in places)
    QTest.mousePress(canvas, button, PLAIN, first)
    for at in rest:
        QTest.mouseMove(canvas, at)
    return rest[-1]


def test_a_circle_that_arrives_all_at_once_is_whole(harness, canvas):
    assert not QApplication.testAttribute(QT_MERGES)
    QTest.mouseRelease(canvas, LEFT, PLAIN, press_and_move(canvas, LEFT, circle(400, 300, 100, 80)))
    path = harness.path(harness.wet[0]) - (400, 300)
    assert np.abs(np.hypot(*path.T) - 100).max() < 3 and np.ptp(path, axis=0).min() > 195
    assert not QApplication.testAttribute(QT_MERGES)


def test_a_flood_of_moves_pans_twice_and_ends_under_the_pointer(harness, canvas, qtbot):
    canvas.camera.zoom_by(3)
    held, views = harness.on_map(300, 300), []
    canvas.view_changed.connect(lambda: views.append(canvas.view))
    last = press_and_move(canvas, MIDDLE, [(300, 300), *((320 + n, 300) for n in range(100))])
    qtbot.waitUntil(lambda: len(views) > 1)
    assert len(views) == 2 and np.allclose(harness.on_screen(*held), (419, 300), atol=1)
    QTest.mouseRelease(canvas, MIDDLE, PLAIN, last)

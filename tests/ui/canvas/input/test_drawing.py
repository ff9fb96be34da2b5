import numpy as np
import pytest
import shapely
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QPointingDevice
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from indelible.ui.canvas import smoothing
from indelible.world.stroke import bounds, within_reach
from indelible.world.wet import Wet
from tests.ui.canvas.harness import LEFT, circle, differing, inky, on_the_glass, pixels, ring, seen

LINE = [(200 + 20 * step, 300) for step in range(11)]


def test_a_click_leaves_a_dot(harness, canvas, qtbot):
    canvas.tools.choose_width(11)
    qtbot.mouseClick(canvas, LEFT, pos=QPoint(300, 200))
    [dot] = harness.wet
    assert harness.path(dot) == pytest.approx(np.array([[300, 200]]), abs=0.01)
    assert inky(seen(canvas), 300, 200)


def test_a_line_starts_and_ends_exactly_under_the_pointer(harness):
    harness.drag((100, 200), (130, 215), (180, 260), (260, 270), (262, 271))
    assert harness.path(harness.wet[0])[[0, -1]] == pytest.approx(np.array([[100, 200], [262, 271]]), abs=0.01)
    assert len(harness.heard["stroke_began"]) == 1


def test_ink_reaches_the_pointer_before_any_other_event_is_handled(harness, canvas):
    canvas.tools.choose_width(11)
    on_the_glass(canvas)
    harness.press(LINE[0])
    harness.glide(*LINE[1:])
    glass = pixels(canvas.screen().grabWindow(harness.winId()).toImage())
    assert all(inky(glass, x, 300) for x in range(200, 400, 3))


def test_a_move_is_inked_before_the_line_hears_of_it_and_then_leaves_nothing_behind(harness, canvas):
    class Eavesdropper(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.MouseMove:
                glass = pixels(canvas.screen().grabWindow(harness.winId()).toImage())
                early.append(inky(glass, *(event.position() - QPointF(8, 0)).toTuple()))
            return False

    canvas.tools.choose_width(11)
    blank, early, window = on_the_glass(canvas), [], harness.windowHandle()
    QTest.mousePress(window, LEFT, pos=QPoint(*LINE[0]))
    canvas.installEventFilter(Eavesdropper(canvas))
    for place in LINE[1:]:
        QTest.mouseMove(window, QPoint(*place))
    QTest.mouseRelease(window, LEFT, pos=QPoint(*LINE[-1]))
    assert early == [True] * len(LINE[1:])
    harness.put(ink=Wet())
    assert differing(on_the_glass(canvas), blank) == 0


def test_the_live_line_leaves_nothing_behind(harness, canvas):
    blank = on_the_glass(canvas)
    harness.drag(*circle(400, 300, 90, 14))
    assert differing(on_the_glass(canvas), blank) > 200
    harness.put(ink=harness.ink.undo())
    assert differing(on_the_glass(canvas), blank) == 0


def test_refused_ink_vanishes(harness, canvas):
    blank = on_the_glass(canvas)
    canvas.editor.inked.disconnect(harness.add)
    harness.drag(*LINE)
    assert len(harness.heard["inked"]) == 1
    assert differing(on_the_glass(canvas), blank) == 0


def test_a_shaky_line_is_steadied(harness):
    harness.drag(*[(200 + 3 * step, 300 + (step % 3 - 1)) for step in range(1, 80)])
    assert harness.path(harness.wet[0])[:, 1].std() < 0.4


def test_a_sharp_corner_stays_sharp(harness):
    harness.drag((200, 400), (230, 300), (260, 200), (290, 300), (320, 400))
    path = harness.path(harness.wet[0])
    assert path[path[:, 1].argmin()] == pytest.approx((260, 200), abs=3.5)


def test_a_small_quick_circle_with_a_stylus_is_a_circle(harness):
    harness.stylus_line(circle(400, 300, 12, 9))
    path = harness.path(harness.wet[0]) - (400, 300)
    assert np.hypot(*path.T) == pytest.approx(12, abs=1)
    turns = np.diff(np.unwrap(np.arctan2(*np.diff(path, axis=0).T)))
    assert np.degrees(np.abs(turns)).max() < 20


def test_a_stylus_sets_the_pressure(harness):
    harness.stylus_line(LINE, pressure=0.15)
    harness.stylus_line(LINE, pressure=0.95)
    light, heavy = (stroke.points[:, 2] for stroke in harness.wet)
    assert light.max() < 0.3 < 0.9 < heavy.min()


def test_a_quick_mouse_draws_thinner_than_a_slow_one(harness):
    harness.drag(*LINE, after=100)
    harness.drag(*LINE, after=5)
    slow, quick = (stroke.points[-1, 2] for stroke in harness.wet)
    assert quick < 0.4 < 0.55 < slow


def test_the_other_end_of_a_stylus_erases_nothing(harness):
    harness.drag(*LINE)
    harness.stylus_line(LINE, end=QPointingDevice.PointerType.Eraser)
    assert len(harness.wet) == 1
    assert "no eraser" in harness.heard["hinted"][0][0]


def test_zooming_in_draws_finer_on_the_map_but_bolder_on_the_screen(harness, canvas):
    harness.drag(*LINE)
    canvas.camera.zoom_by(4)
    harness.drag(*LINE)
    assert [stroke.width for stroke in harness.wet] == pytest.approx([6, 3])


def test_a_release_outside_the_window_keeps_the_stroke(harness):
    harness.drag(*LINE, (5e6, -900))
    harness.hover((300, 200), (320, 220))
    assert len(harness.wet) == 1
    assert within_reach(harness.wet)


def test_a_release_that_was_never_heard_does_not_stick_the_pen_down(harness):
    harness.press(LINE[0])
    harness.glide(*LINE[1:])
    harness.hover((600, 450))
    assert harness.path(harness.wet[0])[-1] == pytest.approx(LINE[-1], abs=0.01)


def test_losing_the_window_ends_the_stroke_and_keeps_it(harness):
    harness.press(LINE[0])
    harness.glide(*LINE[1:])
    QApplication.sendEvent(harness, QEvent(QEvent.Type.WindowDeactivate))
    assert len(harness.wet) == 1
    harness.glide((600, 450))
    harness.release((600, 450))
    assert len(harness.wet) == 1


def test_the_name_box_taking_the_keyboard_does_not_end_the_stroke(harness, canvas, qtbot):
    canvas.setFocus()
    harness.press(LINE[0])
    qtbot.keyClicks(QApplication.focusWidget(), "Old mill")
    harness.glide(*LINE[1:])
    assert not harness.wet
    harness.release(LINE[-1])
    assert (len(harness.wet), harness.name_box.text()) == (1, "Old mill")


def test_a_stroke_begun_off_the_paper_says_on_which_side(harness):
    harness.drag((400, 10), (400, 300))
    assert not harness.wet and not harness.heard["stroke_began"]
    assert harness.heard["missed_paper"] == [("top",)]


def test_a_line_too_long_to_keep_ends_by_itself(harness, monkeypatch):
    monkeypatch.setattr(smoothing, "MAX_POINTS", 130)
    harness.drag(*circle(400, 300, 150, 100))
    assert 30 < len(harness.wet[0].points) < 130


def test_one_click_starts_a_line_and_another_ends_it(harness, canvas):
    canvas.tools.set_click_to_draw(True)
    harness.click(LINE[0])
    harness.hover(*LINE[1:])
    assert not harness.wet
    harness.click(LINE[-1])
    harness.hover((500, 400))
    assert harness.path(harness.wet[0])[[0, -1]] == pytest.approx(np.array([LINE[0], LINE[-1]]), abs=0.01)
    harness.drag(*LINE)
    assert len(harness.wet) == 2


def test_a_line_begun_by_a_click_ends_when_the_pointer_leaves_the_map(harness, canvas):
    canvas.tools.set_click_to_draw(True)
    harness.click(LINE[0])
    harness.hover(*LINE[1:])
    QApplication.sendEvent(canvas, QEvent(QEvent.Type.Leave))
    assert len(harness.wet) == 1


def test_a_terrain_pen_brings_its_own_ink_and_leaves_the_pens_alone(harness, canvas):
    canvas.tools.choose_pen("river")
    harness.drag(*LINE)
    canvas.tools.choose("pen")
    harness.drag(*LINE)
    assert [(stroke.pen, stroke.ink) for stroke in harness.wet] == [("river", "sea"), ("pen", "ink")]


def test_a_line_of_wash_is_a_band_and_a_loop_is_tinted_inside(harness, canvas):
    canvas.tools.choose("wash")
    harness.drag(*LINE)
    harness.drag(*circle(400, 300, 120)[:-3])
    band, loop = (shapely.Polygon(harness.path(stroke)) for stroke in harness.wet)
    assert band.contains(shapely.LineString(LINE).buffer(6)) and band.area < 6_000
    assert loop.contains(shapely.Point(400, 300).buffer(100))


def test_a_dot_is_several_times_as_wide_as_a_line(harness):
    harness.click((300, 200))
    harness.dry()
    assert (seen(harness.canvas)[190:210, 290:310].sum(axis=2) < 400).sum() >= 12


def test_terrain_shows_itself_before_the_pen_lifts_and_leaves_nothing_if_withdrawn(harness, canvas, qtbot):
    bare = seen(canvas)
    canvas.tools.choose_pen("ridge")
    harness.press(LINE[0])
    harness.glide(*LINE[1:])
    qtbot.waitUntil(lambda: differing(seen(canvas)[:296], bare[:296]) > 300)
    canvas.editor.cancel_drag()
    assert differing(on_the_glass(canvas), bare) == 0


def test_a_click_washes_the_inside_of_an_outline(harness, canvas):
    harness.put(marks=(ring(1, 1900, 1000, radius=300),))
    canvas.tools.choose("wash")
    harness.click(harness.on_screen(1850, 1020))
    assert bounds(harness.wet) == pytest.approx((1600, 700, 2200, 1300), abs=40)


def test_a_click_places_a_stamp_a_drag_sizes_it_and_only_shift_turns_it(harness, canvas):
    canvas.tools.choose_stamp("tower")
    harness.click((300, 300))
    harness.drag((500, 300), (500, 270), (500, 240))
    harness.held = Qt.KeyboardModifier.ShiftModifier
    harness.drag((200, 200), (202, 260))
    placed, upright, turned = map(harness.path, harness.wet)
    assert {stroke.stamp for stroke in harness.wet} == {"tower"}
    assert placed[:, 1] == pytest.approx([300, 300], abs=0.01)
    assert upright == pytest.approx(np.array([[500, 300], [560, 300]]), abs=0.1)
    assert turned == pytest.approx(np.array([[200, 200], [200, 260]]), abs=0.1)


def test_a_line_drawn_with_a_stamp_does_not_spread_it_over_the_map(harness, canvas):
    canvas.tools.choose_stamp("tower")
    harness.drag((100, 300), (400, 300), (700, 300))
    [(centre, edge)] = (stroke.points[:, 0] for stroke in harness.wet)
    assert 2 * (edge - centre) == pytest.approx(800)


def test_a_loop_drawn_with_a_stamp_is_filled_by_it(harness, canvas):
    canvas.tools.choose_stamp("tower")
    harness.drag((300, 200), (400, 200), (400, 300), (300, 300), (300, 206))
    [tower] = harness.wet
    assert harness.path(tower) == pytest.approx(np.array([[350, 250], [400, 250]]), abs=1)


def test_a_house_is_larger_in_a_village_than_in_a_world(harness, canvas):
    canvas.tools.choose_stamp("hut")
    harness.click((300, 300))
    harness.put(kind="village")
    harness.click((400, 300))
    assert bounds(harness.wet[:1]).width * 1.1 < bounds(harness.wet[1:]).width


def test_a_closed_map_takes_no_ink_and_pans_instead(harness, canvas, qtbot):
    canvas.editor.set_closed(True)
    place = harness.on_map(*LINE[0])
    harness.drag(*LINE)
    qtbot.keyClick(canvas, Qt.Key.Key_Right)
    qtbot.keyClick(canvas, Qt.Key.Key_Return)
    assert not harness.wet
    assert harness.on_screen(*place) == pytest.approx(LINE[-1], abs=1)


def test_closing_the_map_in_mid_stroke_keeps_the_stroke(harness, canvas):
    harness.press(LINE[0])
    harness.glide(*LINE[1:])
    canvas.editor.set_closed(True)
    assert len(harness.wet) == 1


def test_nothing_is_sharpened_while_the_pen_is_moving(harness, canvas):
    harness.press(LINE[0])
    harness.put(marks=(ring(1, 900, 900),))
    for at in LINE[1:]:
        for _ in range(10):
            harness.glide(at)
            QApplication.processEvents()
    assert not canvas.layer.finished


def test_a_quick_mouse_circle_is_round_right_to_its_ends(harness):
    harness.drag(*circle(400, 300, 90, 12))
    path = harness.path(harness.wet[0])
    assert np.hypot(*((path[1:] + path[:-1]) / 2 - (400, 300)).T) == pytest.approx(90, abs=1.2)

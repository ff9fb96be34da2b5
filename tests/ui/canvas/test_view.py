import pytest
from PySide6.QtCore import Qt

from indelible.ui.canvas.view import CLOSEST, as_rect
from indelible.world.marks import FIRST_SHEET
from indelible.world.stroke import Box
from tests.ui.canvas.harness import CTRL, MIDDLE, ring


def shows_just(canvas, box):
    area = canvas.view.area
    return as_rect(area).contains(as_rect(box)) and max(box.width / area.width, box.height / area.height) > 0.9


def test_the_whole_map_stays_in_view_until_it_is_moved(harness, canvas):
    assert shows_just(canvas, FIRST_SHEET)
    canvas.resize(500, 250)
    assert shows_just(canvas, FIRST_SHEET)
    harness.put(sheet=Box(-1920, 0, 3840, 3240))
    assert shows_just(canvas, harness.scene.sheet)
    canvas.camera.zoom_by(2)
    scale, centre = canvas.view.scale, canvas.view.area.centre
    canvas.resize(700, 500)
    assert canvas.view.scale == scale
    assert canvas.view.area.centre == pytest.approx(centre, abs=1 / scale)
    canvas.camera.fit()
    assert shows_just(canvas, harness.scene.sheet)


def test_many_tiny_scroll_steps_zoom_by_their_sum_about_the_pointer(harness, canvas):
    place = harness.on_map(613, 207)
    harness.wheel((613, 207), angle=(0, 360), held=CTRL)
    at_once = canvas.view.scale
    canvas.camera.fit()
    assert at_once > 1.5 * canvas.view.scale
    for _ in range(180):
        harness.wheel((613, 207), angle=(0, 2), held=CTRL)
    assert canvas.view.scale == pytest.approx(at_once)
    assert harness.on_screen(*place) == pytest.approx((613, 207), abs=1.5)


def test_a_trackpad_pinch_zooms_about_the_pointer(harness, canvas):
    place, scale = harness.on_map(200, 400), canvas.view.scale
    for _ in range(10):
        harness.trackpad_pinch((200, 400), 0.05)
    assert canvas.view.scale == pytest.approx(scale * 1.05**10)
    assert harness.on_screen(*place) == pytest.approx((200, 400), abs=1.5)
    assert not harness.wet


def test_two_fingers_the_middle_button_and_space_all_pan(harness, canvas, qtbot):
    place = harness.on_map(400, 300)
    harness.wheel((400, 300), angle=(20, -60), pixels=(10, -30))
    harness.drag((100, 200), (120, 200), button=MIDDLE)
    qtbot.keyPress(canvas, Qt.Key.Key_Space)
    harness.drag((100, 200), (100, 205))
    qtbot.keyRelease(canvas, Qt.Key.Key_Space)
    assert harness.on_screen(*place) == pytest.approx((430, 275), abs=1)
    assert not harness.wet
    harness.click((400, 300))
    assert harness.wet


def test_the_map_cannot_be_lost(harness, canvas):
    for _ in range(30):
        harness.wheel((0, 0), angle=(0, 1200), held=CTRL)
    assert canvas.view.scale == CLOSEST
    for _ in range(30):
        harness.wheel((0, 0), angle=(0, -1200), held=CTRL)
        harness.wheel((0, 0), pixels=(900, -900))
    seen = canvas.view.rect_of(FIRST_SHEET).toRect() & canvas.rect()
    assert min(seen.width(), seen.height()) > 100


@pytest.mark.parametrize("reduced", [False, True])
def test_flying_to_a_mark_centres_it(harness, canvas, reduced):
    harness.put(marks=(ring(1, 3000, 500),))
    canvas.editor.set_reduced_motion(reduced)
    scale = canvas.view.scale
    canvas.camera.fly_to(1)
    assert (canvas.view.scale > scale) == reduced
    canvas.settle()
    assert harness.on_screen(3000, 500) == pytest.approx((400, 300), abs=2)


def test_a_mark_that_is_not_in_the_scene_is_passed_over(canvas):
    for act in (canvas.camera.fly_to, canvas.picker.pulse, canvas.picker.highlight):
        act(9)
    canvas.settle()
    assert canvas.camera.fitted and not canvas.state.pulses
